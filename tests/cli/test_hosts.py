"""Ranks on separate hosts: every solver, a host that dies, and a continuation on fewer."""

import json
import shlex
import subprocess
import time

from graph_text import geng
from harness import ENVIRONMENT, SPRAGUE, without_time
from hosts import Hosts, NotPermitted
from survival import PARTITION, SAVING, SurvivalTest

SOLVERS = [
    "solve subtraction:2,5,7 --to 3e6",
    "sweep subtraction:a,b,c c=3..60 b=2..c-1 a=1..b-1",
    "solve octal:0.376 --to 1e5",
    "solve subtraction:squares --outcomes --to 1e6",
    "solve all-but:4,9,26,30 --to 3e5",
    "period hexadecimal:0.28",
    "solve wythoff --to 2000",
    "solve wythoff:heaps=3 --to 70,90,40",
    "solve rational-wythoff --to 900",
    "solve circular-nim --to 6",
    "solve maharaja --outcomes --to 4e5",
    "solve chomp --outcomes --to 1000",
    "solve cat-mouse --graph random:1600,4000,2 --directed --depth",
    "solve cops --graph connected.g6",
    "solve digraph --graph random:50000,120000,1 --directed --misere --depth",
]
# These hold the whole of their state on each rank unless they are told otherwise.
PARTITIONING = [
    "solve cops:k=2 --graph torus:9x9 --depth",
    "solve digraph --graph random:50000,100000,1 --directed --depth",
    "solve nim --to 30 --pass --depth --sorted",
    "solve slow-nim:heaps=4,k=3 --to 30",
    "query substring:remove=palindrome,sides=split " + "a" * 40 + "b" + "a" * 39,
    "solve node-kayles --graph grid:3x9",
    "check wythoff --to 500 --claim G<=x+y",
    "query wythoff 490,500",
]


class SeparateHosts(SurvivalTest):
    program = SPRAGUE

    def setUp(self):
        super().setUp()
        self.require_mpi()
        self.make_hosts(3)

    def make_hosts(self, count):
        try:
            self.hosts = Hosts(count)
        except NotPermitted as reason:
            self.skipTest(str(reason))
        self.addCleanup(self.hosts.close)

    def launcher(self, count):
        return self.hosts.open_mpi(count)

    def on_hosts(self, count, *words, settings=None):
        variables = [f"{name}={value}" for name, value in (settings or {}).items()]
        program = ["env", "ASAN_OPTIONS=detect_leaks=0", *variables, self.program]
        return [*self.launcher(count), *program, *words, "--json", "--threads", "1"]

    def assert_job_is_the_same(self, lines, settings=None):
        """One launch does all the lines, and writes a file for each that makes a table."""

        def steps(name, command):
            job = [
                shlex.join(line.split()) + (f" -o {name}/{i}.h5" if line[0] == "s" else "")
                for i, line in enumerate(lines)
            ]
            self.write("a.job", "\n".join(job))
            done = json.loads(self.launch(command, timeout=180).stdout)
            return [without_time(step["result"]) for step in done["steps"]]

        alone = steps("alone", [SPRAGUE, "run", "a.job", "--json"])
        self.assertEqual(len(alone), len(lines))
        shared = steps("shared", self.on_hosts(3, "run", "a.job", settings=settings))
        for line, theirs, ours in zip(lines, alone, shared):
            self.assertEqual(ours, theirs, line)
        for path in self.folder.glob("shared/*.h5"):
            self.sprague("verify", path)
        for host in range(3):
            self.assertGreater(self.hosts.bytes_sent(host), 100_000)

    def test_every_solver_gives_the_result_of_one_process(self):
        self.write("connected.g6", geng("-c", 7))
        self.assert_job_is_the_same(SOLVERS + PARTITIONING)

    def test_so_does_every_partitioned_one(self):
        self.assert_job_is_the_same(PARTITIONING, PARTITION)

    def assert_survives_a_death(self, line, host, settings=None):
        words = [*line.split(), "-o", "out.h5"]
        expected = self.uninterrupted(words)
        command = self.on_hosts(3, *words, *SAVING, "--checkpoint-every", "0s", settings=settings)
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        process = subprocess.Popen(command, cwd=self.folder, env=ENVIRONMENT, **quiet)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.await_file("saved/*.manifest", process)
        self.hosts.cut_power(host)
        # The others wait for it until a scheduler ends the job, which closing the hosts stands for.
        time.sleep(0.5)
        self.assertNotIn(process.poll(), (0, 75))
        self.hosts.close()
        self.assertFalse((self.folder / "out.h5").exists())

        self.make_hosts(2)
        done = self.launch(self.on_hosts(2, *words, *SAVING, settings=settings))
        self.assertIn("restored checkpoint", done.stderr)
        self.assertEqual(without_time(json.loads(done.stdout)), expected)
        self.sprague("verify", "out.h5")

    def test_a_run_continues_on_fewer_hosts_after_one_has_died(self):
        self.assert_survives_a_death("solve cat-mouse --graph random:5000,12000,1", 2)

    def test_so_does_a_partitioned_one_after_the_death_of_rank_0(self):
        line = "solve digraph --graph random:200000,400000,1 --directed"
        self.assert_survives_a_death(line, 0, PARTITION)

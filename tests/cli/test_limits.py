"""--memory, --time-limit and signals hold for every command, in every part of its work."""

import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

from harness import ENVIRONMENT, MPIRUN, SPRAGUE, without_time
from survival import ONE_STEP, SAVING, SurvivalTest

# A child's peak counts what its parent held, so a small process of its own starts the program.
MEASURE = """
import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
os.write(2, f"peak {used.ru_maxrss}\\n".encode())
sys.exit(os.waitstatus_to_exitcode(status))
"""

SLACK = 5  # MiB, for what libraries take beyond the program's allowance
PATIENCE = 10  # seconds, for a loaded machine; left alone, each of the runs would take far longer

DOT = "graph {a--b}"
FILES = {
    "endless.lua": "game.start = 0 function game.options(n) move(n + 3) end",
    "square.lua": """game.start = {9000, 9000}
        function game.options(a, b)
          if a > 0 then move(a - 1, b) end
          if b > 0 then move(a, b - 1) end
        end""",
    "hoard.lua": """game.heaps = 1
        function game.options(n) if n > 0 then move(n - 1) end end
        function game.exists(n)
          local list = {}
          for i = 1, n == 7 and 4e6 or 0 do list[i] = i end
          return n ~= 7
        end""",
    "vast.col": "p edge 90000000 2\ne 1 2\ne 2 3\n",
}


class LimitTest(SurvivalTest):
    def setUp(self):
        super().setUp()
        for name, text in FILES.items():
            self.write(name, text)

    def within(self, mebibytes, line, code=4, ranks=None, peak=None):
        """Runs a command under --memory, which no rank's peak may pass."""
        if b"__asan_init" in Path(SPRAGUE).read_bytes():
            self.skipTest("the sanitizer holds memory of its own")
        launcher = [*MPIRUN, "-np", ranks] if ranks else []
        command = [SPRAGUE, *line.split(), "--memory", f"{mebibytes}M", "--json", "--threads", 2]
        done = self.launch([*launcher, sys.executable, "-S", "-c", MEASURE, *command], code=code)
        most = max(int(size) for size in re.findall(r"peak (\d+)", done.stderr)) / 1024
        self.assertLess(most, peak or mebibytes + SLACK, line)
        if done.returncode == 4:
            self.assertEqual(done.stdout, "")
            self.assertRegex(done.stderr, "sprague: .*memory")
        return done


class Memory(LimitTest):
    def test_what_grows_ends_at_the_limit(self):
        for mebibytes, line in [
            (40, "solve endless.lua"),
            (260, "solve cat-mouse --graph path:15000 --depth"),
            (30, "period octal:0.104 --to 2e8"),
            (100, "sweep cat-mouse n=150..151 --graph grid:nxn --measure outcome"),
            (40, "query subtraction:1,2 1e6 --depth"),
            (40, "solve kayles --to 3e6 --count-by total"),
            (60, "sweep subtraction:a,b b=2..700 a=1..b-1 --group-by b"),
        ]:
            with self.subTest(line):
                self.within(mebibytes, line)

    def test_ranks_end_together_at_the_limit(self):
        self.within(150, "solve cat-mouse --graph path:15000 --depth", ranks=2)

    def test_a_list_of_moves_is_cut_off(self):
        done = self.within(100, "query cut:30 200", code=0)
        self.assert_fields(json.loads(done.stdout), outcome="N", complete=False)

    def test_a_declared_size_is_refused_before_anything_is_built(self):
        for line in [
            "solve cat-mouse --graph vast.col",
            "solve cat-mouse --graph grid:2000x2000",
            "solve digraph --graph vast.col",
            "info --graph hypercube:23",
            "query cops:k=1 0,1 --graph complete:20000",
        ]:
            with self.subTest(line):
                self.assertIn("this needs", self.within(900, line, peak=30).stderr)

    def test_a_dry_run_plans_from_the_size_of_a_graph_alone(self):
        line = "solve cat-mouse --graph torus:1100x1000 --dry-run"
        outlined = json.loads(self.within(500, line, code=0, peak=30).stdout)
        n = 1100 * 1000
        graph = {"vertices": n, "edges": 2 * n, "directed": False}
        self.assert_fields(outlined, fits=False, graph=graph, positions=2 * n * (n - 1))
        self.assertAlmostEqual(outlined["bytes_per_rank"] / n**2, 0.75, delta=0.01)

    def test_a_dry_run_that_has_no_room_to_plan_says_so(self):
        plan = json.loads(self.within(40, "solve square.lua --dry-run", code=0).stdout)
        self.assert_fields(plan, fits=False, lower_bound=True, positions=None)
        self.assertGreater(plan["bytes_per_rank"], 40 << 20)

    def test_the_limit_of_the_job_is_enforced_as_well(self):
        slurm = {"SLURM_MEM_PER_NODE": "30"}
        self.assert_refused("solve", "endless.lua", saying="may use 30.0 MiB", code=4, env=slurm)

    def test_a_script_without_room_gives_no_answer(self):
        self.within(40, "solve hoard.lua --to 7")
        self.assertEqual(self.result("solve", "hoard.lua", "--to", 7)["positions"], 7)

    def test_the_parsers_of_other_libraries_are_held_to_it(self):
        links = [{"source": v, "target": v + 1} for v in range(200000)]
        self.write("g.json", json.dumps({"nodes": [], "links": links}))
        self.write("g.dot", "graph {" + "".join(f"{v}--{v + 1};" for v in range(200000)) + "}")
        self.within(40, "info --graph g.json")
        if "cannot read DOT" not in self.sprague("info", "--graph=-", stdin=DOT, code=None).stderr:
            self.within(40, "info --graph g.dot")

    def test_a_run_that_reaches_the_limit_continues_with_more(self):
        for low, high, line in [
            (34, 60, "period octal:0.104 --to 2e7"),
            (50, 80, "solve cat-mouse --graph path:3000 --depth"),
        ]:
            with self.subTest(line):
                whole = self.within(high, line, code=None)
                self.assertIn(whole.returncode, (0, 3))
                stopped = self.within(low, f"{line} --checkpoint saved")
                self.assertIn("continues from its checkpoint", stopped.stderr)
                rest = self.within(high, f"{line} --checkpoint saved", code=whole.returncode)
                self.assertIn("restored checkpoint", rest.stderr)
                results = [without_time(json.loads(done.stdout)) for done in (whole, rest)]
                self.assertEqual(*results)

    def test_restoring_takes_no_more_than_the_run(self):
        line = "solve cat-mouse --graph grid:100x100 " + " ".join(ONE_STEP)
        for _ in range(2):
            self.within(110, line, code=75)

    def test_every_command_gives_its_result_or_exits_with_4(self):
        self.sprague("solve", "wythoff", "--outcomes", "--to", "1e6", "-o", "p.h5")
        self.sprague("solve", "kayles", "--to", "2e7", "-o", "k.h5")
        family = "sweep subtraction:a,b b=2..700 a=1..b-1"
        for shard in (0, 1):
            self.sprague(*family.split(), "--shard", f"{shard}/2", "-o", f"s{shard}.h5")
        self.sprague("solve", "wythoff", "--to", 900, *ONE_STEP, code=75)
        self.write("a.job", "solve wythoff --to 5000\n")
        lines = [
            "solve rational-wythoff --to 2500 -o out.h5 --force",
            "period k.h5",
            f"{family} -o out.h5 --force",
            "check k.h5 --period 12 --preperiod 71",
            "guess p.h5",
            "prove nim:heaps=2 --claim P==(x==y+1)",
            "query maharaja 1500,1501",
            "export p.h5 --select p-positions --format bfile -o out.txt --force",
            "plot k.h5 -o out.png --force",
            "info --graph grid:500x500",
            "verify p.h5",
            "merge s0.h5 s1.h5 -o out.h5 --force",
            "run a.job",
            "games",
            "status saved",
        ]
        listed = re.findall(r"^  ([a-z]+)  ", self.sprague("--help").stdout, re.MULTILINE)
        self.assertEqual(set(listed), {line.split()[0] for line in lines})
        for line in lines:
            with self.subTest(line):
                free = self.sprague(*line.split(), "--json", code=None)
                self.assertNotEqual(free.returncode, 2, free.stderr)
                for mebibytes in (22, 34):
                    done = self.within(mebibytes, line, code=None)
                    if done.returncode != 4:
                        self.assertEqual(done.returncode, free.returncode, done.stderr)
                        self.assertEqual(timeless(done.stdout), timeless(free.stdout))


def timeless(text):
    return re.sub(r'"(seconds|source)": [^,}]+', "", text)


class Time(LimitTest):
    def on_terminal(self, line):
        """Starts a command, and returns it with a file of what it says."""
        ours, theirs = pty.openpty()
        process = subprocess.Popen(
            [SPRAGUE, *line.split(), *SAVING, "--json", "--threads", "2"],
            cwd=self.folder,
            env=ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=theirs,
        )
        os.close(theirs)
        self.addCleanup(os.close, ours)
        self.addCleanup(process.stdout.close)
        self.addCleanup(self.kill, process)
        return process, ours

    def assert_shows_and_stops(self, line, progress):
        process, terminal = self.on_terminal(line)
        said, deadline = b"", time.monotonic() + 3 * PATIENCE
        while not re.search(progress.encode(), said):
            self.assertLess(time.monotonic(), deadline, said)
            if select.select([terminal], [], [], 1)[0]:
                said += os.read(terminal, 4096)
        process.send_signal(signal.SIGUSR1)
        self.assertEqual(process.wait(PATIENCE), 75)
        self.assertIs(json.load(process.stdout)["stopped"], True)
        for file in self.saved():
            file.unlink()

    def test_long_loops_show_progress_and_answer_a_signal(self):
        for line, progress in [
            ("solve square.lua", "positions found"),
            ("solve digraph --graph random:10000000,30000000,1", "edges"),
            ("sweep kayles officers --to 1e9", "heaps"),
            ("sweep subtraction:a,b,c c=3..2e4 b=2..c-1 a=1..b-1", "games"),
            ("query cut:5 600", "moves tried"),
        ]:
            with self.subTest(line):
                self.assert_shows_and_stops(line, progress)

    def test_the_time_limit_holds_where_nothing_can_be_saved(self):
        self.sprague("solve", "kayles", "--to", "1e6", "-o", "k.h5")
        slow = "+".join(f"gcd(n+{i},1000003*n)" for i in range(99))
        self.write("a.job", f"export k.h5 --format csv --expr {slow} -o k.csv\n")
        for line in ["solve square.lua", "sweep officers octal:0.007 --to 1e9", "run a.job"]:
            with self.subTest(line):
                words = [*line.split(), "--checkpoint", line[:2], "--time-limit", "1s"]
                done = self.sprague(*words, code=75, timeout=PATIENCE)
                self.assertIn("cannot be saved, and will begin again", done.stderr)
        self.assertFalse((self.folder / "k.csv").exists())

    def test_a_sweep_of_long_games_stops_on_time(self):
        words = ["sweep", "octal:0.00?", "--to", "1e7", "--threads", 1, "--time-limit", "1s"]
        self.sprague(*words, *SAVING, code=75, timeout=PATIENCE)
        self.assertEqual(len(self.saved("*.manifest")), 1)

    def test_ranks_stop_together_before_the_first_step(self):
        self.sprague("solve", "square.lua", *ONE_STEP, ranks=2, code=75, timeout=3 * PATIENCE)

    def test_a_repetition_of_nothing_takes_no_time(self):
        claim = '#(""):rep(1 << 60) == 0'
        result = self.result("check", "kayles", "--to", 10, "--claim", claim, timeout=PATIENCE)
        self.assertEqual(result["status"], "holds")

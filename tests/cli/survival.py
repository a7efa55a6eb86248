"""What the tests of checkpoints share: a workload for each solver, and runs that can be killed."""

import os
import signal
import subprocess
import time
from pathlib import Path

from graph_text import geng
from harness import ENVIRONMENT, MPIRUN, SPRAGUE, ProgramTest, without_time

SAVING = ["--checkpoint", "saved"]
# A limit that has already passed stops a run after its first step.
ONE_STEP = [*SAVING, "--time-limit", "0s"]

# Each takes a few tenths of a second, in several steps.
WORKLOADS = [
    "solve subtraction:2,5,7 --to 3e7 -o out.h5",
    "period subtraction:130,520,1561,2081 --outcomes",
    "sweep subtraction:a,b,c c=3..140 b=2..c-1 a=1..b-1 -o out.h5",
    "solve octal:0.376 --to 4e5 -o out.h5",
    "period octal:0.56 -o out.h5",
    "solve subtraction:squares --outcomes --to 4e6 -o out.h5",
    "solve all-but:4,9,26,30 --to 3e6",
    "period hexadecimal:0.28 -o out.h5",
    "solve wythoff --to 4000 -o out.h5",
    "solve wythoff:heaps=3 --to 150,170,90 -o out.h5",
    "solve transfer --to 2000 --misere --outcomes -o out.h5",
    "solve rational-wythoff --to 2500 -o out.h5",
    "solve maharaja --outcomes --to 4e6 -o out.h5",
    "solve circular-nim --to 12 -o out.h5",
    "solve chomp --outcomes --to 5000",
    "period wythoff --row 120",
    "solve cat-mouse --graph random:5000,12000,1 -o out.h5",
    "solve cat-mouse --graph random:2500,5000,2 --directed --depth -o out.h5",
    "solve cops:k=2 --graph torus:9x9 --depth -o out.h5",
    "solve cops --graph connected.g6 -o out.h5",
    "solve digraph --graph random:100000,200000,1 --directed -o out.h5",
    "solve wythoff --to 250 --kernel plain --depth -o out.h5",
    "solve nim --to 44 --pass --depth --sorted --count-by total -o out.h5",
    "solve digraph --graph random:200000,500000,1 --directed --misere --depth -o out.h5",
    "query substring:remove=palindrome,sides=split " + "a" * 150 + "b" + "a" * 149,
    "check wythoff --to 2000 --claim G<=x+y",
    "query wythoff 1900,2000",
]
# These divide their state among the ranks only if they must, or with PARTITION.
PARTITIONING = [
    "solve cops:k=2 --graph torus:9x9 --depth -o out.h5",
    "solve cops:k=3 --graph torus:8x9",
    "solve digraph --graph random:100000,200000,1 --directed --depth -o out.h5",
    "solve nim --to 44 --pass --depth --sorted -o out.h5",
    "solve slow-nim:heaps=4,k=3 --to 60 -o out.h5",
    "solve node-kayles --graph grid:3x14",
    "check wythoff --to 1500 --claim G==grundy(y,x)",
    "query wythoff 1900,2000",
]
PARTITION = {"SPRAGUE_PARTITION": "1"}


def children_of(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        try:
            found += [int(child) for child in listing.read_text().split()]
        except OSError:
            pass
    return found


class SurvivalTest(ProgramTest):
    def start(self, *words, ranks=None, env=None):
        if ranks:
            self.require_mpi()
        launcher = [*MPIRUN, "-np", ranks] if ranks else []
        process = subprocess.Popen(
            [str(word) for word in [*launcher, SPRAGUE, *words]],
            cwd=self.folder,
            env={**ENVIRONMENT, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(self.kill, process)
        return process

    def kill(self, process):
        """SIGKILL for the program, or for every rank. Returns whether any was still running."""
        if process.poll() is not None:
            return False
        for pid in children_of(process.pid) or [process.pid]:
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                pass
        return process.wait(60) != 0

    def await_file(self, pattern, process):
        deadline = time.monotonic() + 120
        while not list(self.folder.glob(pattern)) and process.poll() is None:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)

    def saved(self, pattern="*"):
        return sorted((self.folder / "saved").glob(pattern))

    def uninterrupted(self, words):
        if "connected.g6" in words:
            self.write("connected.g6", geng("-c", 9))
        result = without_time(self.result(*words))
        (self.folder / "out.h5").unlink(missing_ok=True)
        return result

    def assert_finishes_as(self, expected, words, **options):
        self.assertEqual(without_time(self.result(*words, *SAVING, **options)), expected)
        self.assertEqual(list(self.folder.glob("sprague-*")), [])
        if "out.h5" in words:
            self.assert_file_is_sound("out.h5")
            (self.folder / "out.h5").unlink()

    def assert_file_is_sound(self, name):
        self.sprague("info", name)

    def survive_kills(self, line, kills, rng, partitions=False):
        """Kills runs at random moments after they have begun, each on other ranks and threads.
        With `partitions`, most of those on several ranks are partitioned."""
        words = line.split()
        began = time.monotonic()
        expected = self.uninterrupted(words)
        duration = time.monotonic() - began
        ways = [PARTITION] * 3 + [None] if partitions else [None]
        while kills > 0:
            (self.folder / "saved" / "sprague.lock").unlink(missing_ok=True)
            team = ["--threads", rng.randint(1, 3), "--checkpoint-every", "0s"]
            ranks = rng.choice([None, 2, 3, 5])
            process = self.start(*words, *SAVING, *team, ranks=ranks, env=rng.choice(ways))
            self.await_file("saved/sprague.lock", process)
            time.sleep(rng.uniform(0, duration))
            kills -= self.kill(process)
            if kills == 0 or process.returncode == 0 or (self.folder / "out.h5").exists():
                ranks = rng.choice([None, 2, 3])
                self.assert_finishes_as(expected, words, ranks=ranks, env=rng.choice(ways))
                for leftover in self.saved():
                    leftover.unlink()

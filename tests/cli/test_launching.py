"""How ranks and threads are started, and that ranks keep in step."""

import os
from pathlib import Path

from harness import HAS_MPI, MPIRUN, SPRAGUE, ProgramTest

CPUS = sorted(os.sched_getaffinity(0))
SMALL = "solve wythoff --to 40 -o out.h5 --force".split()
SWEEP = "sweep subtraction:a,b b=2..20 a=1..b-1".split()
UNSET = ["env", "-u", "OMP_NUM_THREADS", "-u", "OMP_WAIT_POLICY", "-u", "GOMP_SPINCOUNT"]


class LaunchTest(ProgramTest):
    def ranks(self, *commands, **options):
        """Starts one rank for each command."""
        words = [word for command in commands for word in [":", "-np", 1, *command]]
        return self.launch([*MPIRUN, *words[1:]], timeout=120, **options)


class Threads(LaunchTest):
    def setUp(self):
        super().setUp()
        if len(CPUS) < 2:
            self.skipTest("this machine has one core")

    def threads(self, first, second, settings=(), flags=()):
        """Of the first of two ranks, each confined to some CPUs."""
        self.ranks(*([*UNSET, *settings, "taskset", "-c", ",".join(map(str, cpus)), SPRAGUE,
                      *SMALL, *flags] for cpus in (first, second)))
        return self.result("info", "out.h5")["threads"]

    def test_ranks_share_out_the_cores_unless_told_otherwise(self):
        both = CPUS[:2]
        self.assertEqual(self.threads(both, both), 1)
        self.assertEqual(self.threads(both, both, settings=["OMP_NUM_THREADS=3"]), 3)
        self.assertEqual(self.threads(both, both, flags=["--threads", 5]), 5)

    def test_a_single_task_has_every_core(self):
        self.ranks([*UNSET, SPRAGUE, *SMALL])
        self.assertEqual(self.result("info", "out.h5")["threads"], len(CPUS))

    def test_a_pinned_rank_is_warned(self):
        for confine, warned in [(["taskset", "-c", CPUS[0]], True), ([], False)]:
            said = self.ranks([*confine, SPRAGUE, "games", "--threads", 2]).stderr
            self.assertEqual("pinned" in said, warned)

    def test_one_of_several_tasks_spins_briefly_unless_told_otherwise(self):
        shown = {"OMP_DISPLAY_ENV": "verbose"}
        for settings, spins in [([], "1000"), (["GOMP_SPINCOUNT=77"], "77")]:
            words = [*UNSET, *settings, SPRAGUE, "--version"]
            said = self.ranks(words, words, env=shown).stderr
            if "GOMP_SPINCOUNT" not in said:
                self.skipTest("this OpenMP is not libgomp")
            self.assertEqual(said.count(f"GOMP_SPINCOUNT = '{spins}'"), 2)


class Tasks(LaunchTest):
    def test_a_single_task_may_run_several_commands(self):
        done = self.ranks(["sh", "-c", '"$0" "$@" && "$0" verify out.h5', SPRAGUE, *SMALL])
        self.assertIn("verified", done.stdout)

    def test_independent_copies_each_do_their_own_work(self):
        copies = [[SPRAGUE, *SWEEP, "--shard", f"{i}/2", "-o", f"{i}.h5"] for i in range(2)]
        self.assertIn("different commands", self.ranks(*copies, code=2).stderr)
        self.assertEqual(os.listdir(self.folder), [])
        self.assertNotIn("warning", self.ranks(*copies, env={"SPRAGUE_INDEPENDENT": "1"}).stderr)
        self.assertEqual(self.result("merge", "0.h5", "1.h5")["checksum"],
                         self.result(*SWEEP)["checksum"])

    def test_a_copy_that_mpi_has_not_joined_is_warned(self):
        for variable in "PMI_SIZE", "SLURM_STEP_NUM_TASKS":
            launch = {variable: "4"} if HAS_MPI else {variable: "4", "PMI_RANK": "0"}
            done = self.sprague(*SMALL, "--quiet", ranks=int(HAS_MPI), env=launch)
            self.assertIn("one of several copies", done.stderr)
            self.assertEqual("built without MPI" in done.stderr, not HAS_MPI)


class KeepingInStep(LaunchTest):
    def test_ranks_may_differ_in_threads_and_fast_kernels_only(self):
        words = [SPRAGUE, *SMALL]
        self.ranks([*words, "--threads", 2], [*words, "--kernel", "portable"])
        said = self.ranks(words, [*words, "--kernel", "plain"], code=2).stderr
        self.assertIn("different commands", said)

    def test_ranks_that_see_different_files_are_refused(self):
        (self.folder / "other").mkdir()
        for folder, last in [(".", 9), ("other", 10)]:
            self.sprague("solve", "kayles", "--to", last, "-o", f"{folder}/a.h5")
            self.sprague("sweep", "subtraction:a", f"a=1..{last}", "-o", f"{folder}/b.h5")
        for words in ["period", "a.h5"], ["merge", "b.h5"]:
            done = self.ranks([SPRAGUE, *words], ["-wdir", "other", SPRAGUE, *words], code=2)
            self.assertIn("different files", done.stderr)

    def test_a_failure_on_one_rank_ends_every_solver(self):
        program = Path(SPRAGUE).parent / "tests" / "engine.parallel.failures"
        self.launch([*MPIRUN, "-np", 3, program], timeout=120)

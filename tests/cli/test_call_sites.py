"""A debug build ends a job whose ranks are out of step, and says where each one is."""

from pathlib import Path

from harness import MPIRUN, ROOT, SPRAGUE, ProgramTest
from survival import ONE_STEP, SAVING, SurvivalTest

PROGRAM = Path(SPRAGUE).parent / "tests" / "out_of_step"


def site(comment):
    lines = (ROOT / "tests/engine/parallel/out_of_step.c").read_text().splitlines()
    (number,) = (i + 1 for i, line in enumerate(lines) if line.endswith(f"/* {comment} */"))
    return rf"\S*/out_of_step\.c:{number}\b"


class CallSites(ProgramTest):
    def setUp(self):
        super().setUp()
        if not PROGRAM.exists():
            self.skipTest("only a debug build with MPI checks call sites")

    def test_ranks_in_step_are_left_alone(self):
        self.assertEqual(self.launch([*MPIRUN, "-np", 3, PROGRAM, "none"], timeout=60).stderr, "")

    def test_a_mismatch_ends_the_job_and_names_both_sites(self):
        for turn in "branch", "exchange", "early":
            done = self.launch([*MPIRUN, "-np", 3, PROGRAM, turn], code=70, timeout=60)
            self.assertRegex(done.stderr, f"rank 0 .* at {site('right')}.* rank 1 .* {site(turn)}")


class Commands(SurvivalTest):
    def test_ranks_keep_in_step_through_checkpoints_and_the_commands_that_read_files(self):
        sweep = "sweep subtraction:a,b b=2..30 a=1..b-1 -o sweep.h5"
        for line in "solve wythoff --to 1500 -o out.h5", sweep:
            self.sprague(*line.split(), *ONE_STEP, ranks=3, code=75)
            self.assertIn("restored", self.sprague(*line.split(), *SAVING, ranks=2).stderr)
        for line in "query out.h5 70,95", "verify sweep.h5", "merge sweep.h5", "info out.h5":
            self.assert_same_on_any_team(*line.split(), teams=[(2, 1)])

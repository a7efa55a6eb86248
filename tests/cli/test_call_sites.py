"""A debug build ends a job whose ranks are out of step, and says where each one is."""

from pathlib import Path

from harness import MPIRUN, ROOT, SPRAGUE, ProgramTest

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

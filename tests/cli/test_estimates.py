"""What --dry-run says from its samples. tests/bench compares the times."""

import gzip
import json
import sys
from pathlib import Path

from graph_text import geng
from harness import SPRAGUE, ProgramTest

TRIPLES = "sweep subtraction:a,b,c c=3..{} b=2..c-1 a=1..b-1"
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"""


class Estimates(ProgramTest):
    def plan(self, line, *more, **options):
        before = sorted(self.folder.iterdir())
        plan = self.result(*line.split(), "--dry-run", *more, **options)
        self.assertEqual(sorted(self.folder.iterdir()), before)
        return plan

    def ratio_of_sizes(self, line, **options):
        plan = self.plan(line, "-o", "out.h5", "--force", **options)
        self.assertGreater(plan["estimated_seconds"], 0)
        self.sprague(*line.split(), "-o", "out.h5", "--force")
        return plan["estimated_file_bytes"] / (self.folder / "out.h5").stat().st_size

    def test_a_small_request_is_its_own_sample(self):
        self.write("g.g6.gz", gzip.compress(geng(5).encode()))
        for line in [
            "solve wythoff --to 60 --forbid 40,50",
            "solve nim:heaps=3 --to 9 --depth",
            "period kayles",
            TRIPLES.format(20),
            "solve cat-mouse:hole=50 --graph grid:8x8",
            "solve cops --graph petersen",
            "solve cops --graph g.g6.gz",
        ]:
            with self.subTest(line):
                self.assertAlmostEqual(self.ratio_of_sizes(line), 1, delta=0.3)
        self.assertAlmostEqual(self.ratio_of_sizes(TRIPLES.format(20), ranks=2), 1, delta=0.3)

    def test_the_size_of_a_file_is_extrapolated(self):
        """So little memory keeps the samples' files to a third of this one."""
        self.assertTrue(1 / 3 < self.ratio_of_sizes("solve wythoff --to 5500 --memory 100M") < 3)

    def test_a_search_is_planned_to_its_bound_unless_the_sample_ends_it(self):
        plan = self.plan("period octal:0.6 --to 1e11 --memory 8G")
        self.assertIsNot(plan["fits"], True)
        self.assertGreater(plan["bytes_per_rank"], 10**9)
        plan = self.plan("period subtraction:squares --to 1e9 --memory 1G")
        self.assert_fields(plan, fits=False, estimated_file_bytes=None)
        self.assertGreater(plan["bytes_per_rank"], 4 * 10**9)
        plan = self.plan("period kayles --to 1e11 --memory 8G --certificate proof")
        self.assert_fields(plan, fits=True)
        self.assertLess(plan["bytes_per_rank"], 10**8)

    def test_a_lower_bound_alone_never_fits(self):
        for line in "solve arc-kayles --graph grid:7x7", "sweep octal:0.?4 --to 1e11":
            with self.subTest(line):
                plan = self.plan(line, "--memory", "1G")
                self.assert_fields(plan, lower_bound=True, fits=None, estimated_seconds=None)
                self.assertLess(plan["seconds"], 30)

    def test_a_table_that_does_not_fit_still_has_its_time_and_the_samples_keep_to_the_limit(self):
        words = ["solve", "wythoff", "--to", "1e6", "-o", "out.h5", "--dry-run", "--json"]
        done = self.launch([sys.executable, "-c", PEAK, SPRAGUE, *words, "--memory", "200M"])
        plan = json.loads(done.stdout)
        self.assertIs(plan["fits"], False)
        self.assertGreater(plan["estimated_seconds"], 60)
        self.assertGreater(plan["estimated_file_bytes"], 10**10)
        if b"__asan_init" not in Path(SPRAGUE).read_bytes():  # which holds memory of its own
            self.assertLess(int(done.stderr.split()[-1]), 200 << 10)

    def test_a_pipe_is_read_only_once(self):
        plan = self.plan("solve cops --graph -", stdin=geng(5))
        self.assert_fields(plan, estimated_seconds=None, fits=None)
        self.assertGreater(self.plan("solve cops --graph -", stdin="Dhc\n")["estimated_seconds"], 0)

    def test_a_game_that_fails_or_never_ends_has_no_estimate(self):
        for body in "assert(x < 99)", "while x > 99 do end":
            self.write("bad.lua", f"game.heaps = 1\nfunction game.options(x) {body} end\n")
            plan = self.plan("solve bad.lua --to 1e6", timeout=60)
            self.assert_fields(plan, estimated_seconds=None)

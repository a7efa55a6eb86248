"""sweep --extend, and merge over adjacent ranges. Both must give just what a fresh sweep gives."""

import json
import random
import re
import shutil

import h5py
from harness import ProgramTest, without_time

TRIPLES = "subtraction:a,b,c c={} b=2..c-1 a=1..b-1"
TAKE = "game.heaps = 1\nfunction game.options(x) if x >= {} then move(x - {}) end end\n"


class SweepTest(ProgramTest):
    def sweep(self, line, output, *more, **options):
        words = ["sweep", *line.split(), "-o", output, "--force", "--json", *more]
        return self.sprague(*words, code=None, **options)

    def store(self, line, output):
        done = self.sweep(line, output)
        self.assertIn(done.returncode, (0, 1, 3), done.stderr)
        return done

    def assert_same(self, done, fresh):
        self.assertEqual(done.returncode, fresh.returncode, done.stderr)
        self.assertEqual(*(without_time(json.loads(run.stdout)) for run in (done, fresh)))

    def decided(self, name):
        """The variables of each decided row of a file."""
        with h5py.File(self.folder / name) as file:
            columns = [column[:].tolist() for column in file["sweep/variables"].values()]
            return [row for row, status in zip(zip(*columns), file["sweep/status"]) if status == 2]


class Extend(SweepTest):
    def extend(self, stored, asked, **options):
        """The number of games that were not solved again."""
        self.store(stored, "small.h5")
        done = self.sweep(asked, "large.h5", "--extend", "small.h5", **options)
        self.assert_same(done, self.store(asked, "fresh.h5"))
        return int(re.search(r"(\d+) games were decided already", done.stderr)[1])

    def test_every_kind_of_range_is_matched_by_value(self):
        sets, cops = "subtraction:S,9 S=subsets", "cops --graph torus:nxn --measure cop_number"
        for stored, asked, taken in [
            (TRIPLES.format("3..20"), TRIPLES.format("3..40"), 1140),
            (TRIPLES.format("3..20"), TRIPLES.format("3..9") + " --claim period<9", 84),
            ("subtraction:a,b a=2..5 b=7..9", "subtraction:a,b a=1..6 b=8..30", 8),
            ("subtraction:a,b b=9,3,5 a=1..b-1", "subtraction:a,b b=5,4,9 a=1..b-1", 12),
            (sets + "(2..5)", sets + "(1..8)", 16),
            (sets + "(2..6,3)", sets + "(1..8)", 10),
            (sets + "(3..8)", sets + "(1..7,2)", 10),
            ("octal:0.77 octal:0.07", "octal:0.137 octal:0.07 octal:0.77", 2),
            ("wythoff x=0..4 --row x", "wythoff x=0..7 --row x", 5),
            (cops + " n=3..4", cops + " n=3..5", 2),
            ("nim n=1..4 --to n --measure grundy", "nim n=3..9 --to n --measure grundy", 2),
        ]:
            with self.subTest((stored, asked)):
                self.assertEqual(self.extend(stored, asked), taken)

    def test_random_ranges_filters_and_shards_reuse_just_their_common_games(self):
        rng = random.Random(1)

        def line():
            c = rng.choice([f"{rng.randint(1, 9)}..{rng.randint(12, 30)}", "20,7,13,12"])
            b = rng.choice(["2..c-1", "1+c//2..c-1", "4..11", "9,2,5"])
            where = rng.choice(["", "--where (a+c)%3==0", "--where b>7", "--where period>9"])
            shard = rng.choice(["", "", "--shard 1/3"])
            return f"subtraction:a,b,c c={c} b={b} a={rng.randint(1, 4)}..b-1 {where} {shard}"

        for _ in range(20):
            stored, asked = line(), line()
            with self.subTest((stored, asked)):
                taken = self.extend(stored, asked)
                common = set(self.decided("small.h5")) & set(self.decided("fresh.h5"))
                self.assertEqual(taken, len(common))

    def test_undecided_games_are_solved_again_to_the_new_bound(self):
        taken = self.extend("octal:0.?? --to 100", "octal:0.?? --to 2000", ranks=2)
        self.assertEqual(taken, len(self.decided("small.h5")))
        self.assertLess(taken, len(self.decided("large.h5")))

    def test_several_files_serve_across_a_checkpoint(self):
        self.store(TRIPLES.format("3..30"), "a.h5")
        self.store(TRIPLES.format("25..50"), "b.h5")
        line = TRIPLES.format("3..60") + " --group-by c"
        more = ["--extend", "a.h5", "--extend", "b.h5"]
        self.assertIn("19600 games", self.sweep(line, "c.h5", *more).stderr)
        more += ["--checkpoint", "saved"]
        self.assertEqual(self.sweep(line, "c.h5", *more, "--time-limit", "0s").returncode, 75)
        self.assert_same(self.sweep(line, "c.h5", *more, ranks=3), self.store(line, "fresh.h5"))
        self.assertEqual(self.result("verify", "c.h5", "--full")["status"], "verified")

    def test_a_sweep_whose_rows_might_differ_is_refused(self):
        pairs, value = "subtraction:a,b b=2..9 a=1..b-1", " --measure grundy --to "
        for stored, asked, saying in [
            (pairs, pairs.replace("a,b ", "a,b,12 "), "a sweep of subtraction:a,b;"),
            (pairs, pairs + " --misere", "a sweep of subtraction:a,b;"),
            (pairs, pairs + " --outcomes", "differs in 'outcomes'"),
            (pairs, pairs + value + "9", "differs in 'measure'"),
            (pairs, pairs + " --to 20", "raise --to"),
            (pairs + value + "9", pairs + value + "10", "another --to"),
            (pairs + value + "a", pairs + value + "b", "differs in 'varying_to'"),
            (pairs, "subtraction:a,b a=1..3 b=4..9", "other variables"),
            ("wythoff x=0..3 --row x", "wythoff x=0..3 --row x+1", "differs in 'row'"),
        ]:
            with self.subTest(asked):
                self.store(stored, "small.h5")
                self.assert_refused("sweep", *asked.split(), "--extend", "small.h5", saying=saying)

    def test_another_script_an_altered_file_and_a_table_are_refused(self):
        words = ["sweep", "take.lua", "n=1..3", "--to", 50, "--extend"]
        self.write("take.lua", TAKE.format(1, 1))
        self.store("take.lua n=1..2 --to 50", "small.h5")
        shutil.copy(self.folder / "small.h5", self.folder / "altered.h5")
        with h5py.File(self.folder / "altered.h5", "r+") as file:
            file["sweep/period"][1] += 1
        self.assert_refused(*words, "altered.h5", saying="does not match its checksum")
        self.sprague("solve", "kayles", "--to", 9, "-o", "table.h5")
        self.assert_refused(*words, "table.h5", saying="does not hold a sweep")
        self.assert_refused(*words, "small.h5", "-o", "small.h5", "--force", saying="also an input")
        self.write("take.lua", TAKE.format(2, 2))
        self.assert_refused(*words, "small.h5", saying="differs in 'script'")


class MergeRanges(SweepTest):
    def merge(self, line, parts, **options):
        for i, part in enumerate(parts):
            self.store(line.format(part), f"{i}.h5")
        files = [f"{i}.h5" for i in range(len(parts))]
        return self.sprague("merge", *files, "-o", "all.h5", "--force", "--json", **options)

    def test_adjacent_ranges_of_any_one_variable_are_joined(self):
        for line, parts, whole in [
            (TRIPLES + " --claim period<99 --failures 9", ["21..40", "3..19", "20"], "3..40"),
            (TRIPLES + " --where (a+b)%2==0 --group-by c", ["3..9", "10..2e1"], "3..2e1"),
            (TRIPLES + " --to 40", ["10..20 --shard 1/2", "3..9", "10..20 --shard 0/2"], "3..20"),
            ("subtraction:a,b b=20..30 a={}", ["1..4", "5..19"], "1..19"),
            ("subtraction:S,n n={} S=subsets(1..n-1)", ["2..5", "6..9"], "2..9"),
            ("nim n={} --to n --measure p_positions", ["4..6", "1..3"], "1..6"),
        ]:
            with self.subTest(line):
                merged = self.merge(line, parts, code=None, ranks=2 if "claim" in line else None)
                self.assert_same(merged, self.store(line.format(whole), "fresh.h5"))
                words = line.format(whole).split()
                again = self.sprague("sweep", *words, "-o", "all.h5", code=None)
                self.assertIn("already holds", again.stderr)

    def test_gaps_overlaps_and_other_differences_are_refused(self):
        for line, parts, saying in [
            (TRIPLES, ["3..9", "11..12"], "c=3..9 and c=11..12 leave a gap"),
            (TRIPLES, ["3..9", "9..12"], "overlap"),
            (TRIPLES, ["3..9", "10..12", "3..9"], "shard 0/1 is repeated"),
            (TRIPLES, ["3..9", "10..12 --shard 0/2"], "c=10..12: shard 1/2 is missing"),
            (TRIPLES, ["3..9", "10..12 --to 99"], "differ in 'to'"),
            (TRIPLES, ["3..9", "10..12 --claim period>1"], "differ in 'claim'"),
            (TRIPLES, ["3..9", "10,12"], "between two numbers"),
            ("subtraction:a,b {}", ["a=1..2 b=5..6", "a=3..4 b=7..8"], "one variable at a time"),
        ]:
            with self.subTest(parts):
                self.assertIn(saying, self.merge(line, parts, code=2).stderr)
                self.assertFalse((self.folder / "all.h5").exists())

"""Questions about results, each against an answer that is worked out here from the rules."""

import csv
import functools
import io
import itertools
import json
import math
import operator
import shutil
from collections import Counter

import h5py

from harness import HAS_MPI, ProgramTest, without_time
from survival import ONE_STEP, SAVING
from test_sweep import period_of, triples, triples_by_definition

TEAMS = [(3, 2)]


def mex(values):
    return next(value for value in itertools.count() if value not in values)


def subtraction(moves, heaps):
    values = []
    for heap in range(heaps):
        values.append(mex({values[heap - move] for move in moves if move <= heap}))
    return values


@functools.cache
def wythoff(x, y):
    options = {wythoff(left, y) for left in range(x)} | {wythoff(x, left) for left in range(y)}
    return mex(options | {wythoff(x - k, y - k) for k in range(1, min(x, y) + 1)})


def square(side):
    return [(x, y, wythoff(x, y)) for x in range(side + 1) for y in range(side + 1)]


def histogram(values):
    counts = Counter(values)
    return [counts[value] for value in range(max(counts) + 1)]


def losing_sums(counts, size):
    """Takes any number of positions of each value in turn."""
    ways = {(0, 0): 1}
    for value, count in enumerate(counts):
        after = Counter()
        for (taken, total), number in ways.items():
            after[taken, total] += number
            for more in range(1, size - taken + 1):
                choices = math.comb(count + more - 1, more)
                after[taken + more, total ^ value * (more % 2)] += number * choices
        ways = after
    return ways[size, 0]


class QuestionTest(ProgramTest):
    def assert_survives_stops(self, *words):
        """Stops twice, and goes on with other ranks and threads each time."""
        expected = without_time(self.result(*words))
        self.sprague(*words, *ONE_STEP, "--threads", 2, ranks=2 if HAS_MPI else None, code=75)
        self.sprague(*words, *ONE_STEP, "--threads", 1, code=75)
        resumed = self.result(*words, *SAVING, "--threads", 2, ranks=2 if HAS_MPI else None)
        self.assertEqual(without_time(resumed), expected)
        return expected

    def assert_verify_derives(self, name, *fields):
        self.assert_fields(self.result("verify", name), status="verified", not_checked=[])
        for field in fields:
            shutil.copy(self.folder / name, self.folder / "altered.h5")
            with h5py.File(self.folder / "altered.h5", "r+") as file:
                record = json.loads(file["record"][0])
                record["result"][field] = 7
                file["record"][0] = json.dumps(record, separators=(",", ":")).encode()
            self.assertIn(field, self.result("verify", "altered.h5", code=1)["fault"])


class Counts(QuestionTest):
    def test_subtracting_squares_has_1160_losing_triples_up_to_29(self):
        """Project Euler, problem 310."""
        values = subtraction([1, 4, 9, 16, 25], 30)
        for size in 1, 2, 3, 4:
            sums = itertools.combinations_with_replacement(values, size)
            losing = sum(functools.reduce(operator.xor, parts) == 0 for parts in sums)
            found = self.result("solve", "subtraction:squares", "--to", 29, "--count-sums", size)
            self.assert_fields(found, losing_sums=losing, value_counts="missing")
            self.assertEqual(losing == 1160, size == 3)

    def test_large_counts_are_exact_on_any_team(self):
        counts = histogram(value for _, _, value in square(12))
        words = "solve", "wythoff", "--to", 12, "--histogram", "--count-sums"
        found = self.assert_same_on_any_team(*words, 41, teams=TEAMS)
        self.assert_fields(found, value_counts=counts, losing_sums=str(losing_sums(counts, 41)))
        for size in 12, 13, 14, 15, 16:
            due = losing_sums(counts, size)
            found = self.result(*words, size)["losing_sums"]
            self.assertEqual(found, due if due < 2**63 else str(due))

    def test_the_most_summands_are_counted(self):
        for size in 999, 1000:
            found = self.result("solve", "subtraction:1", "--to", 10**6, "--count-sums", size)
            due = sum(
                math.comb(499999 + odd, odd) * math.comb(500000 + size - odd, size - odd)
                for odd in range(0, size + 1, 2)
            )
            self.assertEqual(found["losing_sums"], str(due))

    def test_the_histogram_is_of_the_positions_that_are_counted(self):
        found = self.result("solve", "wythoff", "--to", 15, "--sorted", "--depth", "--histogram")
        self.assertEqual(found["value_counts"], histogram(g for x, y, g in square(15) if x <= y))
        for words in ["nim", "--pass"], ["wythoff", "--misere"], ["wythoff", "--forbid", "1,2"]:
            found = self.result("solve", *words, "--to", 9, "--histogram")
            counts = found["value_counts"]
            total = sum(value * count for value, count in enumerate(counts))
            self.assert_fields(found, positions=sum(counts), p_positions=counts[0], value_sum=total)

    def test_counts_are_stored_extended_and_verified(self):
        words = "solve", "subtraction:2,5,7", "--histogram", "--count-sums", 3
        self.result(*words, "--to", 50, "-o", "a.h5")
        self.assert_verify_derives("a.h5", "value_counts", "losing_sums")
        for other in words[:-1] + (2,), words[:2] + words[3:]:
            self.assert_refused(*other, "--to", 50, "-o", "a.h5", saying="another request")
        longer = self.result(*words, "--to", 99, "--extend", "a.h5")
        self.assertEqual(longer["value_counts"], histogram(subtraction([2, 5, 7], 100)))

    def test_counts_survive_checkpoints(self):
        words = "solve", "wythoff", "--to", 2500, "--histogram", "--count-sums", 2
        self.assertEqual(sum(self.assert_survives_stops(*words)["value_counts"]), 2501**2)

    def test_what_has_no_grundy_values_or_no_sums_is_refused(self):
        for line, saying in [
            ("wythoff --to 5 --outcomes --histogram", "drop --outcomes"),
            ("wythoff --to 5 --misere --count-sums 2", "do not add"),
            ("cat-mouse --graph cycle:5 --histogram", "has none"),
            ("cops --graph cycle:5 --count-sums 2", "drop it"),
            ("wythoff --to 5 --count-sums 0", "--count-sums"),
            ("subtraction:1 --to 5 --count-sums 1001", "1000"),
        ]:
            self.assert_refused("solve", *line.split(), saying=saying)


class Failures(QuestionTest):
    def failures(self, *words, count):
        found = self.result("check", *words, "--failures", count, code=1)
        first = self.result("check", *words, code=1)
        self.assert_fields(found, **without_time(first))
        self.assertEqual(found["failures"][0], first["counterexample"])
        return found["failures"]

    def test_a_formula_lists_its_first_failures_in_table_order(self):
        due = [([x, y], g) for x, y, g in square(40) if g % 7 == 3]
        words = "wythoff", "--to", 40, "--claim", "G % 7 ~= 3"
        for count in 1, 17, 5000:
            found = self.failures(*words, count=count)
            self.assertEqual([(f["position"], f["grundy"]) for f in found], due[:count])
        found = self.result("check", *words[:-1], "G >= 0", "--failures", 3)
        self.assert_fields(found, status="holds", failures=[])

    def test_the_list_is_the_same_on_any_team_and_after_checkpoints(self):
        words = "check", "wythoff", "--to", 2000, "--claim", "not P", "--expect", "refuted"
        pairs = [(n * (1 + 5**0.5) // 2, n) for n in range(2000)]
        losing = {(int(x), int(x) + n) for x, n in pairs if x + n <= 2000}
        due = sorted(losing | {(y, x) for x, y in losing})
        found = self.assert_survives_stops(*words, "--failures", 900)
        self.assertEqual([tuple(f["position"]) for f in found["failures"]], due[:900])
        self.assert_same_on_any_team(*words, "--failures", 7, teams=TEAMS)

    def test_an_error_ends_the_list_and_leaves_the_verdict(self):
        words = "check", "wythoff", "--to", 9, "--claim", "G // (4 - x) > 0 or not P", "--failures"
        done = self.sprague(*words, 50, "--json", code=1)
        self.assertIn("ends at an error", done.stderr)
        self.assert_fields(json.loads(done.stdout), complete=False)
        due = [[x, y] for x, y, g in square(9) if g == 0 and x < 4]
        self.assertEqual([f["position"] for f in json.loads(done.stdout)["failures"]], due)
        self.assert_fields(self.result(*words, len(due), code=1), complete="missing")

    def test_a_period_lists_exceptions_past_its_first_cycle(self):
        values = subtraction([4, 6, 11, 14], 2000)
        for period, start in (34, 0), (5, 3):
            due = [n for n in range(start, 1900) if values[n] != values[n + period]]
            words = "subtraction:4,6,11,14", "--period", period, "--preperiod", start
            found = self.failures(*words, count=200)
            self.assertEqual([f["position"][0] for f in found], due[:200])

    def test_terms_list_each_difference(self):
        terms = [g + (n % 6 == 4) for n, g in enumerate(subtraction([2, 5, 7], 30))]
        found = self.failures("subtraction:2,5,7", "--terms", ",".join(map(str, terms)), count=4)
        self.assertEqual([f["position"][0] for f in found], [4, 10, 16, 22])

    def test_a_sweep_lists_its_first_failures_also_through_shards(self):
        words = "sweep", *triples(16), "--claim", "period % 5 ~= 0", "--group-by", "a"
        due = [row[:4] for row in triples_by_definition(16) if row[3] % 5 == 0]
        for count in 1000, 30:
            asked = *words, "--failures", count, "--expect", "refuted"
            whole = self.assert_same_on_any_team(*asked, teams=TEAMS)
            listed = [(*map(f["variables"].get, "abc"), f["period"]) for f in whole["failures"]]
            self.assertEqual(listed, due[:count])
        for shard in 0, 1:
            self.result(*asked, "--shard", f"{shard}/2", "-o", f"{shard}.h5")
        merged = self.result("merge", "1.h5", "0.h5", "-o", "whole.h5", code=1)
        self.assertEqual(without_time(merged), without_time(whole))
        self.assert_verify_derives("whole.h5", "failures")
        self.assert_refused(*words, "--failures", 31, "-o", "whole.h5", saying="another request")
        self.assert_refused("sweep", *triples(5), "--failures", 1, saying="--claim")


class Observed(QuestionTest):
    """The game is a subtraction game, but nothing tells Sprague so."""

    SWEEP = "sweep", "plain.lua:b=b", "b=2,3,4,6,8,60", "--to", 100

    def setUp(self):
        super().setUp()
        self.write(
            "plain.lua",
            """game.heaps = 1
            local b = parameter("b", 2)
            function game.options(n)
              if n >= 1 then move(n - 1) end
              if n >= b then move(n - b) end
            end""",
        )

    def test_a_claim_is_tested_on_observed_periods_only_if_they_are_accepted(self):
        words = *self.SWEEP, "--where", "b < 60", "--claim", "period == (b % 2 == 0 and b + 1 or 2)"
        done = self.sprague(*words, "--json", code=3)
        self.assertIn("--accept observed", done.stderr)
        self.assert_fields(json.loads(done.stdout), checked=0, undecided=5, observed="missing")
        done = self.sprague(*words, "--accept", "observed", "--json")
        self.assertIn("only observed", done.stderr)
        counts = dict(games=5, proved=0, observed=5, undecided=0, checked=5)
        self.assert_fields(json.loads(done.stdout), status="holds", records=[], **counts)

    def test_observed_failures_say_so_through_shards_and_files(self):
        words = *self.SWEEP, "--claim", "period < 5", "--failures", 9, "--group-by", "b"
        asked = *words, "--accept", "observed", "--expect", "refuted"
        whole = self.assert_same_on_any_team(*asked, teams=TEAMS)
        listed = [(f["variables"]["b"], f["period"], f["status"]) for f in whole["failures"]]
        self.assertEqual(listed, [(b, period_of((1, b))[0], "observed") for b in (4, 6, 8)])
        self.assertEqual([group["observed"] for group in whole["groups"][:5]], [1] * 5)
        for shard in 0, 1:
            self.result(*asked, "--shard", f"{shard}/2", "-o", f"{shard}.h5")
        merged = self.result("merge", "0.h5", "1.h5", "-o", "whole.h5", code=1)
        self.assertEqual(without_time(merged), without_time(whole))
        self.assert_verify_derives("whole.h5", "observed")
        self.assert_refused(*words, "-o", "whole.h5", saying="another request")
        check = "check", "whole.h5", "--claim", "period < 10", "--where", "b < 60"
        self.assert_fields(self.result(*check, code=3), checked=0, games=5)
        self.assert_fields(self.result(*check, "--accept", "observed"), checked=5, observed=5)
        export = "export", "whole.h5", "--format", "csv", "--where", "period == 7"
        self.assertEqual(self.sprague(*export).stdout.split()[1:], ["6,7,0,0,observed"])
        self.assertEqual(self.sprague(*export, "--column", "period").stdout.split()[1:], [])

    def test_observed_counts_and_failures_survive_checkpoints(self):
        words = "sweep", "hexadecimal:0.???", "--to", 60, "--accept", "observed", "--failures", 300
        found = self.assert_survives_stops(*words, "--claim", "period > 2", "--expect", "refuted")
        self.assertGreater(min(found[key] for key in ("proved", "observed", "undecided")), 0)
        self.assertEqual(found["checked"], found["proved"] + found["observed"])
        self.assertEqual(len(found["failures"]), 300)

    def test_only_periods_of_sweeps_are_accepted(self):
        accept = "--accept", "observed"
        self.assert_refused(*self.SWEEP, "--accept", "all", saying="observed or proved")
        self.assert_refused(*self.SWEEP, *accept, "--measure", "grundy", saying="only a period")
        self.assert_refused("check", "kayles", "--period", 12, *accept, saying="for a sweep")

    def test_a_sweep_that_checked_nothing_says_why(self):
        for words, saying in [
            (["b=5..4"], "the ranges hold no game"),
            (["b=2..5", "--where", "b > 5"], "--where is false"),
            (["b=2..5", "--where", "period > 99"], "--where is false"),
            (["b=2..3", "--shard", "2/3"], "more shards"),
            (["b=50", "--to", 20], "no period is proved within"),
        ]:
            done = self.sprague("sweep", "subtraction:1,b", *words, "--claim", "b > 0", code=3)
            self.assertIn(saying, done.stderr)
            found = self.result("sweep", "subtraction:1,b", *words, "--claim", "b > 0", code=3)
            self.assertIn(saying, found["reason"])
        found = self.result("sweep", "subtraction:1,b", "b=2", "--claim", "b > 0")
        self.assertNotIn("reason", found)


class StoredGames(QuestionTest):
    # K4, the path, the cycle and the star on four vertices, and the cycle on five.
    GRAPHS = "C~\nCh\nCl\nCs\nDhc\n"
    COPS = [1, 1, 2, 1, 2]

    def test_a_stored_sweep_takes_a_new_claim(self):
        self.result("sweep", *triples(14), "--where", "a < 6", "-o", "s.h5")
        rows = [row for row in triples_by_definition(14) if row[0] < 6 and row[4] > 0]
        due = [row for row in rows if row[3] != row[0] + row[2]]
        words = "check", "s.h5", "--claim", "period == a + c", "--where", "preperiod > 0"
        asked = *words, "--failures", 5, "--expect", "refuted"
        found = self.assert_same_on_any_team(*asked, teams=TEAMS)
        self.assert_fields(found, games=len(rows), checked=len(rows), failed=len(due))
        games = ["subtraction:%d,%d,%d" % row[:3] for row in due[:5]]
        self.assertEqual([failure["game"] for failure in found["failures"]], games)
        self.assert_refused("check", "s.h5", "--period", 3, saying="its rows are games")
        self.assert_refused("check", "s.h5", "--claim", "G == 0", saying="--claim")

    def test_the_stored_rows_are_read_and_not_solved_again(self):
        self.result("sweep", "subtraction:1,b", "b=2..9", "-o", "s.h5")
        self.assert_fields(self.result("check", "s.h5", "--claim", "period < 99"), status="holds")
        with h5py.File(self.folder / "s.h5", "r+") as file:
            file["sweep/period"][3] = 99
        found = self.result("check", "s.h5", "--claim", "period < 99", code=1)
        self.assert_fields(found["counterexample"], game="subtraction:1,5", period=99)

    def test_a_stored_census_takes_a_claim(self):
        self.write("some.g6", self.GRAPHS * 2000)
        self.result("solve", "cops", "--graph", "some.g6", "-o", "c.h5")
        words = "check", "c.h5", "--claim", "cop_number == 1", "--where", "index > 2"
        due = [index for index, cops in enumerate(self.COPS * 2000) if cops > 1 and index > 2]
        found = self.assert_survives_stops(*words, "--failures", 3000, "--expect", "refuted")
        self.assert_fields(found, graphs=10000, checked=9997, failed=len(due))
        self.assertEqual([failure["index"] for failure in found["failures"]], due[:3000])
        self.assert_fields(found["counterexample"], index=4, cop_number=2)
        self.assert_fields(self.result(*words[:3], "cop_number <= 2"), status="holds")
        self.assert_fields(self.result(*words[:5], "index < 0", code=3), checked=0)
        export = "export", "c.h5", "--format", "csv", "--column", "cop_number", "--range", "0..4"
        text = self.sprague(*export, "--where", "cop_number > 1", "--expr", "index * 3").stdout
        self.assertEqual(text.splitlines(), ['index,cop_number,"index * 3"', "2,2,6", "4,2,12"])

    def test_a_job_may_check_what_an_earlier_step_stores(self):
        self.write("some.g6", self.GRAPHS)
        self.write(
            "a.job",
            """sweep subtraction:1,b b=2..9 -o s.h5
            check s.h5 --claim 'period <= b + 1'
            solve cops --graph some.g6 -o c.h5
            check c.h5 --claim 'cop_number <= 2'""",
        )
        self.assertEqual(self.result("run", "a.job")["counts"]["holds"], 2)


class Exports(QuestionTest):
    def rows(self, name, *words):
        text = self.sprague("export", name, "--format", "csv", *words).stdout
        return list(csv.reader(io.StringIO(text)))

    def bfile(self, name, *words):
        lines = self.sprague("export", name, "--format", "bfile", *words).stdout.splitlines()
        return [tuple(map(int, line.split())) for line in lines if not line.startswith("#")]

    def assert_rows(self, found, heading, rows):
        self.assertEqual(found, [heading] + [[str(cell).lower() for cell in row] for row in rows])

    def test_a_table_is_filtered_and_gains_columns(self):
        self.result("solve", "wythoff", "--to", 12, "-o", "w.h5")
        words = "--where", "x < y", "--expr", "G-y", "--expr", "P", "--expr", "grundy(y-x,x)+#s"
        due = [
            (x, y, g, g - y, g == 0, wythoff(y - x, x) + len(f"{x},{y}"))
            for x, y, g in square(12)
            if x < y
        ]
        heading = ["x", "y", "grundy", "G-y", "P", "grundy(y-x,x)+#s"]
        self.assert_rows(self.rows("w.h5", *words), heading, due)
        page = self.sprague("export", "w.h5", "--format", "markdown", *words).stdout
        self.assertEqual(len(page.splitlines()), 2 + len(due))
        self.result("solve", "wythoff", "--to", 12, "--outcomes", "-o", "p.h5")
        found = self.rows("p.h5", "--where", "x < y", "--expr", "y-x")
        self.assert_rows(found, ["x", "y", "y-x"], [(x, y, y - x) for x, y, g, *_ in due if g == 0])

    def test_a_sequence_keeps_its_indices_but_a_bfile_is_numbered_afresh(self):
        values = subtraction([2, 5, 7], 102)
        self.result("period", "subtraction:2,5,7", "-o", "s.h5")
        found = self.bfile("s.h5", "--range", "..100", "--where", "P", "--expr", "n", "--offset", 1)
        self.assertEqual(found, list(enumerate((n for n in range(101) if values[n] == 0), 1)))
        found = self.bfile("s.h5", "--range", "0..100", "--expr", "term(n + 1) - G")
        self.assertEqual(found, [(n, values[n + 1] - values[n]) for n in range(101)])
        self.result("solve", "wythoff", "--to", 12, "-o", "w.h5")
        found = self.rows("w.h5", "--select", "p-positions", "--where", "x < y", "--expr", "y-x")
        due = [(x, y, y - x) for x, y, g in square(12) if g == 0 and x < y]
        self.assert_rows(found, ["x", "y", "y-x"], due)

    def test_a_sweep_shows_its_variables_and_results(self):
        self.result("sweep", "subtraction:S", "S=subsets(2..6,2)", "--to", 11, "-o", "s.h5")
        found = self.rows("s.h5", "--where", "max(S) > 3", "--expr", "period-sum(S)")[1:]
        self.assertEqual(len(found), 9)
        self.assertLess({"proved"}, {row[4] for row in found})
        for members, period, _, _, status, excess in found:
            moves = json.loads(f"[{members[1:-1]}]")
            self.assertEqual(excess, period and str(int(period) - sum(moves)))
            if status == "proved":
                self.assertEqual(int(period), period_of(moves)[0])
        proved = [int(row[1]) for row in found if row[4] == "proved"]
        listed = self.bfile("s.h5", "--where", "max(S) > 3 and period > 0")
        self.assertEqual(listed, list(enumerate(proved)))

    def test_an_expression_stays_text_in_every_format(self):
        self.result("solve", "subtraction:1", "--to", 3, "-o", "s.h5")
        text = "-floor_phi(n) % 3 | 1 -- \n"
        self.assertEqual(self.rows("s.h5", "--expr", text)[0][-1], "'" + text)
        for form, written in [
            ("latex", r"-floor\_phi(n) \% 3 \textbar{} 1 -{}- \textbackslash{}x0a"),
            ("markdown", r"-floor\_phi(n) % 3 \| 1 -- \\x0a"),
            ("bfile", r"-floor_phi(n) % 3 | 1 -- \x0a"),
        ]:
            done = self.sprague("export", "s.h5", "--format", form, "--expr", text)
            self.assertIn(written, done.stdout)

    def test_a_faulty_expression_writes_no_file(self):
        self.result("solve", "subtraction:1", "--to", 9, "-o", "s.h5")
        for words, saying in [
            (["csv", "--where", "G"], "--where"),
            (["csv", "--expr", "n / 2"], "write //"),
            (["csv", "--expr", "1 // (n - 5)"], "5"),
            (["bfile", "--expr", "term(n - 1)"], "no term(-1)"),
            (["bfile", "--expr", "n", "--expr", "G"], "one --expr"),
        ]:
            self.assert_refused("export", "s.h5", "-o", "out", "--format", *words, saying=saying)
            self.assertFalse((self.folder / "out").exists())

    def test_a_column_varies_the_first_heap(self):
        """Its rows and columns differ, as the first heap loses 1 or 2 and the second any number."""
        self.write(
            "uneven.lua",
            """game.heaps = 2
            function game.options(x, y)
              for left = math.max(x - 2, 0), x - 1 do move(left, y) end
              for left = 0, y - 1 do move(x, left) end
            end""",
        )
        due = [x % 3 ^ 5 for x in range(31)]
        self.result("solve", "uneven.lua", "--to", "30,7", "-o", "u.h5")
        self.assertEqual(self.bfile("u.h5", "--select", "column=5"), list(enumerate(due)))
        select = "--select", "column=5"
        found = self.result("check", "uneven.lua", *select, "--terms", ",".join(map(str, due)))
        self.assert_fields(found, status="holds", checked=31)
        found = self.result("period", "uneven.lua", *select, "--to", 60, code=3)
        self.assert_fields(found, status="observed", period=3)
        terms = ",".join(str(x ^ 2 ^ 7) for x in range(12))
        found = self.result("check", "nim:heaps=3", "--select", "column=2,7", "--terms", terms)
        self.assert_fields(found, status="holds", checked=12)
        for wrong, saying in ("column=8", "outside the table"), ("column=1,2", "but the first"):
            self.assert_refused("period", "u.h5", "--select", wrong, saying=saying)

"""`guess`: formulas for sweeps, and the beams of P-positions."""

import json
import math
import random

import h5py

from harness import ProgramTest, without_time


class GuessTest(ProgramTest):
    def guess(self, command, *words, code=0):
        (self.folder / "t.h5").unlink(missing_ok=True)
        self.sprague(command, *words, "-o", "t.h5", "--threads", 1)
        return self.guess_again(code)

    def guess_again(self, code=0):
        result = self.result("guess", "t.h5", "--threads", 1, code=code)
        self.assertEqual(result["status"], "conjecture" if code == 0 else "none")
        self.assertEqual("reason" in result, code != 0)
        return result


class Sweeps(GuessTest):
    def assert_claim(self, game, small, large, claim, *flags):
        """The claim from the small ranges is this one, and it holds on the large ones."""
        self.assertEqual(self.guess("sweep", game, *small.split(), *flags)["claim"], claim)
        wider = self.result("sweep", game, *large.split(), *flags, "--claim", claim)
        self.assertEqual(wider["status"], "holds")

    def store(self, **columns):
        with h5py.File(self.folder / "t.h5", "r+") as file:
            for name, values in columns.items():
                file["sweep"][name][:] = values

    def test_families_in_one_variable_get_their_known_periods(self):
        for moves, first, period in [
            ("2,4*n,4*n+2", 3, "8*n"),
            ("1,n", 2, "(n % 2 == 0 and n + 1 or 2)"),
            ("1,2,n", 3, "(n % 3 == 0 and n + 1 or 3)"),
            ("1,n,n+1", 2, "2*n + n % 2"),
            ("n,2*n+1,3*n+1", 1, "4*n*n + 3*n"),
        ]:
            with self.subTest(moves):
                claim = f"period == {period} and preperiod == 0"
                ranges = f"n={first}..30", f"n={first}..150"
                self.assert_claim(f"subtraction:{moves}", *ranges, claim)

    def test_a_small_exception_becomes_a_hypothesis(self):
        self.assert_claim(
            "subtraction:1,4,c", "c=5..60", "c=5..500",
            "not (c >= 6) or (period == (c % 5 == 3 and c + 4 or (c % 5 == 0 or c % 5 == 2) and "
            "c + 1 or 5) and preperiod == (c % 5 == 0 and c + 6 or 0))",
        )
        self.assert_fields(self.guess_again(), games=56, excluded=1, fitted=36, tested=19)

    def test_two_moves_have_period_2a_where_b_is_an_odd_multiple_of_a(self):
        self.assert_claim(
            "subtraction:a,b", "b=2..30 a=1..b-1", "b=2..150 a=1..b-1",
            "period == (b % (2*a) == a and 2*a or a + b) and preperiod == 0",
        )

    def test_additive_sets_need_a_remainder_and_a_gcd(self):
        self.assert_claim(
            "subtraction:a,b,a+b", "b=2..30 a=1..b-1", "b=2..90 a=1..b-1",
            "period == (b % (2*a) < a and (2*a*b + a*(b % a)) // gcd(a, b) or a + 2*b - b % a) "
            "and preperiod == 0",
        )

    def test_the_cubic_of_althofer_and_bultermann_is_found(self):
        result = self.guess("sweep", "subtraction:s,4*s,12*s+1,16*s+1", "s=2..16", "--outcomes")
        self.assertIn("period == 56*pow(s, 3) + 52*s*s + 9*s + 1", result["claim"])

    def test_other_measures_have_formulas_too(self):
        self.assert_claim("subtraction:1,2", "n=0..20", "n=0..60", "grundy == n % 3",
                          "--to", "n", "--measure", "grundy")
        self.assert_claim("subtraction:1,2", "n=0..20", "n=0..60", "p_positions == (n + 3) // 3",
                          "--to", "n", "--measure", "p_positions")
        self.assert_claim("subtraction:1,2", "n=0..20", "n=0..60",
                          'outcome == (n % 3 == 0 and "P" or "N")', "--to", "n",
                          "--measure", "outcome")

    def test_only_the_period_is_claimed_if_the_preperiod_is_noise(self):
        self.guess("sweep", "subtraction:n", "n=1..40")
        self.store(preperiod=random.Random(1).choices(range(50), k=40))
        self.assert_fields(self.guess_again(), claim="period == 2*n", unexplained=["preperiod"])

    def test_seeded_polynomials_by_residues_are_recovered_beyond_their_range(self):
        self.guess("sweep", "subtraction:n", "n=1..120")
        chance = random.Random(2)
        for _ in range(20):
            rows = [chance.choices(range(1, 9), k=chance.randint(1, 4))
                    for _ in range(chance.randint(1, 7))]

            def period(n):
                return sum(c * math.comb(n, k) for k, c in enumerate(rows[n % len(rows)]))

            self.store(period=[period(n) for n in range(1, 121)])
            claim = self.guess_again()["claim"]
            for n in range(1000, 1010):
                # The claim is Python too, as none of its cases has the value 0.
                self.assertTrue(eval(claim, {"n": n, "period": period(n), "preperiod": 0}), claim)
                self.assertFalse(eval(claim, {"n": n, "period": period(n) + 1, "preperiod": 0}))

    def test_one_wrong_game_among_the_large_ones_leaves_no_formula(self):
        self.guess("sweep", "subtraction:n", "n=1..40")
        for wrong in 15, 30, 40:
            self.store(period=[2 * n + (n == wrong) for n in range(1, 41)])
            self.guess_again(code=3)

    def test_seeded_noise_gives_none(self):
        chance = random.Random(3)
        for ranges in ["n=1..20"], ["n=1..100"], ["n=1..8", "k=1..6"]:
            games = self.guess("sweep", "subtraction:n", *ranges)["games"]
            for largest in 2, 2, 2, 3, 10, 1000:
                self.store(period=[chance.randint(1, largest) for _ in range(games)])
                self.assertNotIn("claim", self.guess_again(code=3))

    def test_erratic_families_give_none(self):
        self.guess("sweep", "subtraction:a,b,c", "c=3..12", "b=2..c-1", "a=1..b-1", code=3)
        self.guess("sweep", "wythoff", "x=0..15", "--row", "x", code=3)
        self.guess("sweep", "octal:0.7?", "--to", 300, code=3)

    def test_observed_and_undecided_periods_are_no_evidence(self):
        self.guess("sweep", "subtraction:n", "n=1..40")
        self.store(status=[2] * 4 + [1] * 36)
        self.assert_fields(self.guess_again(code=3), undecided=36)
        self.store(status=[2] * 30 + [1] * 5 + [0] * 5, period=[*range(2, 62, 2)] + [7] * 10)
        self.assert_fields(self.guess_again(), undecided=10, fitted=20, tested=10,
                           claim="period == 2*n and preperiod == 0")

    def test_an_idle_variable_adds_no_evidence(self):
        self.guess("sweep", "subtraction:n", "n=1..4", "k=1..30", code=3)


class Beams(GuessTest):
    def beams(self, game, to, *flags):
        return self.guess("solve", game, "--to", to, *flags)["beams"]

    def declare(self, rule):
        """A game whose P-positions are those for which the rule holds, and (0, 0)."""
        return self.write("given.lua", f"""
            game.heaps = 2
            function game.options(x, y)
              if x + y > 0 and not ({rule}) then move(0, 0) end
            end""")

    def test_wythoffs_games_have_quadratic_slopes(self):
        for t in 1, 2, 3:
            upper, lower = self.beams(f"wythoff:t={t}", 2000, "--outcomes")
            slope = (t + math.sqrt(t * t + 4)) / 2
            self.assertAlmostEqual(upper["slope"], slope)
            self.assertAlmostEqual(lower["slope"], 1 / slope)
            self.assertEqual(upper["slope_polynomial"], [1, -t, -1])
            self.assertEqual(lower["slope_polynomial"], [1, t, -1])
            with h5py.File(self.folder / "t.h5") as file:
                farthest = max(abs(y - slope * x) for x, y in file["p_positions"][:] if y > x)
            self.assertAlmostEqual(upper["discrepancy"], farthest)

    def test_grundy_values_give_the_same_beams_as_outcomes(self):
        self.assertEqual(self.beams("wythoff", 300), self.beams("wythoff", 300, "--outcomes"))

    def test_maharaja_keeps_the_golden_slope_with_a_larger_discrepancy(self):
        upper, _ = self.beams("maharaja", 5000, "--outcomes")
        self.assertEqual(upper["slope_polynomial"], [1, -1, -1])
        self.assertTrue(2 < upper["discrepancy"] < 5)

    def test_nim_has_the_diagonal(self):
        self.assertEqual(
            self.beams("nim:heaps=2", 50),
            [{"slope": 1, "positions": 50, "slope_polynomial": [1, -1], "discrepancy": 0}],
        )

    def test_splythoff_has_the_tribonacci_constant_once_the_table_is_large_enough(self):
        self.assertNotIn("slope_polynomial", self.beams("splythoff", 100, "--outcomes")[0])
        # The P-positions as Fokkink and Rust give them (arXiv:1904.08339), which is quicker.
        word, x, y, pairs = "a", 1, 2, []
        while len(word) < 400:
            word = "".join({"a": "ab", "b": "ac", "c": "a"}[letter] for letter in word)
        for letter in word:
            pairs.append(f"[{x}]={y}")
            x, y = x + 1 + (letter == "a"), y + 3 - (letter == "c")
        game = self.declare("partner[x] == y")
        game.write_text(f"local partner = {{{','.join(pairs)}}}" + game.read_text())
        (beam,) = self.beams(game, "760,1400", "--outcomes")
        self.assertEqual(beam["slope_polynomial"], [1, -1, -1, -1])

    def test_the_split_beams_of_gdwn_get_no_polynomial(self):
        for to in 1000, 3000, 10000, 100000:
            beams = self.beams("gdwn:p=1,q=2", to, "--outcomes")
            self.assertEqual(["slope_polynomial" in beam for beam in beams], [False] * 4)
            # Larsson, Integers 12 (2012) G2.
            self.assertAlmostEqual(beams[0]["slope"], 2.248, delta=0.01)
            self.assertAlmostEqual(beams[1]["slope"], 1.478, delta=0.01)

    def test_a_transcendental_slope_gets_no_polynomial(self):
        for slope in math.e, math.pi / 2:
            (beam,) = self.beams(self.declare(f"y == math.floor({slope} * x)"), 500, "--outcomes")
            self.assertNotIn("slope_polynomial", beam)
            self.assertAlmostEqual(beam["slope"], slope, delta=beam["slope_error"])

    def test_a_fraction_needs_a_table_that_tells_it_from_its_neighbours(self):
        (beam,) = self.beams(self.declare("y == 2003 * x // 1000"), 200, "--outcomes")
        self.assertNotIn("slope_polynomial", beam)
        self.assertAlmostEqual(beam["slope"], 2.003, delta=beam["slope_error"])
        (beam,) = self.beams(self.declare("y == 2 * x"), "500,1000", "--outcomes")
        self.assertEqual(beam["slope_polynomial"], [1, -2])

    def test_the_axes_are_beams(self):
        vertical, horizontal = self.beams(self.declare("x * y == 0"), 60)
        self.assert_fields(vertical, slope=None, discrepancy=0)
        self.assert_fields(horizontal, slope=0, slope_polynomial=[1, 0])

    def test_noise_lattices_sectors_and_curves_give_none(self):
        noise = "(((x*1009 + y) * 0x9e3779b97f4a7c15 >> 29) * 0xbf58476d1ce4e5b9 >> 40) % {} == 0"
        for rule in [*map(noise.format, (3, 50, 300, 1500)), "(x + y) % 3 == 0",
                     "x < y and y < 2 * x", "y == x * x // 300", "x + y < 20"]:
            with self.subTest(rule):
                result = self.guess("solve", self.declare(rule), "--to", 300, "--outcomes", code=3)
                self.assertEqual(result["beams"], [])


class Files(GuessTest):
    def test_ranks_and_threads_change_nothing(self):
        for words in ("solve", "maharaja", "--to", 900), ("sweep", "subtraction:1,b", "b=2..30"):
            alone = self.guess(*words)
            shared = self.assert_same_on_any_team("guess", "t.h5", teams=((2, 2),))
            self.assertEqual(without_time(alone), without_time(shared))

    def test_the_summary_writes_the_polynomial_out(self):
        self.guess("solve", "wythoff:t=2", "--to", 500)
        self.assertRegex(self.sprague("guess", "t.h5").stdout, r"2\.41421 +146 +x\^2 - 2x - 1 ")

    def test_other_files_are_refused(self):
        self.write("graphs.g6", "C~\nCh\n")
        for place, (words, saying) in enumerate([
            (["kayles", "--to", 50], "try 'sprague period'"),
            (["nim:heaps=3", "--to", 5], "a table of nim:heaps=3"),
            (["cat-mouse", "--graph", "cycle:5"], "a table of cat-mouse"),
            (["cops", "--graph", "graphs.g6"], "a census of graphs"),
        ]):
            self.sprague("solve", *words, "-o", f"{place}.h5")
            self.assert_refused("guess", f"{place}.h5", saying=saying)
        self.assert_refused("guess", "wythoff", saying="guess reads a result file")
        self.assert_refused("guess", "absent.h5", saying="absent.h5")

    def test_a_file_that_lists_no_columns_is_refused(self):
        self.sprague("sweep", "subtraction:1,n", "n=2..9", "-o", "t.h5")
        with h5py.File(self.folder / "t.h5", "r+") as file:
            record = {**json.loads(file["record"][0]), "columns": []}
            file["record"][0] = json.dumps(record, separators=(",", ":")).encode()
        self.assert_refused("guess", "t.h5", saying="holds no table")

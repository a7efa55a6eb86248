"""`check`, and the periods of files and selections."""

import itertools

from harness import ProgramTest, known

GOLDEN = "P == (min(x,y) == floor_phi(abs(x-y)))"
SEQUENCES = {row["oeis"]: row for row in known("sequences.tsv")}


def subtraction(moves, heaps):
    values = []
    for n in range(heaps):
        options = {values[n - move] for move in moves if move <= n}
        values.append(next(v for v in itertools.count() if v not in options))
    return values


def b_file(terms, first=0):
    return "".join(f"{n} {term}\n" for n, term in enumerate(terms, first))


class CheckTest(ProgramTest):
    def check(self, status, *words, **options):
        code = {"refuted": 1, "undecided": 3}.get(status, 0)
        result = self.result("check", *words, code=code, **options)
        self.assertEqual(result["status"], status, words)
        return result


class PeriodClaims(CheckTest):
    GAME = "subtraction:4,6,11,14"

    def test_every_claim_agrees_with_a_long_sequence(self):
        values = subtraction([4, 6, 11, 14], 400)
        for period, preperiod in itertools.product([17, 34, 68], [0, 17, 18, 60]):
            wrong = [n for n in range(preperiod, 300) if values[n] != values[n + period]]
            claim = ["--period", period, "--preperiod", preperiod]
            result = self.check("refuted" if wrong else "proved", self.GAME, *claim)
            self.assert_fields(result["least"], status="proved", period=34, preperiod=18)
            for n in wrong[:1]:
                self.assert_fields(
                    result["counterexample"],
                    position=[n],
                    value=values[n],
                    later_value=values[n + period],
                )

    def test_outcomes_and_a_saltus_are_other_claims(self):
        self.check("proved", self.GAME, "--period", 17, "--outcomes")
        self.check("refuted", self.GAME, "--period", 17)
        self.check("refuted", self.GAME, "--period", 34, "--saltus", 1)

    def test_a_proved_period_settles_claims_about_huge_heaps(self):
        self.check("proved", self.GAME, "--period", 34 * 10**15)
        result = self.check("refuted", "subtraction:1,2", "--period", "1e18", "--preperiod", "1e18")
        self.assert_fields(result["counterexample"], position=[10**18], value=1, later_value=2)

    def test_without_a_proof_only_a_preperiod_allows_refutation(self):
        game = ["subtraction:1,1000", "--to", 900]
        self.check("undecided", *game, "--period", 2, "--preperiod", 0)
        self.check("undecided", *game, "--period", 3)
        self.check("refuted", *game, "--period", 3, "--preperiod", 0)
        self.check("refuted", game[0], "--period", 2)

    def test_a_stored_table_proves_only_what_its_heaps_do(self):
        self.sprague("solve", self.GAME, "--to", 65, "-o", "enough.h5")
        self.check("proved", "enough.h5", "--period", 34)
        self.check("refuted", "enough.h5", "--period", 1000)
        self.check("undecided", "enough.h5", "--period", 34, "--to", 64)
        self.assert_fields(self.result("period", "enough.h5"), period=34, preperiod=18)
        self.assert_fields(self.result("period", "enough.h5", "--outcomes"), period=17)

    def test_stored_outcomes_of_an_octal_game_prove_nothing(self):
        self.sprague("solve", "kayles", "--to", 400, "--outcomes", "-o", "outcomes.h5")
        self.assertEqual(self.result("period", "outcomes.h5", code=3)["status"], "observed")

    def test_a_selected_row_is_searched_like_any_row(self):
        row = self.result("period", "wythoff", "--row", 3, code=None)
        selected = self.result("period", "wythoff", "--select", "row=3", code=None)
        self.assert_fields(selected, status=row["status"], period=6, preperiod=8, saltus=6)
        claim = ["wythoff", "--select", "row=3", "--period", 12, "--saltus", 12, "--preperiod"]
        self.check("proved" if row["status"] == "proved" else "undecided", *claim, 8)
        self.assertEqual(self.check("refuted", *claim, 7)["counterexample"]["position"], [7])

    def test_a_row_of_multisets_is_observed_in_the_table(self):
        row = ["delete-nim", "--select", "row=3", "--to", 200]
        self.assertEqual(self.result("period", *row, code=3)["computed"], 201)
        # The value is the number of ones with which x | y ends, in binary.
        result = self.check("refuted", *row, "--period", 4, "--preperiod", 0)
        self.assert_fields(result["counterexample"], position=[0], value=2, later_value=3)

    def test_the_sequence_of_a_game_with_draws_is_called_outcomes(self):
        script = "game.heaps = 1 game.draws = true function game.options(n) move(n // 2) end"
        self.write("halve.lua", script)
        self.assertEqual(self.result("period", "halve.lua", code=3)["sequence"], "outcome")

    def test_expect_turns_any_status_into_success_or_failure(self):
        claim = ["check", "subtraction:2,5,10", "--period", 13, "--expect"]
        self.sprague(*claim, "refuted")
        self.sprague(*claim, "proved", code=1)
        self.assert_refused(*claim, "wrong", saying="--expect")


class FormulaClaims(CheckTest):
    def test_wythoffs_golden_ratio_formula_holds(self):
        self.assertEqual(
            self.check("holds", "wythoff", "--to", 500, "--claim", GOLDEN)["checked"], 501**2
        )
        pairs = ["--p-only", "--where", "x <= y", "--claim", "x == floor_phi(y-x)"]
        result = self.check("holds", "wythoff", "--outcomes", "--to", 100000, *pairs)
        self.assertEqual(result["checked"], 38197)  # the k from 0 with floor(k phi^2) <= 100000

    def test_2_4n_4n_plus_2_has_the_reverse_mex_property(self):
        """arXiv:2605.14321. The heaps cover one period, and the look-ups pass its end."""
        for n in range(3, 101):
            moves = [2, 4 * n, 4 * n + 2]
            claim = "G == mex(" + ", ".join(f"grundy(n + {move})" for move in moves) + ")"
            game = "subtraction:" + ",".join(map(str, moves))
            self.check("holds", game, "--to", 8 * n, "--claim", claim, "--threads", 1)
        claim = "G == mex(grundy(n + 2), grundy(n + 4), grundy(n + 7))"
        self.check("refuted", "subtraction:2,4,7", "--to", 50, "--claim", claim)

    def test_the_first_counterexample_is_the_same_on_any_team(self):
        claim = ["--claim", "not (x == 700 and y == 3 or x == 300 and y >= 1100 or x > 900)"]
        result = self.assert_same_on_any_team(
            "check", "wythoff", "--to", 1200, *claim, "--expect", "refuted", teams=[(3, 2)]
        )
        self.assertEqual(result["counterexample"]["position"], [300, 1100])
        self.assertEqual(result["checked"], 300 * 1201 + 1101)

    def test_a_file_gives_what_its_game_does(self):
        self.sprague("solve", "wythoff", "--to", 300, "-o", "w.h5")
        claim = ["--where", "x < y", "--claim", "G == grundy(y, x) and P == is_p(h)"]
        self.assertEqual(self.check("holds", "w.h5", *claim, ranks=2)["checked"], 300 * 301 // 2)
        self.assertEqual(self.check("holds", "w.h5", "--to", 9, *claim)["checked"], 45)
        self.assert_refused("check", "w.h5", "--to", 301, *claim, saying="past the table")
        self.assert_refused("check", "w.h5", "--claim", "depth > 0", saying="without --depth")

    def test_the_earlier_of_an_error_and_a_counterexample_decides(self):
        game = ["nim:heaps=1", "--to", 9, "--claim"]
        self.check("refuted", *game, "n ~= 4 and 1 // (n - 5) < 9")
        self.assert_refused("check", *game, "n ~= 6 and 1 // (n - 5) < 9", saying="position 5: ")

    def test_a_look_up_outside_the_table_needs_a_proved_period(self):
        self.check("holds", "kayles", "--to", 5, "--claim", "grundy(1200000000000 + 75) == 8")
        self.check("holds", "subtraction:1,2", "--to", 5, "--outcomes", "--claim", "P == is_p(n+9)")
        for game, claim, position in [
            ("grundys-game", "grundy(n + 1) >= 0", "position 9: --claim: it looks up 10,"),
            ("kayles", "grundy(n - 1) >= 0", "position 0: --claim: it looks up -1,"),
            ("wythoff", "grundy(x, 2 * y) >= 0", "position 0,5: --claim: it looks up 0,10,"),
        ]:
            self.assert_refused("check", game, "--to", 9, "--claim", claim, saying=position)

    def test_a_claim_that_covers_nothing_is_undecided(self):
        result = self.check("undecided", "wythoff", "--to", 9, "--where", "x > 9", "--claim", "P")
        self.assertEqual(result["checked"], 0)

    def test_games_with_draws_have_outcomes_and_depths(self):
        game = ["cat-mouse", "--graph", "petersen"]
        result = self.check("holds", *game, "--claim", "(outcome == 'draw') == (depth == nil)")
        self.assertEqual(result["checked"], 2 * 10 * 9)
        result = self.check("refuted", *game, "--claim", "outcome ~= 'cat' or depth == 0")
        self.assert_fields(result["counterexample"], position="1,2,cat", depth=1)
        self.assert_refused("check", *game, "--claim", "G == 0", saying="no Grundy values")

    def test_an_outcome_that_the_game_lacks_is_refused(self):
        chase = ["cat-mouse", "--graph", "petersen"]
        for words, claim, saying in [
            (chase, "outcome ~= 'Draw'", "never 'Draw' here; it is 'mouse', 'cat' or 'draw'"),
            (chase, "depth == 0 or 'win' ~= outcome", "never 'win'"),
            (["cops:k=1", "--graph", "path:4"], "outcome ~= 'draw'", "it is 'cops' or 'robber'"),
            (["kayles", "--to", 9], 'not (outcome == "p")', "it is 'P' or 'N'"),
        ]:
            self.assert_refused("check", *words, "--claim", claim, saying=saying)
        self.check("holds", "kayles", "--to", 9, "--claim", "P == (outcome:lower() == 'p')")
        sweep = ["sweep", "cat-mouse", "n=3..5", "--graph", "path:n", "--measure", "outcome"]
        self.assert_refused(*sweep, "--claim", "outcome ~= 'N'", saying="never 'N'")
        self.sprague(*sweep, "--claim", "outcome ~= 'draw'")

    def test_modifiers_change_the_positions_and_the_look_ups(self):
        game = ["subtraction:1,2", "--to", 20]
        result = self.check("holds", *game, "--forbid", 7, "--claim", "n ~= 7")
        self.assertEqual(result["checked"], 20)
        self.check("holds", *game, "--pass", "--where", "y == 1", "--claim", "G == grundy(n)")
        self.check("holds", *game, "--misere", "--claim", "P == (n % 3 == 1)")

    def test_mistakes_are_refused_before_any_solving(self):
        for words, saying in [
            (["--claim", "G != 0"], "--claim: '!=' cannot be used: write ~="),
            (["--claim", "P", "--where", "x = y"], "--where: '='"),
            (["--claim", "n == 0"], "several heaps"),
            (["--claim", "G == 0", "--outcomes"], "only outcomes"),
            (["--claim", "P", "--period", 3], "give one of"),
            (["--period", 3, "--where", "P"], "--where goes with --claim"),
        ]:
            self.assert_refused("check", "wythoff", "--to", "1e9", *words, saying=saying)

    def test_a_checkpoint_keeps_the_count_and_the_counterexample(self):
        for claim in ["G >= 0", "n < 1234567"]:
            words = ["check", "subtraction:2,5,7", "--to", "3e6", "--claim", claim]
            whole = self.result(*words, code=None)
            saving = [*words, "--checkpoint", f"saved{len(claim)}"]
            self.sprague(*saving, "--time-limit", "0s", code=75)
            resumed = self.result(*saving, code=None)
            self.assert_fields(resumed, **{key: whole[key] for key in whole if key != "seconds"})

    def test_a_forbidden_heap_past_the_table_is_named_as_one(self):
        words = ["subtraction:1,2", "--forbid", 40, "--to", 30, "--claim", "is_p(n + 12) == P"]
        self.assert_refused("check", *words, saying="40, which is not a position")


class Terms(CheckTest):
    def published(self, name, *words, status="holds"):
        terms = SEQUENCES[name]["terms"].split(",")
        self.write("b.txt", b_file(terms, int(SEQUENCES[name]["offset"])))
        result = self.check(status, *words, "--terms", "b.txt")
        self.assertEqual(result["checked"], len(terms))

    def test_outcomes_and_grundy_values_do_not_refute_each_other(self):
        self.check("holds", "subtraction:1,2", "--terms", "P,N,N,P")
        self.check("refuted", "subtraction:1,2", "--terms", "P,N,P")
        self.sprague("solve", "subtraction:1,2", "--to", 9, "--outcomes", "-o", "t.h5")
        self.assert_refused("check", "t.h5", "--terms", "0,1,2,0", saying="2 is not an outcome")

    def test_each_selection_gives_its_oeis_sequence(self):
        self.published("A002186", "kayles")
        self.published("A071429", "octal:0.14")
        self.published("A036685", "grundys-game", "--select", "p-positions")
        self.published("A004484", "wythoff", "--select", "row=3")
        self.published("A047708", "wythoff", "--select", "diagonal")
        self.published("A004481", "wythoff", "--select", "antidiagonals")
        self.published("A002251", "wythoff", "--select", "value=0")
        self.published("A002251", "wythoff", "--select", "p-positions", "--outcomes")

    def test_terms_are_read_as_people_save_them(self):
        for text in [
            "\ufeff# A002186\r\n\r\n0 0\r\n1 1 # one\r\n2\t2\r\n3 3\r\n4 1\r\n\r\n",
            '"n","G(n)"\n0,0\n1,1\n2,2\n3,3\n4,1',
            "70 6\n71 7\n72 4\n73 1\n74 2\n",
            "0, 1,\n2,\u00a03, 1, ...\n",
            "[0, 1, 2, 3, 1]",
            "0,0.0,\n1,1.0,\n2,2.0,\n3,3.0,\n4,1.0,\n",
            "sep=;\r\nn;G\r\n0;0\r\n1;1\r\n2;2\r\n3;3\r\n4;1\r\n",
            "\ufeffsep=|\n0|0\n1|1\n2|2\n3|3\n4|1\n",
            '"sep=,"\n0,0\n1,1\n2,2\n3,3\n4,1\n',
            "".join(f"{n:.18e} {term:.18e}\n" for n, term in enumerate([4, 2, 6, 4, 1], 9)),
            "%S 6,7,4,\n%T 1,2\n%C 8 pins or more\n%O 70,1\n",
            "Kayles\r0\r1\r2\r3\r1",
        ]:
            result = self.check("holds", "kayles", "--terms", "-", stdin=text)
            self.assertEqual(result["checked"], 5, text)
        self.check("holds", "subtraction:1,2", "--outcomes", "--terms", "-", stdin="P N N P")

    def test_terms_may_stand_on_the_command_line(self):
        self.assertEqual(self.check("holds", "kayles", "--terms", "0, 1,2 ,3")["checked"], 4)
        self.check("holds", "subtraction:1,2", "--outcomes", "--terms", "P,N,N,P")
        # Two numbers are two terms, not G(1) = 1.
        self.check("refuted", "kayles", "--terms", "1,1")

    def test_spoilt_terms_are_refused_with_their_line(self):
        for text, saying in [
            ("0 0\n1 1\n3 3\n", "line 3: the index 3"),
            ("0 0\n1 1,234\n", "line 2: expected an index and a term"),
            ("0\n1\n2 3\n", "line 3: expected one term"),
            ("0, 1, 2.5", "line 1: '2.5'"),
            ("0, 1, 2, ..., 7", "without gaps"),
            ("0 99999999999999999999", "63 bits"),
            ("0,0,7\n1,1,7\n2,2,7\n", "3 columns"),
            ("0\n#N/A\n2\n", "line 2: '#N/A'"),
            ("0,1", "may be two terms"),
            ("%S A000001 1,2\n%S A000002 1,2\n", "2 OEIS entries"),
            ("%S A000001 1,x\n", "line 1: 'x'"),
            ("0 1.23E+03\n", "'1.23E+03' is not an integer"),
            ("0 1.25e+01\n", "'1.25e+01' is not an integer"),
            ("n,G\n0,\n1,\n2,\n", "an empty column"),
            ("# nothing\n", "no terms"),
        ]:
            self.assert_refused("check", "kayles", "--terms", "-", stdin=text, saying=saying)

    def test_a_wrong_term_is_named_and_a_wrong_offset_is_noticed(self):
        result = self.check("refuted", "kayles", "--terms", "-", stdin="0 1 2 3 2 9")
        self.assertEqual(result["counterexample"], {"position": [4], "value": 1, "listed": 2})
        shifted = ["kayles", "--terms", self.write("list", "1,2,3,1,4,3,2,1,4,2,6")]
        self.assertIn("--offset 1,", self.sprague("check", *shifted, code=1).stderr)
        self.check("holds", *shifted, "--offset", 1)

    def test_short_lists_and_distant_offsets_are_noticed_too(self):
        for terms, offset in ("1,2,3,1,4", 1), ("4,2,6,4,1,2,7,1", 9), ("6,7,4,1,2,8,1,4,7", 70):
            done = self.sprague("check", "kayles", "--terms", terms, code=1)
            self.assertIn(f"--offset {offset}, {terms.count(',') + 1} terms agree", done.stderr)
        self.assertEqual(self.sprague("check", "kayles", "--terms", "0,1,2,9", code=1).stderr, "")

    def test_an_oeis_entry_gives_its_terms_from_its_offset(self):
        self.write("kayles.seq", "%I A000000\n%S A000000 1,2,3,1,4,3,2,1,\n%T A000000 4,2,6,4\n"
                                 "%N A000000 Kayles from one pin.\n%O A000000 1,2\n")
        self.assert_fields(self.check("holds", "kayles", "--terms", "kayles.seq"), checked=12)
        signed = "%S 1,2,3\n%V 1,-2,3\n%O 1,2\n"
        result = self.check("refuted", "kayles", "--terms", "-", stdin=signed)
        self.assertEqual(result["counterexample"], {"position": [2], "value": 2, "listed": -2})

    def test_a_last_heap_that_does_not_belong_is_refuted(self):
        words = ["subtraction:1,2", "--select", "p-positions", "--terms", "-"]
        result = self.check("refuted", *words, stdin="0 3 6 8")
        self.assertEqual(result["counterexample"], {"position": [3], "value": None, "listed": 8})

    def test_terms_past_a_table_are_not_taken_for_checked(self):
        self.sprague("solve", "kayles", "--to", 2, "-o", "short.h5")
        terms = ["--terms", self.write("list", "0 1 2 9")]
        self.assertEqual(self.check("undecided", "short.h5", *terms)["checked"], 3)
        self.assertEqual(self.check("holds", "kayles", "--to", 2, *terms)["checked"], 3)


class Refutations(CheckTest):
    def test_a_forbidden_heap_is_an_exception_as_it_is_for_period(self):
        for flags in ["--forbid", 0], ["--forbid", 4], ["--forbid", 4, "--outcomes"]:
            game = ["subtraction:1,2", *flags]
            least = self.result("period", *game)
            claim = [*game, "--period", least["period"], "--preperiod"]
            self.check("proved", *claim, least["preperiod"])
            found = self.check("refuted", *claim, least["preperiod"] - 1)["counterexample"]
            self.assertEqual(found["position"], [least["preperiod"] - 1])
        result = self.check("refuted", "subtraction:1,2", "--forbid", 0, "--period", 3,
                            "--preperiod", 0)
        self.assert_fields(result["counterexample"], position=[0], value=None, later_position=[3])

    def test_an_unknown_count_is_not_shown_as_none(self):
        words = ["kayles", "--to", 20, "--where", "n > 2", "--claim", "G < 4"]
        self.assertIsNone(self.check("refuted", *words)["checked"])
        self.assertNotIn("checked", self.sprague("check", *words, code=1).stdout)


class PeriodsOfSequences(ProgramTest):
    def test_a_b_file_has_only_an_observed_period_in_its_own_indices(self):
        self.write("b.txt", b_file(subtraction([4, 6, 11, 14], 200)[5:], 5))
        result = self.result("period", "b.txt", code=3)
        self.assert_fields(result, game=None, status="observed", period=34, preperiod=18)
        self.write("rising", b_file(n // 2 * 3 + n % 2 - 30 for n in range(40)))
        self.assert_fields(self.result("period", "rising", code=3), period=2, saltus=3)

    def test_a_row_of_a_stored_table_has_an_observed_period(self):
        self.sprague("solve", "wythoff", "--to", 300, "-o", "w.h5")
        result = self.result("period", "w.h5", "--select", "row=3", code=3)
        self.assert_fields(result, status="observed", period=6, preperiod=8, saltus=6)
        self.assert_refused("period", "w.h5", saying="add --select")
        self.assert_refused("period", "w.h5", "--select", "row=301", saying="outside the table")
        self.assert_refused("period", "w.h5", "--select", "column", saying="--select takes")

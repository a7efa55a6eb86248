"""Finite subtraction games, one at a time, and their periods."""

import h5py

from harness import ProgramTest, known, without_time


def outcomes_flag(row):
    return ["--outcomes"] if row["sequence"] == "outcome" else []


class Periods(ProgramTest):
    def test_every_known_subtraction_period_is_proved(self):
        rows = [row for row in known("periods.tsv") if row["game"].startswith("subtraction:")]
        self.assertGreater(len(rows), 30)
        for row in rows:
            with self.subTest(row["game"]):
                words = ["period", row["game"], *outcomes_flag(row)]
                result = self.result(*words)
                numbers = {key: int(row[key]) for key in ["period", "preperiod", "saltus"]}
                self.assert_fields(result, status="proved", sequence=row["sequence"], **numbers)
                if result["computed"] < 100000:
                    plain = self.result(*words, "--kernel", "plain")
                    self.assertEqual(without_time(plain), without_time(result))

    def test_a_cubic_period_follows_its_formula(self):
        """Althöfer and Bültermann's family, as OEIS A389689 gives it."""
        s = 100
        game = f"subtraction:{s},{4 * s},{12 * s + 1},{16 * s + 1}"
        result = self.result("period", game, "--outcomes")
        self.assertEqual(result["period"], 56 * s**3 + 52 * s**2 + 9 * s + 1)

    def test_a_proof_names_its_theorem_and_the_heaps_that_it_needs(self):
        result = self.result("period", "subtraction:2,4,7", "--to", 17)
        self.assert_fields(result, theorem="finite-subtraction", computed=18, bound=17)

    def test_without_a_proof_there_is_no_period_and_the_exit_code_is_3(self):
        for bound in [0, 6, 7, 16]:
            result = self.result("period", "subtraction:2,4,7", "--to", bound, code=3)
            self.assert_fields(result, status="none", computed=bound + 1, bound=bound)
            self.assert_fields(result, period=None, preperiod=None, saltus=None, theorem=None)

    def test_the_default_bound_is_reported(self):
        self.assertEqual(self.result("period", "subtraction:1,2")["bound"], 10**9)

    def test_long_lists_are_shortened_in_text_and_whole_in_json(self):
        words = ["period", "subtraction:307,717,1024"]
        expansion, text = self.result(*words)["expansion"], self.sprague(*words).stdout
        longest = max(len(expansion["sporadic"]), len(expansion["repeating"]))
        self.assertGreater(longest, 256)
        self.assertIn(f"({longest} items; --json has them all)", " ".join(text.split()))
        self.assertLess(len(text.splitlines()), 40)

    def test_long_tables_and_texts_are_shortened(self):
        groups = self.sprague("sweep", "subtraction:n", "n=1..1001", "--group-by", "n").stdout
        self.assertIn("(1001 rows; --json", groups)
        line = self.sprague("query", "subtraction:1", 3000, "--depth").stdout
        self.assertIn("bytes; --json", " ".join(line.split()))
        self.assertLess(len((groups + line).splitlines()), 100)

    def test_a_distant_bound_costs_nothing(self):
        for kernel in ["auto", "plain"]:
            result = self.result("period", "subtraction:1,2", "--to", "2^62", "--kernel", kernel)
            self.assertEqual(result["period"], 3)

    def test_the_period_is_the_same_on_any_team(self):
        self.assert_same_on_any_team("period", "subtraction:6,23,27,44,50", "--outcomes")
        words = ["period", "subtraction:2,3,6,9,10,12,90", "--kernel", "plain"]
        self.assert_same_on_any_team(*words, teams=[(3, 2)])

    def test_only_one_heap_has_a_period(self):
        self.assert_refused("period", "wythoff", saying="not played on one heap")
        self.assert_refused("period", "subtraction:1", "--to", "3,4", saying="--to has 2 numbers")
        self.assert_refused("period", "subtraction:1", "--to", 2**63 - 1, saying="2^63")


class PeriodFiles(ProgramTest):
    def test_a_file_holds_the_proof_and_the_heaps_that_it_needs(self):
        words = ["period", "subtraction:2,4,7", "-o", "p.h5"]
        result = self.result(*words, ranks=3)
        solved = self.result("solve", "subtraction:2,4,7", "--to", 17, "--kernel", "plain")
        self.assertEqual(result["checksum"], solved["checksum"])
        with h5py.File(self.folder / "p.h5") as file:
            self.assertEqual(list(file["grundy"]), [0, 0, 1, 1, 2, 2, 0, 3] + [1, 0, 2] * 3 + [1])
            self.assert_fields(file.attrs, period_status="proved", theorem="finite-subtraction")
            self.assert_fields(file.attrs, period=3, preperiod=8, saltus=0)
        self.assertIn("already holds", self.sprague(*words).stderr)
        self.assertEqual(without_time(self.result(*words)), without_time(result))
        self.assert_refused(*words, "--outcomes", saying="--force")

    def test_a_file_without_a_proof_names_no_period(self):
        words = ["period", "subtraction:2,4,7", "--outcomes", "--to", 9, "-o", "p.h5"]
        self.sprague(*words, code=3)
        with h5py.File(self.folder / "p.h5") as file:
            self.assertEqual(file["p_positions"][:].tolist(), [[0], [1], [6], [9]])
            self.assertEqual(file.attrs["period_status"], "none")
            self.assertFalse({"period", "preperiod", "saltus", "theorem"} & set(file.attrs))
        self.assertIn("already holds", self.sprague(*words, code=3).stderr)


class Subtraction(ProgramTest):
    def test_the_canonical_set_is_sorted_and_written_out(self):
        result = self.result("solve", "subtraction:9, 1..4,3,2..3,2^4", "--to", 0)
        self.assertEqual(result["game"], "subtraction:1,2,3,4,9,16")

    def test_moves_up_to_k_give_the_heap_modulo_k_plus_1(self):
        for k in [3, 127, 1000]:
            result = self.result("solve", f"subtraction:1..{k}", "--to", 10 * (k + 1) - 1)
            self.assert_fields(result, p_positions=10, max_value=k, value_sum=5 * k * (k + 1))

    def test_the_table_is_the_same_on_any_team(self):
        self.assert_same_on_any_team("solve", "subtraction:2,5,70", "--to", "3e6")
        words = ["solve", "subtraction:2,5,70", "--to", 2, "--outcomes"]
        self.assertEqual(self.assert_same_on_any_team(*words, teams=[(5, 2)])["p_positions"], 2)

    def test_a_forbidden_heap_in_stored_outcomes_is_no_n_position(self):
        for modifiers in [["--misere"], ["--pass"], []]:
            with self.subTest(modifiers):
                game = ["subtraction:1,4,6", "--forbid", 0, *modifiers]
                self.sprague("solve", *game, "--outcomes", "--to", 200, "-o", "p.h5", "--force")
                direct = self.result("period", *game, "--outcomes")
                self.assertGreater(direct["preperiod"], 0)
                self.assert_fields(
                    self.result("period", "p.h5"),
                    period=direct["period"],
                    preperiod=direct["preperiod"],
                )
                self.sprague("check", "p.h5", "--terms", "N,P,N", code=1)

    def test_a_bad_set_is_refused_with_its_cause(self):
        for moves, saying in [
            ("", "list the moves"),
            (":", "argument 1 has no value"),
            (":1,,2", "argument 2 has no value"),
            (":0,1", "from 1 to 16777216, not 0"),
            (":-3", "not -3"),
            (":2^24,16777217", "not 16777217"),
            (":2,x", "'x' is not a whole number"),
            (":2.5", "'2.5' is not a whole number"),
            (":5..2", "'5..2' is empty"),
            (":5..", "needs both ends"),
            (":..5", "needs both ends"),
            (":1..65537", "at most 65536 moves"),
            (":1,k=2", "does not take the argument 'k'"),
        ]:
            with self.subTest(moves):
                self.assert_refused("period", "subtraction" + moves, saying=saying)

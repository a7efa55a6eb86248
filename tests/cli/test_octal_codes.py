"""Octal codes with unequal parts and recurring digits."""

from harness import ProgramTest


class CodesTest(ProgramTest):
    def test_each_kind_of_code_names_the_theorem_that_covers_it(self):
        found = self.result("period", "octal:0.3003330[3]")
        self.assert_fields(found, game="octal:0.3003330[3]", theorem="all-but", period=4, saltus=2)
        found = self.result("period", "octal:4.[3]", "--to", 500, code=3)
        self.assert_fields(found, status="observed", theorem=None, period=4, saltus=4)
        found = self.result("period", "octal:0.05!")
        needed = 2 * max(found["preperiod"], 1) + 3 * found["period"] + 2
        self.assert_fields(found, theorem="unequal-parts", computed=needed)
        self.assert_fields(self.result("period", "octal:4!.0", "--to", 5000, code=3), status="none")

    def test_stored_tables_verify(self):
        for code in ["0.3003330[3]", "0.05!", "4!.0[17]"]:
            self.sprague("period", f"octal:{code}", "--to", 300, "-o", "own.h5", code=None)
            self.sprague("verify", "own.h5", "--full")
            (self.folder / "own.h5").unlink()

    def test_winning_moves_through_a_period_are_those_of_the_table(self):
        for heap in range(2001, 2009):
            for other in [0, 2]:
                words = ["query", "octal:0.05!", heap, other, "--limit", 10000]
                found, table = self.result(*words), self.result(*words, "--to", heap)
                self.assert_fields(found, source="period", complete=True)
                self.assert_fields(table, source="table", winning_moves=found["winning_moves"])

    def test_a_sweep_fills_in_marked_and_recurring_digits(self):
        for pattern in ["octal:0.?!?", "octal:0.?[?]"]:
            words = ["sweep", pattern, "--to", 100]
            found = self.result(*words, code=None)
            self.assert_fields(found, games=64)
            plain = self.result(*words, "--kernel", "plain", code=None)
            self.assert_fields(plain, checksum=found["checksum"])

    def test_any_team_gives_the_same_table(self):
        self.assert_same_on_any_team("solve", "octal:0.1[07!]", "--to", 2000, teams=[(2, 2)])

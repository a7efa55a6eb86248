"""In a claim, no number stands for a condition, and values of different types are not compared."""

from harness import ProgramTest

CHECK = "check", "subtraction:1,2", "--to", 20
SWEEP = "sweep", "subtraction:1,n", "n=2..9"
NUMBER = "gives a number where true or false is wanted"


class Conditions(ProgramTest):
    def test_a_number_beside_or_is_refused(self):
        for words, saying in [
            ((*CHECK, "--claim", "(G == 5 or 7) and n >= 0"), "--claim: '7' "),
            ((*SWEEP, "--claim", "(period == 2 or 4) and preperiod == 0"), "--claim: '4' "),
            ((*CHECK, "--claim", "P", "--where", "(n == 3 or 6) and P"), "--where: '6' "),
            ((*SWEEP, "--where", "not (n == 3 or 6)"), "--where: '6' "),
            (("solve", "chocolate:f=(z % 2 and 1 or 2)", "--to", 5), "f: 'z % 2' "),
        ]:
            self.assert_refused(*words, saying=saying + NUMBER)

    def test_a_type_that_shows_only_in_running_is_an_error_at_its_position(self):
        claim = "(function(t) return not not t[G + 1] end){true, true, 0}"
        self.assert_refused(*CHECK, "--claim", claim, saying="position 2: --claim: 't[G + 1]'")
        claim = "(function(a) return a ~= 0 end)(n < 5 and n or 'big')"
        self.assert_refused(*SWEEP, "--claim", claim, saying="with n=5: --claim: in 'a ~= 0'")

    def test_different_types_are_not_compared(self):
        for claim in ["P ~= 1", "outcome ~= 0", "G ~= 'P'", "G ~= nil", "P ~= depth"]:
            self.assert_refused(*CHECK, "--claim", claim, saying="they are never equal")

    def test_choices_and_functions_keep_their_meaning(self):
        for claim in [
            "G == (P and 0 or n % 3 == 1 and 1 or 2)",
            """G == (function()
                 local seen, least = {}, 0
                 for k = 1, min(n, 2) do seen[grundy(n - k)] = true end
                 while seen[least] do least = least + 1 end
                 return least end)()""",
        ]:
            self.assert_fields(self.result(*CHECK, "--claim", claim), status="holds", checked=21)

    def test_a_claim_wraps_round_from_where_it_first_overflows(self):
        result = self.result(*CHECK, "--claim", "n * pow(2, 60) >= 0", code=1)
        self.assertEqual(result["counterexample"]["position"], [8])


class Ranges(ProgramTest):
    def test_ranges_and_arguments_have_the_helpers_of_claims(self):
        """The period of {1..k} is k + 1."""
        size = "lcm(n,4)+(popcount(n) > 1 and 1 or 0)"
        words = f"subtraction:1..{size}", "n=mex(0,1)..v2(64)", "--claim", f"period == {size}+1"
        result = self.result("sweep", *words)
        self.assert_fields(result, status="holds", games=5, period_sum=5 + 14 + 5 + 22 + 14)

"""One heap with a finite state, and subtraction that may overshoot 0."""

import itertools

from harness import ROOT, ProgramTest

NO_REPEAT = ROOT / "games" / "lua" / "no-repeat.lua"
COMPLY = ROOT / "games" / "lua" / "comply.lua"

# The first state has period 2. The second, which it never reaches, has period 6.
APART = """game.states = {"one", "three", "end"}
game.transitions = {
  {from = "one", take = 1, to = "one"},
  {from = "three", take = 3, to = "three"},
}
"""


def values(moves, heaps):
    """By the definition, for {state: [(take, to)]}."""
    found = {}
    for n, state in itertools.product(range(heaps), moves):
        seen = {found[n - take, to] for take, to in moves[state] if take <= n}
        found[n, state] = min(set(range(len(seen) + 1)) - seen)
    return found


def least_period(terms):
    for period in range(1, len(terms) // 4):
        breaks = [n for n in range(len(terms) - period) if terms[n] != terms[n + period]]
        if max(breaks, default=0) < len(terms) // 4:
            return {"period": period, "preperiod": max(breaks, default=-1) + 1}
    raise AssertionError("too few terms")


def no_repeat(amounts):
    states = {"start": 0, **{f"after{s}": s for s in amounts}}
    return {name: [(s, f"after{s}") for s in amounts if s != last] for name, last in states.items()}


def comply(a, b):
    sets = {"free": a + b, "A": a, "B": b}
    return {name: list(itertools.product(amounts, "AB")) for name, amounts in sets.items()}


class SinkTest(ProgramTest):
    """The values and the formula are those of arXiv:2601.18715."""

    def test_2_5_7_repeats_from_heap_1(self):
        self.write("terms.txt", " ".join("0" + 3 * "1122132003102112203300"))
        self.sprague("check", "sink-subtraction:2,5,7", "--terms", "terms.txt")
        found = self.result("period", "sink-subtraction:7,2,5", "-o", "sink.h5")
        self.assert_fields(found, status="proved", period=22, preperiod=0)
        self.assertNotIn("expansion", found)
        proof = self.result("verify", "sink.h5", "--full")
        self.assert_fields(proof, period_claim="proved from the stored values")
        huge = self.result("query", "sink-subtraction:2,5,7", 22 * 10**16 + 6)
        self.assert_fields(huge, grundy=3, source="period")

    def test_additive_sets_have_the_published_period(self):
        d = "(e % (2*m))"
        claim = f"period == ({d} <= m and 3*m + 2*e - {d} or m*(m + 2*e + {d}) // gcd(m, {d}))"
        words = ["sink-subtraction:m,m+e,2*m+e", "m=1..12", "e=1..5*m", "--claim", claim]
        for kernel in [[], ["--kernel", "plain"]]:
            self.assert_fields(self.result("sweep", *words, *kernel), status="holds", games=390)

    def test_a_script_may_overshoot(self):
        expected = self.result("solve", "sink-subtraction:2,5", "--to", 50)["checksum"]
        one_state = "game.states = 1 game.transitions = {{from = 0, take = {5, 2}, to = 0}}"
        for rules in ["game.subtraction = {2, 5}", one_state]:
            self.write("own.lua", rules + " game.overshoot = true")
            self.assert_fields(self.result("solve", "own.lua", "--to", 50), checksum=expected)


class StatesTest(ProgramTest):
    def test_the_examples_follow_their_definitions(self):
        for game, moves in [
            (f"{NO_REPEAT}:S=1,2,3,4,5", no_repeat([1, 2, 3, 4, 5])),
            (f"{COMPLY}:A=(1,4),B=(2,7)", comply([1, 4], [2, 7])),
        ]:
            table = values(moves, 1200)
            first = [table[n, next(iter(moves))] for n in range(1200)]
            self.assert_fields(self.result("period", game), status="proved", **least_period(first))
            outcomes = least_period([value == 0 for value in first])
            self.assert_fields(self.result("period", game, "--outcomes"), **outcomes)
            self.write("terms.txt", " ".join(map(str, first)))
            self.sprague("check", game, "--terms", "terms.txt")
            period = least_period([[table[n, s] for s in moves] for n in range(1200)])["period"]
            far = period * 10**15
            for state in moves:
                found = self.result("query", game, f"{1000 + far},{state}")
                self.assert_fields(found, grundy=table[1000, state], source="period")
                good = [(s, to) for s, to in moves[state] if table[1000 - s, to] == 0]
                winning = {f"{1000 + far - s},{to}" for s, to in good}
                self.assertEqual({move["to"][0] for move in found["winning_moves"]}, winning)

    def test_a_query_uses_the_period_of_all_states(self):
        self.write("apart.lua", APART)
        found = self.result("period", "apart.lua", "-o", "apart.h5")
        self.assert_fields(found, period=2, preperiod=0, computed=9)
        for subject, heap in itertools.product(["apart.lua", "apart.h5"], [6002, 6004]):
            found = self.result("query", subject, f"{heap},three", 10**18 + 1)
            self.assert_fields(found, grundy=heap // 3 % 2 ^ 1, source="period")
            self.assert_fields(found["proof"], period=6)

    def test_stored_tables_verify_and_give_the_first_state(self):
        game = f"{NO_REPEAT}:S=1,2,4"
        for flags in [[], ["--outcomes"], ["--misere"], ["--pass"], ["--forbid", "40,after2"]]:
            found = self.result("period", game, *flags, "-o", "own.h5", "--force")
            self.assert_fields(found, status="proved")
            proof = self.result("verify", "own.h5", "--full")
            self.assert_fields(proof, period_claim="proved again by the plain kernel")
            same = {key: found[key] for key in ["status", "period", "preperiod", "computed"]}
            self.assert_fields(self.result("period", "own.h5"), **same)
        self.sprague("solve", game, "--to", 30, "-o", "own.h5", "--force")
        self.sprague("export", "own.h5", "--format", "bfile", "-o", "b.txt")
        table = values(no_repeat([1, 2, 4]), 31)
        lines = (self.folder / "b.txt").read_text().splitlines()
        self.assertEqual(
            [line for line in lines if line[:1].isdigit()],
            [f"{n} {table[n, 'start']}" for n in range(31)],
        )
        found = self.result("sweep", game, "--measure", "grundy", "--to", 30)
        self.assert_fields(found, max_grundy=table[30, "start"])

    def test_claims_on_periods_are_decided(self):
        self.write("apart.lua", APART)
        found = self.result("check", "apart.lua", "--period", 4, "--preperiod", 0)
        self.assert_fields(found, status="proved")
        found = self.result("check", "apart.lua", "--period", 3, code=1)
        self.assert_fields(found, status="refuted")
        words = [f"{NO_REPEAT}:S=T,6", "T=subsets(1..5)", "--claim", "period >= 1"]
        found = self.result("sweep", *words)
        self.assert_fields(found, status="holds", games=32, undecided=0)
        plain = self.result("sweep", *words, "--kernel", "plain")
        self.assert_fields(plain, checksum=found["checksum"])

    def test_any_team_gives_the_same_table(self):
        for flags in [[], ["--outcomes"]]:
            self.assert_same_on_any_team("solve", COMPLY, "--to", 400000, *flags, teams=[(2, 2)])

    def test_a_faulty_transition_is_refused_with_its_line(self):
        for fault, saying in [
            ('from = "three", take = 0, to = "one"', "`take` must be an integer from 1"),
            ('from = "three", take = 1.5, to = "one"', "`take` must be an integer from 1"),
            ('from = "three", take = max, to = "one"', "`take` must be an integer from 1"),
            ('from = "three", take = {1, x = 2}, to = "one"', "`take` needs a plain list"),
            ('from = "tree", take = 1, to = "one"', "`from` must be a name in game.states"),
            ('from = "three", take = 1, to = 1', "`to` must be a name in game.states, not 1"),
        ]:
            self.write("own.lua", APART.replace('from = "three", take = 3, to = "three"', fault))
            self.assert_refused("period", "own.lua", saying=f"own.lua:4: transition 2: {saying}")

    def test_a_faulty_declaration_is_refused_with_its_line(self):
        for script, saying in [
            (APART.replace(', to = "three"', ""), ":4: transition 2 needs `to`"),
            (APART.replace("3,", '3, where = "n > 4",'), ":4: transition 2 may have only"),
            (APART.replace('"end"', '"one"'), ':1: game.states has "one" twice'),
            (APART.replace('"end"', "7"), ":1: game.states is a number or a list of names"),
            (APART + "game.heaps = 1", ":6: game.heaps does not go with game.transitions"),
            ("game.states = 2", ":1: game.states needs moves"),
            ("game.transitions = {}", ":1: game.transitions needs the states"),
            ("game.states = 0\ngame.transitions = {}", ":1: a game has from 1 to 65536 states"),
            ("game.states = 2\ngame.transitions = {}", ":2: there is no transition"),
            ("game.steps = {{1}}\ngame.overshoot = true", ":2: game.overshoot needs"),
        ]:
            self.write("own.lua", script)
            self.assert_refused("period", "own.lua", saying="own.lua" + saying)
        self.assert_refused("query", COMPLY, "5,C", saying="'C' is not in game.states")
        self.assert_refused("query", COMPLY, "5,3", saying="the state must be at most 2")
        self.assert_refused("solve", COMPLY, "--to", "5,2", saying="--to takes one number")

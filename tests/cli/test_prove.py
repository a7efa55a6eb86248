"""`prove` proves what is true of all positions, and refuses every false neighbour of it."""

import json
import math
import random
import shutil
import sys

from harness import SPRAGUE, ProgramTest

WYTHOFF = "P == (min(x,y) == floor_phi(abs(x-y)))"
SIX = "P == (x + y == h[4] + h[5] and y + z == h[5] + h[6])"
FAR = 10**15


def floor_phi(n):
    return (n + math.isqrt(5 * n * n)) // 2 if n >= 0 else -floor_phi(-n) - 1


class ProofTest(ProgramTest):
    def setUp(self):
        super().setUp()
        if not shutil.which("mona"):
            self.skipTest("MONA is not installed")

    def prove(self, *words, status="proved"):
        words += () if "--time-limit" in words else ("--time-limit", "60s")
        code = {"proved": 0, "refuted": 1, "undecided": 3}[status]
        result = self.result("prove", *words, code=code)
        self.assertEqual(result["status"], status)
        return result

    def certify(self, *words):
        result = self.prove(*words, "--certificate", "c", "--force")
        self.launch([sys.executable, "c/check"])
        return result

    def assert_check_refuses(self, change):
        path = self.folder / "c" / "claim.json"
        text = path.read_text()
        claim = json.loads(text)
        change(claim)
        self.assertNotEqual(claim, json.loads(text))
        path.write_text(json.dumps(claim))
        self.assertIn("not shown", self.launch([sys.executable, "c/check"], code=1).stdout)
        path.write_text(text)


# Each with a part of the claim, and something false to put in its place.
THEOREMS = [
    ("wythoff", WYTHOFF, "abs(x-y)", "abs(x-y) + 1"),
    ("r-wythoff", WYTHOFF, "min", "max"),
    ("circular-nim:n=4,k=2", "P == (x == z and y == h[4])", "and", "or"),
    ("nim", "G == xor(h)", "xor", "sum"),
    ("delete-nim", "G == v2((x | y) + 1)", "|", "&"),
    ("chocolate:k=2", "G == xor(x, y)", "xor(x, y)", "x + y"),
    ("single-delete:heaps=3", "P == (v2(x) == v2(y) and v2(y) == v2(z))", "== v2(z)", "<= v2(z)"),
    ("nim:heaps=2 --misere", "P == ((x == y) ~= (max(h) <= 1))", "<= 1", "<= 2"),
    ("subtraction:1,2 --misere", "G == (n % 3 == 2 and 2 or 1 - n % 3)", "1 - n", "n"),
    ("subtraction:2,12,14", "G == mex(grundy(n+2), grundy(n+12), grundy(n+14))", "12", "11"),
    ("subtraction:1,3", "(outcome == 'P') ~= is_p(n + 1)", "n + 1", "n + 2"),
]


class Claims(ProofTest):
    def test_theorems_are_proved_and_their_mutations_refuted(self):
        for game, claim, part, false_part in THEOREMS:
            with self.subTest(game):
                self.certify(*game.split(), "--claim", claim)
                false = claim.replace(part, false_part)
                self.prove(*game.split(), "--claim", false, status="refuted")
                self.assert_check_refuses(lambda c: c.update(claim=false))

    def test_a_single_exception_is_found_however_far_out(self):
        for game, claim, place in [
            ("nim:heaps=2", f"P == (x == y and x ~= {FAR})", f"{FAR},{FAR}"),
            ("nim:heaps=2", f"G == xor(x, y) + (x == {FAR} and y == 3 and 1 or 0)", f"{FAR},3"),
            ("nim:heaps=2", f"not P or x ~= {FAR}", f"{FAR},{FAR}"),
            ("wythoff", f"{WYTHOFF[:-1]} or x == 7 and y == {FAR})", f"7,{FAR}"),
        ]:
            with self.subTest(claim):
                result = self.prove(game, "--claim", claim, status="refuted")
                self.assert_fields(result, counterexample={"position": place}, confirmed=False)

    def test_the_theorem_is_about_integers_that_do_not_wrap_round(self):
        self.prove("nim:heaps=1", "--claim", "P == (4 * n <= 0)")
        claim = f"G == (n // 64 == {2**62} and 0 or n)"
        place = self.prove("nim:heaps=1", "--claim", claim, status="refuted")["counterexample"]
        self.assertEqual(int(place["position"]) // 64, 2**62)

    def test_the_solver_confirms_a_small_counterexample(self):
        claim = "P == (x == y and x ~= 200)"
        checked = self.result("check", "nim:heaps=2", "--to", 200, "--claim", claim, code=1)
        result = self.prove("nim:heaps=2", "--claim", claim, status="refuted")
        self.assert_fields(result, counterexample=checked["counterexample"], confirmed=True)

    def test_a_formula_for_ordered_heaps_is_taken_in_both_orders(self):
        claim = "P == (y == 0 or y == 2*x+1 or y == 2*x+2)"
        result = self.certify("blocking-wythoff:k=3", "--where", "x <= y", "--claim", claim)
        self.assertIsNone(result["states"])
        self.assert_check_refuses(lambda c: c["rules"].update(blocking=2))
        self.assert_check_refuses(lambda c: c.update(where=None))

    def test_a_change_of_rules_that_shows_only_far_out_is_refuted(self):
        script = """game.heaps = 2
            game.moves = {{to = "x - k, y", where = "k >= 1"},
                          {to = "x, y - k", where = "k >= 1 and k ~= 5000000"}}"""
        self.write("gap.lua", script)
        result = self.prove("gap.lua", "--claim", "P == (x == y)", status="refuted")
        self.assertEqual(result["counterexample"]["position"], "0,5000000")

    def test_a_certificate_does_not_hold_of_other_rules(self):
        self.certify("wythoff", "--claim", WYTHOFF)
        self.assertTrue((self.folder / "c" / "check").stat().st_mode & 0o100)
        self.assertIn(WYTHOFF, (self.folder / "c" / "README.md").read_text())
        self.assert_check_refuses(lambda c: c["rules"]["moves"].pop())
        self.assert_check_refuses(lambda c: c["rules"]["moves"][0].update(where="k >= 2"))
        self.assert_check_refuses(lambda c: c["rules"].update(terminal="x == 100000"))
        self.assert_check_refuses(lambda c: c.update(misere=True))
        self.assert_check_refuses(lambda c: c.update(where="x < 0"))
        # This move changes no P-position, but with it play need not end.
        endless = {"to": ["x + 1", "y"], "where": "x == 1000 and y == 0", "variables": []}
        self.assert_check_refuses(lambda c: c["rules"]["moves"].append(endless))

    def test_what_is_not_shown_is_undecided_with_its_reason(self):
        script = """game.heaps = 1
            game.moves = {{to = "n - k", where = "k >= 1"}, {to = "n + 1", where = "%s"}}"""
        self.write("endless.lua", script % "n % 7 == 5 and n // 7 == 900000")
        for game, words, reason in [
            ("nim:heaps=2", ["--claim", "P == (x*x == y*y)"], "'x*x' is out of reach"),
            ("nim:heaps=2", ["--claim", "P == (gcd(x, y) >= 0 and x == y)"], "'gcd(x, y)'"),
            ("nim:heaps=2", ["--claim", "P == (function() return x == y end)()"], "functions"),
            ("nim:heaps=2", ["--claim", "P", "--where", "x + y < 0"], "covers no position"),
            ("nim:heaps=2", ["--claim", f"v2(x - {FAR}) >= 0"], f"at {FAR},"),
            ("wythoff", ["--claim", WYTHOFF, "--numeration", "base-2"], "needs the numeration"),
            ("wythoff", ["--claim", WYTHOFF, "--time-limit", "0s"], "time ran out"),
            ("kayles", ["--outcomes"], "moves"),
            ("circular-nim:n=6,k=3", ["--claim", SIX, "--memory", "20M"], "out of memory"),
        ]:
            with self.subTest(reason):
                result = self.prove(game, *words, "--certificate", "c", status="undecided")
                self.assertIn(reason, result["reason"])
                self.assertFalse((self.folder / "c").exists())
        done = self.sprague("prove", "endless.lua", "--claim", "P == (n == 0)", code=None)
        self.assertIn(done.returncode, (2, 3))
        self.assertIn("lower", done.stdout + done.stderr)

    def test_mistakes_are_refused(self):
        self.assert_refused("prove", "wythoff", "--claim", "P or 7", saying="gives a number")
        self.assert_refused("prove", "wythoff", "--claim", "Q", saying="Q")
        self.assert_refused("prove", "wythoff", "--numeration", "roman", saying="fibonacci")
        self.assert_refused("prove", "wythoff", "n=1..", "--claim", "true", saying="finite set")
        self.assert_refused("prove", "subtraction:n", "n=1..", saying="--claim")
        words = ["prove", "subtraction:n", "n=0..", "--claim", "period == 2*n"]
        self.assert_refused(*words, saying="not positive")

    def test_ranks_give_one_answer(self):
        self.assert_same_on_any_team("prove", "wythoff", "--outcomes", teams=[(3, 1)])

    def test_another_certificate_is_kept(self):
        words = ["prove", "nim:heaps=2", "--certificate", "deep/c", "--claim"]
        for _ in range(2):
            self.sprague(*words, "P == (x == y)")
        before = (self.folder / "deep/c/claim.json").read_text()
        self.assert_refused(*words, "G == xor(h)", saying="--force")
        self.assertEqual((self.folder / "deep/c/claim.json").read_text(), before)

    def test_without_mona_the_certificate_is_written_and_nothing_is_proved(self):
        words = [SPRAGUE, "prove", "wythoff", "--outcomes", "--certificate", "c"]
        done = self.launch(words, code=4, env={"PATH": str(self.folder)})
        self.assertIn("package mona", done.stderr)
        self.assertEqual(done.stdout, "")
        self.launch([sys.executable, "c/check"])
        self.assert_refused("query", "c", "1,2", saying="proved")


class Automata(ProofTest):
    def test_wythoff_with_each_terminal_region(self):
        for size in range(9):
            result = self.prove("wythoff", "--terminal", f"x+y <= {size}", "--outcomes")
            self.assertEqual(result["numeration"], "fibonacci")

    def test_each_numeration_is_found_where_it_serves(self):
        self.assertEqual(self.certify("wythoff:t=2", "--outcomes")["numeration"], "pell")
        for name in ["base-3", "base-10", "tribonacci"]:
            result = self.certify("subtraction:1,2", "--numeration", name)
            self.assertEqual(result["numeration"], name)

    def test_an_automaton_answers_for_heaps_of_any_size(self):
        self.certify("wythoff", "--outcomes")
        n = 10**200 + 7
        for x, y, outcome in [(0, 0, "P"), (floor_phi(n), floor_phi(n) + n, "P"), (n, 2 * n, "N")]:
            self.assertEqual(self.result("query", "c", f"{x},{y}")["outcome"], outcome)
        self.assert_refused("query", "c", "1,2,3", saying="2 numbers")
        self.assert_refused("query", "c", "1,1e5000", saying="digits")
        self.certify("nim")
        self.assertEqual(self.result("query", "c", f"1e30,{n},5")["grundy"], str(10**30 ^ n ^ 5))
        self.certify("greedy-nim:heaps=3", "--outcomes")
        for place in ["9,2,9", "4,4,4", "7,3,5"]:
            expected = self.result("query", "greedy-nim:heaps=3", place)["outcome"]
            self.assertEqual(self.result("query", "c", place)["outcome"], expected)

    def test_the_written_automata_accept_the_p_positions(self):
        states = self.certify("wythoff", "--outcomes")["states"]
        head, *blocks = (self.folder / "c" / "automaton.txt").read_text().split("\n\n")
        self.assertEqual((head, len(blocks)), ("lsd_fib lsd_fib", states))
        accepts = [block.split()[1] == "1" for block in blocks]
        arcs = [dict(line.split(" -> ") for line in b.strip().split("\n")[1:]) for b in blocks]
        dot = (self.folder / "c" / "automaton.dot").read_text()
        self.assertEqual(dot.count("[label="), sum(map(len, arcs)))

        def digits(n):
            found = []
            for worth in [55, 34, 21, 13, 8, 5, 3, 2, 1]:
                found.insert(0, n // worth)
                n %= worth
            return found

        for x in range(60):
            for y in range(60):
                state = "0"
                for a, b in zip(digits(x), digits(y)):
                    state = state and arcs[int(state)].get(f"{a} {b}")
                is_p = min(x, y) == floor_phi(abs(x - y))
                self.assertEqual(bool(state and accepts[int(state)]), is_p, (x, y))

    def test_a_changed_automaton_is_refused(self):
        self.certify("wythoff", "--outcomes")
        rng = random.Random(1)
        table = json.loads((self.folder / "c" / "claim.json").read_text())["automaton"]["next"]
        dead = len(table) - 1
        live = [(s, a) for s in range(dead) for a in range(1, 4) if table[s][a] != dead]
        for state, letter in rng.sample(live, 3):
            self.assert_check_refuses(
                lambda c: c["automaton"]["next"][state].__setitem__(letter, dead)
            )
        path = self.folder / "c" / "claim.json"
        path.write_text(path.read_text().replace('"accepts":[1', '"accepts":[0'))
        self.assert_refused("query", "c", "0,0", saying="not the one that was proved")


class Families(ProofTest):
    def test_a_period_is_proved_for_every_value_of_the_parameter(self):
        claim = "period == 2*n+1 and preperiod == 0"
        self.certify("subtraction:1,2*n", "n=1..", "--claim", claim)
        self.assert_check_refuses(lambda c: c.update(claim="period == 4*n+2"))
        self.assert_check_refuses(lambda c: c["family"].update(domain="n >= 0"))

    def test_a_false_period_is_refuted_near_or_far(self):
        words = ["subtraction:n", "n=1..", "--outcomes", "--claim"]
        near = self.prove(*words, "period == 2*n and n ~= 9", status="refuted")
        self.assert_fields(near["counterexample"], variables={"n": 9}, period=18)
        far = self.prove(*words, f"period == 2*n and n ~= {FAR}", status="refuted")
        self.assert_fields(far, counterexample={"variables": {"n": FAR}}, confirmed=False)

    def test_a_period_that_is_not_linear_is_undecided(self):
        words = ["subtraction:n,n+1,3*n*n", "n=2..", "--claim", "period > 0"]
        self.prove(*words, status="undecided")


def random_term(rng, depth, helpers):
    """Its text, and a function for its value."""
    if depth == 0:
        c = rng.randint(0, 9)
        leaves = [("x", lambda x, y: x), ("y", lambda x, y: y), (str(c), lambda x, y: c)]
        return rng.choice([*leaves, ("(x - y)", lambda x, y: x - y)])
    (a, f), (b, g) = (random_term(rng, rng.randrange(depth), helpers) for _ in range(2))
    c = rng.choice([-3, -2, 2, 3])
    forms = {
        "(A + B)": lambda u, v: u + v,
        "(A - B)": lambda u, v: u - v,
        f"({c} * A)": lambda u, v: c * u,
        f"(A // {c})": lambda u, v: u // c,
        f"(A % {c})": lambda u, v: u % c,
        "min(A, B)": min,
        "max(A, B)": max,
        "abs(A)": lambda u, v: abs(u),
        "(~A)": lambda u, v: ~u,
        "mex(A, B, 0)": lambda u, v: min({1, 2, 3} - {u, v}),
        "(A < B and A or 0)": lambda u, v: u if u < v else 0,
        "(not (A >= 2) and 0 or B ~= 1 and B or 7)": lambda u, v: 0 if u < 2 else v + 6 * (v == 1),
    }
    text, form = rng.choice([*forms.items(), *helpers.items(), *helpers.items()])
    return text.replace("A", a).replace("B", b), lambda x, y: form(f(x, y), g(x, y))


def v2(n):
    return (n & -n).bit_length() - 1


BITS = {
    "(A & B)": lambda u, v: u & v,
    "(A | B)": lambda u, v: u | v,
    "xor(A, B, 5)": lambda u, v: u ^ v ^ 5,
    "(abs(A) >> 1)": lambda u, v: abs(u) >> 1,
    "(A << 2)": lambda u, v: u << 2,
    "(1 << v2(abs(A) + 1))": lambda u, v: 1 << v2(abs(u) + 1),
    "(v2(abs(A) + 1) % 3)": lambda u, v: v2(abs(u) + 1) % 3,
    "(v2(A | 8) + 1 > v2(B | 8) and 1 or 0)": lambda u, v: int(v2(u | 8) >= v2(v | 8)),
}


class Translation(ProofTest):
    def test_random_terms_have_their_values_and_no_others(self):
        """The solver's evaluator, the engine's sentence and the certificate's must all agree."""
        rng = random.Random(17)
        cases = [("base-2", BITS, 3)] * 14 + [("base-3", {}, 2)] * 2
        cases += [("fibonacci", {"floor_phi(A)": lambda u, v: floor_phi(u)}, 2)] * 4
        for numeration, helpers, depth in cases:
            text, value = random_term(rng, depth, helpers)
            points = [(rng.randrange(12), rng.randrange(12)) for _ in range(4)]
            tests = [f"x == {x} and y == {y}" for x, y in points]
            table = "".join(f"{t} and {value(*p)} or " for t, p in zip(tests, points)) + "0"
            claim = f"{text} == ({table}) and not ({text} ~= ({table}))"
            words = ["--where", " or ".join(tests), "--claim", claim, "--numeration", numeration]
            with self.subTest(text):
                self.certify("nim:heaps=2", *words)

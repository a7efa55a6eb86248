"""period --certificate: the checkers accept what is proved, and refuse every false claim."""

import contextlib
import ctypes
import functools
import io
import json
import random
import re
import subprocess
import sys
import types
from unittest import mock

from harness import ProgramTest

WARNINGS = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]


class CertificateTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.libraries = {}

    def certify(self, *words, code=0):
        """The result, and the folder if it is proved."""
        folder = self.folder / "certificate"
        result = self.result("period", *words, "--certificate", folder, "--force", code=code)
        return result, folder if result["status"] == "proved" else None

    def compile_once(self, compiled, source):
        """Each use gets a library of its own, with fresh static variables."""
        if source not in self.libraries:
            path = self.folder / "loop.so"
            subprocess.run(["cc", *WARNINGS, "-O2", "-shared", "-fPIC", "-o", path, "-x", "c", "-"],
                           input=source, text=True, check=True)
            self.libraries[source] = path.read_bytes()
        name = f"{len(list(self.folder.iterdir()))}.so"
        return compiled(str(self.write(name, self.libraries[source])))

    def accepts(self, folder, **changes):
        """Runs the checker on an edited claim, in this process and without compiling again."""
        claim = json.loads((folder / "claim.json").read_text())
        self.write("claim.json", json.dumps({**claim, **changes}))
        text = (folder / "check").read_text()
        self.assertTrue(text.endswith("\nmain()\n"))
        checker = types.ModuleType("checker")
        checker.__file__ = str(self.folder / "check")
        exec(text.removesuffix("main()\n"), vars(checker))
        load = functools.partial(self.compile_once, ctypes.CDLL)
        with mock.patch.object(checker, "compiled", load):
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    checker.main()
            except SystemExit as refusal:
                self.assertRegex(refusal.code, "^The claim does not follow")
                return False
        return True

    def assert_only_the_claim_is_accepted(self, *words, other):
        result, folder = self.certify(*words)
        self.launch([folder / "check"])
        self.assertTrue(self.accepts(folder))
        for field in "period", "preperiod", "saltus", "period_in_x", "preperiod_in_x":
            true = result.get(field)
            for false in {true - 1, true + 1, 2 * true} - {true} if field in result else ():
                self.assertFalse(self.accepts(folder, **{field: false}), (words, field, false))
        doubled = {field: 2 * result[field] for field in ("period", "saltus")}
        self.assertFalse(self.accepts(folder, **doubled), words)
        self.assertFalse(self.accepts(folder, game=other), words)
        return result, folder

    def assert_needs_every_heap(self, *words, other):
        """The checker's condition is no weaker than the theorem's."""
        result, folder = self.assert_only_the_claim_is_accepted(*words, other=other)
        self.assertFalse(self.accepts(folder, computed=result["computed"] - 1), words)

    def assert_random_games_are_accepted(self, draw, count, least):
        generator, proved = random.Random(17), 0
        for _ in range(count):
            words = draw(generator) + ["--outcomes"] * (generator.random() < 0.3)
            result, folder = self.certify(*words, code=None)
            if folder:
                proved += 1
                self.assertTrue(self.accepts(folder), words)
                self.assertFalse(self.accepts(folder, preperiod=result["preperiod"] + 1), words)
        self.assertGreaterEqual(proved, least)


def some(generator, most, count):
    return ",".join(map(str, generator.sample(range(1, most + 1), generator.randint(1, count))))


def modifiers(generator):
    choices = [generator.choice([["--misere"], ["--blocking", generator.randint(1, 3)]]),
               ["--pass"], ["--forbid", generator.randint(0, 20)],
               ["--terminal", f"n < {generator.randint(0, 5)} or n == 2*{generator.randint(1, 9)}"]]
    return [word for choice in choices if generator.random() < 0.4 for word in choice]


class Subtraction(CertificateTest):
    def test_only_the_least_period_of_values_or_outcomes_is_accepted(self):
        game = "subtraction:4,6,11,14"
        self.assert_needs_every_heap(game, other="subtraction:4,6,11,15")
        self.assert_needs_every_heap(game, "--outcomes", other="octal:0.77")

    def test_modifiers_are_part_of_the_game(self):
        game = "subtraction:2,5,7"
        self.assert_needs_every_heap(game, "--pass", "--misere", other=game + " --misere")
        self.assert_needs_every_heap(game, "--forbid", 30, other=game)
        self.assert_needs_every_heap(game, "--terminal", "n == 40", other=game)

    def test_a_repetition_before_the_last_exception_proves_nothing(self):
        game = "subtraction:2,5,7"
        _, folder = self.certify(game)
        for modifier in "forbid=1000", "terminal=n==1001", "terminal=n>1000", "terminal=n%999==998":
            self.assertFalse(self.accepts(folder, game=f"{game} --{modifier}"), modifier)

    def test_random_games_are_accepted(self):
        self.assert_random_games_are_accepted(
            lambda g: [f"subtraction:{some(g, 14, 4)}", *modifiers(g)], 30, 30)

    def test_a_script_is_stated_by_its_rules(self):
        script = self.write("mine.lua", 'game.subtraction = {2, 5, 7}\ngame.terminal = "n <= 3"')
        _, folder = self.assert_only_the_claim_is_accepted(script, other="subtraction:2,5,7")
        self.assertIn("subtraction:2,5,7 --terminal=n<=3", (folder / "README.md").read_text())


class States(CertificateTest):
    def test_sink_subtraction_is_another_game(self):
        self.assert_needs_every_heap("sink-subtraction:2,4,7", other="subtraction:2,4,7")

    def test_only_the_least_period_of_the_first_state_is_accepted(self):
        script = self.write("six.lua", """game.states = {"any", "small"}
            game.transitions = {{from = {"any", "small"}, take = {1, 2}, to = "any"},
                                {from = "any", take = 6, to = "small"}}""")
        self.assert_needs_every_heap(script, other="subtraction:1,2")

    def test_random_games_are_accepted(self):
        def draw(g):
            moves = ",".join(f"{{from = {g.randrange(3)}, take = {{{some(g, 7, 2)}}}, "
                             f"to = {g.randrange(3)}}}" for _ in range(5))
            script = self.write("states.lua", f"game.states = 3 game.transitions = {{{moves}}}"
                                + g.choice(["", " game.overshoot = true"]))
            flags = g.choice([[], ["--pass"], ["--misere"], ["--forbid", "4,1"]])
            return g.choice([[script, *flags],
                             [f"sink-subtraction:{some(g, 14, 4)}", *modifiers(g)]])

        self.assert_random_games_are_accepted(draw, 24, 24)


class AllBut(CertificateTest):
    def test_only_the_least_period_and_saltus_are_accepted(self):
        self.assert_needs_every_heap("all-but:2,3,5,7", other="all-but:2,3,5,8")
        self.assert_needs_every_heap("octal:0.3003330[3]", other="octal:0.3003330")

    def test_random_games_are_accepted(self):
        self.assert_random_games_are_accepted(lambda g: [f"all-but:{some(g, 16, 4)}"], 15, 15)


class Octal(CertificateTest):
    def test_only_the_least_period_is_accepted(self):
        self.assert_needs_every_heap("kayles", other="octal:0.07")
        self.assert_needs_every_heap("octal:0.4", "--outcomes", other="octal:0.6")

    def test_unequal_parts_need_one_more_period(self):
        self.assert_needs_every_heap("octal:0.77!", other="octal:0.77")

    def test_a_long_period_is_checked_by_rare_values(self):
        result, folder = self.certify("octal:0.16")
        self.assert_fields(result, period=149459, preperiod=105351)
        self.assertTrue(self.accepts(folder))

    def test_random_games_are_accepted(self):
        def draw(g):
            digits = [g.choice([*"01234567", "4!", "7!"]) for _ in range(g.randint(1, 4))]
            return [f"octal:{g.choice('0004')}.{''.join(digits)}", "--to", 3000]

        self.assert_random_games_are_accepted(draw, 40, 12)


class Hexadecimal(CertificateTest):
    def test_only_the_least_period_and_saltus_are_accepted(self):
        self.assert_needs_every_heap("hexadecimal:0.28", other="hexadecimal:0.2c")
        self.assert_needs_every_heap("hexadecimal:0.b", other="hexadecimal:0.8")

    def test_a_saltus_that_is_only_observed_is_refused(self):
        _, folder = self.certify("hexadecimal:0.28")
        seen = self.result("period", "hexadecimal:0.3f", "--to", 400, code=3)
        self.assert_fields(seen, status="observed", period=6, saltus=3)
        self.assertFalse(self.accepts(folder, **seen))

    def test_random_games_are_accepted(self):
        self.assert_random_games_are_accepted(
            lambda g: [f"hexadecimal:0.{g.randrange(256):02x}", "--to", 500], 40, 10)


class Rows(CertificateTest):
    def test_only_the_least_period_of_a_row_is_accepted(self):
        _, folder = self.assert_only_the_claim_is_accepted("wythoff", "--row", 6, other="maharaja")
        self.assertFalse(self.accepts(folder, row=7))
        self.assert_needs_every_heap("transfer:a=3,b=2", "--row", 7, other="transfer:a=3,b=3")

    def test_only_the_least_periods_of_a_plane_are_accepted(self):
        self.assert_needs_every_heap("transfer:a=3,b=2", other="transfer:a=4,b=2")

    def test_the_named_games_and_scripts_have_their_rules(self):
        script = self.write("mine.lua", "game.rays = {{1, 0}, {0, 1}} game.steps = {{1, 2}}")
        for game in "nim:heaps=2", "maharaja", "gdwn:p=2,q=3", script:
            self.assertTrue(self.accepts(self.certify(game, "--row", 5)[1]), game)

    def test_random_games_are_accepted(self):
        def draw(g):
            first, least, kinds = g.choice([("ray=(0,1)", 0, ["ray", "step"]),
                                            (f"step=(0,{g.randint(1, 4)})", -2, ["ray", "step"]),
                                            (f"step=(0,{g.randint(1, 4)})", -2, ["step"])])
            moves = [f"{g.choice(kinds)}=({g.randint(1, 3)},{g.randint(least, 3)})" for _ in "123"]
            where = ["--row", g.randint(0, 7), "--to", 5000] if "ray" in kinds else ["--to", 150]
            return [f"lattice:{first},{','.join(moves)}", *where]

        self.assert_random_games_are_accepted(draw, 30, 20)


class Folder(CertificateTest):
    def test_nothing_is_written_without_a_proof(self):
        terms = self.write("terms.txt", "0 1 " * 20)
        for words in ["octal:0.6", "--to", 500], ["cut:1,6", "--to", 50], [terms]:
            self.assertIsNone(self.certify(*words, code=3)[1])
            self.assertFalse((self.folder / "certificate").exists())

    def test_a_complete_output_still_gives_the_certificate(self):
        words = "period", "kayles", "-o", self.folder / "kayles.h5", "--certificate"
        first, second = self.folder / "first", self.folder / "second"
        self.sprague(*words, first)
        self.sprague(*words, second, "--dry-run")
        self.assertFalse(second.exists())
        self.assertIn("already holds", self.sprague(*words, second).stderr)
        for name in "claim.json", "README.md", "check":
            self.assertEqual((first / name).read_text(), (second / name).read_text())

    def test_a_stored_table_gives_the_certificate_of_its_game(self):
        table = self.folder / "kayles.h5"
        self.sprague("solve", "kayles", "--to", 500, "-o", table)
        self.assertTrue(self.accepts(self.certify(table)[1]))

    def test_several_ranks_write_one_certificate(self):
        self.sprague("period", "kayles", "--certificate", self.folder / "c", ranks=2)
        self.assertTrue(self.accepts(self.folder / "c"))

    def test_a_false_claim_fails_even_without_assertions(self):
        _, folder = self.certify("subtraction:2,5,7")
        claim = folder / "claim.json"
        claim.write_text(re.sub('"period": 22', '"period": 44', claim.read_text()))
        done = self.launch([sys.executable, "-O", folder / "check"], code=1)
        self.assertIn("[22, 0, 0]", done.stderr)

    def test_another_certificate_is_not_replaced(self):
        _, folder = self.certify("kayles")
        self.assert_refused("period", "octal:0.07", "--certificate", folder, saying="--force")
        self.assertIn("0.77", (folder / "claim.json").read_text())

    def test_what_no_checker_reads_is_refused(self):
        flag = "--certificate", self.folder / "c"
        self.assert_refused("period", "subtraction:2,5", "--terminal", "n < max(2, 3)", *flag,
                            saying="written out")
        table = self.folder / "row.h5"
        self.sprague("period", "wythoff", "--row", 2, "-o", table)
        self.assert_refused("period", table, "--select", "row=2", *flag, saying="--row")

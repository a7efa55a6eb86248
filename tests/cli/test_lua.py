"""Users' games in Lua: their values, every command on them, and the examples that are shipped."""

import functools
import itertools
import math
import re
import shlex
import shutil

from harness import ROOT, ProgramTest, known

EXAMPLES = ROOT / "games" / "lua"
WYTHOFF = EXAMPLES / "wythoff-variant.lua"

FLIP = """
game.letters = "+-"
function game.level(s) return select(2, s:gsub("%+", "")) end
function game.options(s)
  for i = 1, #s - 1 do
    if s:sub(i, i + 1) == "++" then move(s:sub(1, i - 1) .. "--" .. s:sub(i + 2)) end
  end
end
"""
KAYLES = """
game.heaps = 1
game.splits = true
function game.options(n)
  for taken = 1, 2 do
    for left = 0, (n - taken) // 2 do split(left, n - taken - left) end
  end
end
"""
NIM = """
game.heaps = parameter("heaps", 3)
game.sorted = parameter("order", "kept", "lost") == "lost"
function game.options(...)
  local h = {...}
  for i, heap in ipairs(h) do
    assert(not game.sorted or heap >= (h[i - 1] or 0))
    for left = 0, heap - 1 do h[i] = left; move(h) end
    h[i] = heap
  end
end
"""
SQUARES = "function game.subtraction(k) return k * k end"
SET = 'game.subtraction = parameter("S", {2, 5, 7})'
COPIES = [
    (FLIP, "flip", "--to 9"),
    (KAYLES, "kayles", "--to 200"),
    (NIM, "nim:heaps=3", "--to 9,5,7 --depth"),
    (NIM, "nim:heaps=3", "--to 6 --misere --pass --forbid 1,1,1"),
    ("game.rays = {{1, 0}, {0, 1}, {1, 1}}", "wythoff", "--to 3000"),
    ("game.steps = {{2, 0}, {0, 2}, {1, -1}}", "transfer", "--to 60"),
    (SET, "subtraction:2,5,7", "--to 1e7"),
    (SQUARES, "subtraction:squares", "--to 1e5"),
    (SQUARES, "subtraction:squares", "--to 900 --misere"),
]


def mex(values):
    return min(set(range(len(values) + 1)) - set(values))


class Values(ProgramTest):
    def test_a_copy_of_a_built_in_game_has_its_checksum(self):
        for script, game, flags in COPIES:
            with self.subTest(game=game, flags=flags):
                self.write("copy.lua", script)
                copy = self.result("solve", "copy.lua", *flags.split(), "--threads", 3)
                built_in = self.result("solve", game, *flags.split())
                self.assertEqual(copy["checksum"], built_in["checksum"])

    def test_threads_ranks_and_the_plain_solver_agree(self):
        expected = self.result("solve", "wythoff:s=1,t=2", "--to", 40)["checksum"]
        alone = self.assert_same_on_any_team("solve", WYTHOFF, "--to", 40, teams=[(1, 3), (3, 2)])
        self.assert_fields(alone, game="wythoff-variant.lua:t=2", checksum=expected)
        plain = self.result("solve", WYTHOFF, "--to", 40, "--kernel", "plain")
        self.assert_fields(plain, checksum=expected)

    def test_sorted_heaps_arrive_ascending(self):
        self.write("nim.lua", NIM)
        game = "nim.lua:order=lost,heaps=4"
        checked = self.result("check", game, "--to", 7, "--claim", "G == xor(h)")
        self.assert_fields(checked, game="nim.lua:heaps=4,order=lost", status="holds", checked=330)
        self.assert_fields(self.result("query", game, "7,1,4,0"), grundy=2)

    def test_points_that_are_no_positions_are_left_out(self):
        self.write(
            "welter.lua",
            """game.heaps = 2
            function game.exists(x, y) return x ~= y end
            function game.options(x, y)
              for to = 0, x - 1 do if to ~= y then move(to, y) end end
              for to = 0, y - 1 do if to ~= x then move(x, to) end end
            end""",
        )
        checked = self.result("check", "welter.lua", "--to", 20, "--claim", "G == xor(x, y) - 1")
        self.assert_fields(checked, status="holds", checked=420)

    def test_a_finished_position_may_be_won_lost_or_drawn(self):
        self.write(
            "ends.lua",
            """game.heaps = 1
            game.draws = true
            function game.exists(n) return n ~= 6 end
            function game.options(n)
              if n < 3 then return ({"win", "loss", "draw"})[n + 1] end
              move(n - 3)
            end""",
        )
        self.sprague("solve", "ends.lua", "--to", 6, "-o", "ends.h5")
        outcomes = [self.result("query", "ends.h5", n)["outcome"] for n in range(6)]
        self.assertEqual(outcomes, "win loss draw loss win draw".split())

    def test_outcomes_with_draws_have_no_saltus(self):
        self.write(
            "halves.lua",
            """game.heaps = 1
            game.draws = true
            function game.options(n) return n < 10 and "win" or "loss" end""",
        )
        self.sprague("solve", "halves.lua", "--to", 19, "-o", "halves.h5")
        for subject in ["halves.lua", "--to", 19], ["halves.h5"]:
            self.assert_fields(self.result("period", *subject, code=3), status="none")

    def test_no_saltus_leads_to_a_heap_that_is_no_position(self):
        self.write(
            "ten.lua",
            """game.heaps = 1
            function game.exists(n) return n < 10 end
            function game.options(n) end""",
        )
        self.sprague("solve", "ten.lua", "--to", 19, "-o", "ten.h5")
        for subject in ["ten.lua", "--to", 19], ["ten.h5"]:
            self.assert_fields(self.result("period", *subject, code=3), status="none")


class Examples(ProgramTest):
    def test_splitting_is_grundys_game(self):
        ours = self.result("solve", EXAMPLES / "splitting.lua", "--to", 300)
        built_in = self.result("solve", "grundys-game", "--to", 300)
        self.assertEqual(ours["checksum"], built_in["checksum"])

    def test_put_or_take_is_the_token_game_on_its_digraph(self):
        heaps, arcs = [92], []
        for n in heaps:
            square = math.isqrt(n) ** 2
            for to in {n - square, n + square} - {n}:
                if to <= 1000:
                    arcs.append(f"{n} {to}\n")
                    heaps += [to] * (to not in heaps)
        self.write("heaps.txt", "".join(arcs))
        theirs = self.result("solve", "digraph", "--graph", "heaps.txt", "--directed")
        game = EXAMPLES / "put-or-take.lua"
        ours = self.assert_same_on_any_team("solve", game, teams=[(2, 2)])
        self.assert_fields(ours, counts=theirs["counts"])
        self.assertTrue(all(ours["counts"].values()), ours)

    def test_occupation_follows_its_definition(self):
        pieces, barred = (1, 3, 6, 12, 20, 33, 48), (8, 21, 60)

        @functools.lru_cache(None)
        def value(a):
            return mex([value(a - o) for o in pieces if a & o == o and a - o not in barred])

        game = f"{EXAMPLES}/occupation.lua:size=6,pieces={pieces},barred={barred}"
        self.sprague("solve", game, "-o", "sets.h5")
        rows = self.sprague("export", "sets.h5", "--format", "csv").stdout.split()[1:]
        self.assertEqual(rows, [f"{a},{value(a)}" for a in range(64)])

    def test_every_play_of_merging_has_one_move_fewer_than_there_are_ones(self):
        for n, modulus in itertools.product((1, 12, 15), (0, 3)):
            game = f"{EXAMPLES}/merging.lua:n={n},modulus={modulus}"
            claim = "depth == sum(h) - 1 and G == depth % 2"
            self.assert_fields(self.result("check", game, "--claim", claim), status="holds")

    def test_the_plays_of_merging_are_counted_as_in_the_oeis(self):
        terms = {row["oeis"]: row["terms"].split(",") for row in known("sequences.tsv")}
        for name, n, modulus in ("A002846", 8, 0), ("A276027", 9, 3):
            game = f"{EXAMPLES}/merging.lua:n={n},modulus={modulus}"

            @functools.lru_cache(None)
            def plays(*position):
                moves = self.result("query", game, *position, "--depth")["moves"]
                return sum(plays(*to) for to in {tuple(move["to"]) for move in moves}) or 1

            self.assertEqual(plays(), int(terms[name][n - 1]))

    def test_each_example_runs_the_command_in_its_heading(self):
        for path in EXAMPLES.glob("*.lua"):
            shutil.copy(path, self.folder)
            self.sprague(*shlex.split(re.search("^--   sprague (.*)", path.read_text(), re.M)[1]))


class Commands(ProgramTest):
    def test_a_stored_table_needs_no_script(self):
        script = self.write("kayles.lua", KAYLES)
        self.sprague("solve", script, "--to", 200, "-o", "table.h5")
        script.unlink()
        self.sprague("plot", "table.h5", "-o", "table.png")
        self.assert_fields(self.result("info", "table.h5"), script=KAYLES, game="kayles.lua")
        self.sprague("verify", "table.h5", "--full", ranks=2)
        answer = self.result("query", "kayles", 27, 5)
        self.assert_fields(self.result("query", "table.h5", 27, 5), grundy=answer["grundy"])
        found = self.result("period", "table.h5", code=3)
        self.assert_fields(found, status="observed", period=12, preperiod=71)

    def test_sweeps_run_over_parameters_and_carry_the_script(self):
        (self.folder / "my games?").mkdir()
        script = self.write("my games?/set.lua", SET)
        ranges = ["n=1..6", "T=subsets(n+1..7)"]
        theirs = self.result("sweep", "subtraction:n,T", *ranges)
        for shard in 0, 1:
            words = [f"{script}:S=n,T", *ranges, "--shard", f"{shard}/2", "-o", f"{shard}.h5"]
            self.sprague("sweep", *words, "--threads", 2, ranks=2 * shard)
        script.unlink()
        merged = self.result("merge", "0.h5", "1.h5", "-o", "whole.h5")
        self.assert_fields(merged, checksum=theirs["checksum"], undecided=0)
        self.sprague("verify", "whole.h5", "--full")

    def test_other_text_is_another_request(self):
        for words in [
            "solve w.lua:t=1 --to 30",
            "sweep w.lua:t=n n=1..40 --to 5 --measure p_positions",
        ]:
            with self.subTest(words):
                words = words.split()
                output = ["-o", f"{words[0]}.h5"]
                saving = ["--checkpoint", words[0], "--time-limit", "0s"]
                self.write("w.lua", WYTHOFF.read_text())
                self.sprague(*words, *output)
                self.assertIn("already holds", self.sprague(*words, *output).stderr)
                self.sprague(*words, *saving, code=75)
                self.write("w.lua", WYTHOFF.read_text().replace("left = 0", "left = 1"))
                self.assert_refused(*words, *output, saying="another text of the script")
                self.assert_refused(*words, *saving, saying="script")

    def test_only_a_table_of_the_same_text_is_extended(self):
        self.write("s.lua", SQUARES)
        self.sprague("solve", "s.lua", "--to", 100, "-o", "s.h5")
        longer = ["solve", "s.lua", "--to", 200]
        extended = self.result(*longer, "--extend", "s.h5")
        self.assert_fields(extended, checksum=self.result(*longer)["checksum"])
        self.write("s.lua", SQUARES.replace("*", "+"))
        self.assert_refused(*longer, "--extend", "s.h5", saying="another text of the script")

    def test_line_ends_and_a_byte_order_mark_make_no_difference(self):
        text = "-- é\n" + KAYLES
        self.write("k.lua", text)
        self.sprague("solve", "k.lua", "--to", 9, "-o", "k.h5")
        for saved in "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), text[:-1]:
            self.write("k.lua", saved)
            done = self.sprague("solve", "./k.lua", "--to", 9, "-o", "k.h5")
            self.assertIn("already holds", done.stderr)

    def test_the_script_is_never_replaced_by_an_output(self):
        script = self.write("s.lua", SET)
        words = ["solve", "s.lua:S=1", "--to", 9, "-o", "s.lua", "--force"]
        self.assert_refused(*words, saying="is also an input")
        self.assertEqual(script.read_text(), SET)


class Sandbox(ProgramTest):
    def test_a_long_sort_keeps_ties_in_their_order_on_every_run(self):
        """Lua's own sort would meet an uneven partition here, and go on by the clock."""
        script = """
            game.heaps = 1
            function game.options(x)
              local t = {}
              for i = 1, 2000 do t[i] = {key = (i == 1 or i == 1000) and 0 or 1 + i % 3, id = i} end
              table.sort(t, function(a, b) return a.key < b.key end)
              for i = 2, #t do
                assert(t[i - 1].key * 2000 + t[i - 1].id < t[i].key * 2000 + t[i].id)
              end
              if x > 0 then move(t[500].id % x) end
            end"""
        self.write("ties.lua", script)
        self.assert_same_on_any_team("solve", "ties.lua", "--to", 30, teams=[(None, 2), (2, 1)])

    def test_a_name_may_end_in_capitals(self):
        self.write("GAME.LUA", "game.subtraction = {1, parameter('k', 2)}")
        self.assertEqual(self.result("period", "GAME.LUA")["period"], 3)
        self.assertEqual(self.result("sweep", "GAME.LUA:k=n", "n=3..4")["period_sum"], 2 + 5)
        self.sprague("solve", "GAME.LUA", "--to", 9, "-o", "t.h5")
        self.sprague("verify", "t.h5")

"""Terminal regions and blocking, against their definitions."""

import functools
import itertools

import h5py

from harness import HAS_MPI, ProgramTest, without_time

BY_OPTIONS = """local k = parameter("k", 2, 0)
game.heaps = 2
function game.options(x, y)
  if x + y <= k then return end
  for l = 0, x - 1 do move(l, y) end
  for l = 0, y - 1 do move(x, l) end
  for t = 1, min(x, y) do move(x - t, y - t) end
end
"""

BY_DATA = """parameter("k", 2)
game.rays = {{1, 0}, {0, 1}, {1, 1}}
game.terminal = "x + y <= k"
"""


def queen(x, y):
    back = range(1, max(x, y) + 1)
    ends = {(x - a * t, y - b * t) for a, b in ((1, 0), (0, 1), (1, 1)) for t in back}
    return {end for end in ends if min(end) >= 0}


def p_positions(bound, misere=False, passes=False, forbid=(), region=None, blocking=1):
    @functools.cache
    def is_p(x, y, *flag):
        ends = [] if region and region(x, y) else queen(x, y) - set(forbid)
        if not ends:
            return not misere
        options = [end + flag for end in ends] + [(x, y, 0)] * sum(flag)
        return sum(is_p(*option) for option in options) < blocking

    cells = itertools.product(range(bound + 1), range(bound + 1), *[(0, 1)] * passes)
    return [list(cell) for cell in cells if cell[:2] not in forbid and is_p(*cell)]


class Rules(ProgramTest):
    def checksum(self, *words):
        return self.result("solve", *words)["checksum"]

    def test_every_combination_follows_the_definitions(self):
        choices = [
            (["--misere"], {"misere": True}),
            (["--pass"], {"passes": True}),
            (["--forbid", "1,3"], {"forbid": [(1, 3), (3, 1)]}),
            (["--terminal", "2*x + y <= 5"], {"region": lambda x, y: 2 * x + y <= 5}),
            (["--blocking", "3"], {"blocking": 3}),
        ]
        for wanted in itertools.product((0, 1), repeat=len(choices)):
            chosen = list(itertools.compress(choices, wanted))
            flags = [word for words, _ in chosen for word in words]
            rules = {key: value for _, rule in chosen for key, value in rule.items()}
            words = ["solve", "wythoff", "--to", 14, "--outcomes", *flags, "-o", "p.h5", "--force"]
            with self.subTest(flags):
                if "misere" in rules and "blocking" in rules:
                    self.assert_refused(*words, saying="without a move anywhere")
                    continue
                self.sprague(*words)
                with h5py.File(self.folder / "p.h5") as file:
                    self.assertEqual(file["p_positions"][...].tolist(), p_positions(14, **rules))

    def test_a_script_may_state_its_region_as_code_or_as_data(self):
        self.write("code.lua", BY_OPTIONS)
        self.write("data.lua", BY_DATA)
        for more in (["--to", 40], ["--to", 60, "--outcomes"], ["--to", 20, "--misere", "--pass"]):
            expected = self.checksum("wythoff", "--terminal", "x+y <= 2", *more)
            self.assertEqual(self.checksum("code.lua", *more), expected)
            self.assertEqual(self.checksum("data.lua", *more), expected)
        united = self.result("solve", "data.lua:k=4", "--terminal", "x == 7", "--to", 20)
        expected = self.checksum("wythoff", "--terminal", "x+y <= 4 or x == 7", "--to", 20)
        self.assert_fields(united, game="data.lua:k=4 --terminal=x==7", checksum=expected)

    def test_an_option_counts_once_however_many_moves_reach_it(self):
        self.write("twice.lua", "game.rays = {{1,0}, {0,1}, {1,1}, {2,2}}\ngame.blocking = 3")
        expected = self.checksum("blocking-wythoff:k=3", "--to", 30)
        self.assertEqual(self.checksum("twice.lua", "--to", 30), expected)
        self.assertEqual(self.checksum("wythoff", "--blocking", 3, "--to", 30), expected)

    def test_a_region_may_be_all_that_ends_play(self):
        rules = "game.start = 0\nfunction game.options(n) move(n + 1) move(n + 2) end\n"
        self.write("race.lua", rules + 'game.terminal = "n >= 21"')
        self.assert_fields(self.result("solve", "race.lua"), positions=23, outcome="P")

    def test_a_region_applies_to_each_part_of_a_split(self):
        self.sprague("solve", "kayles", "--terminal", "n <= 2", "--to", 6, "-o", "k.h5")
        with h5py.File(self.folder / "k.h5") as file:
            self.assertEqual(file["grundy"][...].tolist(), [0, 0, 0, 1, 2, 3, 4])

    def test_a_stored_table_reopens_with_its_rules(self):
        words = ["nim:heaps=2", "--blocking", 2, "--terminal", "x - -1 <= 2 and not (y > 3)"]
        name = "nim:heaps=2 --terminal=x- -1<=2 and not (y>3) --blocking=2"
        solved = self.result("solve", *words, "--to", 12, "-o", "t.h5")
        self.assert_fields(solved, game=name, checksum=self.checksum(name, "--to", 12))
        self.assert_fields(self.result("verify", "t.h5", "--full"), game=name, status="verified")

    def test_a_formula_does_not_outlive_a_region(self):
        answer = self.result("query", "wythoff", "1,1", "--terminal", "x+y <= 2")
        self.assert_fields(answer, outcome="P", winning_moves=[])

    def test_a_period_is_proved_only_beyond_a_finite_region(self):
        words = ["period", "subtraction:1,2", "--to", 2000, "--terminal"]
        late = self.result(*words, "n <= 3 or n == 2*250")
        self.assert_fields(late, status="proved", period=3, preperiod=499)
        for region in ("n == 5000", "n >= 5000", "n % 5000 == 4999", "n > n//2 + 5000"):
            self.assertNotEqual(self.result(*words, region, code=3)["status"], "proved")

    def test_sorted_counts_need_a_symmetric_region(self):
        words = ["solve", "nim", "--to", 5, "--sorted", "--terminal"]
        for region in ("x+y+z <= 2", "max(h) < 2 or x*y*z == 6"):
            self.assertEqual(self.result(*words, region)["positions"], 56)
        for more in (["x+y <= 2"], ["x-y-z <= 2"], ["x+y <= 2", "--pass"]):
            self.assert_refused(*words, *more, saying="the order of the heaps matters")

    def test_a_sweep_gives_its_variables_to_the_modifiers(self):
        for a, b in ((-2, 1), (1, 3)):
            count = len(p_positions(9, region=lambda x, y: x + y <= 4 - a, blocking=b))
            words = ["wythoff", f"n={a}..{a}", f"b={b}..{b}", "--to", 9, "--measure", "p_positions"]
            words += ["--terminal", "x+y <= 4-n", "--blocking", "2*b-b"]
            claimed = self.result("sweep", *words, "--claim", f"p_positions == {count}")
            self.assertEqual(claimed["status"], "holds")

    def test_faults_are_refused_with_their_reason(self):
        self.write("late.lua", 'game.rays = {{1, 0}}\ngame.terminal = "x <= w"')
        self.write("clash.lua", 'parameter("x", 1)\ngame.rays = {{1}}\ngame.terminal = "x < 2"')
        for words, reason in [
            (["wythoff", "--terminal", "x + y"], "--terminal: "),
            (["wythoff", "--terminal", " "], "a condition is missing"),
            (["wythoff", "--terminal", "x // y == 1"], "divides by zero"),
            (["wythoff", "--terminal", "x // y == 1", "--outcomes"], "divides by zero"),
            (["wythoff", "--terminal", "x // y == 1", "--depth"], "divides by zero"),
            (["wythoff", "--blocking", 0], "--blocking"),
            (["blocking-wythoff", "--blocking", 2], "blocked already"),
            (["kayles", "--blocking", 2], "outcomes do not add"),
            (["digraph", "--graph", "path:3", "--terminal", "x < 1"], "not a game of heaps"),
            (["late.lua"], "late.lua:2: game.terminal: "),
            (["clash.lua"], "x could be a heap"),
        ]:
            with self.subTest(words):
                self.assert_refused("solve", *words, "--to", 5, saying=reason)
        words = ["sweep", "subtraction:1,n", "n=2..4", "--terminal", "n <= 3"]
        self.assert_refused(*words, saying="n could be a heap")


class FarOut(ProgramTest):
    LINES = [
        "wythoff --terminal x+y<=5 --misere --forbid 40,7",
        "wythoff:t=2 --terminal min(x,y)<=1 --blocking 2",
    ]

    def test_any_team_gives_the_plain_solvers_list(self):
        for line in self.LINES:
            words = ["solve", *line.split(), "--outcomes", "--to", 120]
            shared = self.assert_same_on_any_team(*words, teams=((3, 2),))
            plain = self.result(*words, "--kernel", "plain")
            self.assertEqual(without_time(shared), without_time(plain))

    def test_a_stopped_run_continues_on_other_ranks(self):
        for line in self.LINES:
            words = ["solve", *line.split(), "--outcomes", "--to", 3000]
            stored = [*words, "--checkpoint", "saved", "-o", "p.h5", "--force"]
            for _ in range(3):
                self.sprague(*stored, "--time-limit", "0s", code=75)
            resumed = self.result(*stored, ranks=2 if HAS_MPI else None)
            self.assertEqual(resumed["checksum"], self.result(*words)["checksum"])

    def test_the_published_pairs_come_out(self):
        """Fraenkel (1982) for t = 2, and Larsson, arXiv:1010.5816, for k = 3."""
        for game, claim in [
            ("wythoff:t=2", "min(x,y) == isqrt(2 * pow((y-x)//2, 2)) and (y-x) % 2 == 0"),
            ("blocking-wythoff:k=3", "x + y == 0 or (max(x,y) - 1) // 2 == min(x,y)"),
        ]:
            words = ["check", game, "--outcomes", "--to", "1e5", "--p-only", "--claim", claim]
            answer = self.result(*words)
            self.assertEqual(answer["status"], "holds")
            self.assertGreater(answer["checked"], 58000)

    def test_a_ray_takes_each_vector_from_its_offset_on(self):
        for offset, by in (((1, 3), (1, 1)), ((0, 3), (2, -1)), ((2, -1), (0, 2))):
            steps = [f"step=({offset[0] + k*by[0]},{offset[1] + k*by[1]})" for k in range(30)]
            games = [f"ray={offset}+{by}".replace(" ", ""), ",".join(steps)]
            ray, listed = (
                self.result("solve", f"lattice:step=(0,1),{moves}", "--to", 16) for moves in games
            )
            self.assertEqual(ray["checksum"], listed["checksum"])

    def test_a_sweep_may_vary_an_offset_and_a_direction(self):
        alone = self.result("solve", "lattice:ray=(1,0),ray=(1,3)+(2,1)", "--to", 20)
        words = ["lattice:ray=(1,0),ray=(1,a+1)+(a,1)", "a=2..2", "--to", 20]
        words += ["--measure", "p_positions", "--claim", f"p_positions == {alone['p_positions']}"]
        self.assertEqual(self.result("sweep", *words)["status"], "holds")

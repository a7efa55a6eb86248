"""game.moves: rules as data."""

from harness import ROOT, ProgramTest

RATIO = ROOT / "games" / "lua" / "ratio-wythoff.lua"
NIM = ['to = "x - k, y", where = "k >= 1"', 'to = "x, y - k", where = "k >= 1"']
HEAPS = "game.heaps = 2"


class MovesTest(ProgramTest):
    def script(self, *moves, head=HEAPS):
        """The first move is on line 3."""
        listed = "".join(f"  {{{move}}},\n" for move in moves)
        return self.write("own.lua", f"{head}\ngame.moves = {{\n{listed}}}\n")

    def assert_is(self, script, game, *words, solver=None):
        expected = self.result("solve", game, *words)["checksum"]
        for kernel in [[], ["--kernel", "plain"]]:
            self.assert_fields(self.result("solve", script, *words, *kernel), checksum=expected)
        if solver:
            self.assert_fields(self.result("solve", script, *words, "--dry-run"), solver=solver)

    def test_rays_with_an_offset_get_a_fast_solver(self):
        band = 'to = "x - k, y - l", where = "k >= 1 and l >= 1 and abs(k - l) <= 1"'
        script = self.script(*NIM, band)
        self.assert_is(script, "wythoff:t=2", "--to", 25)
        plan = self.result("solve", script, "--to", 25, "--dry-run")
        self.assertNotIn(plan["solver"], ["levels", "plain"])

    def test_any_amounts_from_sets_of_heaps_are_recognised_and_nothing_else_is(self):
        def solver(first):
            rest = ['to = "x, y - k, z - l", where = "k + l >= 1"']
            script = self.script(first, *rest, head="game.heaps = 3")
            for words in ["--to", 6], ["--to", "4,7,5", "--misere", "--outcomes"]:
                self.assert_is(script, script, *words)
            return self.result("solve", script, "--to", 6, "--dry-run")["solver"]

        self.assertEqual(solver('to = "x - k, y, z", where = "k >= 1"'), "hypergraph")
        self.assertEqual(solver('to = "x - k, y - l, z", where = "k + l > 0"'), "hypergraph")
        self.assert_is("own.lua", "path-nim:n=3,k=2", "--to", 6)
        for to, where in [
            ("x - k, y - k, z", "k >= 1"),
            ("x - k, y - l, z", "k + l >= 2"),
            ("x - k, y - l, z", "k >= 1"),
            ("x - k, y - l, z", "k + l >= 1 and z >= 1"),
            ("x - k, y - l, z", "k + l >= 1 and k*l ~= 4"),
            ("x - k, y - l, z", "k + l >= 1 and k % 2 == 0"),
            ("x - k, y - 2*l, z", "k + l >= 1"),
            ("x, y - k, z", "k >= 1"),
        ]:
            self.assertEqual(solver(f'to = "{to}", where = "{where}"'), "levels", (to, where))

    def test_a_parameter_decides_which_solver_fits(self):
        fast = self.result("solve", "wythoff", "--to", 20, "--dry-run")["solver"]
        self.assert_is(f"{RATIO}:r=1", "wythoff", "--to", 20, solver=fast)
        self.assert_same_on_any_team("solve", RATIO, "--to", 30, teams=((2, 2),))

    def test_a_finite_set_of_amounts_has_a_proved_period(self):
        script = self.script(
            'to = "n - k*k", where = "k >= 2 and k <= 3"',
            'to = "n - k", where = "k % 5 == 2 and k < 10"',
            head="game.heaps = 1",
        )
        known = self.result("period", "subtraction:2,4,7,9")
        fields = {key: known[key] for key in ["period", "preperiod"]}
        self.assert_fields(self.result("period", script), status="proved", **fields)

    def test_a_condition_on_the_heap_makes_no_subtraction_set(self):
        script = self.script('to = "n - 1"', 'to = "n - 2", where = "n > 2"', head="game.heaps = 1")
        self.assert_is(script, "octal:0.32", "--to", 30, solver="levels")

    def test_sorted_heaps_are_ascending(self):
        script = self.script(
            'to = "x, y, h[3] - k", where = "k >= 1"', head="game.heaps = 3 game.sorted = true"
        )
        self.assert_is(script, "greedy-nim:heaps=3", "--to", 8)

    def test_a_move_that_raises_a_heap_gets_a_margin(self):
        script = self.script(
            *NIM,
            'to = "x - k, y - k", where = "k >= 1"',
            'to = "k, abs(x - y) - k", where = "min(x, y) >= 1 and k >= 1 and k < abs(x - y)"',
        )
        for bounds in ["12", "4,12"]:
            self.assert_is(script, "splythoff", "--to", bounds)

    def test_modifiers_apply_as_to_the_same_options(self):
        loops = self.write(
            "loops.lua",
            f"{HEAPS} function game.options(x, y) for k = 1, x do move(x - k, y) end "
            "for k = 1, y do move(x, y - k) end end",
        )
        for more in [[], ['to = "x - k, y", where = "k >= 1 and y > 2"']]:
            for words in [["--forbid", "1,2", "--misere"], ["--pass"], ["--blocking", 2]]:
                self.assert_is(self.script(*NIM, *more), loops, "--to", 9, *words)

    def test_no_move_need_descend_from_a_terminal_position(self):
        script = self.script('to = "n // 2"', head='game.heaps = 1 game.terminal = "n == 0"')
        self.assert_fields(self.result("query", script, 8), grundy=0)

    def test_a_level_or_draws_allow_other_moves(self):
        moves = ['to = "x - 2, y"', 'to = "x, y - 2"', 'to = "x - 1, y + 1", where = "y < 5"']
        self.assert_refused("solve", self.script(*moves), "--to", 5, saying="give a game.level")
        for more in ["function game.level(x, y) return 2*x + y end", "game.draws = true"]:
            script = self.script(*moves, head=f"{HEAPS} {more}")
            self.assertEqual(self.result("solve", script, "--to", 5)["positions"], 36)

    def test_a_stored_table_is_verified(self):
        self.sprague("solve", RATIO, "--to", 15, "-o", "ratio.h5")
        self.sprague("verify", "ratio.h5", "--full")

    def test_a_faulty_move_is_refused_with_its_line_before_any_work(self):
        for move, saying in [
            ('to = "x - 1, y", where = "k >= 1"', "k has no evident bound"),
            ('to = "x - k + l, y", where = "k > l"', "has no evident bound"),
            ('to = "x - k*y, y", where = "k >= 1"', "k has no evident bound"),
            ('to = "x, y - 1", where = "k % 2 == 1"', "k has no evident bound"),
            ('to = "x - k, y - k"', "position 0,0: its option 0,0 is not on a lower level"),
            ('to = "x + 1, y"', "is not on a lower level"),
            ('to = "x, y + 1", where = "x == 5000"', "position 5000,"),
            ('to = "x - 1"', "it has 1 coordinate, and a position has 2"),
            ('to = "x > 1, y"', "where an integer is wanted"),
            ('to = "x / 2, y"', "write //"),
            ('to = "x - 1, y", where = "y % 2"', "where true or false is wanted"),
            ('to = "x - 1, y", where = "odd(y)"', "unknown name 'odd'"),
            ('to = "x - 1, h[3]"', "needs a number from 1 to 2"),
            ('to = "x - S, y"', "only integer parameters"),
            ('to = "x - 1, y", when = "y > 1"', "no `when`"),
            ('to = "x - 1, y", where = true', "an expression in quotes"),
        ]:
            script = self.script(NIM[0], move, NIM[1], head=f"{HEAPS} parameter('S', {{1}})")
            for words in ["own.lua:4: ", saying]:
                with self.subTest(move):
                    self.assert_refused("solve", script, "--to", 3, "--validate", saying=words)

    def test_an_undefined_operation_is_an_error_unless_the_rest_decides(self):
        divisor = 'to = "n - k", where = "n % k == 0 and k >= 1"'
        guarded = self.script(divisor, head="game.heaps = 1")
        self.assert_fields(self.result("query", guarded, 24), grundy=4)
        self.assert_is(guarded, guarded, "--to", 30)
        script = self.script('to = "x - 1 - k, y", where = "x % k == 0"')
        for kernel in [[], ["--kernel", "plain"]]:
            self.assert_refused(
                "solve", script, "--to", 3, *kernel, saying="at k = 0: 'x % k' divides by zero"
            )

    def test_moves_need_heaps_and_replace_options(self):
        for head, saying in [
            ("game.bits = 3", "needs the number of heaps"),
            (f"{HEAPS} function game.options(x, y) end", "does not go with game.options"),
            (f"{HEAPS} game.splits = true", "does not go with game.moves"),
        ]:
            self.assert_refused("solve", self.script(*NIM, head=head), "--to", 3, saying=saying)

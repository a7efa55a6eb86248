"""A faulty script gets one message, which names the line, and the position if there is one."""

from harness import ProgramTest

HEAP = "game.heaps = 1\n"
NO_MOVES = "\nfunction game.options(...) end"


def at_five(statement, heading=HEAP):
    """The statement is on line 3, and runs at heap 5."""
    return f"{heading}function game.options(n)\nif n == 5 then {statement} end\nend"


IN_PLAY = [
    (at_five("move(10)"), "its option 10 is outside the table"),
    (at_five("move(-1)"), "move was given -1"),
    (at_five("move(5)"), "its option 5 is not on a lower level; give a game.level"),
    (at_five("move(7)"), "its option 7 is not on a lower level"),
    (at_five("move(n / 2)"), "move needs an integer, and got the float 2.5; divide with //"),
    (at_five("move(nil)"), "move needs an integer, and got nil"),
    (at_five("move(1, 2)"), "move was given 2 values for a position, which has 1; a move to a sum"),
    (at_five("split(1, 2)"), "split needs game.splits = true"),
    (at_five("split(1, 5)", "game.splits = true; " + HEAP), "its option 5 is not on a lower"),
    (at_five("move(10)", "game.draws = true; " + HEAP), "its option 10 is outside the table"),
    (at_five("pcall(move, 10)"), "its option 10 is outside the table"),
    (at_five("error('mine')"), "mine"),
    (at_five("error({})"), "error() was called without a message"),
    (at_five("move(n // 0)"), "attempt to "),
    (at_five("move(m)"), "unknown name 'm'"),
    (at_five("count = 1"), "global names cannot be changed; write 'local count'"),
    (at_five("game.heaps = 2"), "set game.heaps at the top"),
    (at_five("parameter('k', 1)"), "call parameter at the top"),
    (at_five("io.open('x')"), "unknown name 'io': scripts have no access to files"),
    (
        at_five("move(3)", "function game.exists(n) return n ~= 3 end " + HEAP),
        "its option 3 is not a position",
    ),
    (HEAP + NO_MOVES + " function game.level(n) return 1 // (5 - n) + 1 end", "attempt to "),
    (HEAP + NO_MOVES + " function game.level(n) return n == 5 and -1 or 0 end", "game.level is -1"),
    (HEAP + NO_MOVES + " function game.exists(n) return n ~= 5 or 1 end", "game.exists must"),
]

ELSEWHERE = [
    (at_five("while true do end"), "position 5: g.lua:3: still running after"),
    (at_five("return {4}"), "position 5: g.lua:2: game.options returned a table; call move"),
    (at_five("return 'win'"), 'g.lua:2: returning "win" needs game.draws = true'),
    (at_five("move(1) return 'win'", "game.draws = true; " + HEAP), "has no moves"),
    (at_five("move(5)", "game.start = 5\n"), "g.lua:3: its option 5 is not on a lower level; play"),
    ("game.letters = 'ab'\nfunction game.options(s) move('c') end", "g.lua:2: 'c': character 1"),
    ("", "g.lua: the game has no moves; write function game.options"),
    ("game = {heaps = 1}", "do not assign to game itself"),
    (HEAP + "if then", "g.lua:2: unexpected symbol"),
    ("--2^3\nx = '^'\ny = 2^3", "g.lua:3: ^ gives an inexact float"),
    ("\ngame.heap = 1", "g.lua:2: there is no game.heap; did you mean game.heaps?"),
    ("game.colour = 1", "the fields are heaps, sorted,"),
    ("game.heaps = 'two'", "g.lua:1: game.heaps cannot be a string; write it like game.heaps = 2"),
    ("game.heaps = 17" + NO_MOVES, "g.lua:1: game.heaps must be from 1 to 16"),
    (NO_MOVES, "say what a position is"),
    (HEAP + "game.bits = 3" + NO_MOVES, "g.lua:2: game.bits does not go with game.heaps"),
    (HEAP + "game.rays = {{1}}", "game.heaps does not go with game.rays"),
    (HEAP + "game.draws, game.splits = true, true" + NO_MOVES, "does not go with game.draws"),
    ("game.letters = 'aa'" + NO_MOVES, "g.lua:1: game.letters needs different"),
    ("game.bits = 3\ngame.start = 8" + NO_MOVES, "g.lua:2: game.start has more than"),
    ("game.heaps = 3\nfunction game.options(h) end", "g.lua:2: game.options takes 1 argument, but"),
    ("move(1)", "g.lua:1: move and split belong inside game.options"),
    ("game.steps = {1, 2}", "g.lua:1: game.steps needs a plain list"),
    ("\ngame.steps = {{1, -1}, {-1, 1}}", "g.lua:2: "),
    ("game.subtraction = {}", "g.lua:1: the list is empty"),
    ("game.subtraction = {[2] = true}", "needs a plain list"),
    ("game.subtraction = {0}", "g.lua:1: subtraction: a move must be from 1"),
    ("function game.subtraction(k) return 3 end", "g.lua:1: game.subtraction(2) is 3; the members"),
    ("function game.subtraction(k) end", "give a finite set as a list"),
    ("parameter('k')", "g.lua needs the argument k=N"),
    ("parameter('k', 1)\nparameter('k', 2)", "g.lua:2: the parameter k is declared twice"),
    (b"\n-- caf\xe9", "g.lua: line 2 is not UTF-8"),
    (HEAP.encode("utf-16"), "save the file as UTF-8"),
    ("-" * 2**20 + "-", "a script has at most 1 MiB"),
]


class Faults(ProgramTest):
    def test_a_fault_in_play_names_the_position_and_the_line(self):
        for script, message in IN_PLAY:
            self.write("g.lua", script)
            for flags in ["--threads", 3], ["--kernel", "plain"]:
                with self.subTest(script=script, flags=flags):
                    saying = f"position 5: g.lua:3: {message}"
                    self.assert_refused("solve", "g.lua", "--to", 9, *flags, saying=saying)

    def test_other_faults_say_what_to_write(self):
        for script, message in ELSEWHERE:
            with self.subTest(script[:100]):
                self.write("g.lua", script)
                self.assert_refused("solve", "g.lua", "--to", 9, saying=message)

    def test_a_query_tells_of_faults_met_in_laying_out_the_table(self):
        for script, message in [
            ("game.start=5 function game.options(n) move(n-1) end", "position 0: g.lua:1: move"),
            ("function game.subtraction(k) return 3 end", "g.lua:1: game.subtraction(2) is 3"),
            ("game.start = 4" + NO_MOVES, "cannot arise in play"),
        ]:
            self.write("g.lua", script)
            self.assert_refused("query", "g.lua", 5, saying=message)

    def test_faulty_arguments(self):
        self.write("g.lua", "parameter('k', 1, 1, 3) parameter('S', {}) game.subtraction = {1}")
        for game, message in [
            ("g.lua:j=1", "g.lua does not take the argument 'j'; it takes k= S="),
            ("g.lua:k=4", "g.lua: k must be"),
            ("g.lua:S=(1,x)", "g.lua: S: "),
            ("absent.lua:k=1", "absent.lua: cannot open the script: No such file"),
        ]:
            self.assert_refused("solve", game, "--to", 9, saying=message)

    def test_a_message_calls_the_script_by_its_name(self):
        self.write("g.lua", "game.subtraction = {parameter('k', 1)}")
        self.assert_refused("solve", "g.lua:k=2", "--graph", "path:3", saying="g.lua is not played")
        self.assert_refused("sweep", "g.lua:k=?", saying="g.lua has no code")

    def test_ranks_report_one_fault(self):
        self.write("g.lua", "game.heaps = 2\nfunction game.options(x, y) assert(x + y < 70) end")
        for game, saying in ("g.lua", "position 0,70: g.lua:2: assert"), ("no.lua", "cannot open"):
            self.assert_refused("solve", game, "--to", 99, "--threads", 2, ranks=3, saying=saying)

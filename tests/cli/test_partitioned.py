"""The general solver, the search, and the tables of check and query, divided among the ranks."""

import itertools
import shlex

from harness import KNOWN, ProgramTest, without_time
from survival import ONE_STEP, SAVING
from test_search import RANDOM_GAME

DIVIDED = {"SPRAGUE_PARTITION": "1"}

# Three heaps that each lose one or two million tokens, so that no table holds the positions.
SPARSE = """
game.heaps = 3
function game.options(...)
  local h = {...}
  for i = 1, 3 do for k = 1000000, math.min(h[i], 2000000), 1000000 do
    h[i] = h[i] - k move(h) h[i] = h[i] + k
  end end
end
"""


class PartitionedTest(ProgramTest):
    def results(self, lines, *words, **options):
        self.write("all.job", "".join(shlex.join(map(str, line)) + "\n" for line in lines))
        steps = self.result("run", "all.job", *words, code=None, **options)["steps"]
        self.assertEqual(len(steps), len(lines))
        return [without_time(step["result"]) for step in steps]

    def assert_same_when_divided(self, lines):
        lines = [shlex.split(line) if isinstance(line, str) else line for line in lines]
        expected = self.results(lines)
        for ranks, threads in (2, 1), (3, 2):
            found = self.results(lines, "--threads", threads, ranks=ranks, env=DIVIDED)
            for line, alone, divided in zip(lines, expected, found):
                self.assertEqual(divided, alone, line)

    def assert_relays(self, *words):
        """Takes one step at a time, divided and whole in turn."""
        expected = without_time(self.result(*words))
        teams = [(3, DIVIDED), (None, None), (None, None), (2, DIVIDED), (3, DIVIDED), (2, None)]
        for ranks, env in teams:
            self.sprague(*words, *ONE_STEP, ranks=ranks, env=env, code=75)
        done = self.result(*words, *SAVING, ranks=2, env=DIVIDED)
        self.assertEqual(without_time(done), expected)

    def assert_needs_ranks(self, words, memory, ranks):
        expected = without_time(self.result(*words))
        self.assert_refused(*words, "--memory", memory, saying="ranks", code=4)
        found = self.result(*words, "--memory", memory, "--threads", 1, ranks=ranks)
        self.assertEqual(without_time(found), expected)


class Tables(PartitionedTest):
    def test_the_general_solver_gives_the_same_tables(self):
        self.write("g.lua", RANDOM_GAME)
        self.assert_same_when_divided(
            [
                "solve slow-nim:heaps=4,k=3 --to 30 --depth",
                "solve nim:heaps=2 --to 3,700 --depth --pass",
                "solve welter:heaps=3 --to 20 --outcomes",
                "solve half-delete:heaps=4 --to 12",
                "solve multiplicative-nim:heaps=3 --to 12 --blocking 2",
                "solve transfer --to 40 --depth",
                "solve g.lua:kind=splits --to 3000",
                "solve g.lua:kind=ends --to 3000 --misere --depth",
                "solve node-kayles --graph grid:3x5",
                f"solve {KNOWN}/scripts/node-kayles-grid.lua:r=3,c=4",
            ]
        )

    def test_checks_and_queries_give_the_same_answers(self):
        self.assert_same_when_divided(
            [
                "check wythoff --to 300 --claim 'G == grundy(y, x)'",
                "check wythoff --to 300 --claim 'G == grundy(y, x) or x > 0' --failures 3",
                "check wythoff --to 300 --claim 'x < 250 or is_p(y, x)' --expect refuted",
                "check wythoff --to 200 --select diagonal --terms 0,2,1,6,7,8,3",
                "check wythoff --to 200 --select p-positions --terms 0,2,1,5,7",
                "check subtraction:2,5,7 --pass --to 3000 --period 22 --preperiod 100",
                "query wythoff 290,300 --depth",
                "query cat-mouse --graph grid:8x8",
                "query digraph --graph random:3000,6000,1 --directed 5 17",
                "query kayles 1e18 5000",
            ]
        )

    def test_a_checkpoint_continues_divided_or_whole(self):
        self.assert_relays("query", "slow-nim:heaps=3,k=2", "17,18,30", "--depth")

    def test_a_table_that_no_rank_may_hold_is_solved(self):
        self.assert_needs_ranks("solve slow-nim:heaps=3,k=2 --to 400".split(), "44M", 4)

    def test_a_table_that_no_rank_may_hold_is_checked(self):
        words = ["check", "wythoff", "--to", 3500, "--claim", "x % 97 > 0 or G == grundy(y, x)"]
        self.assert_needs_ranks(words, "64M", 3)
        plan = self.result(*words, "--memory", "64M", "--dry-run", "--threads", 1)
        self.assert_fields(plan, fits=False, ranks_needed=3)


class Searches(PartitionedTest):
    def test_random_games_have_the_same_answers(self):
        self.write("g.lua", RANDOM_GAME)
        cases = [("splits", 300, 299, 17), ("draws", 300), ("ends", 300, "--pass")]
        cases += [("ends", 300, "--misere", "--depth"), ("ends", 300, "--blocking", 2)]
        self.assert_same_when_divided(
            [
                ["query", f"g.lua:seed={seed},kind={kind},search=1", *words]
                for seed, (kind, *words) in itertools.product(range(3), cases)
            ]
        )

    def test_a_checkpoint_continues_divided_or_whole(self):
        self.write("g.lua", SPARSE)
        self.assert_relays("query", "g.lua", "3e7,3e7,4e7", "--depth")

    def test_a_search_that_outgrows_one_rank_is_divided(self):
        self.write("g.lua", SPARSE)
        self.assert_needs_ranks(["query", "g.lua", "9e7,9e7,91e6"], "44M", 4)

    def test_faults_are_reported(self):
        moves = "if n > 0 then move(n % 1000 == 0 and n + 999 or n - 1) move(0) end"
        self.write("g.lua", f"game.heaps = 1 function game.options(n) {moves} end")
        self.assert_refused("query", "g.lua", "1e15", saying="cycle", ranks=2, env=DIVIDED)
        self.write("g.lua", "game.start = 1 function game.options(n) move(n+1) move(n+999) end")
        self.assert_refused("query", "g.lua", "--memory=24M", saying="memory", code=4, ranks=2)

"""--extend for `solve` and `period`."""

import json

from harness import ProgramTest, without_time


class Extend(ProgramTest):
    def test_an_extended_table_is_the_one_solved_afresh(self):
        for game, stored, asked, saying in [
            ("octal:0.6", [], [], "continuing after the 30001 heaps"),
            ("octal:0.6", [], ["--outcomes"], "continuing after"),
            ("octal:0.6", ["--outcomes"], ["--outcomes"], "begins at heap 0"),
            ("subtraction:2,5,7", [], [], "begins at heap 0"),
            ("subtraction:squares", ["--outcomes"], ["--outcomes"], "continuing after"),
            ("subtraction:squares", [], [], "continuing after"),
        ]:
            with self.subTest((game, stored, asked)):
                self.sprague("solve", game, "--to", 30000, *stored, "-o", "short.h5", "--force")
                words = [game, "--to", 70000, *asked]
                extending = [*words, "--extend", "short.h5", "-o", "long.h5", "--force"]
                self.assertIn(saying, self.sprague("solve", *extending).stderr)
                extended = self.result("solve", *extending, ranks=2)
                self.assertEqual(without_time(extended), without_time(self.result("solve", *words)))

    def test_an_extended_search_is_the_one_made_afresh(self):
        for game, stored, asked, saying in [
            ("octal:0.6", "period --to 30000", "--to 70000", "after the 30001 heaps"),
            ("octal:0.56", "period --to 3e5", "", "continuing after"),
            ("octal:0.56", "solve --to 2e5", "--outcomes", "continuing after"),
            ("kayles", "solve --to 5000", "", "continuing after"),
            ("kayles", "period", "", "continuing after"),
            ("octal:0.6", "period --to 99 --outcomes", "--to 999 --outcomes", "begins at heap 0"),
            ("subtraction:squares", "period --to 5e4", "--to 2e5", "continuing after"),
            ("subtraction:squares", "period --to 5e4 --outcomes", "--to 2e5 --outcomes", "contin"),
            ("subtraction:2,5,7", "period --to 9", "", "begins at heap 0"),
        ]:
            with self.subTest((game, stored, asked)):
                command, *options = stored.split()
                self.sprague(command, game, *options, "-o", "short.h5", "--force", code=None)
                words = ["period", game, *asked.split(), "--json", "--force", "-o"]
                fresh = self.sprague(*words, "fresh.h5", code=None)
                words += ["long.h5", "--extend", "short.h5"]
                extended = self.sprague(*words, code=fresh.returncode)
                self.assertIn(saying, extended.stderr)
                expected = without_time(json.loads(fresh.stdout))
                self.assertIn("checksum", expected)
                self.assertEqual(without_time(json.loads(extended.stdout)), expected)

    def test_an_extended_search_continues_from_a_checkpoint(self):
        self.sprague("period", "octal:0.56", "--to", "3e5", "-o", "short.h5", code=3)
        words = ["period", "octal:0.56", "--extend", "short.h5", "--checkpoint", "saved"]
        self.sprague(*words, "--time-limit", "0s", code=75)
        expected = without_time(self.result("period", "octal:0.56"))
        self.assertEqual(without_time(self.result(*words, ranks=2)), expected)

    def test_a_search_refuses_what_it_cannot_extend(self):
        self.sprague("period", "kayles", "-o", "a.h5")
        self.sprague("period", "wythoff", "--row", 2, "-o", "row.h5")
        for words, saying in [
            (["officers", "--extend", "a.h5"], "does not hold a table of octal:0.6"),
            (["kayles", "--to", 50, "--extend", "a.h5"], "already reaches heap"),
            (["wythoff", "--row", 2, "--extend", "row.h5"], "one heap"),
            (["a.h5", "--extend", "a.h5"], "only the search on a game"),
        ]:
            self.assert_refused("period", *words, saying=saying)

    def test_a_file_that_does_not_fit_is_refused(self):
        self.sprague("solve", "kayles", "--to", 100, "--outcomes", "-o", "a.h5")
        for words, saying in [
            (["officers", "--to", 200], "does not hold a table of octal:0.6"),
            (["kayles", "--to", 200], "only outcomes"),
            (["kayles", "--to", 50, "--outcomes"], "already reaches heap 100"),
            (["wythoff", "--to", 200], "one heap"),
            (["kayles", "--to", 200, "--outcomes", "-o", "a.h5", "--force"], "also an input"),
        ]:
            self.assert_refused("solve", *words, "--extend", "a.h5", saying=saying)

    def test_a_pass_is_named_as_the_obstacle(self):
        words = ["solve", "subtraction:1,2", "--pass", "--to"]
        self.sprague(*words, 9, "-o", "pass.h5")
        self.assert_refused(*words, 99, "--extend", "pass.h5", saying="with a pass cannot")

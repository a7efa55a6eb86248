"""Exports hold what h5py reads from the file, and users' text stays text."""

import csv
import io
import json
import re
import shlex
import shutil
import unittest

import h5py
import numpy

from harness import ROOT, ProgramTest

NAMES = ["=1+1", "+x", "-x", "@a", "007", "1e5", "SEPT2", "true", "'q", "123456789012", "＝2", "12",
         "Dvořák", "猫", "a,b", 'say "hi"', "\\input{x}", "50%&$#_~^", "[x]", "*a*", "<b>|`", "a--b"]


class ExportTest(ProgramTest):
    def store(self, *words, **options):
        self.sprague(*words, "-o", "t.h5", "--force", **options)

    def dataset(self, name):
        with h5py.File(self.folder / "t.h5") as file:
            return file[name][:]

    def export(self, form, *words, **options):
        return self.sprague("export", "t.h5", "--format", form, *words, **options).stdout

    def rows(self, *words):
        return list(csv.reader(io.StringIO(self.export("csv", *words))))

    def numbers(self, *words):
        return [[int(cell) for cell in row] for row in self.rows(*words)[1:]]

    def terms(self, *words):
        lines = self.export("bfile", *words).splitlines()
        return [tuple(map(int, line.split(" "))) for line in lines if line[0] != "#"]

    def page(self, *words):
        """The rows of a Markdown table below its heading, and the note under it."""
        table, _, note = self.export("markdown", *words).partition("\n\n")
        return [line[2:-2].split(" | ") for line in table.splitlines()[2:]], note.strip()

    def store_names(self, names):
        nodes = "".join(f'<node id="{"".join(f"&#{ord(c)};" for c in name)}"/>' for name in names)
        self.write("g.graphml", f'<graphml><graph edgedefault="directed">{nodes}</graph></graphml>')
        self.store("solve", "digraph", "--graph", "g.graphml")


class Tables(ExportTest):
    def test_a_box_of_several_chunks_comes_in_table_order(self):
        self.store("solve", "wythoff", "--to", "260,300")
        grundy = self.dataset("grundy")
        self.assertEqual(self.numbers(), [[*cell, v] for cell, v in numpy.ndenumerate(grundy)])
        self.assertEqual(self.page("--range", "255..257,299..1e6")[0],
                         [[str(x), *map(str, grundy[x, 299:])] for x in (255, 256, 257)])
        self.assertEqual(self.terms("--select", "row=7"), list(enumerate(grundy[7])))
        self.assertEqual(self.numbers("--select", "p-positions", "--range", "..3"),
                         [[0, 0], [1, 2], [2, 1], [3, 5]])
        self.assertEqual(self.export("csv", ranks=3), self.export("csv"))

    def test_p_positions_are_listed_without_a_walk_of_their_box(self):
        self.store("solve", "wythoff", "--to", "1e5", "--outcomes")
        self.assertEqual(self.numbers(), self.dataset("p_positions").tolist())
        self.assertEqual(self.numbers("--range", "3..4,6.."), [[4, 7]])

    def test_a_space_that_is_no_box_gives_its_positions(self):
        self.store("solve", "chomp:rows=3", "--to", 5, "--depth")
        table = numpy.column_stack([self.dataset(n) for n in ("positions", "grundy", "depth")])
        self.assertEqual(self.numbers(), table.tolist())
        self.assertEqual(self.numbers("--range", "2..3"),
                         [row for row in table.tolist() if set(row[:3]) <= {2, 3}])
        self.store("solve", "flip", "--to", 2)
        self.assertEqual(self.rows("--range", "0..3")[1:], [["'", "0"], ["'+", "0"], ["'-", "0"],
                                                            ["'++", "1"]])

    def test_cat_and_mouse_has_only_positions_and_no_depth_for_a_draw(self):
        self.store("solve", "cat-mouse", "--graph", "petersen", "--depth")
        codes, depth = ["draw", "mouse", "cat"], self.dataset("depth")
        expected = [[codes[cell[0] + 1], str(cell[1]), str(cell[2]), codes[v],
                     str(depth[cell]) if v else ""]
                    for cell, v in numpy.ndenumerate(self.dataset("outcome")) if v != 3]
        self.assertIn("draw", [row[3] for row in expected])
        self.assertEqual(self.rows(), [["turn", "mouse", "cat", "outcome", "depth"], *expected])
        self.assertEqual(self.rows("--range", "4,7")[1:],
                         [row for row in expected if row[1:3] == ["4", "7"]])

    def test_a_forbidden_position_never_reads_as_a_value(self):
        for words in ([], ["--outcomes"]):
            self.store("solve", "subtraction:1,2", "--to", 30, "--forbid", 4, *words)
            self.assertNotIn("4", [row[0] for row in self.rows()])
            for select in ([], ["--select", "diagonal"]):
                self.assertEqual(self.page(*select)[0][0][1 + 4].strip("*"), "–")
                self.assert_refused("export", "t.h5", "--format", "bfile", *select, saying="term 4")

    def test_a_sweep_names_its_games_and_leaves_unknown_periods_empty(self):
        self.store("sweep", "subtraction:S,n+5", "n=-1..-1", "S=subsets(2..3)")
        self.assertEqual([row[:3] for row in self.rows()],
                         [["n", "S", "period"], ["-1", "{}", "8"], ["-1", "{2}", "6"],
                          ["-1", "{3}", "7"], ["-1", "{2,3}", "6"]])
        self.store("sweep", "octal:0.??", "--to", 200, code=None)
        self.assertEqual(self.rows("--range", "6..7")[1:],
                         [["'06", "", "", "", "none"], ["'07", "34", "53", "0", "proved"]])
        self.assertEqual(self.terms("--range", 7, "--column", "preperiod"), [(7, 53)])
        self.assert_refused("export", "t.h5", "--format", "bfile", saying="term 4")

    def test_a_census_has_a_line_for_each_graph(self):
        self.write("g.g6", "C~\nCr\n")
        self.store("solve", "cops", "--graph", "g.g6")
        self.assertEqual(self.export("csv"), "index,cop_number,capture_time\n0,1,1\n1,2,1\n")


class Sequences(ExportTest):
    def test_a_range_that_the_table_cuts_short_says_so(self):
        self.store("solve", "wythoff", "--to", 30)
        for words in ["bfile", "--select", "row=3"], ["csv"], ["markdown"]:
            export = ["export", "t.h5", "--format", *words, "--range"]
            self.assertIn("--range stops at 30", self.sprague(*export, "20..31").stderr)
            for fitting in "20..30", "20..":
                self.assertEqual(self.sprague(*export, fitting).stderr, "")

    def test_kayles_has_its_fourteen_exceptions_marked(self):
        for words in (["period", "kayles"], ["solve", "kayles", "--to", 500]):
            self.store(*words)
            rows, note = self.page()
            self.assertEqual(rows[-1], "72 4 1 2 8 1 4 7 2 1 8 2 7".split())
            bold = [int(row[0]) + i for row in rows for i, v in enumerate(row[1:]) if "*" in v]
            self.assertEqual(bold, [0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70])
            self.assertIn("Period 12 from n = 71, proved", note)

    def test_only_a_proved_period_continues_a_table(self):
        for game in ("kayles", "all-but:2,3", "subtraction:4,9,12,30"):
            self.store("solve", game, "--to", 3000)
            solved = list(enumerate(self.dataset("grundy")))
            self.store("period", game)
            self.assertEqual(self.terms("--range", "0..3000"), solved)
            self.assertEqual([int(v.strip("*")) for row in self.page("--range", "47..3000")[0]
                              for v in row[1:] if v], [v for _, v in solved[47:]])
        self.store("solve", "wythoff", "--to", "1,99")
        self.assertIn("saltus 3 from n = 0, observed in 100", self.page("--select", "row=1")[1])
        self.assertEqual(len(self.terms("--select", "row=1", "--range", "0..3000")), 100)

    def test_check_reads_a_b_file_back(self):
        for words in ([], ["--outcomes"]):
            self.store("solve", "subtraction:2,5,7", "--to", 99, *words)
            self.export("bfile", "-o", "b.txt", "--force")
            result = self.result("check", "subtraction:2,5,7", "--terms", "b.txt", *words)
            self.assert_fields(result, checked=100)
        self.assertEqual(self.terms("--range", "1..2", "--offset", -1), [(-1, 0), (0, 1)])


class Text(ExportTest):
    def test_a_spreadsheet_gets_no_formula_and_no_false_number(self):
        self.store_names(NAMES)
        cells = [row[0] for row in self.rows()[1:]]
        self.assertCountEqual([re.sub("^'", "", cell) for cell in cells], NAMES)
        self.assertCountEqual([cell for cell in cells if cell[0] != "'"],
                              ["12", "Dvořák", "猫", "a,b", 'say "hi"', "a--b"])

    def test_markdown_gets_no_markup(self):
        self.store_names(NAMES)
        cells = [row[0] for row in self.page()[0]]
        self.assertCountEqual([re.sub(r"\\(.)", r"\1", cell) for cell in cells], NAMES)
        self.assertNotRegex(re.sub(r"\\.", "", "".join(cells)), r"[][*_<>|`&$~\\]")

    @unittest.skipUnless(shutil.which("pdflatex"), "needs pdflatex")
    def test_latex_compiles_and_fits_the_page(self):
        parts = []
        letters = "".join(map(chr, [*range(0x21, 0x7f), *range(0xa1, 0x190), 0x1f600]))
        self.store_names(NAMES + [letters[i:i + 3] for i in range(0, len(letters), 3)])
        parts.append(self.export("latex"))
        for words in (["period", "kayles"], ["period", "dawsons-chess"],
                      ["solve", "wythoff", "--to", 15], ["sweep", "subtraction:a+3", "a=-2..2"]):
            self.store(*words)
            parts.append(self.export("latex"))
        self.write("p.tex", "\\documentclass{article}\\usepackage{booktabs,longtable}\n"
                            "\\begin{document}\n" + "".join(parts) + "\\end{document}\n")
        log = self.launch(["pdflatex", "-interaction=nonstopmode", "p.tex"]).stdout
        self.assertNotIn("Overfull", log)


class Command(ExportTest):
    def test_mistakes_are_refused_and_nothing_is_lost(self):
        self.store("solve", "wythoff", "--to", 50)
        self.write("mine.csv", "mine")
        for words, saying in (("html", "--format takes"), ("bfile -o new", "--select"),
                              ("latex", "40 columns"), ("csv --json", "add -o"),
                              ("csv --range 51..", "outside"), ("csv --range 1,2,3", "1 or 2"),
                              ("csv --offset 1", "bfile"), ("csv --column depth", "only grundy"),
                              ("csv -o mine.csv", "--force"), ("csv -o t.h5 --force", "input")):
            self.assert_refused("export", "t.h5", "--format", *words.split(), saying=saying)
        self.assert_refused("export", "t.h5", "--format", "bfile", saying="--select", ranks=2)
        self.assertCountEqual([path.name for path in self.folder.iterdir()], ["t.h5", "mine.csv"])
        self.assertEqual((self.folder / "mine.csv").read_text(), "mine")

    def test_json_describes_the_file_that_was_written(self):
        self.store("solve", "wythoff", "--to", 9)
        result = json.loads(self.export("csv", "-o", "t.csv", "--json", ranks=2))
        self.assert_fields(result, format="csv", rows=100, game="wythoff:s=1,t=1,heaps=2")
        self.assertEqual((self.folder / "t.csv").read_text(), self.export("csv"))

    def test_the_commands_of_the_manual_run(self):
        page = (ROOT / "docs" / "exports.md").read_text(encoding="utf-8")
        for line in re.search(r"```sh\n(.*?)```", page, re.S)[1].splitlines():
            self.sprague(*shlex.split(line)[1:])
        self.assertIn("\n10000 1\n", (self.folder / "kayles.txt").read_text())

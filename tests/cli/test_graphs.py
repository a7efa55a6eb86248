"""--graph: files, standard input, gzip and streams of many graphs, through the real program."""

import gzip

from harness import ROOT, ProgramTest, known

CASES = ROOT / "tests" / "fixtures" / "graphs"
SEEDS = ROOT / "tests" / "fuzz" / "seeds"


class GraphInput(ProgramTest):
    def info(self, graph, *words, **options):
        return self.result("info", "--graph", graph, *words, **options)

    def can_read(self, path):
        return path.suffix != ".dot" or "cannot read DOT" not in self.sprague(
            "info", "--graph", path, code=None).stderr

    def test_a_square_needs_two_cops_however_it_is_saved(self):
        for path in filter(self.can_read, CASES.glob("square*")):
            with self.subTest(path.name):
                self.assert_fields(self.result("solve", "cops", "--graph", path), cop_number=2,
                                   graph={"vertices": 4, "edges": 4, "directed": False})

    def test_the_petersen_graph_is_read_or_its_format_is_named(self):
        for words in [["petersen-r-table.txt"], ["petersen.lst"],
                      ["petersen.lgl", "--graph-format", "lgl"]]:
            result = self.result("solve", "cops", "--graph", CASES / words[0], *words[1:])
            self.assert_fields(result, cop_number=3,
                               graph={"vertices": 10, "edges": 15, "directed": False})
        for name, saying in ("petersen.sif", "SIF"), ("petersen.lgl", "--graph-format lgl"):
            self.assert_refused("info", "--graph", CASES / name, saying=saying)

    def test_a_row_that_begins_like_a_comment_is_not_dropped(self):
        for name in "first-row-hashtag.csv", "first-row-na.csv", "hashtag.txt":
            self.assert_refused("info", "--graph", CASES / name, saying="a comment or an edge")

    def test_ids_written_with_a_point_are_in_numerical_order(self):
        text = (CASES / "floats.csv").read_text().replace(".0", "")
        plain = self.result("solve", "cat-mouse", "--graph", "-", stdin=text)
        result = self.result("solve", "cat-mouse", "--graph", CASES / "floats.csv")
        self.assert_fields(result, checksum=plain["checksum"], outcome=plain["outcome"])

    def test_dimacs_may_place_its_vertices(self):
        self.assert_fields(self.info(CASES / "path-geometric.col")["graph"], vertices=3, edges=2)

    def test_several_matrices_or_lists_are_a_census_across_batches(self):
        result = self.result("solve", "cops", "--graph", CASES / "two-graphs.mat")
        self.assert_fields(result, graphs=2, counts={"1": 1, "2": 1})
        for name, copies in ("square-float.mat", 40000), ("petersen.lst", 30000):
            text = ((CASES / name).read_text() + "\n") * copies
            self.assertEqual(self.info("-", stdin=text)["graphs"], copies)

    def test_an_adjacency_list_may_stand_on_the_command_line(self):
        graph = self.info("[[1, 2], [0], []]", ranks=2)["graph"]
        self.assertEqual(graph, {"vertices": 3, "edges": 3, "directed": True})
        self.assert_refused("info", "--graph", "[[1], [0]", saying="--graph")

    def test_punctuation_and_arrows_do_not_become_names(self):
        for text, saying in [
            ("0 1;\n1 2;\n2 0;\n", "line 1: '1;' ends in punctuation"),
            ("0 1,\n1 2,\n2 0\n", "line 1: '1,' ends in punctuation"),
            ("1 <-> 2, 2 <-> 3\n", "arrows, as in '1 <-> 2'"),
            ("1 -- 2, 2 -- 3\n", "arrows, as in '1 -- 2'"),
        ]:
            self.assert_refused("info", "--graph", "-", stdin=text, saying=saying)
        named = self.info("-", "--graph-format", "edge-list", stdin="0 1;\n1 2;\n")
        self.assertEqual(named["graph"]["vertices"], 4)

    def test_public_graphs_load_as_they_are(self):
        for row in known("cat-mouse-tables.tsv"):
            with self.subTest(row["file"]):
                graph = self.info(self.public_graph(row["file"]), "--undirected")["graph"]
                self.assert_fields(graph, vertices=int(row["vertices"]), edges=int(row["edges"]))

    def test_info_shows_what_was_read_and_dropped(self):
        self.assert_fields(
            self.info("-", stdin="# Directed graph\n1 2\n1 2\n2 1\n5 5\n"),
            graph={"vertices": 3, "edges": 2, "directed": True},
            format="edge-list",
            loops_dropped=1,
            repeats_dropped=1,
            components=2,
        )

    def test_every_format_gives_the_same_table_plain_or_gzipped(self):
        solve = ["solve", "cat-mouse", "--undirected", "--graph"]
        expected = self.result(*solve, SEEDS / "bull.txt")["checksum"]
        for seed in filter(self.can_read, SEEDS.glob("bull.*")):
            packed = self.write("graph.gz", gzip.compress(seed.read_bytes()))
            for path in seed, packed:
                self.assertEqual(self.result(*solve, path)["checksum"], expected, seed.name)

    def test_a_run_states_what_it_read_and_ranks_share_standard_input(self):
        done = self.sprague("solve", "cat-mouse", "--graph", "-", stdin="a b\nb c\nc b\n", ranks=3)
        said = "read standard input (edge-list): 3 vertices, 2 undirected edges"
        self.assertEqual(done.stderr.count(said), 1, done.stderr)

    def test_a_file_that_cannot_be_read_gets_one_message(self):
        packed = gzip.compress("".join(f"{i} {i + 1}\n" for i in range(999)).encode())
        self.write("cut.gz", packed[:-20])
        self.write("wide.txt", "1 2\n".encode("utf-16"))
        self.write("bad.txt", "1 2\n2 3\n4\n")
        for name, saying in [
            ("absent.txt", "cannot open absent.txt"),
            (".", "Is a directory"),
            ("cut.gz", "gzip data is truncated"),
            ("wide.txt", "UTF-16"),
            ("bad.txt", "bad.txt, line 3"),
        ]:
            self.assert_refused("info", "--graph", name, saying=saying)
        self.assert_refused("solve", "cat-mouse", "--graph", "cut.gz", saying="gzip", ranks=2)

    def test_flags_that_contradict_are_refused(self):
        seed = SEEDS / "bull.txt"
        for words, saying in [
            (["--graph", seed, "--directed", "--undirected"], "not both"),
            (["--graph", seed, "--graph-format", "png"], "must be one of"),
            (["--graph", "petersen", "--graph-format", "gml"], "is a generator"),
            (["--loops"], "--loops needs --graph"),
        ]:
            self.assert_refused("solve", "cat-mouse", *words, saying=saying)

    def test_a_stream_keeps_its_count_and_line_numbers_across_batches(self):
        for end in "\n", "\r\n", "\r":
            text = ">>graph6<<" + ("DQc" + end) * 600000
            self.assertEqual(self.info(self.write("many.g6", text))["graphs"], 600000)
            self.write("many.g6", text + "DQ" + end)
            self.assert_refused("info", "--graph", "many.g6", saying="line 600001")
        self.assert_refused("info", "--graph", "many.g6", saying="line 600001", ranks=2)

    def test_graphs_that_nauty_writes_are_read_alike_in_its_three_formats(self):
        for size in 4, 8, 16, 17, 63, 70:
            dense = self.launch(["nauty-genrang", "-g", "-P1/3", "-S1", size, 1]).stdout
            sums = set()
            for flag in "-g", "-s", "-z":
                text = self.launch(["nauty-copyg", flag], stdin=dense).stdout
                sums.add(self.result("solve", "cat-mouse", "--undirected", "--graph", "-",
                                     stdin=text)["checksum"])
            self.assertEqual(len(sums), 1, size)
        sparse = self.launch(["nauty-geng", "-s", 8]).stdout
        self.assertEqual(self.info("-", stdin=sparse)["graphs"], 12346)  # OEIS A000088

"""--dry-run, --validate, --memory, and the ways in which ranks are connected."""

import re

from harness import ProgramTest, without_time

BIG = ["solve", "cat-mouse", "--graph", "grid:200x200"]


class Planning(ProgramTest):
    def test_a_dry_run_does_no_work_and_writes_nothing(self):
        plan = self.result(*BIG, "--dry-run", "-o", "out.h5", "--checkpoint", "saved")
        self.assertEqual(plan["positions"], 2 * 40000 * 39999)
        self.assertNotIn("checksum", plan)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_query_is_planned_like_the_table_that_it_needs(self):
        words = ["query", "maharaja", "9999,9999", "--memory", "700M"]
        self.assert_fields(self.result(*words, "--dry-run"), positions=10**8, fits=False)
        self.assert_refused(*words, saying="the table would take", code=4)
        plan = self.result("query", "nim", "1e9,5,6", "--dry-run")
        self.assert_fields(plan, positions=0, solver="formula", outcome="missing")

    def test_the_plan_counts_the_index_of_a_margin(self):
        words = ["solve", "lattice:step=(1,-1),step=(0,1)", "--outcomes", "--to", "2e6"]
        self.assertGreater(self.result(*words, "--dry-run")["bytes_per_rank"], 2 * 8 * 4 * 10**6)

    def test_a_stored_table_has_no_dry_run(self):
        self.sprague("solve", "kayles", "--to", 9, "-o", "k.h5")
        for words in [["query", "k.h5", 3], ["period", "k.h5"], ["check", "k.h5", "--claim", "P"]]:
            self.assert_refused(*words, "--dry-run", saying="drop --dry-run")

    def test_a_job_that_cannot_fit_is_told_how_many_ranks_would_do(self):
        said = self.sprague(*BIG, "--memory", "500M", code=4).stderr
        ranks = int(re.search(r"which has 500.0 MiB; it would fit on (\d+) ranks", said)[1])
        self.assertTrue(self.result(*BIG, "--memory", "500M", "--dry-run", ranks=ranks)["fits"])
        fewer = self.result(*BIG, "--memory", "500M", "--dry-run", ranks=ranks - 1)
        self.assert_fields(fewer, fits=False, ranks_needed=ranks)

    def test_the_limit_is_otherwise_the_job_s_or_the_machine_s(self):
        slurm = {"SLURM_MEM_PER_NODE": "600"}
        self.assert_refused(*BIG, saying="which has 300.0 MiB", code=4, env=slurm, ranks=2)
        self.assert_refused("solve", "wythoff", "--to", "1e8", saying="this needs", code=4)

    def test_validating_does_no_work_writes_nothing_and_needs_no_room(self):
        self.write("a.job", "solve wythoff --to 1e7 -o new/a.h5\nverify new/a.h5\n")
        for line in [
            "solve wythoff --to 1e7 -o out.h5",
            "period octal:0.6 --to 1e12",
            "query maharaja 99999,99999 --memory 100M",
            "sweep subtraction:a,b,c c=3..4096 b=2..c-1 a=1..b-1 -o out.h5",
            "run a.job",
        ]:
            with self.subTest(line):
                done = self.sprague(*line.split(), "--validate", "--checkpoint", "saved")
                self.assertRegex(done.stdout, "valid +yes")
        self.assertIs(self.result("run", "a.job", "--validate", ranks=2)["valid"], True)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.job"])

    def test_validating_finds_mistakes(self):
        self.write("a.job", "query maharaja 99999,99999 --memory 100M\nsolve wytoff --to 9\n")
        for line, saying in [
            ("solve wytoff --to 9", "did you mean 'wythoff'"),
            ("sweep subtraction:a a=1..3 --claim perod==1", "perod"),
            ("solve wythoff --to 9 -o absent/out.h5", "cannot write absent/out.h5"),
            ("verify absent.h5", "cannot open absent.h5"),
            ("run a.job", "a.job:2: unknown game"),
        ]:
            with self.subTest(line):
                self.assert_refused(*line.split(), "--validate", saying=saying)

    def test_results_hold_over_tcp_and_in_tiny_messages(self):
        tcp = {"OMPI_MCA_btl": "self,tcp", "OMPI_MCA_btl_tcp_if_include": "lo"}
        for line in [
            "solve wythoff --to 900",
            "solve cat-mouse --graph random:1300,3000,1",
            "sweep subtraction:a,b,c c=3..40 b=2..c-1 a=1..b-1",
        ]:
            words = [*line.split(), "-o", "out.h5", "--force"]
            expected = without_time(self.result(*words))
            for env in [tcp, {"SPRAGUE_ROUND_BYTES": "200"}]:
                self.assertEqual(without_time(self.result(*words, ranks=3, env=env)), expected)

import h5py

from harness import ProgramTest, known, without_time


def triples(largest):
    return "subtraction:a,b,c", f"c=3..{largest}", "b=2..c-1", "a=1..b-1"


def period_of(moves):
    """Period and preperiod from the definition: the first window of values to come again."""
    values, seen = [], {}
    while True:
        heap = len(values)
        if heap >= max(moves):
            start = heap - max(moves)
            earlier = seen.setdefault(tuple(values[start:]), start)
            if earlier != start:
                return start - earlier, earlier
        options = {values[heap - move] for move in moves if move <= heap}
        values.append(min(set(range(len(moves) + 1)) - options))


def triples_by_definition(largest):
    return [
        (a, b, c, *period_of((a, b, c)))
        for c in range(3, largest + 1)
        for b in range(2, c)
        for a in range(1, b)
    ]


class Results(ProgramTest):
    def test_sums_and_records_follow_the_definition(self):
        rows, records = triples_by_definition(20), []
        for a, b, c, period, preperiod in rows:
            if not records or period > records[-1]["period"]:
                records.append(
                    {
                        "game": f"subtraction:{a},{b},{c}",
                        "period": period,
                        "preperiod": preperiod,
                        "saltus": 0,
                        "variables": {"c": c, "b": b, "a": a},
                    }
                )
        self.assert_fields(
            self.result("sweep", *triples(20)),
            game="subtraction:a,b,c",
            ranges=["c=3..20", "b=2..c-1", "a=1..b-1"],
            games=len(rows),
            proved=len(rows),
            undecided=0,
            period_sum=sum(row[3] for row in rows),
            preperiod_sum=sum(row[4] for row in rows),
            max_period=max(row[3] for row in rows),
            max_preperiod=max(row[4] for row in rows),
            record_count=len(records),
            records=records,
        )

    def test_a_list_gives_its_values_in_order_at_any_depth(self):
        ranges = "c=20,3^2,14", "b=c-2..c-1", "a=5,1,3"
        self.assert_same_on_any_team("sweep", "subtraction:a,b,c", *ranges, teams=[(3, 2)])
        self.result("sweep", "subtraction:a,b,c", *ranges, "-o", "list.h5")
        with h5py.File(self.folder / "list.h5") as file:
            names = "variables/a", "variables/b", "variables/c", "period", "preperiod"
            rows = list(zip(*(file["sweep"][name][:].tolist() for name in names)))
        sets = [(a, b, c) for c in (20, 9, 14) for b in (c - 2, c - 1) for a in (5, 1, 3)]
        self.assertEqual(rows, [(*moves, *period_of(moves)) for moves in sets])
        self.assert_refused("sweep", "subtraction:a", "a=1..3,5", saying="only numbers")
        self.assert_refused("sweep", "subtraction:a", "a=1,,5", saying="is missing")

    def test_a_list_of_games_is_one_sweep(self):
        games = "subtraction:2,5,7", "kayles", "octal:0.07"
        whole = self.result("sweep", *games, "--claim", "period < 30", "--expect", "refuted")
        self.assert_fields(whole, games=3, period_sum=22 + 12 + 34, bound=100000)
        self.assert_fields(whole["counterexample"], game="octal:0.07", variables={"game": 2})
        for shard in 0, 1:
            self.result("sweep", *games, "--shard", f"{shard}/2", "-o", f"{shard}.h5")
        merged = self.result("merge", "0.h5", "1.h5", "-o", "whole.h5")
        self.assertEqual(merged["checksum"], whole["checksum"])
        self.assert_fields(self.result("verify", "whole.h5"), status="verified")

    def test_the_games_of_a_list_are_checked_before_any_work(self):
        for words, saying in [
            (["kayles", "octal:0.9"], "game=1"),
            (["kayles", "octal:0.7;kayles"], "semicolon"),
            (["kayles", "cops"], "same graph"),
            (["cat-mouse", "cops:k=1", "--graph", "path:4", "--measure", "outcome"], "apart"),
        ]:
            self.assert_refused("sweep", *words, "--validate", saying=saying)

    def test_published_periods(self):
        rows = [
            row
            for row in known("periods.tsv")
            if row["game"].startswith("subtraction:") and int(row["period"]) < 100000
        ]
        self.assertGreater(len(rows), 10)
        for row in rows:
            with self.subTest(row["game"]):
                flags = [] if row["sequence"] == "grundy" else ["--outcomes"]
                result = self.result("sweep", row["game"], *flags)
                self.assert_fields(result, games=1, max_period=int(row["period"]))

    def test_the_bound_may_use_variables(self):
        words = ["nim:heaps=2", "n=0..5", "--measure", "p_positions", "--to"]
        for shard in "01":
            self.sprague("sweep", *words, "2 * n", "--shard", f"{shard}/2", "-o", f"{shard}.h5")
        values = self.result("merge", "0.h5", "1.h5", "-o", "whole.h5")["values"]
        self.assertEqual([row["p_positions"] for row in values], [1, 3, 5, 7, 9, 11])
        self.assertEqual(self.result("verify", "whole.h5", "--full")["status"], "verified")
        self.assert_refused("sweep", *words, "3*n", "-o", "whole.h5", saying="another request")
        self.assert_refused("sweep", *words, "3-n", saying="with n=4: --to must not be negative")
        self.assert_refused("sweep", *words, "m", saying="--to: ")
        self.assert_refused("sweep", "subtraction:n", "n=1..3", "--to", "n", saying="one number")

    def test_cop_numbers_are_those_of_solve(self):
        words = ["cops", "n=3..9", "--graph", "random:8,n,1", "--measure", "cop_number"]
        values = self.result("sweep", *words, "-o", "cops.h5", ranks=2)["values"]
        self.assertEqual(len(values), 7)
        for edges, row in enumerate(values, 3):
            solved = self.result("solve", "cops", "--graph", f"random:8,{edges},1")
            self.assert_fields(solved, **{key: row[key] for key in ["cop_number", "capture_time"]})
        self.assertEqual(self.result("verify", "cops.h5", "--full")["status"], "verified")
        self.assert_refused("sweep", "cops:k=2", *words[1:], saying="without k")

    def test_cops_choose_their_start_in_a_sweep_of_outcomes(self):
        """One cop wins on a triangle, and on no longer cycle."""
        words = ["cops:k=1", "n=3..6", "--graph", "cycle:n", "--measure", "outcome"]
        result = self.result("sweep", *words, "-o", "cops.h5")
        self.assertEqual([row["outcome"] for row in result["values"]], ["cops"] + ["robber"] * 3)
        self.assertEqual(result["counts"], {"cops": 1, "robber": 3})
        self.assertEqual(self.result("verify", "cops.h5", "--full")["status"], "verified")

    def test_games_with_and_without_draws_are_not_mixed(self):
        rules = "game.heaps = 1\nfunction game.options(n) end\n"
        self.write("g.lua", rules + 'if parameter("k", 0) == 1 then game.draws = true end\n')
        for first, measure in (0, "outcome"), (1, "outcome"), (0, "p_positions"):
            words = ["g.lua:k=n", f"n={first}..2", "--to", 3, "--measure", measure]
            self.assert_refused("sweep", *words, saying="sweep them apart")

    def test_a_corner_that_is_not_of_heaps_is_no_start(self):
        words = ["even-addicts", "n=1..2", "--to", "n", "--measure", "outcome"]
        self.assert_refused("sweep", *words, saying="no starting position")

    def test_a_variable_may_not_hide_a_field_of_its_group(self):
        for name in ["undecided", "records"]:
            self.assert_refused("sweep", f"subtraction:{name}", f"{name}=1..2", saying="a result")

    def test_arguments_are_computed(self):
        """{2, 4n, 4n+2} has period 8n (arXiv:2605.14321), and {1..n} has period n + 1."""
        result = self.result("sweep", "subtraction:2, 4*n, 4*n + 2", "n=3..100")
        self.assert_fields(result, game="subtraction:2,4*n,4*n+2", preperiod_sum=0)
        self.assertEqual([r["period"] for r in result["records"]], list(range(24, 801, 8)))
        result = self.result("sweep", "subtraction:1..n", "n=1..70")
        self.assertEqual([r["period"] for r in result["records"]], list(range(2, 72)))

    def test_only_the_last_thousand_records_are_listed(self):
        result = self.result("sweep", "subtraction:a", "a=1..1500")
        self.assertEqual(result["record_count"], 1500)
        self.assertEqual([r["period"] for r in result["records"]], list(range(1002, 3001, 2)))

    def test_a_game_without_a_proof_in_the_bound_is_undecided(self):
        rows = triples_by_definition(16)
        proved = [row for row in rows if sum(row[2:]) <= 51]
        self.assert_fields(
            self.result("sweep", *triples(16), "--to", 50),
            bound=50,
            proved=len(proved),
            undecided=len(rows) - len(proved),
            period_sum=sum(row[3] for row in proved),
        )

    def test_empty_ranges_hold_no_game(self):
        for ranges in (["a=5..4", "b=1..9"], ["a=1..9", "b=a+1..a"]):
            result = self.result("sweep", "subtraction:a,b", *ranges)
            self.assert_fields(result, games=0, proved=0, max_period=None, records=[])

    def test_every_kernel_gives_the_same_result(self):
        for words in (
            triples(24),
            (*triples(24), "--outcomes"),
            (*triples(24), "--to", 80),
            ("subtraction:a,b,9..n,70", "n=9..12", "b=60..66", "a=1..5"),
            ("subtraction:3,n", "n=16380..16388"),
        ):
            results = [
                without_time(self.result("sweep", *words, "--kernel", kernel))
                for kernel in ("plain", "portable", "auto")
            ]
            self.assertEqual(results, [results[0]] * 3, words)


class Teams(ProgramTest):
    def test_ranks_and_threads_do_not_change_the_result(self):
        self.assertEqual(self.assert_same_on_any_team("sweep", *triples(100))["games"], 161700)

    def test_so_many_ranks_that_two_manage_the_work(self):
        self.assert_same_on_any_team("sweep", *triples(30), teams=[(17, 1)])

    def test_more_ranks_than_games(self):
        for games in ("a=1..2", "a=1..0"):
            self.assert_same_on_any_team("sweep", "subtraction:a,5", games, teams=[(5, 2)])

    def test_the_first_faulty_game_ends_every_rank(self):
        words = "sweep", "subtraction:a,b", "a=1..300", "b=-(a//200)+1..100", "-o", "bad.h5"
        for ranks in (None, 3):
            self.assert_refused(*words, saying="with a=200, b=0: subtraction:", ranks=ranks)
        self.assertEqual(list(self.folder.iterdir()), [])


class Files(ProgramTest):
    def test_the_file_has_a_row_for_each_game(self):
        unknown = 2**64 - 1
        expected = [
            (a - 5, b, c, *((period, start, 0, 2) if c + period + start <= 51 else missing))
            for missing in [(unknown, unknown, unknown, 0)]
            for a, b, c, period, start in triples_by_definition(16)
        ]
        words = "subtraction:a+5,b,c", "c=3..16", "b=2..c-1", "a=-4..b-6", "--to", 50
        names = "variables/a variables/b variables/c period preperiod saltus status".split()
        for ranks in (None, 3):
            result = self.result("sweep", *words, "-o", f"{ranks}.h5", ranks=ranks)
            with h5py.File(self.folder / f"{ranks}.h5") as file:
                columns = [file["sweep"][name][:].tolist() for name in names]
                self.assertEqual(list(zip(*columns)), expected)
                self.assertEqual(file.attrs["checksum"], result["checksum"])

    def test_an_empty_sweep_has_empty_datasets(self):
        self.result("sweep", "subtraction:a", "a=1..0", "-o", "empty.h5")
        with h5py.File(self.folder / "empty.h5") as file:
            self.assertEqual(file["sweep/period"].shape, (0,))

    def test_a_file_answers_only_the_same_sweep(self):
        words = "sweep", "subtraction:a,b", "-o", "pairs.h5"
        first = self.result(*words, "a=1..9", "b=1..9")
        again = self.result(*words, "a=1..9", "b=1..9")
        self.assertEqual(without_time(again), without_time(first))
        for other in (
            ["a=1..9", "b=1..8"],
            ["b=1..9", "a=1..9"],
            ["a=1..9", "b=1..9", "--outcomes"],
            ["a=1..9", "b=1..9", "--to", 20],
        ):
            self.assert_refused(*words, *other, saying="--force")


class BadInput(ProgramTest):
    def test_each_fault_is_named(self):
        for words, saying in (
            (["subtraction:a", "a"], "as in n=1..10"),
            (["subtraction:a", "a=1.."], "missing"),
            (["subtraction:a", "a=1..b", "b=1..3"], "b is not a variable with an earlier range"),
            (["subtraction:a", "a=1..3", "a=1..3"], "already has a range"),
            (["subtraction:period", "period=1..3"], "name of a result"),
            (["subtraction:a+d", "a=1..3"], "d is not a variable"),
            (["subtraction:a,d", "a=1..3"], "'d'"),
            (["subtraction:a/2", "a=2..3"], "write // to round down"),
            (["subtraction:a", "a=0..3"], "with a=0: subtraction: a move must be"),
            (["subtraction:3..5-a", "a=1..3"], "with a=3: subtraction: the range"),
            (["subtraction:6//(3-a)", "a=1..3"], "with a=3: '6//(3-a)' divides by zero"),
            (["subtraction:b", "a=1..3", "b=2^62*a..0"], "with a=2: '2^62*a' overflows"),
            (["subtraction:a", "a=1..1e10", "b=1..1e10"], "2^63 games"),
            (["subtraction:a", "a=-2^62-2^62..2^62-1+2^62"], "2^63 games"),
            (["subtraction:a", "a=1..1e12", "b=1..a"], "more than 2^28 values"),
            (["subtraction:1", *(f"v{i}=1" for i in range(17))], "at most 16 variables"),
            (["subtracton:a", "a=1..3"], "did you mean 'subtraction'"),
            (["subtraction:a", "a=1..3", "--to", "5,6"], "one number"),
            (["wythoff", "a=1..3"], "wythoff"),
        ):
            with self.subTest(words):
                self.assert_refused("sweep", *words, saying=saying)

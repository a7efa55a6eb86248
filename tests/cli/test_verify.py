"""`sprague verify` on sound files of each kind, and on spoilt ones."""

import json

import h5py
from harness import ProgramTest


class VerifyTest(ProgramTest):
    def stored(self, *words):
        done = self.sprague(*words, "-o", "t.h5", "--force", code=None)
        self.assertIn(done.returncode, (0, 1, 3), done.stderr)
        return self.folder / "t.h5"

    def edit(self, path, **fields):
        with h5py.File(path, "r+") as file:
            record = json.loads(file["record"][0])
            record["result"].update(fields)
            file.attrs.update({name: value for name, value in fields.items()
                               if name in ("period", "preperiod", "saltus")})
            file["record"][0] = json.dumps(record, separators=(",", ":")).encode()

    def fault(self, *flags):
        result = self.result("verify", "t.h5", *flags, code=1)
        self.assertEqual(result["status"], "failed")
        return result["fault"]

    def test_a_forbidden_heap_is_an_exception_to_a_period_of_outcomes(self):
        self.stored("period", "subtraction:1,2", "--forbid", 4, "--outcomes")
        self.assert_fields(
            self.result("verify", "t.h5"),
            status="verified",
            period_claim="proved from the stored values",
        )

    def test_each_kind_of_file_gets_the_status_that_it_earns(self):
        for status, words in [
            ("verified", "solve wythoff --to 60 --depth"),
            ("verified", "solve wythoff --to 60 --outcomes"),
            ("verified", "solve blocking-wythoff:k=2 --to 30"),
            ("verified", "solve chomp:rows=3 --to 9"),
            ("verified", "solve kayles --to 200 --outcomes"),
            ("verified", "solve nim:heaps=2 --to 9 --pass --forbid 1,1"),
            ("verified", "solve cat-mouse --graph grid:5x5 --depth"),
            ("consistent", "solve cat-mouse --graph grid:5x5"),
            ("verified", "period kayles"),
            ("verified", "period subtraction:2,4,7 --outcomes"),
            ("verified", "sweep subtraction:a,b b=2..9 a=1..b-1"),
        ]:
            self.stored(*words.split())
            self.assertEqual(self.result("verify", "t.h5")["status"], status, words)

    def test_p_positions_verify_where_some_cells_are_no_positions(self):
        for game in "saturated-nim", "rational-wythoff", "nim --forbid=0,1,1":
            words = game, "--to", 14, "--outcomes", "--force", "-o", "holes.h5"
            stated = self.result("solve", *words)["checksum"]
            found = self.result("verify", "holes.h5", "--full")
            self.assert_fields(found, status="verified", checksum=stated)

    def test_a_sample_is_the_same_on_any_team_and_full_states_its_cost(self):
        self.stored("solve", "wythoff", "--to", 400)
        result = self.assert_same_on_any_team("verify", "t.h5", teams=((2, 1),))
        self.assertEqual(result["status"], "sampled")
        done = self.sprague("verify", "t.h5", "--full")
        self.assertIn("will take roughly", done.stderr)
        self.assertIn("verified", done.stdout)

    def test_a_wrong_value_fails_with_or_without_a_valid_checksum(self):
        path = self.stored("solve", "wythoff", "--to", 60)
        with h5py.File(path, "r+") as file:
            file["grundy"][20, 30] = 5
        self.assertIn("checksum", self.fault())
        self.edit(path, checksum=self.result("verify", "t.h5", code=1)["checksum"])
        self.assertIn("position 20,30: the file holds 5", self.fault())

    def test_what_is_stored_beside_the_table_must_agree_with_it(self):
        self.edit(self.stored("solve", "wythoff", "--to", 60), value_sum=1)
        self.assertIn("value_sum", self.fault())
        self.edit(self.stored("solve", "tic:n=3"), penults={"3": 7})
        self.assertIn("penults", self.fault())
        with h5py.File(self.stored("period", "kayles"), "r+") as file:
            file.attrs["period"] = 24
        self.assertIn("attribute period", self.fault())
        for dataset, flags in [("positions", []), ("p_positions", ["--outcomes"])]:
            with h5py.File(self.stored("solve", "chomp", "--to", 9, *flags), "r+") as file:
                file[dataset][5, 1] += 1
            self.assertIn(f"/{dataset} has a wrong position", self.fault())

    def test_a_wrong_row_of_a_sweep_fails(self):
        path = self.stored("sweep", "subtraction:a,b", "b=2..9", "a=1..b-1")
        with h5py.File(path, "r+") as file:
            file["sweep/period"][7] += 1
        self.edit(path, checksum=self.result("verify", "t.h5", code=1)["checksum"])
        self.assertIn("period", self.fault())

    def test_a_wrong_cell_fails_in_a_sweep_of_any_measure(self):
        for line, columns in [
            ("wythoff x=0..5 --row x", ["period", "preperiod", "saltus", "status"]),
            ("maharaja x=0..2 --row x --outcomes", ["preperiod"]),
            ("transfer:a=a a=1..3 --row 2", ["period"]),
            ("octal:0.7? --to 200", ["preperiod"]),
            ("wythoff:s=s s=1..3 --to 9 --measure grundy", ["grundy"]),
            ("wythoff:s=s s=1..3 --to 9 --measure outcome", ["outcome"]),
            ("wythoff:s=s s=1..3 --to 9 --measure p_positions", ["p_positions"]),
            ("cops n=3..6 --graph cycle:n --measure cop_number", ["cop_number", "capture_time"]),
        ]:
            for column in columns:
                with self.subTest(line, column=column):
                    path = self.stored("sweep", *line.split())
                    self.assert_fields(self.result("verify", path), status="verified",
                                       not_checked=[])
                    with h5py.File(path, "r+") as file:
                        file["sweep"][column][2] = abs(int(file["sweep"][column][2]) - 1)
                    self.edit(path, checksum=self.result("verify", path, code=1)["checksum"])
                    self.assertIn(f"row 2 of /sweep/{column}", self.fault("--full"))

    def test_a_sweep_of_cop_numbers_stores_the_capture_times_that_it_reports(self):
        words = ["cops", "n=3..9", "--graph", "path:n", "--measure", "cop_number", "-o", "t.h5"]
        reported = [value["capture_time"] for value in self.result("sweep", *words)["values"]]
        self.assertEqual(reported, [n // 2 for n in range(3, 10)])
        with h5py.File(self.folder / "t.h5") as file:
            self.assertEqual(list(file["sweep/capture_time"]), reported)

    def test_a_sample_skips_the_rows_whose_proofs_are_long(self):
        self.stored("sweep", "wythoff", "x=0..1", "--row", "2+24*x", "--outcomes")
        result = self.result("verify", "t.h5")
        self.assert_fields(result, status="sampled", checked=1, skipped=1)

    def test_every_stated_finding_is_derived_again(self):
        self.write("arcs.txt", "a b\nb c\nc a\nc d\nd e\nf f\n")
        expansion = {"sporadic": [], "repeating": [1], "period": 3}
        for line, spoilt in [
            ("period wythoff --row 6", [{"period": 24, "saltus": 24}, {"preperiod": 38},
                                        {"saltus": 11}, {"theorem": "guy-smith"}]),
            ("period wythoff --row 6 --kernel plain --outcomes", [{"preperiod": 12}]),
            ("period wythoff --row 2 --to 200 --misere", [{"status": "proved"}]),
            ("period wythoff --row 6 --to 20", [{"status": "observed"}]),
            ("period transfer:a=3,b=2", [{"period": 8}, {"period_in_x": 32}]),
            ("period transfer:a=3,b=2 --row 5", [{"preperiod": 1}]),
            ("period subtraction:2,4,7 --pass", [{"period": 6}]),
            ("period subtraction:1,2", [{"expansion": expansion}, {"theorem": "guy-smith"}]),
            ("period kayles", [{"rare_heaps": 1}, {"last_p_position": 5}]),
            ("period kayles --outcomes", [{"theorem": "all-but"}]),
            ("solve wythoff --to 20 --sorted --count-by total", [{"p_positions": 1},
                                                                 {"p_counts": [1]}]),
            ("solve tic:n=3 --depth", [{"grundy": 9}, {"depth": 1}]),
            ("solve cat-mouse --graph grid:3x3 --depth", [{"outcome": "nobody"}]),
            ("solve cops --graph cycle:7 --depth", [{"cop_number": 3}, {"capture_time": 1},
                                                    {"start": ["0", "1"]}]),
            ("solve digraph --graph arcs.txt --directed --depth", [{"infinite_values": 0},
                                                                   {"value_sum": 9}]),
            ("sweep subtraction:1,n n=2..9 --claim period>2", [{"status": "holds"},
                                                               {"period_sum": 1}, {"records": []}]),
        ]:
            sound = self.stored(*line.split()).read_bytes()
            with self.subTest(line):
                result = self.result("verify", "t.h5")
                self.assertEqual(result["not_checked"], [])
                if "transfer" not in line:  # whose moves leave any table
                    self.assertEqual(result["status"], "verified")
            for fields in spoilt:
                with self.subTest(line, **fields):
                    self.edit(self.write("t.h5", sound), **fields)
                    self.assertIn(next(iter(fields)).removeprefix("pre"), self.fault())

    def test_findings_are_the_same_on_any_team(self):
        for line in ("period wythoff --row 4", "solve cops --graph cycle:6 --depth",
                     "sweep wythoff x=0..5 --row x --claim saltus==period --shard 1/2"):
            self.stored(*line.split())
            result = self.assert_same_on_any_team("verify", "t.h5", teams=((2, 2),))
            self.assert_fields(result, status="verified", not_checked=[])

    def test_what_is_not_derived_again_is_named(self):
        self.stored("period", "wythoff", "--row", 26)
        self.assert_fields(self.result("verify", "t.h5"), status="sampled",
                           period_claim="holds in the stored values",
                           not_checked=["status", "theorem"])
        self.edit(self.stored("solve", "wythoff", "--to", 9), novelty=1)
        self.assertEqual(self.result("verify", "t.h5")["not_checked"], ["novelty"])
        self.sprague("solve", "cops", "--graph", "-", "-o", "census.h5", stdin="Cl\nC~\n")
        self.assert_fields(self.result("verify", "census.h5"), status="intact",
                           not_checked=["graphs", "counts", "longest"])

    def test_a_stopped_verification_continues_where_it_was(self):
        self.stored("solve", "wythoff", "--to", 399)
        words = ["verify", "t.h5", "--full", "--checkpoint", "saved"]
        self.sprague(*words, "--time-limit", "0s", "--threads", 1, code=75)
        done = self.sprague(*words, "--json", ranks=2)
        self.assertIn("restored checkpoint", done.stderr)
        self.assert_fields(json.loads(done.stdout), status="verified", checked=400**2)

    def test_a_false_period_fails(self):
        for claim in ({"period": 24}, {"preperiod": 70}, {"period": 11}):
            self.edit(self.stored("period", "kayles"), **claim)
            self.assertIn("period", self.fault())

    def test_a_flipped_bit_a_cut_and_a_foreign_file_fail(self):
        path = self.stored("solve", "wythoff", "--to", 60)
        with h5py.File(path) as file:
            offset = file["grundy"].id.get_chunk_info(0).byte_offset
        data = bytearray(path.read_bytes())
        data[offset + 50] ^= 4
        path.write_bytes(data)
        self.assertIn("damaged", self.fault())
        path.write_bytes(data[: len(data) // 2])
        self.assertIn("cut short", self.fault())
        with h5py.File(path, "w") as file:
            file["grundy"] = [0, 1]
        self.assert_refused("verify", "t.h5", saying="not a result file")

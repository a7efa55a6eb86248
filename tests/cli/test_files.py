"""Result files, read by h5py and h5dump and compared with values computed here."""

import os
import random
import re
import subprocess
import sys
import time

import h5py
import numpy

from harness import ENVIRONMENT, MPIRUN, ROOT, SPRAGUE, ProgramTest, without_time

WYTHOFF = ["solve", "wythoff", "--to", 40]


def wythoff_values(rows, columns):
    values = numpy.zeros((rows, columns), int)
    row, column, diagonal = [0] * rows, [0] * columns, [0] * (rows + columns)
    for x, y in numpy.ndindex(rows, columns):
        seen = row[x] | column[y] | diagonal[x - y]
        bit = ~seen & (seen + 1)
        row[x], column[y], diagonal[x - y] = row[x] | bit, column[y] | bit, diagonal[x - y] | bit
        values[x, y] = bit.bit_length() - 1
    return values


def subtraction_values(moves, count):
    values = []
    for heap in range(count):
        options = {values[heap - move] for move in moves if move <= heap}
        values.append(min(set(range(len(moves) + 1)) - options))
    return values


def cat_mouse_tables(neighbours):
    """Outcomes and depths with the hole at vertex 0, where both players can always move."""
    n = len(neighbours)
    outcome, depth = numpy.zeros((2, n, n), int), numpy.full((2, n, n), 255)
    outcome[:, 0, :], outcome[:, range(n), range(n)], outcome[:, :, 0] = 1, 2, 3
    depth[(outcome == 1) | (outcome == 2)] = 0
    for ply in range(1, 2 * n):
        before = outcome.copy()
        for turn, mouse, cat in numpy.argwhere(before == 0):
            options = set(before[0, mouse, neighbours[cat]] if turn
                          else before[1, neighbours[mouse], cat]) - {3}
            if 1 + turn in options or options == {2 - turn}:
                outcome[turn, mouse, cat] = 1 + turn if 1 + turn in options else 2 - turn
                depth[turn, mouse, cat] = ply
    return outcome, depth


class FileTest(ProgramTest):
    def open(self, name="out.h5", mode="r"):
        return h5py.File(self.folder / name, mode)

    def stored(self, *words, **options):
        """The result and every dataset but the record."""
        result, datasets = self.result(*words, "-o", "out.h5", "--force", **options), {}
        with self.open() as file:
            file.visititems(lambda name, item: datasets.update({name: item[:]})
                            if isinstance(item, h5py.Dataset) and name != "record" else None)
            self.assertEqual(file.attrs["checksum"], result["checksum"])
        return result, datasets

    def assert_files(self, *names):
        self.assertEqual(sorted(os.listdir(self.folder)), sorted(names))


class Contents(FileTest):
    def test_wythoff_values_are_indexed_by_position(self):
        for x, y, dtype in (40, 40, "uint8"), (300, 520, "uint16"):
            values = self.stored("solve", "wythoff", "--to", f"{x},{y}")[1]["grundy"]
            numpy.testing.assert_array_equal(values, wythoff_values(x + 1, y + 1))
            self.assertEqual(values.dtype, dtype)
        self.assert_files("out.h5")

    def test_p_positions_are_listed_in_order(self):
        listed = self.stored("solve", "wythoff", "--to", 200, "--outcomes")[1]["p_positions"]
        numpy.testing.assert_array_equal(listed, numpy.argwhere(wythoff_values(201, 201) == 0))

    def test_cat_and_mouse_has_outcomes_depths_and_its_graph(self):
        names = ["a", "b", "c", "d", "e", "f", "g", "h", "é"]
        edges = [(v, (v + 1) % 9) for v in range(9)] + [(2, 5), (3, 7)]
        self.write("g.txt", "".join(f"{names[u]} {names[v]}\n" for u, v in edges))
        arcs = sorted(edges + [(v, u) for u, v in edges])
        outcome, depth = cat_mouse_tables([[v for u, v in arcs if u == w] for w in range(9)])
        _, data = self.stored("solve", "cat-mouse", "--graph", "g.txt", "--depth")
        numpy.testing.assert_array_equal(data["outcome"], outcome)
        numpy.testing.assert_array_equal(data["depth"], depth)
        numpy.testing.assert_array_equal(data["graph/arcs"], arcs)
        self.assertEqual([name.decode() for name in data["graph/labels"]], names)
        with self.open() as file:
            self.assertEqual(list(file["outcome"].attrs["codes"][:3]), ["draw", "mouse", "cat"])

    def test_a_period_is_in_the_attributes_beside_its_sequence(self):
        _, data = self.stored("period", "subtraction:2,4,7")
        numpy.testing.assert_array_equal(data["grundy"],
                                         subtraction_values([2, 4, 7], len(data["grundy"])))
        with self.open() as file:
            self.assert_fields(dict(file.attrs), period_status="proved", period=3, preperiod=8,
                               saltus=0)

    def test_a_sweep_has_a_row_for_each_game(self):
        _, data = self.stored("sweep", "subtraction:a+3,b", "b=5..12", "a=-2..b-4", ranks=2)
        games = [(a, b) for b in range(5, 13) for a in range(-2, b - 3)]
        self.assertEqual(list(zip(data["sweep/variables/a"], data["sweep/variables/b"])), games)
        for (a, b), period in zip(games, data["sweep/period"]):
            tail = subtraction_values([a + 3, b], 200)[100:]
            self.assertEqual(period, next(p for p in range(1, 50) if tail[p:] == tail[:-p]))
        self.assertEqual(list(data["sweep/status"]), [2] * len(games))

    def test_h5dump_reads_the_values(self):
        self.sprague(*WYTHOFF, "-o", "out.h5")
        self.launch(["h5dump", "-d", "/grundy", "-y", "-o", "dump", "out.h5"])
        dumped = [int(word) for word in re.findall(r"\d+", (self.folder / "dump").read_text())]
        self.assertEqual(dumped, list(wythoff_values(41, 41).flat))

    def test_contents_are_the_same_on_any_team(self):
        for words in (["wythoff", "--to", "300,600"], ["wythoff", "--to", 300, "--outcomes"],
                      ["cat-mouse", "--graph", "random:700,2000,1", "--depth"],
                      ["cat-mouse", "--graph", "random:2100,9000,1"]):
            _, alone = self.stored("solve", *words, "--threads", 1)
            _, shared = self.stored("solve", *words, "--threads", 2, ranks=3)
            numpy.testing.assert_equal(shared, alone)
            self.assertEqual(*([array.dtype for array in d.values()] for d in (shared, alone)))

    def documented_programs(self):
        page = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
        return re.findall(r"```python\n(.*?)```", page, re.S)

    def test_the_documented_lines_read_a_table(self):
        result = self.result(*WYTHOFF, "-o", "wythoff.h5")
        printed = self.launch([sys.executable, "-c", self.documented_programs()[0]]).stdout
        self.assertEqual(printed.splitlines(),
                         [f"{result['game']} {result['checksum']}", "2",
                          "[[0, 0], [1, 2], [2, 1], [3, 5], [4, 7], [5, 3], [7, 4]]"])

    def test_the_documented_program_gives_the_checksum(self):
        self.write("checksum.py", self.documented_programs()[1])
        for words in (WYTHOFF, [*WYTHOFF, "--outcomes"],
                      ["solve", "cat-mouse", "--graph", "petersen", "--depth"],
                      ["period", "subtraction:2,4,7"], ["sweep", "subtraction:a+3", "a=-2..9"]):
            result, _ = self.stored(*words)
            printed = self.launch([sys.executable, "checksum.py", "out.h5"]).stdout
            self.assertEqual(printed.strip(), result["checksum"])

    def test_info_and_the_attributes_say_how_a_file_was_made(self):
        result = self.result(*WYTHOFF, "--threads", 3, "--kernel", "plain", "-o", "a b.h5", ranks=2)
        info = self.result("info", "a b.h5")
        self.assert_fields(info, **without_time(result), format_version=1, ranks=2, threads=3,
                           kernel="plain", columns=[{"name": "/grundy", "shape": [41, 41],
                                                     "bits": 8, "listed": None}])
        self.assertIn("-o 'a b.h5'", info["command"])
        self.assertIn(f"commit {info['commit'] or 'unknown'}\n", self.sprague("--version").stdout)
        if (ROOT / ".git").exists():
            self.assertRegex(info["commit"], "^[0-9a-f]{12,}(-dirty)?$")
        with self.open("a b.h5") as file:
            self.assert_fields(info, **file.attrs)
            self.assertLessEqual({"game", "command", "sprague_version", "created"}, set(file.attrs))


class ExistingFiles(FileTest):
    def test_the_same_request_is_answered_from_the_file(self):
        first = self.result(*WYTHOFF, "-o", "out.h5")
        before = (self.folder / "out.h5").stat()
        again = self.result("solve", "wythoff", "--to", "40,40", "--kernel", "plain",
                            "-o", "out.h5", ranks=2)
        self.assertEqual(without_time(again), without_time(first))
        self.assertEqual((self.folder / "out.h5").stat().st_mtime_ns, before.st_mtime_ns)

    def test_an_undecided_result_stays_undecided(self):
        words = ["period", "subtraction:2,4,7", "--to", 9, "-o", "out.h5"]
        self.sprague(*words, code=3)
        self.assertIn("already holds", self.sprague(*words, code=3).stderr)

    def test_another_request_needs_force(self):
        self.sprague(*WYTHOFF, "-o", "out.h5")
        for words in ["solve", "wythoff", "--to", 41], [*WYTHOFF, "--outcomes"]:
            self.assert_refused(*words, "-o", "out.h5", saying="another request; add --force")
        self.assertIn("p_positions", self.stored(*WYTHOFF, "--outcomes")[1])

    def test_a_graph_counts_by_its_contents(self):
        words = ["solve", "cat-mouse", "--graph", "g.txt", "-o", "out.h5"]
        self.write("g.txt", "0 1\n1 2\n2 3\n")
        self.sprague(*words)
        self.write("g.txt", "0 1\n3 2\n2 1\n")
        self.assertIn("already holds", self.sprague(*words).stderr)
        self.write("g.txt", "0 1\n1 2\n1 3\n")
        self.assert_refused(*words, saying="another request")

    def test_a_foreign_file_is_replaced_only_by_force_and_through_its_link(self):
        notes = self.write("notes", "mine")
        (self.folder / "out.h5").symlink_to("notes")
        self.assert_refused(*WYTHOFF, "-o", "out.h5", saying="--force")
        self.assertEqual(notes.read_text(), "mine")
        self.stored(*WYTHOFF)
        self.assertTrue(h5py.is_hdf5(notes))

    def test_an_input_is_never_replaced(self):
        graph = self.write("g.txt", "0 1\n1 2\n")
        os.link(graph, self.folder / "alias")
        for output in "./g.txt", "alias":
            self.assert_refused("solve", "cat-mouse", "--graph", "g.txt", "-o", output, "--force",
                                saying="also an input")
        self.assertEqual(graph.read_text(), "0 1\n1 2\n")

    def test_a_file_that_appears_during_the_run_is_left_alone(self):
        words = [SPRAGUE, "solve", "wythoff", "--to", "350", "--kernel", "plain", "--threads", "1",
                 "-o", "out.h5", "--force"]
        os.utime(self.folder, (0, 0))
        with subprocess.Popen(words, cwd=self.folder, env=ENVIRONMENT, text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
            while self.folder.stat().st_mtime == 0:  # until the output has been tried
                time.sleep(0.001)
            try:
                with open(self.folder / "out.h5", "x") as file:
                    file.write("mine")
            except FileExistsError:
                self.skipTest("the run ended first")
            message = run.communicate()[1]
        self.assertEqual(run.returncode, 2)
        self.assertEqual((self.folder / "out.h5").read_text(), "mine")
        kept = re.search(r"the result is in (.*)", message)[1]
        self.assertEqual(self.result("info", kept)["positions"], 351**2)


class Locking(FileTest):
    def test_every_command_works_whether_or_not_hdf5_locks_its_files(self):
        self.write("graphs.g6", "Bw\nBg\n")
        lines = [
            "solve kayles --to 200 -o a.h5",
            "solve kayles --to 200 -o a.h5",
            "solve kayles --to 200 -o a.h5 --force --checkpoint saved",
            "solve kayles --to 300 --extend a.h5 -o b.h5",
            "solve cops --graph petersen -o cops.h5",
            "solve cops --graph graphs.g6 -o census.h5",
            "period kayles -o period.h5",
            "sweep subtraction:a a=1..4 --shard 0/2 -o 0.h5",
            "sweep subtraction:a a=1..4 --shard 1/2 -o 1.h5",
            "merge 0.h5 1.h5 -o whole.h5",
            "period b.h5",
            "check b.h5 --period 12",
            "query b.h5 7",
            "info b.h5",
            "verify b.h5",
            "export b.h5 --format csv -o b.csv",
        ]
        if "cannot draw" not in self.sprague("plot", "none.h5", code=None).stderr:
            lines.append("plot b.h5 -o b.svg")
        job = self.write("a.job", "\n".join(lines))
        outputs = set(re.findall(r"-o (\S+)", job.read_text()))
        for setting, ranks in ("TRUE", None), ("TRUE", 2), ("BEST_EFFORT", None), ("FALSE", None):
            with self.subTest(setting, ranks=ranks):
                self.sprague("run", job, env={"HDF5_USE_FILE_LOCKING": setting}, ranks=ranks)
                self.assert_files("a.job", "graphs.g6", "saved", *outputs)
                for output in outputs:
                    (self.folder / output).unlink()


class Failures(FileTest):
    def test_an_unwritable_output_is_refused_before_the_work(self):
        os.mkfifo(self.folder / "pipe")
        endless = ["solve", "wythoff", "--to", 5000, "--kernel", "plain", "--force", "-o"]
        for output, saying in (("none/out.h5", "No such file"), (".", "not a regular file"),
                               ("pipe", "not a regular file"), ("x" * 300, "too long"),
                               ("", "needs the name")):
            self.assert_refused(*endless, output, saying=saying, timeout=30)
        self.assert_files("pipe")

    def assert_fails_cleanly(self, command, **options):
        done = self.launch(command, code=4, timeout=60, **options)
        self.assertEqual(len(re.findall("^sprague: cannot write", done.stderr, re.M)), 1)
        self.assertNotIn("HDF5", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_a_full_disk_at_any_stage_keeps_the_old_file(self):
        words = ["solve", "cat-mouse", "--graph", "grid:9x9", "--depth", "-o", "out.h5", "--force"]
        self.sprague(*words)
        old = (self.folder / "out.h5").read_bytes()
        for size in range(0, len(old), 512):
            self.assert_fails_cleanly(["prlimit", f"--fsize={size}", SPRAGUE, *words])
            self.assert_files("out.h5")
        self.assertEqual((self.folder / "out.h5").read_bytes(), old)

    def test_a_failure_on_one_rank_ends_all(self):
        (self.folder / "here" / "results").mkdir(parents=True)
        words = [SPRAGUE, *WYTHOFF, "-o", "results/out.h5"]
        sound, broken = ["-np", 1, "-wdir", "here", *words], ["-np", 1, "-wdir", ".", *words]
        self.assert_fails_cleanly([*MPIRUN, *sound, ":", *broken, ":", *sound])
        self.assertEqual(os.listdir(self.folder / "here" / "results"), [])

    def test_a_full_disk_on_one_rank_ends_all(self):
        words = [SPRAGUE, "solve", "cat-mouse", "--graph", "random:5000,7000,1", "--depth",
                 "--threads", 1, "-o", "out.h5"]
        # The limit leaves room for the file that Open MPI maps, which from version 5 is larger.
        mapped = {"OMPI_MCA_btl_sm_segment_size": str(4 << 20)}
        sound, limited = ["-np", 1, *words], ["-np", 1, "prlimit", "--fsize=4500000", *words]
        for first, second in (sound, limited), (limited, sound):
            self.assert_fails_cleanly([*MPIRUN, *first, ":", *second], env=mapped)
            self.assert_files()

    def test_other_files_get_a_message(self):
        self.sprague(*WYTHOFF, "-o", "out.h5")
        whole = (self.folder / "out.h5").read_bytes()
        self.open("foreign.h5", "w").close()
        self.write("empty", "")
        self.write("short.h5", whole[:-1])
        self.write("newer.h5", whole)
        with self.open("newer.h5", "r+") as file:
            file.attrs["format_version"] = 2
        self.launch(["h5repack", "-f", "NONE", "out.h5", "repacked.h5"])
        for name, saying in (("absent", "No such file"), (".", "not a regular file"),
                             ("empty", "not an HDF5 file"), ("foreign.h5", "not a result file"),
                             ("short.h5", "cut short"), ("newer.h5", "use a newer sprague"),
                             ("repacked.h5", "repacked")):
            self.assert_refused("info", name, saying=saying)

    def test_a_chunk_that_was_never_written_is_not_read_as_zeros(self):
        self.sprague(*WYTHOFF, "-o", "out.h5")
        with self.open(mode="r+") as file:
            file.create_dataset_like("blank", file["grundy"])
            del file["grundy"]
            file.move("blank", "grundy")
        self.assert_refused(*WYTHOFF, "-o", "out.h5", saying="/grundy lacks a chunk")

    def test_damage_gives_a_message_or_does_no_harm(self):
        words = ["solve", "wythoff", "--to", "3,300", "--json", "--quiet", "-o", "out.h5"]
        sound = self.sprague(*words).stdout.split('"seconds"')[0]
        whole, chance = (self.folder / "out.h5").read_bytes(), random.Random(1)
        with self.open() as file:
            chunk = file["grundy"].id.get_chunk_info(0).byte_offset
        for place in [chunk + 9, *chance.sample(range(len(whole)), 100)]:
            damaged = bytearray(whole)
            damaged[place] ^= 1 << chance.randrange(8)
            self.write("out.h5", damaged)
            done = self.sprague(*words, code=2 if place == chunk + 9 else None)
            if done.returncode == 0:
                self.assertTrue(done.stdout.startswith(sound), place)
            else:
                self.assertEqual((done.returncode, len(done.stderr.splitlines())), (2, 1), place)

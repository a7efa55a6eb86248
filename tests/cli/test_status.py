"""`status`, and what a stopped run says of itself."""

import json
import signal
import tarfile
import time

from harness import ROOT
from survival import ONE_STEP, SAVING, SurvivalTest

FIGURES = ["done", "total", "unit", "seconds_left"]
UNKNOWN = dict.fromkeys(FIGURES)
SWEEP = ["sweep", "subtraction:a,b,c", "c=3..2000", "b=2..c-1", "a=1..b-1"]
GAMES = 2000 * 1999 * 1998 // 6


def figures(result):
    return {key: result[key] for key in FIGURES}


class Status(SurvivalTest):
    def stop_with_a_pace(self, *words):
        """A busy machine may need longer to take the steps that give one."""
        for limit in "0.5s", "2s", "8s":
            stopped = self.result(*words, "--threads", 1, "--time-limit", limit, code=75)
            if stopped["seconds_left"] is not None:
                break
        return stopped

    def test_a_stopped_run_and_its_folder_say_the_same(self):
        first = self.stop_with_a_pace(*SWEEP, *SAVING)
        self.assert_fields(first, stopped=True, total=GAMES, unit="games")
        self.assertGreater(first["seconds_left"], 1)
        before = {path: path.read_bytes() for path in self.saved()}
        for ranks in None, 2:
            status = self.result("status", "saved", ranks=ranks)
            self.assert_fields(status, game="subtraction:a,b,c", **figures(first))
            self.assert_fields(status["checkpoints"][0], state="stopped", command="sweep")
        self.assertEqual({path: path.read_bytes() for path in self.saved()}, before)
        self.assertRegex(self.sprague("status", "saved").stdout, r"saved +stopped .* of 1331334000")
        second = self.result(*SWEEP, *ONE_STEP, code=75, ranks=2)
        self.assertTrue(0 < first["done"] < second["done"] < GAMES)

    def test_shards_are_listed_and_added_up(self):
        (self.folder / "s2").mkdir()
        shards = [
            self.stop_with_a_pace(*SWEEP, "--shard", f"{i}/3", "--checkpoint", f"s{i}")
            for i in range(2)
        ]
        status = self.result("status", "s0", "s1", "s2")
        listed = [figures(entry) for entry in status["checkpoints"]]
        self.assertEqual(listed, [*map(figures, shards), UNKNOWN])
        self.assertEqual([c["shard"] for c in status["checkpoints"]], ["0/3", "1/3", None])
        self.assertEqual(status["checkpoints"][2]["state"], "empty")
        self.assert_fields(
            status,
            done=sum(shard["done"] for shard in shards),
            total=2 * GAMES // 3,
            seconds_left=max(shard["seconds_left"] for shard in shards),
        )
        self.sprague("solve", "wythoff", "--to", 3000, *ONE_STEP, code=75)
        self.assert_fields(self.result("status", "s0", "saved"), game=None, done=None, unit=None)

    def test_a_run_is_seen_at_work_before_its_first_checkpoint_and_is_not_disturbed(self):
        process = self.start(*SWEEP, *SAVING, "--threads", 1)
        self.await_file("saved/sprague.lock", process)
        seen, deadline = set(), time.monotonic() + 60
        while len(seen - {None}) < 2 and time.monotonic() < deadline:
            entry = self.result("status", "saved")["checkpoints"][0]
            seen.add(entry["done"])
            time.sleep(0.05)
        self.assert_fields(entry, state="running", total=GAMES, saved=None)
        process.send_signal(signal.SIGUSR1)
        self.assertEqual(process.wait(60), 75)
        self.assertGreaterEqual(self.result("status", "saved")["done"], entry["done"])

    def test_a_killed_run_stands_at_its_checkpoint(self):
        stopped = self.result(*SWEEP, *ONE_STEP, code=75)
        process = self.start(*SWEEP, *SAVING, "--threads", 1)
        while self.result("status", "saved")["done"] == stopped["done"] and process.poll() is None:
            time.sleep(0.05)
        self.kill(process)
        entry = self.result("status", "saved")["checkpoints"][0]
        self.assert_fields(entry, state="stopped", **figures(stopped))

    def test_what_is_unknown_is_null(self):
        stopped = self.result("solve", "cat-mouse", "--graph", "grid:40x40", *ONE_STEP, code=75)
        self.assert_fields(stopped, total=None, unit="levels", seconds_left=None)
        self.assertRegex(self.sprague("status", "saved").stdout, "unknown")

    def test_checkpoints_of_the_first_release_have_no_figures(self):
        with tarfile.open(ROOT / "tests/fixtures/format-1/midway.tar.xz") as archive:
            archive.extractall(self.folder)
        folders = sorted(path.parent for path in self.folder.glob("*/command.txt"))
        entries = self.result("status", *folders)["checkpoints"]
        self.assertGreater(len(entries), 25)
        for folder, entry in zip(folders, entries):
            command = (folder / "command.txt").read_text().split()[0]
            self.assert_fields(entry, state="stopped", **UNKNOWN)
            self.assertTrue(command == "run" or entry["command"] == command, entry)

    def test_a_job_tells_of_its_step_in_hand(self):
        self.write("a.job", "games\n\n" + " ".join(SWEEP) + "\ngames\n")
        stopped = self.stop_with_a_pace("run", "a.job", *SAVING)
        self.assert_fields(stopped, line=3, steps_done=1, total=GAMES)
        entry = self.result("status", "saved")["checkpoints"][0]
        self.assert_fields(entry, line=3, steps_done=1, **figures(stopped))

    def test_a_damaged_manifest_is_passed_over(self):
        first = self.result(*SWEEP, *ONE_STEP, code=75)
        self.sprague(*SWEEP, *ONE_STEP, code=75)
        older, newer = self.saved("*.manifest")
        altered = json.loads(newer.read_text())
        altered["checkpoint"]["progress"]["done"] += 1
        newer.write_text(json.dumps(altered))
        self.assertEqual(self.result("status", "saved")["done"], first["done"])
        older.write_text("")
        entry = self.result("status", "saved")["checkpoints"][0]
        self.assert_fields(entry, state="damaged", **UNKNOWN)

    def test_only_a_folder_has_a_status(self):
        self.write("file", "")
        for name in "absent", "file":
            self.assert_refused("status", name, saying=f"cannot open the checkpoint folder {name}")

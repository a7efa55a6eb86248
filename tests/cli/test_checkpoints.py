"""Runs that are stopped, killed or damaged end with the result of one that was not."""

import json
import os
import random
import signal

from graph_text import geng
from harness import SPRAGUE, without_time
from survival import ONE_STEP, SAVING, WORKLOADS, SurvivalTest, children_of

SMALL = "solve wythoff --to 2000 -o out.h5".split()
LONG = "solve subtraction:2,5,7 --to 1e13".split()


class Checkpoints(SurvivalTest):
    def test_every_solver_continues_on_other_ranks(self):
        for line in WORKLOADS:
            with self.subTest(line):
                words = line.split()
                expected = self.uninterrupted(words)
                self.sprague(*words, *ONE_STEP, ranks=3, code=75)
                done = self.sprague(*words, *ONE_STEP, "--threads", 3, "--json", code=75)
                self.assertIn("restored checkpoint 1", done.stderr)
                fields = {"game", "stopped", "done", "total", "unit", "seconds_left", "seconds"}
                self.assertEqual(set(json.loads(done.stdout)), fields)
                self.assertFalse((self.folder / "out.h5").exists())
                self.assert_finishes_as(expected, words, ranks=2)
                self.assertEqual(self.saved(), [])

    def test_killed_runs_continue(self):
        rng = random.Random(1)
        for line in WORKLOADS[2:5]:
            with self.subTest(line):
                self.survive_kills(line, 2, rng)

    def test_a_run_that_finds_its_output_complete_removes_what_a_killed_one_left(self):
        self.sprague(*SMALL)
        process = self.start(*LONG, "-o", "out.h5", "--force")
        self.await_file("sprague-*.tmp", process)
        self.assertTrue(self.kill(process))
        self.assertIn("already holds", self.sprague(*SMALL).stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["out.h5"])

    def test_a_signal_at_any_one_rank_stops_all(self):
        for number, ranks in [(signal.SIGUSR1, 3), (signal.SIGTERM, 2), (signal.SIGINT, None)]:
            with self.subTest(number):
                folder = f"saved{number}"
                process = self.start(*LONG, "--checkpoint", folder, ranks=ranks)
                self.await_file(f"{folder}/sprague.lock", process)
                os.kill(children_of(process.pid)[-1] if ranks else process.pid, number)
                self.assertEqual(process.wait(60), 75)
                self.assertEqual(len(list(self.folder.glob(f"{folder}/*.manifest"))), 1)

    def test_a_damaged_checkpoint_falls_back_to_the_one_before(self):
        expected = self.uninterrupted(SMALL)
        for pattern, harm in [
            ("*-1-3-0.state", lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:]),
            ("*-1-3-0.state", lambda data: data[:-1]),
            ("*-1-3.manifest", lambda data: data.replace(b"true", b"false")),
            ("*-1-3.manifest", lambda data: b""),
        ]:
            for _ in range(3):
                self.sprague(*SMALL, *ONE_STEP, code=75)
            self.assertEqual(len(self.saved("*.manifest")), 2)
            (victim,) = self.saved(pattern)
            victim.write_bytes(harm(victim.read_bytes()))
            said = self.sprague(*SMALL, *ONE_STEP, code=75).stderr
            self.assertRegex(said, f"warning: saved/{victim.name} .*\nrestored checkpoint 2")
            self.assert_finishes_as(expected, SMALL)

    def test_with_no_sound_checkpoint_the_work_begins_again(self):
        expected = self.uninterrupted(SMALL)
        self.sprague(*SMALL, *ONE_STEP, code=75)
        (part,) = self.saved("*.part")
        part.write_bytes(bytes(part.stat().st_size))
        self.assertIn("begins again", self.sprague(*SMALL, *ONE_STEP, code=75).stderr)
        self.assert_finishes_as(expected, SMALL)

    def test_a_sweep_does_not_continue_on_another_graph_from_standard_input(self):
        words = "sweep cat-mouse:mouse=m m=1..99 --graph - --measure outcome --threads 1".split()
        path = "".join(f"{v} {v + 1}\n" for v in range(99))
        self.sprague(*words, *ONE_STEP, stdin=path, code=75)
        self.assert_refused(*words, *SAVING, stdin=path + "99 0\n", saying="graph")
        self.assertEqual(self.result(*words, *SAVING, stdin=path)["games"], 99)

    def test_the_checkpoint_of_another_run_is_refused_and_kept(self):
        cycle = "".join(f"{v} {(v + 1) % 900}\n" for v in range(900))
        self.write("g.txt", cycle)
        words = ["solve", "cat-mouse", "--graph", "g.txt"]
        self.sprague(*words, *ONE_STEP, code=75)
        before = self.saved()
        self.assert_refused(*SMALL, *SAVING, saying="whose game differs")
        self.assert_refused(*words, "--depth", *SAVING, saying="whose --depth differs")
        self.assert_refused(*words, "--kernel", "plain", *SAVING, saying="pursuit solver")
        self.write("g.txt", cycle + "0 5\n")
        self.assert_refused(*words, *SAVING, saying="whose graph differs", ranks=2)
        self.assertEqual(self.saved(), before)

    def test_a_bound_counts_by_its_value(self):
        self.sprague("solve", "wythoff", "--to", "2e3", *ONE_STEP, code=75)
        self.assert_refused("solve", "wythoff", "--to", 2001, *SAVING, saying="--to differs")
        self.assertIn("restored", self.sprague("solve", "wythoff", "--to", 2000, *SAVING).stderr)

    def test_a_live_run_keeps_others_out_and_a_killed_one_does_not(self):
        process = self.start(*LONG, *SAVING, "-o", "out.h5")
        self.await_file("*.tmp", process)
        self.assert_refused(*SMALL, saying="another run is using out.h5")
        self.assert_refused(*SMALL[:4], *SAVING, saying="another run is using saved")
        self.kill(process)
        mine = self.write("saved/sprague-notes.txt", "mine")
        self.sprague(*SMALL, *SAVING)
        self.assertEqual(self.saved(), [mine])
        self.assertEqual(sorted(os.listdir(self.folder)), ["out.h5", "saved"])

    def test_runs_whose_lock_fails_still_write_different_drafts(self):
        first = self.start(*LONG, "-o", "out.h5")
        self.await_file("*.tmp", first)
        (lock,) = self.folder.glob("*.lock")
        (draft,) = self.folder.glob("*.tmp")
        lock.unlink()
        self.sprague(*SMALL)
        self.assertEqual(draft.stat().st_size, 0)
        self.assert_file_is_sound("out.h5")

    def test_a_complete_output_removes_its_own_checkpoint(self):
        self.write("connected.g6", geng("-c", 8))
        for line in [
            " ".join(SMALL),
            "period octal:0.56 -o out.h5",
            "sweep subtraction:a,b,c c=3..40 b=2..c-1 a=1..b-1 -o out.h5",
            "solve cops:k=2 --graph torus:5x5 -o out.h5",
            "solve cops --graph connected.g6 -o out.h5",
        ]:
            with self.subTest(line):
                words = [*line.split(), "--threads", 1]
                self.sprague(*words, *ONE_STEP, "--force", code=75)
                expected = without_time(self.result(*words, "--force"))
                self.assertNotEqual(self.saved(), [])
                self.assertEqual(without_time(self.result(*words, *SAVING, ranks=2)), expected)
                self.assertEqual(self.saved(), [])

    def test_a_complete_output_keeps_the_checkpoint_of_another_request(self):
        graphs = geng("-c", 8).splitlines(keepends=True)
        self.write("a.g6", "".join(graphs))
        self.write("b.g6", "".join(graphs[:1] + graphs[2:]))
        for stopped, complete in [
            ("solve wythoff --to 2001", "solve wythoff --to 2000"),
            ("solve cops --graph a.g6", "solve cops --graph b.g6"),
        ]:
            with self.subTest(stopped):
                self.sprague(*stopped.split(), "-o", "out.h5", "--force", *ONE_STEP, code=75)
                before, words = self.saved(), [*complete.split(), "-o", "out.h5"]
                self.sprague(*words, "--force")
                self.assertIn("already holds", self.sprague(*words, *SAVING).stderr)
                self.assertEqual(self.saved(), before)
                for file in before:
                    file.unlink()

    def test_a_full_disk_leaves_the_earlier_checkpoint_whole(self):
        words = SMALL[:4]
        expected = self.uninterrupted(words)
        self.sprague(*words, *ONE_STEP, code=75)
        before = self.saved()
        limited = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", SPRAGUE, *words, *ONE_STEP]
        self.assertIn("cannot write saved/", self.launch(limited, code=4).stderr)
        self.assertEqual(self.saved(), before)
        self.assert_finishes_as(expected, words)

    def test_a_job_does_not_redo_its_finished_steps(self):
        self.write("a.job", "solve wythoff --to 600\nsolve wythoff --to 700 -o out.h5\n")
        expected = [step["result"]["checksum"] for step in self.result("run", "a.job")["steps"]]
        (self.folder / "out.h5").unlink()
        for stops in range(50):
            done = self.sprague("run", "a.job", "--json", *ONE_STEP, code=None)
            if done.returncode != 75:
                break
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertGreater(stops, 2)
        steps = json.loads(done.stdout)["steps"]
        self.assertEqual([step["result"]["checksum"] for step in steps], expected)
        self.assertEqual(self.saved(), [])

    def test_mistaken_options_are_refused(self):
        self.assert_refused(*SMALL, "--time-limit", "1h", saying="needs --checkpoint")
        self.assert_refused(*SMALL, *SAVING, "--time-limit", 90, saying="not a duration")
        self.assert_refused(*SMALL, "--checkpoint", self.write("f", ""), saying="cannot write")

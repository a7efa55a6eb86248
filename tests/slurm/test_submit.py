"""slurm/submit against a real SLURM. tests/slurm/run starts one and runs these in it."""

import json
import re
import time

from harness import ROOT, SPRAGUE, ProgramTest

SITE = f"""source {ROOT}/slurm/site.sh
sbatch_options=(--ntasks=2 --cpus-per-task=2 --time=10 --output=slurm.log)
grace_seconds=30
"""
SWEEP = "sweep subtraction:a,b,c c=3..50 b=2..c-1 a=1..b-1".split()
# In its first slot the last shard waits until the others have ended, and stops after one step.
STOPS_LAST_SHARD_ONCE = f"""#!/bin/sh
if [ "$SLURM_ARRAY_TASK_ID ${{SLURM_RESTART_COUNT:-0}}" = "2 0" ]; then
    while squeue --noheader --array --format=%K | grep -qx '[01]'; do sleep 0.1; done
    set -- "$@" --time-limit 0s
fi
exec "{SPRAGUE}" "$@"
"""


class Submit(ProgramTest):
    def submit(self, *words, program=SPRAGUE, **options):
        env = {"SPRAGUE": str(program), "SPRAGUE_SITE": str(self.write("site.sh", SITE))}
        return self.launch([ROOT / "slurm" / "submit", *words], env=env, **options).stdout.split()

    def job(self, number):
        text = self.launch(["scontrol", "show", "job", "--oneliner", number]).stdout
        return dict(re.findall(r"(\w+)=(\S*)", text))

    def log(self):
        return "".join(path.read_text() for path in self.folder.glob("slurm.log"))

    def wait_until(self, condition):
        deadline = time.monotonic() + 180
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.log())
            time.sleep(0.05)

    def final_state(self, number):
        ends = ["COMPLETED", "FAILED", "CANCELLED"]
        self.wait_until(lambda: self.job(number)["JobState"] in ends)
        job = self.job(number)
        return job["JobState"], job["ExitCode"], job["Restarts"]

    def test_a_signalled_job_requeues_itself_and_ends_with_the_right_checksum(self):
        words = ["solve", "wythoff", "--to", 20000]
        expected = self.result(*words)["checksum"]
        (number,) = self.submit("--", *words, "--json")
        self.wait_until(lambda: list(self.folder.glob("sprague-saved-*/sprague.lock")))
        self.launch(["scancel", "--batch", "--signal=USR1", number])
        self.assertEqual(self.final_state(number), ("COMPLETED", "0:0", "1"), self.log())
        self.assertIn("restored checkpoint 1", self.log())
        results = [json.loads(line) for line in self.log().splitlines() if line.startswith("{")]
        self.assertEqual([result.get("checksum") for result in results], [None, expected])
        self.assertEqual(list(self.folder.glob("sprague-saved-*")), [])

    def test_a_slot_without_progress_ends_the_job(self):
        idler = self.write("idler", "#!/bin/sh\nexit 75\n")
        idler.chmod(0o755)
        (number,) = self.submit("--", "a.job", program=idler)
        self.assertEqual(self.final_state(number), ("FAILED", "4:0", "0"), self.log())
        self.assertIn("no progress", self.log())

    def test_an_array_of_shards_merges_into_the_whole_sweep(self):
        words = [*SWEEP, "--claim", "period < 500"]
        expected = self.result(*words, code=1)
        _, merge = self.submit("--shards", 3, "--", *words, "-o", "all.h5")
        self.assertEqual(self.final_state(merge), ("FAILED", "1:0", "0"), self.log())
        merged = self.result("info", "all.h5")
        self.assertEqual(merged["checksum"], expected["checksum"])

    def test_a_requeued_last_shard_leaves_the_others_finished(self):
        stopper = self.write("stopper", STOPS_LAST_SHARD_ONCE)
        stopper.chmod(0o755)
        array, merge = self.submit("--shards", 3, "--", *SWEEP, "-o", "all.h5", program=stopper)
        self.assertEqual(self.final_state(merge), ("COMPLETED", "0:0", "0"), self.log())
        restarts = [self.job(f"{array}_{shard}")["Restarts"] for shard in range(3)]
        self.assertEqual(restarts, ["0", "0", "1"])
        self.assertEqual(self.job(f"{array}_2")["JobId"], array)
        self.assertEqual(self.result("info", "all.h5")["checksum"], self.result(*SWEEP)["checksum"])

    def test_a_mistaken_command_is_not_queued(self):
        self.write("a.job", "solve wythoff --to 9\nsolve wytoff --to 9\n")
        claim = [*SWEEP, "--claim", "perod == 1"]
        jobs = self.launch(["squeue", "--noheader", "--states=all", "--format=%A"]).stdout
        for words in [
            ["--", "solve", "wytoff", "--to", 9],
            ["--", *claim],
            ["--shards", 2, "--", *claim, "-o", "all.h5"],
            ["--", "a.job"],
        ]:
            self.assertEqual(self.submit(*words, code=2), [])
        after = self.launch(["squeue", "--noheader", "--states=all", "--format=%A"]).stdout
        self.assertLessEqual(set(after.split()), set(jobs.split()))

    def test_a_command_need_not_fit_or_have_its_input_where_it_is_submitted(self):
        (large,) = self.submit("--begin=tomorrow", "--", "solve", "wythoff", "--to", "1e7")
        (later,) = self.submit(f"--dependency=afterok:{large}", "--", "verify", "out.h5")
        self.launch(["scancel", later, large])
        (unchecked,) = self.submit("--unchecked", "--", "verify", "out.h5")
        self.assertEqual(self.final_state(unchecked), ("FAILED", "2:0", "0"))

    def test_a_single_task_runs_one_command_after_another(self):
        offered = self.launch(["srun", "--mpi=list"])
        for plugin in {"none", "pmi2", "pmix"} & set((offered.stdout + offered.stderr).split()):
            with self.subTest(plugin):
                script = '"$0" period kayles -o a.h5 --force && "$0" verify a.h5'
                done = self.launch(["srun", f"--mpi={plugin}", "-n1", "sh", "-c", script, SPRAGUE])
                self.assertIn("verified", done.stdout)

    def test_srun_farms_out_independent_copies(self):
        script = '"$0" "$@" --shard $SLURM_PROCID/3 -o $SLURM_PROCID.h5'
        command = ["-n3", "sh", "-c", script, SPRAGUE, *SWEEP]
        self.assertIn("different commands",
                      self.launch(["srun", "--mpi=pmix", *command], code=2).stderr)
        self.launch(["srun", *command], env={"SPRAGUE_INDEPENDENT": "1"})
        merged = self.result("merge", "0.h5", "1.h5", "2.h5")
        self.assertEqual(merged["checksum"], self.result(*SWEEP)["checksum"])

    def test_tasks_that_mpi_cannot_join_never_pass_in_silence(self):
        done = self.launch(["srun", "--mpi=none", "-n2", SPRAGUE, *SWEEP, "-o", "a.h5"], code=None)
        if done.returncode == 0:
            self.assertEqual(done.stderr.count("one of several copies"), 2)
        else:
            self.assertIn("MPI", done.stderr)

    def test_a_mistaken_submission_is_refused(self):
        for words in [["solve"], ["--"], ["--shards", 2, "--", *SWEEP]]:
            self.assertEqual(self.submit(*words, code=2), [])

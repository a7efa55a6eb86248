"""Running the real program, bare or under mpirun, in a folder of the test's own."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SPRAGUE = os.environ.get("SPRAGUE", str(ROOT / "build" / "sprague"))
HAS_MPI = os.environ.get("SPRAGUE_HAS_MPI") != "0"
KNOWN = ROOT / "tests" / "known"
# Public graph files are not distributed with the project; tests that need one skip without it.
GRAPHS = Path(os.environ.get("SPRAGUE_GRAPHS", ROOT.parent / "shared" / "graphs"))

# Open MPI leaks, in modules that it unloads before a sanitizer could name them.
MPIRUN = ["env", "ASAN_OPTIONS=detect_leaks=0", "mpirun", "--oversubscribe", "--bind-to", "none"]
ENVIRONMENT = {
    **os.environ,
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    # Shared memory on this host only; and idle ranks and threads give up their cores.
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "OMP_WAIT_POLICY": "passive",
}


def known(name):
    """The rows of a table in tests/known, as dictionaries."""
    with open(KNOWN / name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def without_time(result):
    return {key: value for key, value in result.items() if key != "seconds"}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def launch(self, command, code=0, stdin=None, env=None, timeout=600):
        """Runs a command line and checks its exit code, unless `code` is None."""
        if any("mpirun" in str(word).split() for word in command):
            self.require_mpi()
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            env={**ENVIRONMENT, **(env or {})},
            input=stdin or "",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
        if code is not None:
            self.assertEqual(done.returncode, code, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def sprague(self, *words, ranks=None, **options):
        launcher = [*MPIRUN, "-np", ranks] if ranks else []
        return self.launch([*launcher, SPRAGUE, *words], **options)

    def result(self, command, *words, **options):
        return json.loads(self.sprague(command, "--json", *words, **options).stdout)

    def assert_fields(self, result, **expected):
        self.assertEqual({key: result.get(key, "missing") for key in expected}, expected)

    def assert_refused(self, *words, saying, code=2, **options):
        """Exactly one message, which has these words, and no result."""
        done = self.sprague(*words, code=code, **options)
        messages = [line for line in done.stderr.splitlines() if line.startswith("sprague: ")]
        self.assertEqual(len(messages), 1, done.stderr)
        self.assertIn(saying, messages[0])
        self.assertEqual(done.stdout, "")

    def assert_same_on_any_team(self, *words, teams=((1, 3), (2, 2), (3, 1), (5, 2))):
        """The result on one bare thread, which must also be that of each (ranks, threads)."""
        alone = self.result(*words, "--threads", 1)
        for ranks, threads in teams:
            shared = self.result(*words, "--threads", threads, ranks=ranks if HAS_MPI else None)
            self.assertEqual(without_time(shared), without_time(alone), (ranks, threads))
        return alone

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def require_mpi(self):
        if not HAS_MPI:
            self.skipTest("built without MPI")

    def require_cairo(self):
        if "cannot draw" in self.sprague("plot", "none.h5", code=None).stderr:
            self.skipTest("built without cairo")

    def public_graph(self, name):
        if not (GRAPHS / name).exists():
            self.skipTest(f"{name} is absent; SPRAGUE_GRAPHS names the folder of public graphs")
        return GRAPHS / name

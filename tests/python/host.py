"""The package in the build folder, for this process and for interpreters that a test starts."""

import os
import sys
import textwrap
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
import harness  # noqa: E402

ROOT = harness.ROOT
PACKAGES = Path(harness.SPRAGUE).parent / "python"
sys.path.insert(0, str(PACKAGES))
os.environ.update(OMP_WAIT_POLICY="passive", MPLBACKEND="agg")
harness.ENVIRONMENT.update(PYTHONPATH=str(PACKAGES), PYTHONDONTWRITEBYTECODE="1", MPLBACKEND="agg")

import sprague  # noqa: E402

without_time = harness.without_time


class PythonTest(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        os.chdir(self.folder)
        self.addCleanup(os.chdir, ROOT)

    def python(self, script, *words, ranks=None, **options):
        """What a script prints, in an interpreter of its own."""
        self.write("script.py", textwrap.dedent(script))
        launcher = [*harness.MPIRUN, "-np", ranks] if ranks else []
        done = self.launch([*launcher, sys.executable, "script.py", *words], timeout=120, **options)
        self.assertNotIn("Exception ignored", done.stderr)
        return done.stdout

    def assert_bad(self, saying, function, *operands, **keywords):
        with self.assertRaises(sprague.InputError) as caught:
            function(*operands, **keywords)
        self.assertIn(saying, str(caught.exception))
        return caught.exception

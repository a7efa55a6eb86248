"""The examples of the manual, of the package and of the notebook are run."""

import doctest
import os
import re
from unittest import mock

import nbformat
from host import ROOT, PythonTest, harness, sprague
from nbclient import NotebookClient


class Examples(PythonTest):
    def assert_examples_hold(self, name, text, least):
        examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
        reports = []
        failed, tried = doctest.DocTestRunner(
            optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        ).run(examples, out=reports.append)
        self.assertEqual(failed, 0, "".join(reports))
        self.assertGreaterEqual(tried, least)

    def test_the_manual_shows_what_python_prints(self):
        for name, least in ("docs/python.md", 30), ("README.md", 2):
            blocks = re.findall(r"^```pycon\n(.*?)^```", (ROOT / name).read_text(), re.M | re.S)
            self.assert_examples_hold(name, "\n".join(blocks), least)
        self.assert_examples_hold("sprague", sprague.__doc__, 2)

    def test_the_notebook_runs_and_shows_tables_and_pictures(self):
        notebook = nbformat.read(ROOT / "jobs" / "examples" / "tour.ipynb", as_version=4)
        inline = "module://matplotlib_inline.backend_inline"
        settings = {**harness.ENVIRONMENT, "MPLBACKEND": inline, "IPYTHONDIR": str(self.folder)}
        with mock.patch.dict(os.environ, settings, PYDEVD_DISABLE_FILE_VALIDATION="1"):
            NotebookClient(notebook, timeout=300).execute()
        shown = [
            output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
        ]
        self.assertGreaterEqual(sum("image/png" in data for data in shown), 3)
        self.assertIn("<th>period</th>", "".join(data.get("text/html", "") for data in shown))

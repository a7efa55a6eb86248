"""pip installs the package into fresh environments, from which the checkout is out of sight.

The tools come from conda-forge, so pip needs no index. Each way compiles the library.
"""

import shutil

from host import ROOT, PythonTest

TRIAL = """
import importlib.metadata, os, sys, h5py, sprague
assert sprague.__file__.startswith(sys.prefix), sprague.__file__
assert importlib.metadata.version("sprague") == sprague.__version__
assert {"py.typed", "_commands.pyi"} <= set(os.listdir(sprague.__path__[0]))
sprague.solve("wythoff", to=99, output="w.h5", force=True)
print(sprague.open("w.h5").grundy[1, :4], h5py.File("w.h5")["grundy"][1, :4])
print(sprague.solve(sprague.game(heaps=1)(range), to=3).grundy, sprague.period("kayles").period)
"""
ALONE = {"PYTHONPATH": "", "PYTHONNOUSERSITE": "1", "PIP_NO_INDEX": "1"}


class Installing(PythonTest):
    def run_alone(self, *command):
        return self.launch(command, env=ALONE, timeout=3000).stdout

    def environment(self, name):
        self.run_alone("tools/bin/python", "-m", "venv", "--system-site-packages", name)
        return self.folder / name / "bin" / "python"

    def test_a_folder_a_wheel_and_a_git_address(self):
        conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
        if not conda:
            self.skipTest("scikit-build-core needs micromamba, mamba or conda")
        self.run_alone(
            conda,
            "create",
            "--yes",
            "--prefix",
            self.folder / "tools",
            "--override-channels",
            "--channel",
            "conda-forge",
            "python",
            "pip",
            "scikit-build-core",
            "numpy",
            "h5py",
        )
        wheel = ["wheel", "--no-build-isolation", "--no-deps", "--wheel-dir", "wheels", ROOT]
        self.run_alone("tools/bin/python", "-m", "pip", *wheel)
        [built] = (self.folder / "wheels").glob("sprague-*-py3-none-linux_*.whl")
        for name, source in ("folder", ROOT), ("wheel", built), ("git", f"git+file://{ROOT}"):
            with self.subTest(name):
                python = self.environment(name)
                self.run_alone(python, "-m", "pip", "install", "--no-build-isolation", source)
                self.assertEqual(
                    self.run_alone(python, "-c", TRIAL), "[1 2 0 4] [1 2 0 4]\n[0 1 2 3] 12\n"
                )

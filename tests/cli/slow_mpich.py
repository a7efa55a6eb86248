"""A build with MPICH, on one host and on several. SPRAGUE_MPICH names the folder of its programs.
"""

import os
import subprocess
import sys
import unittest
from pathlib import Path

import test_hosts
from harness import ROOT, ProgramTest

MPICH = Path(os.environ.get("SPRAGUE_MPICH", "/nonexistent"))
BUILD = ROOT / "build-mpich"
# Its wrapper uses the system's compiler, and its idle ranks give up their cores.
SETTINGS = {"MPICH_CC": "cc", "MPIR_CVAR_ENABLE_HEAVY_YIELD": "1"}


def setUpModule():
    if not (MPICH / "mpiexec.hydra").exists():
        raise unittest.SkipTest("SPRAGUE_MPICH does not name a folder with MPICH's programs")
    wrapper = next(path for path in [MPICH / "mpicc.mpich", MPICH / "mpicc"] if path.exists())
    for command in [
        ["-S", ROOT, "-B", BUILD, "-DCMAKE_BUILD_TYPE=Release", f"-DMPI_C_COMPILER={wrapper}"],
        ["--build", BUILD, "--target", "sprague", "--parallel", str(os.cpu_count())],
    ]:
        subprocess.run(["cmake", *command], env={**os.environ, **SETTINGS}, check=True)


class SeparateHosts(test_hosts.SeparateHosts):
    program = str(BUILD / "sprague")

    def launcher(self, count):
        settings = [f"{name}={value}" for name, value in SETTINGS.items()]
        return ["env", *settings, *self.hosts.mpich(count, MPICH / "mpiexec.hydra")]


class OneHost(ProgramTest):
    def assert_pass(self, *tests):
        """Runs other tests with an mpirun that drops their first flag, which is Open MPI's own."""
        script = f'#!/bin/sh\nshift\nexec "{MPICH}/mpiexec.hydra" "$@"\n'
        self.write("mpirun", script).chmod(0o700)
        settings = {
            "PATH": f"{self.folder}:{os.environ['PATH']}",
            "PYTHONPATH": str(Path(__file__).parent),
            "SPRAGUE": SeparateHosts.program,
        }
        command = [sys.executable, "-B", "-m", "unittest", *tests]
        self.launch(command, env={**SETTINGS, **settings}, timeout=3000)

    def test_sweeps(self):
        self.assert_pass("test_sweep.Teams")

    def test_failures(self):
        self.assert_pass("test_files.Failures")

"""The installed library, and the examples built against it in each of four ways.

An example's first comment shows commands after "$ ", each followed by what it prints. They are run
in order, in a folder with the built examples and with the installed program on the PATH."""

import os
import re
import shlex
from pathlib import Path

from harness import HAS_MPI, MPIRUN, ROOT, SPRAGUE, ProgramTest

BUILD = Path(SPRAGUE).parent
SHOWN = re.compile(r"^ \*     \$ (.*)\n((?: \*     (?!\$ ).*\n)*)", re.M)


def setting(name):
    return re.search(rf"^{name}:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


class Installed(ProgramTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.launch(["cmake", "--install", BUILD, "--prefix", self.prefix])
        self.libraries = self.prefix / setting("CMAKE_INSTALL_LIBDIR")
        self.source = self.prefix / "share/sprague/examples"
        self.examples = [self.source / file.name for file in ROOT.glob("jobs/examples/*.c")
                         if HAS_MPI or "<mpi.h>" not in file.read_text()]

    def pkg_config(self, *words):
        found = {"PKG_CONFIG_PATH": str(self.libraries / "pkgconfig")}
        return shlex.split(self.launch(["pkg-config", *words, "sprague"], env=found).stdout)

    def assert_examples_work(self, shared):
        path = {"PATH": f"{self.prefix / 'bin'}:{os.environ['PATH']}"}
        for example in self.examples:
            needs = self.launch(["readelf", "--dynamic", example.stem]).stdout
            self.assertEqual("[libsprague.so.0]" in needs, shared, example.name)
            shown = SHOWN.findall(example.read_text())
            self.assertTrue(shown, f"{example.name} shows no command")
            for command, output in shown:
                command = re.sub("^mpirun", shlex.join(MPIRUN), command)
                done = self.launch(["bash", "-c", command], env=path, timeout=120)
                self.assertEqual(done.stdout, re.sub(r"(?m)^ \*     ", "", output), command)

    def build_by_pkg_config(self, flags):
        for example in self.examples:
            compiler = "MPI_C_COMPILER" if "<mpi.h>" in example.read_text() else "CMAKE_C_COMPILER"
            self.launch([setting(compiler), "-std=c99", "-Wall", "-Wextra", "-Werror", example,
                         "-o", example.stem, *self.pkg_config("--cflags"), *flags])

    def build_by_cmake(self, library):
        self.launch(["cmake", "-S", self.source, "-B", ".", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                     f"-DCMAKE_C_COMPILER={setting('CMAKE_C_COMPILER')}", f"-DLIBRARY={library}"])
        self.launch(["cmake", "--build", "."])

    def test_the_examples_work_with_the_shared_library_by_pkg_config(self):
        self.build_by_pkg_config([*self.pkg_config("--libs"), f"-Wl,-rpath,{self.libraries}"])
        self.assert_examples_work(shared=True)

    def test_the_examples_work_with_the_static_library_by_pkg_config(self):
        flags = self.pkg_config("--static", "--libs")
        self.build_by_pkg_config(["-Wl,--as-needed", "-l:libsprague.a", *flags])
        self.assert_examples_work(shared=False)

    def test_the_examples_work_with_the_shared_library_by_cmake(self):
        self.build_by_cmake("Sprague::sprague")
        self.assert_examples_work(shared=True)

    def test_the_examples_work_with_the_static_library_by_cmake(self):
        self.build_by_cmake("Sprague::static")
        self.assert_examples_work(shared=False)

    def symbols(self, *which):
        """Of the shared library and of the static one."""
        for scope, name in ("--dynamic", "libsprague.so"), ("--extern-only", "libsprague.a"):
            listed = self.launch(["nm", "--portability", scope, *which, self.libraries / name])
            yield set(re.findall(r"(?m)^([^\s@]+)\S* [A-Za-z]\b", listed.stdout))

    def test_the_libraries_export_the_functions_of_the_header_and_nothing_else(self):
        header = (self.prefix / "include/sprague.h").read_text()
        code = re.sub(r"(?s)/\*.*?\*/|typedef [^;{]*;", "", header)
        for exported in self.symbols("--defined-only"):
            self.assertEqual(exported, set(re.findall(r"\b(sprague_\w+)\(", code)))

    def test_the_libraries_call_nothing_that_prints_exits_or_changes_the_process(self):
        barred = {"stdout", "printf", "__printf_chk", "puts", "putchar", "perror", "exit", "_exit",
                  "abort", "signal", "__sysv_signal", "sigaction", "setlocale", "setenv", "chdir",
                  "umask", "omp_set_num_threads", "H5dont_atexit"}
        if setting("CMAKE_BUILD_TYPE") != "Debug":
            barred |= {"stderr", "MPI_Abort"}
        for called in self.symbols("--undefined-only"):
            self.assertIn("malloc", called)
            self.assertEqual(called & barred, set())


class Hosts(ProgramTest):
    def test_a_host_keeps_its_mpi(self):
        self.launch([*MPIRUN, "-np", 3, BUILD / "tests" / "mpi_host"], timeout=120)

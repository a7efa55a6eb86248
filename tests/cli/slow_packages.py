"""From a clone, a Debian package and a source archive; each works with the checkout gone."""

import shutil

from harness import ROOT, ProgramTest


class Packages(ProgramTest):
    def test_each_way_of_installing_runs_the_default_job(self):
        if not (ROOT / ".git").exists() or not shutil.which("dpkg-shlibdeps"):
            self.skipTest("this needs a git checkout and Debian's dpkg-dev")
        self.launch(["git", "clone", "--quiet", ROOT.as_uri(), "clone"])
        self.launch(["clone/jobs/setup"])
        self.launch(["cmake", "--install", "clone/build", "--prefix", self.folder / "installed"])
        for config in ["CPackConfig.cmake", "CPackSourceConfig.cmake"]:
            self.launch(["cpack", "--config", self.folder / "clone/build" / config, "-B", "made"])
        shutil.rmtree(self.folder / "clone")

        (package,) = self.folder.glob("made/sprague_*.deb")
        depends = self.launch(["dpkg-deb", "--field", package, "Depends"]).stdout
        for needed in ["libhdf5", "libcairo2", "fonts-dejavu-core"]:
            self.assertIn(needed, depends)
        self.launch(["dpkg-deb", "--extract", package, "unpacked"])
        for prefix in ["installed", "unpacked/usr"]:
            job = f"{prefix}/share/sprague/jobs/default.job"
            done = self.launch([f"{prefix}/bin/sprague", "run", job, "--force"])
            self.assertIn("proved", done.stdout)
            examples, built = f"{prefix}/share/sprague/examples", f"{prefix}/built"
            found = f"-DCMAKE_PREFIX_PATH={self.folder / prefix}"
            self.launch(["cmake", "-S", examples, "-B", built, found])
            self.launch(["cmake", "--build", built, "--target", "period"])
            self.assertIn("period 12", self.launch([f"{built}/period", "kayles"]).stdout)

        (archive,) = self.folder.glob("made/sprague-*.tar.gz")
        self.launch(["tar", "--extract", "--file", archive])
        (source,) = self.folder.glob("sprague-*/")
        self.assertFalse((source / "build").exists())
        self.assertIn("proved", self.launch([source / "jobs" / "run"]).stdout)

"""The commands of README.md and docs/, run as a reader would: in order, a folder for each page.

A line of a plain or `sh` block is run if it calls sprague or prepares an input. It must exit with
0, unless its comment begins with one or more of these, as in `# slow, refuted`:

    # refuted                exit code 1
    # observed, # undecided  exit code 3
    # slow                   left to slow_manual.py
    # needs                  not run: it needs a cluster, or a file of the reader's

A line with a placeholder such as GAME is a synopsis. A `lua` block that begins `-- NAME.lua` is
saved under that name. A command after `$`, in any block, must also print the lines that are shown
under it, but for its time and `...`.
"""

import os
import re
import shutil

from harness import ROOT, SPRAGUE, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
COMMAND = re.compile(r"^(printf|echo|h5dump) |(^|\| |^mpirun .* )(build/)?sprague ")
SYNOPSIS = re.compile(r"\b(COMMAND|GAME|FILE)\b")
EXIT_CODES = {"refuted": 1, "observed": 3, "undecided": 3}


def commands(block):
    """Each command, and the words that begin its comment."""
    for line in block.replace("\\\n", "").splitlines():
        command, _, comment = line.strip().partition(" # ")
        if COMMAND.search(command) and not SYNOPSIS.search(command):
            yield command, set(re.match(r"\w*(, \w+)*", comment)[0].split(", "))


def examples(language, block):
    """Each command of a block, its notes, and the lines that it is shown to print."""
    if language in ("", "sh"):
        yield from ((line, notes, []) for line, notes in commands(block) if line[0] != "$")
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        line, *shown = example.splitlines()
        shown = [text for text in shown if not re.match(r"time |\.\.\.", text)]
        yield from ((command, notes, shown) for command, notes in commands(line))


class ManualTest(ProgramTest):
    def begin_page(self):
        """A new folder that looks like the top of a built checkout."""
        self.setUp()
        for name in ["games", "jobs", "tests"]:
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / "build").mkdir()
        (self.folder / "build" / "sprague").symlink_to(SPRAGUE)

    def run_line(self, command, notes, shown):
        for tool in re.findall(r"\b(nauty-geng|h5dump)\b", command):
            if not shutil.which(tool):
                self.skipTest(f"{tool} is not installed")
        if re.search(r"sprague (plot|run) ", command):
            self.require_cairo()
        environment = {
            "PATH": f"{self.folder / 'build'}:{os.environ['PATH']}",
            "OMPI_MCA_rmaps_base_oversubscribe": "1",
        }
        code = max(EXIT_CODES.get(note, 0) for note in notes)
        done = self.launch(["bash", "-c", command], code=code, env=environment)
        for line in shown:
            self.assertIn(line, done.stdout.splitlines())

    def run_pages(self, pages, left_out):
        count = 0
        for page in pages:
            self.begin_page()
            for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
                if language == "lua" and (name := re.match(r"-- ([\w-]+\.lua)\b", block)):
                    self.write(name[1], block)
                for command, notes, shown in examples(language, block):
                    if not notes & left_out:
                        count += 1
                        with self.subTest(page=page.name, command=command):
                            self.run_line(command, notes, shown)
        return count


class Manual(ManualTest):
    def test_every_quick_command_exits_as_the_manual_says(self):
        self.assertGreater(self.run_pages(PAGES, {"slow", "needs"}), 80)

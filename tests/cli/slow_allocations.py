"""An allocation that fails on one rank ends all of them, whichever allocation it is."""

import itertools
import json

from harness import SPRAGUE, without_time
from test_launching import LaunchTest

# Arenas take their small blocks from posix_memalign. Libraries' own calls are left alone.
FAILING = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int posix_memalign(void **room, size_t alignment, size_t size)
{
    static _Atomic long calls;
    Dl_info caller;
    if (dladdr(__builtin_return_address(0), &caller) && !strstr(caller.dli_fname, ".so") &&
        ++calls == atol(getenv("FAILING_CALL"))) {
        fputs("this allocation fails\n", stderr);
        return ENOMEM;
    }
    *room = memalign(alignment, size);
    return *room ? 0 : ENOMEM;
}
"""

COMMANDS = [
    "query maharaja 30,40",
    "query lattice:step=(1,-1),step=(0,1) 7,9",
    "query subtraction:2,5,7 1e18",
    "query substring:remove=palindrome,sides=split abbabba",
    "period kayles -o out.h5 --force",
    "solve cat-mouse --graph petersen -o out.h5 --force --checkpoint saved",
    "verify out.h5",
    "sweep subtraction:a,b b=2..9 a=1..b-1 --where a>1",
]


def answer(result):
    """A query that has no room for its table may search instead."""
    return {**without_time(result), "source": None}


class Allocations(LaunchTest):
    def fail_each(self, words):
        """Returns how many allocations the second rank makes."""
        expected = answer(self.result(*words))
        command = [SPRAGUE, *words, "--json", "--threads", 1]
        for call in itertools.count(1):
            failing = ["env", f"LD_PRELOAD={self.folder}/failing.so", f"FAILING_CALL={call}"]
            done = self.ranks(command, [*failing, *command], code=None)
            if done.returncode == 0:
                self.assertEqual(answer(json.loads(done.stdout)), expected, call)
            else:
                self.assertEqual(done.returncode, 4, (call, done.stderr))
                self.assertRegex(done.stderr, "sprague: .*out of memory", call)
            if "this allocation fails" not in done.stderr:
                return call - 1

    def test_ranks_agree_on_every_failed_allocation(self):
        source = self.write("failing.c", FAILING)
        self.launch(["cc", "-shared", "-fPIC", "-o", "failing.so", source, "-ldl"])
        for line in COMMANDS:
            with self.subTest(line):
                self.assertGreater(self.fail_each(line.split()), 5)

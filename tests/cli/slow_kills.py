"""SIGKILL at seeded random moments, for every solver. Each test is ten kills, so that any part of
the whole can be run alone."""

import itertools
import random

from survival import PARTITIONING, WORKLOADS, SurvivalTest

KILLS, KILLS_A_TEST = 1000, 10


class Kills(SurvivalTest):
    def assert_file_is_sound(self, name):
        self.sprague("verify", name)


def add_test(number, line, partitions):
    def test(self):
        self.survive_kills(line, KILLS_A_TEST, random.Random(number), partitions)

    test.__doc__ = line[:70] + (", partitioned" if partitions else "")
    setattr(Kills, f"test_{number:03}", test)


CASES = [(line, True) for line in PARTITIONING] + [(line, False) for line in WORKLOADS]
for number, case in zip(range(KILLS // KILLS_A_TEST), itertools.cycle(CASES)):
    add_test(number, *case)

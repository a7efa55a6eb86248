"""The Python package: what a call costs, and what an array does."""

import importlib.util
import sys
from pathlib import Path

from measure import SPRAGUE, Bench, Run, case, sprague, timed

# Debian's packages are for its own interpreter.
INTERPRETER = sys.executable if importlib.util.find_spec("numpy") else "/usr/bin/python3"
BEGINNING = f"""
import itertools, json, os, sys, time
sys.path.insert(0, {str(Path(SPRAGUE).parent / "python")!r})
sys.dont_write_bytecode = True
import numpy, sprague
sets = [moves for moves in itertools.combinations(range(1, 21), 3)][:1000]
games = ["subtraction:%d,%d,%d" % moves for moves in sets]
began = time.perf_counter()
"""


def python(script: str) -> Run:
    """The script sets `seconds`, which leave out the interpreter's start, and `found`."""
    ending = "\nprint(json.dumps(dict(found, seconds=seconds)))"
    run = timed([INTERPRETER, "-c", BEGINNING + script + ending])
    return Run(run.result["seconds"], run.peak_bytes, run.result)


@case
def python_calls(bench: Bench) -> None:
    script = """
periods = [sprague.period(game).period for game in games]
seconds = time.perf_counter() - began
found = dict(agree=periods == sprague.sweep(games).period.tolist())
"""
    run = bench.median(lambda: python(script).expect(agree=True))
    bench.report("Python: 1,000 calls of period", run.seconds, "s", most=0.1)


@case
def python_array(bench: Bench) -> None:
    script = """
grundy = sprague.solve("wythoff", to=8191, threads=1).grundy
seconds = time.perf_counter() - began
found = dict(value_sum=int(grundy.sum(dtype="int64")))
"""
    command = bench.median(lambda: sprague("solve wythoff --to 8191"))
    run = bench.median(lambda: python(script).expect(value_sum=command.result["value_sum"]))
    ratio, note = (
        run.seconds / command.seconds,
        f"{run.seconds:.2f} s against {command.seconds:.2f} s",
    )
    bench.report(
        "Python: Wythoff's array to 8191, over the command", ratio, "x", most=1.5, note=note
    )


@case
def python_memory(bench: Bench) -> None:
    script = """
def resident_after(rounds):
    for game in games * rounds:
        sprague.period(game), sprague.solve(game, to=30).grundy
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE")

first = resident_after(2)
found = dict(growth=resident_after(50) - first)
seconds = time.perf_counter() - began
"""
    growth = python(script).result["growth"] / 2**20
    bench.report("Python: growth of memory in 10^5 calls", growth, "MiB", most=0.5)

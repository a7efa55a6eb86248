"""Each rank's traffic on up to 16 ranks, time on a slow link, and partitioned graph games."""

import math
import re
import shlex
import subprocess
import time
from pathlib import Path
from unittest.mock import patch

from measure import ENVIRONMENT, MPIRUN, SPRAGUE, WORK, Bench, Skip, case, graph, sprague, timed

# From tests/cli, which `measure` has put on the path.
from hosts import Hosts, NotPermitted
from survival import PARTITION, children_of

MEBIBYTE = 1 << 20
RANKS, PROJECTED = [2, 4, 8, 16], [64, 1024]
COUNTING = {
    "OMPI_MCA_pml": "ob1,monitoring",
    "OMPI_MCA_pml_monitoring_enable": "1",
    "OMPI_MCA_pml_monitoring_enable_output": "3",
    "OMPI_MCA_pml_monitoring_filename": "traffic",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}
COPS = "solve cops:k=3 --graph torus:12x12"
VERTICES, ARCS = 3_000_000, 7_000_000
TOKEN = f"solve digraph --graph random:{VERTICES},{ARCS},1 --directed"


def workloads() -> dict[str, str]:
    return {
        "Three-move sets to 400": "sweep subtraction:a,b,c c=3..400 b=2..c-1 a=1..b-1",
        "Wythoff to 32767": "solve wythoff --to 32767",
        "Cat & Mouse on 40,000": f"solve cat-mouse --graph {graph('social', 40000)}",
        "Slow Nim to 150": "solve slow-nim:heaps=4,k=3 --to 150",
        "3 cops on 12 x 12": COPS,
        "A token on 1,000,000": "solve digraph --graph random:1000000,2300000,1 --directed",
    }


def traffic(ranks: int) -> dict[str, float]:
    """By Open MPI's own count, which has a line for each pair of ranks and includes collectives."""
    sent = []
    for rank in range(ranks):
        path = WORK / f"traffic.{rank}.prof"
        lines = re.findall(r"^E\t\d+\t(\d+)\t(\d+) bytes\t(\d+)", path.read_text(), re.M)
        sent.append([[int(number) for number in line] for line in lines])
        path.unlink()
    return {
        "MiB sent": max(sum(size for _, size, _ in own) for own in sent) / MEBIBYTE,
        "messages sent": max(sum(count for _, _, count in own) for own in sent),
        "messages to rank 0": sum(count for own in sent for to, _, count in own if to == 0),
    }


@case
def cluster_traffic(bench: Bench) -> None:
    """A projection of bytes continues the power of R that leads from 8 ranks to 16. Messages, and
    a sweep's notes, may come from every other rank, and so are taken to grow as R."""
    for work, line in workloads().items():
        expected, figures = sprague(line, threads=2).result["checksum"], []
        for ranks in RANKS:
            with patch.dict(ENVIRONMENT, {**COUNTING, **PARTITION}):
                sprague(line, ranks=ranks).expect(checksum=expected)
            figures.append(traffic(ranks))
        for what, last in figures[-1].items():
            is_state = what == "MiB sent" and not line.startswith("sweep")
            growth = last / figures[-2][what] if is_state else 2
            projected = [last * growth ** math.log2(ranks / RANKS[-1]) for ranks in PROJECTED]
            note = f"on {RANKS}: " + ", ".join(f"{each[what]:.4g}" for each in figures)
            note += f"; projected for {PROJECTED}: " + ", ".join(f"{n:.2g}" for n in projected)
            bench.report(f"{work}, {what}", last, "", note=note)


@case
def cluster_link(bench: Bench) -> None:
    for work, line in workloads().items():
        alone = bench.median(lambda: sprague(line))
        words = ["env", "SPRAGUE_PARTITION=1", SPRAGUE, *shlex.split(line)]
        words += ["--json", "--quiet", "--threads", "1"]
        seconds = []
        for rate in None, "1gbit":
            try:
                with Hosts(2, rate) as hosts:
                    run = bench.median(lambda: timed([*hosts.open_mpi(2), *words]))
            except NotPermitted as reason:
                raise Skip(reason)
            seconds.append(run.expect(checksum=alone.result["checksum"]).seconds)
        note = f"{seconds[0]:.1f} s with no limit; one process takes {alone.seconds:.1f} s"
        bench.report(f"{work}, two hosts at 1 Gbit/s", seconds[1], "s", note=note)


def peak_while_solving(line: str, ranks: int) -> int:
    """Of the largest rank, sampled once the graph is read, which may have taken more."""
    command = [*MPIRUN, "-np", str(ranks), SPRAGUE, *shlex.split(line), "--threads", "1", "--quiet"]
    command += ["--checkpoint", "sampled"]
    settings = {**ENVIRONMENT, **PARTITION, "OMPI_MCA_mpi_yield_when_idle": "1"}
    peak = 0
    with subprocess.Popen(command, cwd=WORK, env=settings, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for pid in children_of(process.pid) if (WORK / "sampled/sprague.lock").exists() else []:
                try:
                    peak = max(peak, int(Path(f"/proc/{pid}/statm").read_text().split()[1]))
                except OSError:
                    pass
            time.sleep(0.005)
    assert process.returncode == 0 and peak > 0
    return peak * 4096


@case
def cluster_memory(bench: Bench) -> None:
    """A graph takes 4 bytes an arc, and 24 a vertex with a name of 7 digits."""
    for work, line, graph_bytes in [
        ("3 cops on 320", "solve cops:k=3 --graph random:320,60,1 --directed", 0),
        ("A token on 3,000,000", TOKEN, 4 * ARCS + 24 * VERTICES),
    ]:
        state = {}
        for ranks in [1, *RANKS]:
            program = peak_while_solving("solve subtraction:2,5,7 --to 1e8", ranks)
            state[ranks] = peak_while_solving(line, ranks) - program - graph_bytes
        for ranks in RANKS:
            note = f"{state[ranks] / MEBIBYTE:.0f} of {state[1] / MEBIBYTE:.0f} MiB"
            share = ranks * state[ranks] / state[1]
            bench.report(f"{work}, largest of {ranks} ranks", share, "/ R", most=1.5, note=note)

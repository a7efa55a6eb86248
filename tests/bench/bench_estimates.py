"""The estimates of --dry-run against the runs themselves, on the other cases' commands."""

from bench_lua import LINE as LUA
from bench_main import three_moves
from bench_sweeps import WARD
from measure import WORK, Bench, case, graph, public_graph, sprague

STORED = " -o estimated.h5 --force"


def compare(bench: Bench, *lines: str) -> None:
    for line in lines:
        planned = sprague(f"{line} --dry-run")
        run = sprague(line, codes=(0, 3))
        work, note = line.replace(" --force", "")[:50], f"the dry run takes {planned.seconds:.1f} s"
        figures = {"time": (planned.result["estimated_seconds"], run.seconds, "s")}
        if line.endswith(STORED):
            size = (WORK / "estimated.h5").stat().st_size
            (WORK / "estimated.h5").unlink()
            figures["file"] = (planned.result["estimated_file_bytes"], size, "bytes")
        for what, (estimate, true, unit) in figures.items():
            ratio = estimate / true if estimate else float("nan")
            bench.report(f"{work}, {what}", ratio, "x", 1 / 3, 3, f"of {true:.3g} {unit}; {note}")


@case
def estimates_sweeps(bench: Bench) -> None:
    compare(
        bench,
        three_moves(512),
        three_moves(512) + STORED,
        f"{three_moves(256)} --claim '{WARD}'",
        "sweep subtraction:S,n n=22 'S=subsets(1..n-1)'",
        "sweep octal:0.??? --to 1e5",
        "sweep wythoff x=0..100 --row x",
    )


@case
def estimates_lattice(bench: Bench) -> None:
    compare(
        bench,
        "solve wythoff --to 50000",
        "solve wythoff --to 20000" + STORED,
        "solve wythoff:heaps=3 --to 400",
        "solve wythoff --outcomes --to 1e9",
        "solve maharaja --outcomes --to 1e8" + STORED,
        "solve gdwn:p=1,q=2 --outcomes --to 1e6",
        "solve wythoff:heaps=3 --outcomes --to 1000",
        "solve chomp:rows=3 --outcomes --to 2000",
        "check wythoff --to 9000 --claim 'P == (min(x,y) == floor_phi(abs(x-y)))'",
    )


@case
def estimates_large_file(bench: Bench) -> None:
    compare(bench, "solve wythoff --to 65535" + STORED)


@case
def estimates_heaps(bench: Bench) -> None:
    compare(
        bench,
        "solve octal:0.6 --to 2^24" + STORED,
        "solve octal:0.106 --to 1e9",
        "solve subtraction:squares --outcomes --to 1e8",
        "period octal:0.376",
        "period octal:0.354",
        "period octal:0.104",
    )


@case
def estimates_general(bench: Bench) -> None:
    compare(
        bench,
        "solve r-wythoff --to 700",
        LUA,
        "solve single-delete:heaps=4 --to 136",
        "solve tak:n=5",
        "solve nullify:rows=5,columns=5",
    )


@case
def estimates_graphs(bench: Bench) -> None:
    compare(
        bench,
        f"solve cat-mouse --graph {graph('social', 10000)}" + STORED,
        f"solve cat-mouse --graph {graph('road', 10000)}" + STORED,
        f"solve cat-mouse --graph {graph('social', 60000)}",
        "solve cops:k=3 --graph torus:10x10",
        "solve arc-kayles --graph grid:3x10",
    )
    if (WORK / "connected-10.g6").exists():
        compare(bench, "solve cops --graph connected-10.g6")


@case
def estimates_public_graphs(bench: Bench) -> None:
    for name in "p2p-Gnutella31.txt", "wing.graph":
        compare(bench, f"solve cat-mouse --graph {public_graph(name)} --undirected")

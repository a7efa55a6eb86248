"""Kayles on grids, by the search."""

from measure import Bench, case, sprague


def solve_grid(bench: Bench, game: str, grid: str, grundy: int) -> None:
    line = f"solve {game} --graph grid:{grid}"
    run = bench.median(lambda: sprague(line, threads=1).expect(grundy=grundy))
    bench.report(f"{game} on the {grid} grid, one thread", run.seconds, "s", most=1)


@case
def node_kayles(bench: Bench) -> None:
    solve_grid(bench, "node-kayles", "3x16", 3)


@case
def arc_kayles(bench: Bench) -> None:
    solve_grid(bench, "arc-kayles", "3x10", 2)

"""Games in game.moves that fit no fast solver, against the same games in game.options."""

from measure import WORK, Bench, case, sprague


def compare(bench: Bench, title: str, largest: int, moves: str, options: str) -> None:
    (WORK / "moves.lua").write_text(f"game.heaps = 2\ngame.moves = {{{moves}}}\n")
    (WORK / "options.lua").write_text(
        f"game.heaps = 2\nfunction game.options(x, y)\n{options}\nend\n"
    )
    slow = sprague(f"solve options.lua --to {largest}")
    line = f"solve moves.lua --to {largest}"
    fast = bench.median(lambda: sprague(line).expect(checksum=slow.result["checksum"]))
    gain = slow.seconds / fast.seconds
    bench.report(f"{title}: game.moves over game.options", gain, "x", least=15)


@case
def moves_rays_with_conditions(bench: Bench) -> None:
    compare(
        bench,
        "R-Wythoff",
        500,
        """{to = "x - k, y", where = "k >= 1 and x >= y"},
           {to = "x, y - k", where = "k >= 1 and y >= x"},
           {to = "x - k, y - k", where = "k >= 1"}""",
        """if x >= y then for k = 1, x do move(x - k, y) end end
           if y >= x then for k = 1, y do move(x, y - k) end end
           for k = 1, min(x, y) do move(x - k, y - k) end""",
    )


@case
def moves_two_variables(bench: Bench) -> None:
    compare(
        bench,
        "Wythoff's game with k <= l <= 2k",
        160,
        """{to = "x - k, y", where = "k >= 1"}, {to = "x, y - k", where = "k >= 1"},
           {to = "x - k, y - l", where = "k >= 1 and k <= l and l <= 2*k"}""",
        """for k = 1, x do move(x - k, y) end
           for k = 1, y do move(x, y - k) end
           for k = 1, x do for l = k, min(y, 2*k) do move(x - k, y - l) end end""",
    )

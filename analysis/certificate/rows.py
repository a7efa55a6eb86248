#!/usr/bin/env python3
"""A position is two heaps (x, y). A move subtracts a step, or a positive multiple of a ray, and
leaves no heap negative. No move raises x. A player without a move loses. The values of the rows
x = 0 to X come from the definition. Let L >= 1 bound how far a move among them lowers y.

With the ray (0,1), and no move that raises y: L need only cover the moves that lower x. Once
y >= L, column y follows, by a rule that does not mention y, from the last L columns and each row's
set of values so far. Suppose that after y + p columns these are as after y columns, but raised by
p: each value is p larger, and each set also has 0 to p - 1. Then the values of the options of
(x, y + p) are those of (x, y) raised in the same way, so their mex is p larger, for x = 0, 1, ...
in turn. By induction G(x, n + p) = G(x, n) + p for all n >= y.

Without a ray along the row: suppose that L consecutive columns recur p later. Row 0 is decided by
its own last L values, so it has period p from there on. Row 1 is decided by row 0 and its own last
L values, so it has too, and so on up to row X.

For the whole plane there are steps alone, and none lowers x by more than some A >= 1. Rows of a
table in which L columns recur are equal for ever if they are equal within it. Once A consecutive
rows recur, all later ones do, and so two columns are also equal if they are equal within it.
"""

import ctypes
import re
from array import array

from periodic import CLAIM, GAME, HEAPS, OUTCOMES, compare, compiled, conclude, numbered
from periodic import read, require, shift_of

LOOP = r"""
#include <stdint.h>

/* Finds row x, up to `width`. A move is two entries of `by`. With `has_ray`, every earlier position
 * of the row is an option too. `seen` and `had` are zero, and longer than any list of options. */
void solve(int64_t **G, int64_t x, int64_t width, const int64_t *by, int64_t moves, int64_t has_ray,
           int64_t *seen, int64_t *had)
{
    for (int64_t y = 0, low = 0; y < width; y++) {
        for (const int64_t *move = by; move < by + 2 * moves; move += 2)
            if (move[0] <= x && move[1] <= y)
                seen[G[x - move[0]][y - move[1]]] = y + 1;
        while (had[low])
            low++;
        int64_t g = low;
        while (had[g] || seen[g] == y + 1)
            g++;
        G[x][y] = g;
        had[g] = has_ray;
    }
}
"""
NIM = "lattice:ray=(0,1),ray=(1,0)"
NAMED = {
    r"nim:heaps=2": NIM,
    r"wythoff:s=1,t=1,heaps=2": NIM + ",ray=(1,1)",
    r"maharaja": NIM + ",ray=(1,1),step=(1,2),step=(2,1)",
    r"gdwn:p=(\d+),q=(\d+)": NIM + r",ray=(1,1),ray=(\1,\2),ray=(\2,\1)",
    r"transfer:a=(\d+),b=(\d+)": r"lattice:step=(\1,0),step=(0,\2),step=(1,-1)",
}


def solve(X: int, moves: set[tuple[int, int]], has_ray: bool) -> "list[array[int]]":
    """The first HEAPS columns. Lower rows are solved as much further as moves can raise y."""
    rise = max([0] + [-(b // a) for a, b in moves if a > 0])
    G = [array("q", [0]) * (HEAPS + (X - x) * rise) for x in range(X + 1)]
    rows = (ctypes.c_void_p * len(G))(*(row.buffer_info()[0] for row in G))
    by = (ctypes.c_int64 * (2 * len(moves)))(*(entry for move in moves for entry in move))
    marks, number = ctypes.c_int64 * (len(G[0]) + len(moves) + 1), ctypes.c_int64
    loop = compiled(LOOP)
    for x, row in enumerate(G):
        loop.solve(rows, number(x), number(len(row)), by, number(len(moves)), number(has_ray),
                   marks(), marks())
    return [row[:HEAPS] for row in G]


def is_raised(G: "list[array[int]]", L: int, p: int) -> bool:
    y = HEAPS - p
    return (all(row[n + p] == row[n] + p for n in range(y - L, y) for row in reversed(G))
            and all(set(row) == {*range(p), *(value + p for value in row[:y])} for row in G))


def main() -> None:
    named = (match.expand(NAMED[name]) for name in NAMED if (match := re.fullmatch(name, GAME)))
    listed, = read(r"lattice:((?:,?(?:ray|step)=\(\d{1,18},-?\d{1,18}\))+)", next(named, GAME))
    vectors = {(kind == "ray", int(a), int(b))
               for kind, a, b in re.findall(r"(ray|step)=\((\d+),(-?\d+)", listed)}
    require(all(a > 0 or b > 0 for _, a, b in vectors), "a move must lower a heap")
    is_plane, has_ray = "row" not in CLAIM, (True, 0, 1) in vectors
    X = HEAPS - 1 if is_plane else CLAIM["row"]
    require(X >= 0 and HEAPS > 0, "there is no such row")
    require(all(not is_ray if is_plane else b >= 0 if has_ray else a > 0 or not is_ray
                for is_ray, a, b in vectors), "no theorem covers these moves")
    moves = {(k * a, k * b) for is_ray, a, b in vectors if a <= X and (a > 0 or not has_ray)
             for k in range(1, X // a + 1 if is_ray else 2)}
    L = max([1] + [b for _, b in moves] + [b for _, _, b in vectors if is_plane])
    require(L < HEAPS, "there are too few columns")
    G = solve(X, moves, has_ray)

    if has_ray:
        p = next((p for p in range(1, HEAPS - L + 1) if is_raised(G, L, p)), 0)
        require(p, f"the state after {HEAPS} columns is no earlier one raised")
        return conclude(G[X], HEAPS - p, p, p)
    p = shift_of(zip(*G), L)
    if not is_plane:
        return conclude(G[X], HEAPS - p - L, p)
    A = max([1] + [a for _, a, _ in vectors])
    q = shift_of(map(tuple, G), A)
    table = [tuple(min(value, 1) if OUTCOMES else value for value in row) for row in G]
    compare(numbered(zip(*table)), HEAPS - p - L, p, 0)
    compare(numbered(table), HEAPS - q - A, q, 0, "_in_x")


main()

#!/usr/bin/env python3
"""In the code d0.d1d2..., bit k of digit i allows a move that takes i tokens from a heap and leaves
exactly k non-empty heaps, for k up to 3. A player without a move loses. The values come from the
definition. Let t be the place of the last digit that is not 0.

Without a saltus: if n0 >= 1 and G(n + p) = G(n) for n0 <= n < 3 n0 + 2p + t, then for all n >= n0.
For a larger n, an option of n + p has a part of at least n0 + p, and an option of n one of at least
n0. Lowering or raising that part by p matches the options of the two heaps, value for value.

With a saltus (after Austin, 1976): let s be a power of two, p > t and e >= 0, and suppose that

1. G(n) < s for n <= e, and G(n) < 2s for n <= e + p;
2. for each g < 2s and each parity, some heap a from 1 to e + 2p has value g, and some digit at a
   place d holds an 8, with a + d of that parity;
3. G(n + p) = G(n) + s for e < n <= e + 15p.

Then G(n + p) = G(n) + s for all n > e. For let f continue the pattern, and let n > e + 16p be the
first heap where G might differ from f. Call h(a) = floor(f(a) / s) the height of a heap. A heap of
positive height lies beyond e, so steps of p move it to any other positive height and keep f mod s.
By (1), a - p h(a) lies in (e - p, e + p] for a > e, and in [1, e] otherwise; hence h(n) >= 16.
If the heights in an option of a heap k have nim-sum x >= 1, their sum is x + 2c, where c has the
bits that two or more share, and counting tokens gives 2c < h(k) - x + 4.

No option has the value f(n). Otherwise x = h(n), and the heights share no bit but the lowest. In
each height of 2 or more, replace the higher bits by one of 2, 4 and 8, a different one for each
part. That gives an option of a heap k with h(k) <= 15 and value f(k) = G(k), which is impossible.

Every g < f(n) is the value of an option. Let x = floor(g / s). If x <= h(n) - 3, then (2), with
steps of p if x >= 2, gives a heap a <= px + e + p of value g and a place d for which n - d - a is
even and positive: leave a and two equal heaps. Otherwise lower x by j to 4 + x mod 4. The heap
k = n - jp has height at most 9, and an option of value g - js. The heights there share only their
lowest two bits, so exactly one is 4 or more. Raising that part by jp gives an option of value g.
"""

import ctypes

from periodic import GAME, HEAPS, compiled, conclude, read, require, shift_of, start_of

LOOP = r"""
enum { VALUES = 1 << 20 };
static int seen[VALUES + 1]; /* n + 1 where an option of heap n has that value */

/* Gives 0 if a value does not fit. */
int solve(int *G, int heaps, const unsigned char *digit, int t)
{
    for (int n = 0; n < heaps; n++) {
        for (int i = 0; i <= t && i <= n; i++) {
            int rest = n - i;
            if (digit[i] & (rest == 0 ? 1 : 2))
                seen[G[rest]] = n + 1;
            for (int a = 1; digit[i] & 4 && 2 * a <= rest; a++)
                seen[G[a] ^ G[rest - a]] = n + 1;
            for (int a = 1; digit[i] & 8 && 3 * a <= rest; a++)
                for (int b = a; a + 2 * b <= rest; b++)
                    seen[G[a] ^ G[b] ^ G[rest - a - b]] = n + 1;
        }
        for (G[n] = 0; seen[G[n]] == n + 1;)
            G[n]++;
        if (G[n] == VALUES)
            return 0;
    }
    return 1;
}
"""


def meets_conditions(G: list[int], digits: bytes, e: int, p: int, s: int) -> bool:
    """(1) and (2), and that (3) lies within the heaps computed."""
    sides = {d % 2 for d, digit in enumerate(digits) if digit & 8}
    found = {(G[a], (a + d) % 2) for a in range(1, min(e + 2 * p + 1, len(G))) for d in sides}
    return (e + 16 * p < len(G) and s > 0 and s & (s - 1) == 0 and p > len(digits) - 1
            and max(G[: e + 1]) < s and max(G[: e + p + 1]) < 2 * s
            and all((g, parity) in found for g in range(2 * s) for parity in (0, 1)))


def main() -> None:
    units, fraction = read(r"hexadecimal:([048c])\.([0-9a-f]+)", GAME)
    digits = bytes(int(digit, 16) for digit in units + fraction.rstrip("0"))
    t = len(digits) - 1
    require(HEAPS < 1 << 28, "there are too many heaps")
    table = (ctypes.c_int * HEAPS)()
    require(compiled(LOOP).solve(table, HEAPS, digits, t), "the values do not fit")
    G = list(table)

    p = shift_of((after - before for before, after in zip(G, G[1:])), (HEAPS - 1) // 2)
    s = G[-1] - G[-1 - p]
    n0 = max(start_of(G, p, s), 1)
    if s == 0:
        require(3 * (n0 + p) + t <= HEAPS, "the repetition is too short")
    else:  # the conditions may hold only for a multiple of the period
        require(any(meets_conditions(G, digits, n0 - 1, p << k, s << k) for k in range(28)),
                "the conditions for a saltus are not met")
    conclude(G, n0, p, s)


main()

#!/usr/bin/env python3
"""A move takes any positive number of tokens that is not in the set X. In an octal code of threes
and zeros, X is the places of the zeros. A player without a move loses.

Let m = max(X). If G(n + p) = G(n) + s for n0 <= n < n0 + 2m, then for all n >= n0. For if
k <= j - m, every option of k is one of j, so G(k) <= G(j). Hence for n >= 2m the largest value M of
the heaps below n - m occurs among the last m of them. They are all options of n, and have every
value from 0 to M. So G(n) is the least number above M that is not G(n - i) for an i <= m outside X.
That depends on the last 2m values alone, and adding s to them all adds s to it.

To find G(n), the earlier heaps of each value are counted. Their values are all those below some
bound, and such a value is missing among the options only if all its heaps are n - x with x in X.
"""

from periodic import GAME, HEAPS, conclude, read, require, shift_of


def main() -> None:
    listed, digits = read(r"all-but:(\d+(?:,\d+)*)|octal:0\.([03]*0)\[3\]", GAME)
    barred = {int(x) for x in listed.split(",") if x}
    barred |= {place for place, digit in enumerate(digits, 1) if digit == "0"}
    require(min(barred) > 0, "the set must be of positive numbers")

    G: list[int] = []
    count: list[int] = []
    for n in range(HEAPS):
        hidden: dict[int, int] = {}
        for x in barred:
            if x <= n:
                hidden[G[n - x]] = hidden.get(G[n - x], 0) + 1
        g = min((v for v in hidden if hidden[v] == count[v]), default=len(count))
        if g == len(count):
            count.append(0)
        count[g] += 1
        G.append(g)

    # 2m values recur with a saltus when their 2m - 1 differences recur.
    m = max(barred)
    p = shift_of((after - before for before, after in zip(G, G[1:])), 2 * m - 1)
    conclude(G, HEAPS - p - 2 * m, p, G[-1] - G[-1 - p])


main()

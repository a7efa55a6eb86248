#!/usr/bin/env python3
"""In the code d0.d1d2..., bit k of digit i allows a move that takes i tokens from a heap and leaves
exactly k non-empty heaps. After a digit, `!` asks that two such heaps differ. A player without a
move loses.

Let t be the place of the last digit that is not 0, and n0 >= 1. If G(n + p) = G(n) for
n0 <= n < 2 n0 + p + t, then for all n >= n0 (Guy and Smith, 1956). For from a later heap n + p,
every move leaves a part of at least n0 + p, and every move from n one of at least n0. Lowering or
raising that part by p matches the options of the two heaps, value for value. With a `!`, the range
must be longer by p. Then if lowering a, a + p gives two equal parts, a - p >= n0, and the option
a - p, a + p of n serves instead: both have the value 0.

Most splits need not be tried. Give heap a the key 2 G(a) + a mod 2, and sort the heaps into two
classes by the parity of their keys under a mask. Call one class rare, and try every split with a
rare part. Any other split of r tokens has parts of one class, so its value v gives 2v + r mod 2 an
even parity. Those splits are tried only while the least missing value is such a v. This is exact
for every mask and either class: the choice decides only the time.
"""

import ctypes
import re
from array import array
from collections import Counter

from periodic import GAME, HEAPS, compiled, conclude, read, require, shift_of, start_of

LOOP = r"""
#include <stdint.h>
#include <stdlib.h>

enum { NONE = 1, ONE = 2, TWO = 4, UNEQUAL = 8, VALUES = 1 << 16 };
static int64_t seen[VALUES + 1]; /* n + 1 where an option of heap n has that value */

static int parity(int value, int64_t tokens, int mask)
{
    return __builtin_parity((unsigned)((2 * value + tokens % 2) & mask));
}

static void split(const uint16_t *G, int64_t n, int digit, int64_t rest, int64_t a)
{
    if (a < rest && !(digit & UNEQUAL && 2 * a == rest))
        seen[G[a] ^ G[rest - a]] = n + 1;
}

/* Finds G[n] for from <= n < to. Gives 0 if a value does not fit. */
int extend(uint16_t *G, int64_t from, int64_t to, const uint8_t *digit, int t, int mask, int side)
{
    int place[256], places = 0; /* of the digits that split */
    for (int i = 0; i <= t; i++)
        if (digit[i] & TWO)
            place[places++] = i;
    int64_t *rare = malloc((size_t)to * sizeof *rare), rares = 0, n;
    for (n = 0; rare && n < to; n++) {
        if (n >= from) {
            for (int i = 1; i <= t && i <= n; i++)
                if (digit[i] & (i == n ? NONE : ONE))
                    seen[G[n - i]] = n + 1;
            for (int i = 0; i < places; i++)
                for (int64_t r = 0; r < rares; r++)
                    split(G, n, digit[place[i]], n - place[i], rare[r]);
            int g = 0;
            for (int64_t a = 1;; g++) {
                int may_occur = 0;
                for (int i = 0; i < places && place[i] < n; i++)
                    may_occur |= parity(g, n - place[i], mask) == 0;
                for (; may_occur && seen[g] != n + 1 && 2 * a <= n; a++)
                    for (int i = 0; i < places; i++)
                        split(G, n, digit[place[i]], n - place[i], a);
                if (seen[g] != n + 1)
                    break;
            }
            if (g == VALUES)
                break;
            G[n] = (uint16_t)g;
        }
        if (n > 0 && parity(G[n], n, mask) == side)
            rare[rares++] = n;
    }
    free(rare);
    return n == to;
}
"""


def fastest_mask(G: "array[int]", sides: set[int]) -> tuple[int, int]:
    """The mask and the class with the fewest rare heaps. A heap's own parity is of use only if all
    the places that split have one parity; `sides` holds theirs."""
    keys = Counter(2 * value + n % 2 for n, value in enumerate(G[: 1 << 20]))
    masks = range(2 << max(G, default=0).bit_length())
    choices = [(mask, mask & min(sides, default=0)) for mask in masks[:: max(len(sides), 1)]]
    return min(choices, key=lambda choice: sum(
        count for key, count in keys.items() if bin(key & choice[0]).count("1") % 2 == choice[1]))


def main() -> None:
    code, = read(r"(?:octal|hexadecimal):((?:0|4!?)\.(?:[0-3]|[4-7]!?){1,255})", GAME)
    digits = bytes(int(digit[0]) + 8 * ("!" in digit) for digit in re.findall(r"\d!?", code))
    t = max((place for place, digit in enumerate(digits) if digit), default=0)
    sides = {place % 2 for place, digit in enumerate(digits) if digit & 4}

    extend, G = compiled(LOOP).extend, array("H")
    while len(G) < HEAPS:
        known, (mask, side) = len(G), fastest_mask(G, sides)
        G.frombytes(bytes(2 * min(known + 64, HEAPS - known)))
        require(extend(ctypes.c_void_p(G.buffer_info()[0]), ctypes.c_int64(known),
                       ctypes.c_int64(len(G)), digits, t, mask, side), "the values do not fit")

    p = shift_of(G, (HEAPS + t) // 2)
    n0 = max(start_of(G, p), 1)
    require(2 * n0 + (3 if "!" in code else 2) * p + t <= HEAPS, "the repetition is too short")
    conclude(G, n0, p)


main()

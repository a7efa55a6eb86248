/* Grundy values of an octal game by the scalar rare-value method (Winning Ways, chapter 4). Usage:
 * CODE COUNT, where the code is like 0.6 or 4.045. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { VALUES = 1 << 13 };
static uint16_t *g;
static long *rare, rares, histogram[VALUES];
static int mask, limit = 2;
static uint8_t seen[VALUES];
static int common(int v)
{
    return __builtin_parity(v & mask);
}
static void choose_mask(long n)
{
    long best = n + 1;
    int pick = 0;
    for (mask = 0; mask < limit; mask++) {
        long count = 0;
        for (int v = 0; v < limit; v++)
            if (!common(v))
                count += histogram[v];
        if (count < best) {
            best = count;
            pick = mask;
        }
    }
    mask = pick;
    rares = 0;
    for (long i = 1; i < n; i++)
        if (!common(g[i]))
            rare[rares++] = i;
}
int main(int argc, char **argv)
{
    char *digits = argv[1] + 1; /* the first digit takes the place of the point */
    digits[0] = argv[1][0];
    long count = atol(argv[2]), t = strlen(digits) - 1;
    unsigned long long sum = 0;
    int largest = 0;
    g = calloc(count, 2);
    rare = malloc(count * sizeof *rare);
    for (long n = 1; n < count; n++) {
        if (!(n & (n - 1)))
            choose_mask(n);
        memset(seen, 0, 2 * limit);
        for (long k = 0; k <= t && k <= n; k++) {
            int d = digits[k] - '0';
            long rest = n - k;
            if (d & 1 && !rest)
                seen[0] = 1;
            if (d & 2 && rest)
                seen[g[rest]] = 1;
            if (d & 4)
                for (long i = 0; i < rares && rare[i] < rest; i++)
                    seen[g[rare[i]] ^ g[rest - rare[i]]] = 1;
        }
        int value = 0, missing = 0;
        for (; value < limit && (seen[value] || !common(value)); value++)
            missing += !seen[value];
        for (long a = 1; missing && 2 * a <= n; a++)
            for (long k = 0; k <= t; k++)
                if ((digits[k] - '0') & 4 && 2 * a <= n - k) {
                    int v = g[a] ^ g[n - k - a];
                    if (!seen[v]) {
                        seen[v] = 1;
                        missing -= v < value;
                    }
                }
        if (missing)
            for (value = 0; seen[value];)
                value++;
        g[n] = value;
        histogram[value]++;
        sum += value;
        if (value >= limit)
            limit *= 2;
        if (value > largest)
            largest = value;
        if (!common(value))
            rare[rares++] = n;
    }
    printf("{\"sum\":%llu,\"max\":%d,\"last\":%d,\"rare\":%ld}\n", sum, largest, g[count - 1],
           rares);
}

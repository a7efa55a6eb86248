/* The least time of the kernels' commonest operations on 64 bytes, from tight loops. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

typedef uint64_t line __attribute__((vector_size(64), aligned(4)));

enum { CHAINS = 8, OPERATIONS = 1 << 22, TRIALS = 9 };
enum { L1_LINES = 128, L2_LINES = 4096, FRESH_BYTES = OPERATIONS * sizeof(line) };

static _Alignas(64) line memory[L2_LINES + 1];

#define CHAIN(operation)                                                          \
    line v[CHAINS];                                                               \
    memcpy(v, memory, sizeof v);                                                  \
    for (uint64_t i = 0; i < OPERATIONS; i += CHAINS) {                           \
        _Pragma("GCC unroll 8") for (uint64_t j = 0; j < CHAINS; j++)(operation); \
        __asm__ volatile("" ::: "memory");                                        \
    }                                                                             \
    memcpy(memory, v, sizeof v)

static void logical(void)
{
    CHAIN(v[j] ^= v[(j + 4) % CHAINS] & memory[0]);
}

static void shift(void)
{
    CHAIN(v[j] <<= memory[0]);
}

static void load_from_l2(void)
{
    CHAIN(v[j] |= memory[(i + j) % L2_LINES]);
}

static void load_and_store(void)
{
    CHAIN(((line *)((uint32_t *)memory + 1))[(i + j) % L1_LINES] |= v[j]);
}

static void touch_fresh_memory(void)
{
    void *pages = mmap(NULL, FRESH_BYTES, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        __builtin_trap();
    madvise(pages, FRESH_BYTES, MADV_HUGEPAGE);
    for (uint64_t at = 0; at < FRESH_BYTES; at += 4096)
        ((volatile char *)pages)[at] = 1;
    munmap(pages, FRESH_BYTES);
}

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static double least_time(void (*loop)(void))
{
    double least = 1e18;
    for (int trial = 0; trial < TRIALS; trial++) {
        double began = nanoseconds();
        loop();
        double taken = nanoseconds() - began;
        least = taken < least ? taken : least;
    }
    return least / OPERATIONS;
}

int main(void)
{
    printf("{\"a logical operation\": %f, \"a shift\": %f, \"a load from L2\": %f, "
           "\"an unaligned load and store\": %f, \"fresh memory\": %f}\n",
           least_time(logical), least_time(shift), least_time(load_from_l2),
           least_time(load_and_store), least_time(touch_fresh_memory));
    return 0;
}

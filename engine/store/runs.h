/* Deflate (RFC 1951) for bytes that are nearly all long runs, as most tables of outcomes are. It
 * compares a word at a time, and is many times faster there than a search for matches. */
#pragma once

#include <stdint.h>

/* Writes a final block, and returns its size; or 0 if that would not fit in the room. */
uint64_t sg_deflate_runs(const uint8_t *bytes, uint64_t size, uint8_t *out, uint64_t room);

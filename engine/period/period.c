/* The final terms are sought among the earlier ones, nearest first, by Karp and Rabin's rolling
 * hash. The hash only proposes shifts: each is then compared term by term. A saltus is allowed for
 * by hashing the differences of neighbouring terms. Plain comparison comes first where it can,
 * since it is usually ten times as fast. */
#include "engine/period/period.h"

#include "engine/base/integer.h"
#include "engine/base/quota.h"

#include <stddef.h>
#include <string.h>

/* A prime, since Thue-Morse patterns, which games do produce, collide modulo a power of two. */
#define MODULUS ((UINT64_C(1) << 61) - 1)
#define BASE (SG_GOLDEN % MODULUS)

enum { LEAST_OBSERVED_OVERLAP = 8 };

const char *sg_period_status_name(sg_period_status status)
{
    static const char *const names[] = {"none", "observed", "proved"};
    return names[status];
}

static inline uint64_t term_in_layer(const sg_sequence *sequence, uint64_t n, uint32_t layer)
{
    uint64_t value = sg_integer_at(sequence->terms, sequence->width,
                                   sequence->layers > 1 ? sequence->layers * n + layer : n);
    /* No Grundy value reaches UINT32_MAX, which marks a heap that is no position. */
    return sequence->as_outcomes && value < UINT32_MAX ? value != 0 : value;
}

static inline uint64_t term(const sg_sequence *sequence, uint64_t n)
{
    return term_in_layer(sequence, n, sequence->layer);
}

/* (a * b + c) modulo MODULUS, for arguments that do not exceed it. */
static inline uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c)
{
    sg_uint128 whole = (sg_uint128)a * b + c;
    uint64_t folded = ((uint64_t)whole & MODULUS) + (uint64_t)(whole >> 61);
    return folded >= MODULUS ? folded - MODULUS : folded;
}

static inline uint64_t symbol(const sg_sequence *sequence, uint64_t n, bool differences)
{
    if (!sequence->jointly)
        return (differences ? term(sequence, n + 1) - term(sequence, n) : term(sequence, n)) %
               MODULUS;
    /* Another base than the rolling hash's, or a term's layers would mix with its neighbours. */
    uint64_t hash = 0;
    for (uint32_t layer = 0; layer < sequence->layers; layer++)
        hash = multiply_add(hash, BASE / 3, term_in_layer(sequence, n, layer));
    return hash;
}

static bool layers_repeat(const sg_sequence *sequence, uint64_t n, uint64_t shift)
{
    for (uint32_t layer = 0; layer < sequence->layers; layer++)
        if (term_in_layer(sequence, n, layer) != term_in_layer(sequence, n + shift, layer))
            return false;
    return true;
}

/* A search that is given up finds nothing, and sg_quota_check keeps that from being reported. */
static inline bool is_given_up(uint64_t done, uint64_t total)
{
    sg_error unused;
    return sg_tick(done, total, "terms to compare", &unused) != SG_OK;
}

/* The repetition at this shift that reaches the end, with the saltus that the last term shows. */
static sg_period follow_back(const sg_sequence *sequence, uint64_t shift, bool allows_saltus)
{
    uint64_t n = sequence->length - shift;
    uint64_t later = term(sequence, sequence->length - 1), earlier = term(sequence, n - 1);
    uint64_t saltus = allows_saltus && later > earlier ? later - earlier : 0;
    while (n > 0 &&
           (sequence->jointly ? layers_repeat(sequence, n - 1, shift)
                              : term(sequence, n - 1 + shift) == term(sequence, n - 1) + saltus))
        if (is_given_up(sequence->length - n--, sequence->length))
            return (sg_period){.computed = sequence->length};
    return (sg_period){SG_PERIOD_OBSERVED, shift, n, saltus, .computed = sequence->length};
}

static inline uint64_t word_before(const uint8_t *end)
{
    uint64_t word;
    memcpy(&word, end - sizeof word, sizeof word);
    return word;
}

/* Tries the shifts in turn, eight bytes at a time, and first where the last one failed. If shift p
 * matches k terms and no more, no shift from p to k can match more, so those are passed over. Gives
 * the least shift, or 0 for none; or SG_TOO_LARGE if this is taking more than linear time. */
static uint64_t shift_by_comparing(const sg_sequence *sequence, uint64_t overlap)
{
    uint64_t width = sequence->width, size = overlap * width, last = sequence->length - overlap;
    if (size < sizeof(uint64_t))
        return SG_TOO_LARGE;
    const uint8_t *end = (const uint8_t *)sequence->terms + sequence->length * width,
                  *telling = end;
    for (uint64_t shift = 1, spent = 0; shift <= last; shift++) {
        if (is_given_up(shift, last))
            return 0;
        if (word_before(telling) != word_before(telling - shift * width))
            continue;
        uint64_t same = 0;
        for (; same < size; same += sizeof(uint64_t)) {
            telling = end - sg_min(same, size - sizeof(uint64_t));
            if (word_before(telling) != word_before(telling - shift * width))
                break;
        }
        if (same >= size)
            return shift;
        spent += same;
        if (spent > 64 * size)
            return SG_TOO_LARGE;
        shift = sg_max(shift, same / width);
    }
    return 0;
}

static sg_period repetition_by_hashing(const sg_sequence *sequence, uint64_t overlap,
                                       bool allows_saltus)
{
    uint64_t last_start = sequence->length - overlap, symbols = overlap - allows_saltus;
    uint64_t wanted = 0, power = 1;
    for (uint64_t i = symbols; i-- > 0;) {
        if (is_given_up(symbols - i, sequence->length))
            return (sg_period){.computed = sequence->length};
        wanted = multiply_add(wanted, BASE, symbol(sequence, last_start + i, allows_saltus));
        power = multiply_add(power, BASE, 0);
    }
    uint64_t hash = wanted;
    for (uint64_t start = last_start;
         start-- > 0 && !is_given_up(sequence->length - start, sequence->length);) {
        uint64_t change = multiply_add(symbol(sequence, start + symbols, allows_saltus),
                                       MODULUS - power, symbol(sequence, start, allows_saltus));
        hash = multiply_add(hash, BASE, change);
        if (hash != wanted)
            continue;
        sg_period found = follow_back(sequence, last_start - start, allows_saltus);
        if (found.preperiod <= start)
            return found;
    }
    return (sg_period){.computed = sequence->length};
}

sg_period sg_sequence_repetition(const sg_sequence *sequence, uint64_t overlap, bool allows_saltus)
{
    uint64_t shift = overlap >= sequence->length ? 0
                     : allows_saltus || sequence->as_outcomes || sequence->layers > 1
                         ? SG_TOO_LARGE
                         : shift_by_comparing(sequence, overlap);
    if (shift == SG_TOO_LARGE)
        return repetition_by_hashing(sequence, overlap, allows_saltus);
    return shift ? follow_back(sequence, shift, false) : (sg_period){.computed = sequence->length};
}

/* Whether the cycle of a proof also maps to itself when turned by this much. */
static bool turns_onto_itself(const sg_sequence *sequence, const sg_period *proof, uint64_t turn)
{
    if (proof->period % turn != 0 || proof->saltus % (proof->period / turn) != 0)
        return false;
    uint64_t rise = proof->saltus / (proof->period / turn);
    for (uint64_t n = proof->preperiod; n + turn < proof->preperiod + proof->period; n++)
        if (term(sequence, n) + rise != term(sequence, n + turn))
            return false;
    return true;
}

static void shorten(const sg_sequence *sequence, sg_period *proof)
{
    uint64_t period = 1, start = proof->preperiod;
    while (!turns_onto_itself(sequence, proof, period))
        period++;
    proof->saltus /= proof->period / period;
    while (start > 0 &&
           term(sequence, start - 1) + proof->saltus == term(sequence, start - 1 + period))
        start--;
    proof->period = period;
    proof->preperiod = start;
}

/* The least period of the outcomes, or of one layer, divides that of the values. A saltus
 * leaves no zero after the first period. */
static void derive_outcomes(const sg_sequence *outcomes, sg_period *proof)
{
    if (proof->saltus == 0) {
        shorten(outcomes, proof);
        return;
    }
    proof->preperiod += proof->period;
    while (proof->preperiod > 0 && term(outcomes, proof->preperiod - 1) != 0)
        proof->preperiod--;
    proof->period = 1;
    proof->saltus = 0;
}

void sg_sequence_reduce(const sg_sequence *sequence, sg_period *proof)
{
    (sequence->as_outcomes ? derive_outcomes : shorten)(sequence, proof);
}

bool sg_sequence_prove(const sg_sequence *sequence, const sg_theorem *theorem, const void *rules,
                       sg_period *proof)
{
    sg_sequence values = *sequence;
    values.as_outcomes = sequence->as_outcomes && theorem->covers_outcomes;
    values.jointly = sequence->layers > 1;
    *proof = sg_sequence_repetition(&values, theorem->overlap(rules, values.length),
                                    theorem->allows_saltus);
    if (proof->status == SG_PERIOD_NONE)
        return false;
    proof->computed = theorem->terms_needed(rules, &values, proof);
    proof->status = SG_PERIOD_PROVED;
    proof->theorem = theorem->name;
    if (proof->computed > values.length)
        return false;
    if (values.as_outcomes != sequence->as_outcomes || values.jointly != sequence->jointly)
        derive_outcomes(sequence, proof);
    return true;
}

unsigned sg_sequence_codes(const sg_sequence *sequence, const sg_period *period)
{
    unsigned codes = 0;
    for (uint64_t n = period->preperiod; n < period->preperiod + period->period; n++)
        codes |= term(sequence, n) < 4 ? 1U << term(sequence, n) : 0;
    return codes;
}

/* The mark of a heap that is no position is the largest term, and no saltus leads to it. */
static bool rises_to_a_mark(const sg_sequence *sequence, const sg_period *found)
{
    uint64_t mark = sequence->width < sizeof mark ? UINT32_MAX : UINT64_MAX;
    for (uint64_t back = 1; found->saltus > 0 && back <= found->period; back++)
        if (term(sequence, sequence->length - back) == mark)
            return true;
    return false;
}

static sg_period prove_or_observe(const sg_sequence *sequence, const sg_theorem *theorem,
                                  const void *rules)
{
    sg_period proof;
    if (theorem && sg_sequence_prove(sequence, theorem, rules, &proof))
        return proof;
    if (theorem && theorem->decisive && (theorem->covers_outcomes || !sequence->as_outcomes))
        return (sg_period){.computed = sequence->length};
    uint64_t overlap = sg_max(sg_divide_up(sequence->length, 2), LEAST_OBSERVED_OVERLAP);
    bool are_numbers = !sequence->as_outcomes && !sequence->jointly && !sequence->are_codes;
    sg_period found = sg_sequence_repetition(sequence, overlap, are_numbers);
    return rises_to_a_mark(sequence, &found) ? sg_sequence_repetition(sequence, overlap, false)
                                             : found;
}

sg_period sg_sequence_period(const sg_sequence *sequence, const sg_theorem *theorem,
                             const void *rules)
{
    sg_period found = prove_or_observe(sequence, theorem, rules);
    found.codes = sequence->are_codes ? sg_sequence_codes(sequence, &found) : 0;
    return found;
}

sg_period sg_sequence_conclude(const sg_sequence *sequence, sg_period proof)
{
    if (proof.status != SG_PERIOD_PROVED)
        return sg_sequence_period(sequence, NULL, NULL);
    sg_sequence_reduce(sequence, &proof);
    return proof;
}

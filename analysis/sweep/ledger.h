/* What the games of a sweep add up to, in all and in each group. A chunk of games leaves a note,
 * and the ledger takes the notes in sweep order, because a record is a value above all before it.
 */
#pragma once

#include "analysis/sweep/measure.h"
#include "engine/period/period.h"

enum { SG_MOST_GROUPS = 1 << 16, SG_MOST_LISTED = 1000, SG_SUMMED_RESULTS = 2 };

typedef struct {
    uint64_t game; /* its number among all that the ranges hold */
    sg_results results;
} sg_sweep_finding;

/* All but `games` are over the proved games. */
typedef struct {
    uint64_t games, proved, failed;
    uint64_t sum[SG_SUMMED_RESULTS], max[SG_SUMMED_RESULTS];
    uint64_t count[4]; /* of each first result, where those are codes */
} sg_sweep_sums;

typedef struct {
    sg_sweep_sums sums;
    uint64_t records;
    sg_sweep_finding counterexample; /* the first, if any game failed the claim */
} sg_account;

typedef struct {
    uint64_t groups, kept; /* each group keeps its last `kept` records */
    sg_account *accounts;  /* of the whole, and then of each group */
    sg_sweep_finding *records;
    sg_sweep_finding *listed; /* the first rows, where the measure is not a period */
} sg_ledger;

sg_status sg_ledger_open(sg_ledger *ledger, uint64_t groups, sg_arena *arena, sg_error *error);

uint64_t sg_ledger_bytes(const sg_ledger *ledger);

/* How many of an account's records are kept, and one of them by its number among all. */
uint64_t sg_ledger_kept(const sg_ledger *ledger, uint64_t account);
sg_sweep_finding *sg_ledger_record(const sg_ledger *ledger, uint64_t account, uint64_t record);

void sg_ledger_take(sg_ledger *ledger, const void *note, uint64_t size);

void sg_ledger_serialize(sg_ledger *ledger, sg_archive *archive);

/* One thread's means of writing notes, on games later than all that the ledger has taken. */
typedef struct {
    const sg_ledger *ledger;
    sg_buffer *note; /* set it for each chunk */
    sg_sweep_sums *sums;
    uint32_t *touched, touches;
} sg_clerk;

sg_status sg_clerk_open(sg_clerk *clerk, const sg_ledger *ledger, sg_arena *arena, sg_error *error);

typedef enum { SG_NOTE_SUMS, SG_NOTE_RECORD, SG_NOTE_FAILURE, SG_NOTE_LISTED } sg_note_kind;

/* `place` is the account, or for SG_NOTE_LISTED the row. */
void sg_clerk_note(sg_clerk *clerk, sg_note_kind kind, uint64_t place,
                   const sg_sweep_finding *finding);

/* Counts a game in its group's account, or without groups in account 0. */
static inline void sg_clerk_count(sg_clerk *clerk, uint32_t account,
                                  const sg_sweep_finding *finding, bool fails_claim)
{
    sg_sweep_sums *sums = &clerk->sums[account];
    const uint64_t *value = finding->results.value;
    if (sums->games++ == 0)
        clerk->touched[clerk->touches++] = account;
    if (finding->results.status != SG_PERIOD_PROVED)
        return;
    if (sums->proved++ == 0 || value[0] > sums->max[0])
        sg_clerk_note(clerk, SG_NOTE_RECORD, account, finding);
    if (fails_claim && sums->failed++ == 0)
        sg_clerk_note(clerk, SG_NOTE_FAILURE, account, finding);
    sums->count[value[0] % 4]++;
    for (int i = 0; i < SG_SUMMED_RESULTS; i++) {
        sums->sum[i] += value[i];
        sums->max[i] = sg_max(sums->max[i], value[i]);
    }
}

/* Ends the chunk's note. */
void sg_clerk_finish(sg_clerk *clerk);

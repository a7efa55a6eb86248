#include "analysis/sweep/totals.h"

/* The groups share this many places for their records. */
enum { GROUP_RECORDS = 1 << 18 };

/* A note is a list of these. The sums come last. */
typedef struct {
    uint64_t kind, place;
    union {
        sg_sweep_finding finding;
        sg_sweep_sums sums;
        struct {
            uint64_t code, games;
        } class;
    };
} entry;

static uint64_t record_places(const sg_sweep_totals *totals)
{
    return SG_MOST_LISTED + totals->groups * totals->kept;
}

sg_status sg_sweep_totals_open(sg_sweep_totals *totals, uint64_t groups, bool observed,
                               uint64_t failures, sg_arena *arena, sg_error *error)
{
    *totals = (sg_sweep_totals){.groups = groups,
                                .kept = sg_min(GROUP_RECORDS / sg_max(groups, 1), SG_MOST_LISTED)};
    SG_NEW(arena, totals->subtotals, groups + 1, error);
    SG_NEW(arena, totals->records, record_places(totals), error);
    SG_NEW(arena, totals->listed, SG_MOST_LISTED, error);
    if (observed)
        SG_NEW(arena, totals->observed, totals->groups + 1, error);
    if (failures > 0)
        SG_NEW(arena, totals->failures, failures, error);
    totals->failures_wanted = failures;
    return SG_OK;
}

sg_status sg_sweep_totals_classify(sg_sweep_totals *totals, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, totals->classes, totals->groups + 1, error);
    return SG_OK;
}

uint64_t sg_sweep_totals_bytes(const sg_sweep_totals *totals)
{
    return (totals->groups + 1) *
               (sizeof(sg_subtotal) + (totals->classes ? sizeof(sg_class_counts) : 0)) +
           (record_places(totals) + SG_MOST_LISTED + totals->failures_wanted) *
               sizeof(sg_sweep_finding);
}

static uint64_t room_of(const sg_sweep_totals *totals, uint64_t subtotal)
{
    return subtotal == 0 ? SG_MOST_LISTED : totals->kept;
}

uint64_t sg_sweep_totals_kept(const sg_sweep_totals *totals, uint64_t subtotal)
{
    return sg_min(totals->subtotals[subtotal].records, room_of(totals, subtotal));
}

sg_sweep_finding *sg_sweep_totals_record(const sg_sweep_totals *totals, uint64_t subtotal,
                                         uint64_t record)
{
    uint64_t start = subtotal == 0 ? 0 : SG_MOST_LISTED + (subtotal - 1) * totals->kept;
    return &totals->records[start + record % room_of(totals, subtotal)];
}

static bool is_record(const sg_sweep_totals *totals, uint64_t subtotal,
                      const sg_sweep_finding *finding)
{
    uint64_t records = totals->subtotals[subtotal].records;
    return records == 0 ||
           finding->results.value[0] >
               sg_sweep_totals_record(totals, subtotal, records - 1)->results.value[0];
}

static void add(sg_sweep_sums *sums, const sg_sweep_sums *more)
{
    sums->games += more->games;
    sums->proved += more->proved;
    for (int i = 0; i < SG_SUMMED_RESULTS; i++) {
        sums->sum[i] += more->sum[i];
        sums->max[i] = sg_max(sums->max[i], more->max[i]);
    }
    for (size_t code = 0; code < SG_COUNT_OF(sums->count); code++)
        sums->count[code] += more->count[code];
}

static void add_entry(sg_sweep_totals *totals, uint64_t place, const entry *added)
{
    sg_subtotal *subtotal = &totals->subtotals[place];
    if (added->kind == SG_NOTE_RECORD && is_record(totals, place, &added->finding))
        *sg_sweep_totals_record(totals, place, subtotal->records++) = added->finding;
    if (added->kind == SG_NOTE_FAILURE && subtotal->sums.failed++ == 0)
        subtotal->counterexample = added->finding;
    if (added->kind == SG_NOTE_CLASS)
        totals->classes[place].games[added->class.code] += added->class.games;
    if (added->kind == SG_NOTE_OBSERVED)
        totals->observed[place]++;
    if (added->kind == SG_NOTE_LISTED_FAILURE && totals->failures_found < totals->failures_wanted)
        totals->failures[totals->failures_found++] = added->finding;
    if (added->kind != SG_NOTE_SUMS)
        return;
    add(&subtotal->sums, &added->sums);
    /* The chunk's first failure has been counted by its own entry. */
    subtotal->sums.failed += added->sums.failed - (added->sums.failed > 0);
}

void sg_sweep_totals_take(sg_sweep_totals *totals, const void *note, uint64_t size)
{
    const entry *entries = note;
    for (const entry *at = entries; at < entries + size / sizeof *at; at++) {
        if (at->kind == SG_NOTE_LISTED) {
            totals->listed[at->place] = at->finding;
            continue;
        }
        add_entry(totals, at->place, at);
        if (at->place > 0)
            add_entry(totals, 0, at);
    }
}

void sg_sweep_totals_serialize(sg_sweep_totals *totals, sg_archive *archive)
{
    sg_archive_common(archive, "sweep/accounts", totals->subtotals,
                      (totals->groups + 1) * sizeof(sg_subtotal));
    sg_archive_common(archive, "sweep/records", totals->records,
                      record_places(totals) * sizeof(sg_sweep_finding));
    sg_archive_common(archive, "sweep/listed", totals->listed,
                      SG_MOST_LISTED * sizeof(sg_sweep_finding));
    if (totals->observed)
        sg_archive_common(archive, "sweep/observed", totals->observed,
                          (totals->groups + 1) * sizeof *totals->observed);
    if (totals->classes)
        sg_archive_common(archive, "sweep/classes", totals->classes,
                          (totals->groups + 1) * sizeof *totals->classes);
    if (!totals->failures)
        return;
    sg_archive_common(archive, "sweep/failures", totals->failures,
                      totals->failures_wanted * sizeof *totals->failures);
    totals->failures_found = sg_min(totals->subtotals->sums.failed, totals->failures_wanted);
}

sg_status sg_chunk_totals_open(sg_chunk_totals *partial, const sg_sweep_totals *totals,
                               sg_arena *arena, sg_error *error)
{
    *partial = (sg_chunk_totals){.totals = totals};
    SG_NEW(arena, partial->sums, totals->groups + 1, error);
    SG_NEW(arena, partial->touched, totals->groups + 1, error);
    if (totals->classes)
        SG_NEW(arena, partial->classes, totals->groups + 1, error);
    return SG_OK;
}

void sg_chunk_totals_note(sg_chunk_totals *partial, sg_note_kind kind, uint64_t place,
                          const sg_sweep_finding *finding)
{
    if (kind == SG_NOTE_RECORD && !is_record(partial->totals, place, finding))
        return;
    entry noted = {kind, place, .sums = {0}};
    noted.finding = *finding;
    sg_buffer_append(partial->note, &noted, sizeof noted);
}

/* A failure is not among the first N if the totals have N, or this thread has met N earlier ones.
 */
void sg_chunk_totals_fail(sg_chunk_totals *partial, uint32_t subtotal,
                          const sg_sweep_finding *finding)
{
    const sg_sweep_totals *totals = partial->totals;
    if (partial->sums[subtotal].failed++ == 0)
        sg_chunk_totals_note(partial, SG_NOTE_FAILURE, subtotal, finding);
    if (totals->failures_found == totals->failures_wanted)
        return;
    partial->failures = finding->game > partial->last_failure ? partial->failures + 1 : 1;
    partial->last_failure = finding->game;
    if (partial->failures <= totals->failures_wanted)
        sg_chunk_totals_note(partial, SG_NOTE_LISTED_FAILURE, 0, finding);
}

static void note_classes(sg_chunk_totals *partial, uint32_t subtotal)
{
    uint64_t *games = partial->classes[subtotal].games;
    for (uint64_t code = 0; code < SG_MAX_CODES; games[code++] = 0) {
        entry noted = {SG_NOTE_CLASS, subtotal, .sums = {0}};
        noted.class.code = code;
        noted.class.games = games[code];
        if (games[code] > 0)
            sg_buffer_append(partial->note, &noted, sizeof noted);
    }
}

void sg_chunk_totals_finish(sg_chunk_totals *partial)
{
    for (; partial->touches > 0; partial->touches--) {
        uint32_t subtotal = partial->touched[partial->touches - 1];
        if (partial->classes)
            note_classes(partial, subtotal);
        sg_buffer_append(partial->note,
                         &(entry){SG_NOTE_SUMS, subtotal, .sums = partial->sums[subtotal]},
                         sizeof(entry));
        partial->sums[subtotal] = (sg_sweep_sums){0};
    }
}

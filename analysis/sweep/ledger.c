#include "analysis/sweep/ledger.h"

/* The groups share this many places for their records. */
enum { GROUP_RECORDS = 1 << 18 };

/* A note is a list of these. The sums come last. */
typedef struct {
    uint64_t kind, place;
    union {
        sg_sweep_finding finding;
        sg_sweep_sums sums;
    };
} entry;

static uint64_t record_places(const sg_ledger *ledger)
{
    return SG_MOST_LISTED + ledger->groups * ledger->kept;
}

sg_status sg_ledger_open(sg_ledger *ledger, uint64_t groups, sg_arena *arena, sg_error *error)
{
    *ledger = (sg_ledger){.groups = groups,
                          .kept = sg_min(GROUP_RECORDS / sg_max(groups, 1), SG_MOST_LISTED)};
    SG_NEW(arena, ledger->accounts, groups + 1, error);
    SG_NEW(arena, ledger->records, record_places(ledger), error);
    SG_NEW(arena, ledger->listed, SG_MOST_LISTED, error);
    return SG_OK;
}

uint64_t sg_ledger_bytes(const sg_ledger *ledger)
{
    return (ledger->groups + 1) * sizeof(sg_account) +
           (record_places(ledger) + SG_MOST_LISTED) * sizeof(sg_sweep_finding);
}

static uint64_t room_of(const sg_ledger *ledger, uint64_t account)
{
    return account == 0 ? SG_MOST_LISTED : ledger->kept;
}

uint64_t sg_ledger_kept(const sg_ledger *ledger, uint64_t account)
{
    return sg_min(ledger->accounts[account].records, room_of(ledger, account));
}

sg_sweep_finding *sg_ledger_record(const sg_ledger *ledger, uint64_t account, uint64_t record)
{
    uint64_t start = account == 0 ? 0 : SG_MOST_LISTED + (account - 1) * ledger->kept;
    return &ledger->records[start + record % room_of(ledger, account)];
}

static bool is_record(const sg_ledger *ledger, uint64_t account, const sg_sweep_finding *finding)
{
    uint64_t records = ledger->accounts[account].records;
    return records == 0 || finding->results.value[0] >
                               sg_ledger_record(ledger, account, records - 1)->results.value[0];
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

static void post(sg_ledger *ledger, uint64_t place, const entry *posted)
{
    sg_account *account = &ledger->accounts[place];
    if (posted->kind == SG_NOTE_RECORD && is_record(ledger, place, &posted->finding))
        *sg_ledger_record(ledger, place, account->records++) = posted->finding;
    if (posted->kind == SG_NOTE_FAILURE && account->sums.failed++ == 0)
        account->counterexample = posted->finding;
    if (posted->kind != SG_NOTE_SUMS)
        return;
    add(&account->sums, &posted->sums);
    /* The chunk's first failure has been counted by its own entry. */
    account->sums.failed += posted->sums.failed - (posted->sums.failed > 0);
}

void sg_ledger_take(sg_ledger *ledger, const void *note, uint64_t size)
{
    const entry *entries = note;
    for (const entry *at = entries; at < entries + size / sizeof *at; at++) {
        if (at->kind == SG_NOTE_LISTED) {
            ledger->listed[at->place] = at->finding;
            continue;
        }
        post(ledger, at->place, at);
        if (at->place > 0)
            post(ledger, 0, at);
    }
}

void sg_ledger_serialize(sg_ledger *ledger, sg_archive *archive)
{
    sg_archive_common(archive, "sweep/accounts", ledger->accounts,
                      (ledger->groups + 1) * sizeof(sg_account));
    sg_archive_common(archive, "sweep/records", ledger->records,
                      record_places(ledger) * sizeof(sg_sweep_finding));
    sg_archive_common(archive, "sweep/listed", ledger->listed,
                      SG_MOST_LISTED * sizeof(sg_sweep_finding));
}

sg_status sg_clerk_open(sg_clerk *clerk, const sg_ledger *ledger, sg_arena *arena, sg_error *error)
{
    *clerk = (sg_clerk){.ledger = ledger};
    SG_NEW(arena, clerk->sums, ledger->groups + 1, error);
    SG_NEW(arena, clerk->touched, ledger->groups + 1, error);
    return SG_OK;
}

void sg_clerk_note(sg_clerk *clerk, sg_note_kind kind, uint64_t place,
                   const sg_sweep_finding *finding)
{
    if (kind == SG_NOTE_RECORD && !is_record(clerk->ledger, place, finding))
        return;
    entry noted = {kind, place, .sums = {0}};
    noted.finding = *finding;
    sg_buffer_append(clerk->note, &noted, sizeof noted);
}

void sg_clerk_finish(sg_clerk *clerk)
{
    for (; clerk->touches > 0; clerk->touches--) {
        uint32_t account = clerk->touched[clerk->touches - 1];
        sg_buffer_append(clerk->note, &(entry){SG_NOTE_SUMS, account, .sums = clerk->sums[account]},
                         sizeof(entry));
        clerk->sums[account] = (sg_sweep_sums){0};
    }
}

/* Values, where each rank holds the positions that hash to it.
 *
 * A rank lists the options of its positions that are ready, and asks their owners, who enter any
 * that are new. A position with an unsolved option waits on that one alone, and is listed again
 * when it is solved. So no move is kept. What still waits when nothing is ready lies on a cycle,
 * or leads to one. */
#include "engine/solvers/generic/general/entries.h"
#include "engine/solvers/generic/general/remote.h"
#include "engine/solvers/generic/search/state.h"

#include <string.h>

/* The word of an unsolved position is twice the place of its first waiter. Place 0 is none. */
typedef struct {
    uint32_t rank, number, next;
} waiter;

/* A message is the number of a position that is ready again; or, with this bit, the rank and number
 * of one that waits, and then the position on which it does. */
#define WAITS (UINT64_C(1) << 63)

typedef struct {
    uint32_t number, waiters;
    sg_unsolved unsolved;
} item;

typedef struct sg_search_partition {
    sg_remote remote;
    sg_buffer ready; /* a stack of numbers */
    sg_buffer waiters;
    uint32_t unused; /* the first of a list of free places among those */
    sg_buffer batch, *outgoing, incoming;
    sg_status status; /* of the look-ups after the search */
    sg_error error;
} partition;

uint64_t sg_search_owner(const sg_play_search *s, const int64_t *position)
{
    uint64_t hash = 1; /* unlike the table's own, whose slots would else fill unevenly */
    for (uint64_t i = 0; i < s->table.dimensions; i++)
        hash = sg_hash_word(hash, (uint64_t)position[i]);
    return (hash >> 32) * (uint64_t)s->ranks->ranks >> 32;
}

static void position_of_item(const void *context, uint64_t index, int64_t *position)
{
    const sg_play_search *s = context;
    sg_position_copy(
        position, sg_record_at(&s->table, ((const item *)s->partition->batch.data)[index].number),
        s->game->dimensions, false);
}

static sg_status address(const void *context, const int64_t *position, uint64_t *question,
                         uint64_t *owner, sg_error *error)
{
    const sg_play_search *s = context;
    SG_TRY(sg_search_key(s->game, position, (int64_t *)question, error));
    *owner = sg_search_owner(s, (const int64_t *)question);
    return SG_OK;
}

/* Until the search has finished, a position that is asked about is entered, if there is room. */
static void answer(const void *context, const void *questions, uint64_t count, void *answers)
{
    sg_play_search *s = (sg_play_search *)context;
    uint64_t dimensions = s->table.dimensions, hash[SG_PARTS_IN_HAND];
    const int64_t *key = questions;
    uint32_t *next = answers;
    for (uint64_t group; count > 0; count -= group) {
        group = sg_min(count, SG_PARTS_IN_HAND);
        for (uint64_t i = 0; i < group; i++)
            hash[i] = sg_position_hash(&s->table, key + i * dimensions);
        for (uint64_t i = 0; i < group; i++)
            sg_position_table_prefetch(&s->table, hash[i]);
        for (uint64_t i = 0; i < group; i++, key += dimensions) {
            uint32_t number = s->at.is_finished ? sg_position_table_find(&s->table, key)
                                                : sg_position_table_enter(&s->table, key, hash[i]);
            sg_entry entry = {SG_UNSOLVED, 0};
            if (number != SG_NO_RECORD && sg_is_settled(*sg_record_words(&s->table, number)))
                entry = sg_search_entry(s, number);
            *next++ = (uint32_t)entry.value;
            if (s->plan->request.depth)
                *next++ = (uint32_t)entry.depth;
        }
    }
}

static sg_status conclude(void *context, uint64_t index, int lane, sg_entry entry,
                          sg_unsolved unsolved, sg_error *error)
{
    (void)lane;
    const sg_play_search *s = context;
    item *it = (item *)s->partition->batch.data + index;
    it->unsolved = unsolved;
    if (unsolved.question)
        return SG_OK;
    it->waiters = (uint32_t)(*sg_record_words(&s->table, it->number) / 2);
    sg_search_settle(s, it->number, entry);
    /* A look-up gives both numbers in 63 bits. */
    return sg_check_narrow(sg_max(entry.value, s->plan->request.depth ? 2 * entry.depth : 0),
                           error);
}

static sg_status make_ready(sg_play_search *s, uint64_t number, sg_error *error)
{
    sg_buffer *ready = &s->partition->ready;
    SG_TRY(sg_search_reserve(s, ready, sizeof(uint32_t), error));
    ((uint32_t *)ready->data)[ready->size / sizeof(uint32_t)] = (uint32_t)number;
    ready->size += sizeof(uint32_t);
    return SG_OK;
}

sg_status sg_search_schedule_from(sg_play_search *s, uint64_t first, sg_error *error)
{
    for (uint64_t number = first; number < s->table.count; number++)
        if (!sg_is_settled(*sg_record_words(&s->table, number)))
            SG_TRY(make_ready(s, number, error));
    return SG_OK;
}

static void keep_own_records(sg_play_search *s)
{
    sg_position_table *table = &s->table;
    uint64_t kept = 0;
    for (uint64_t number = 0; number < table->count; number++) {
        if (sg_search_owner(s, sg_record_at(table, number)) != (uint64_t)s->ranks->rank)
            continue;
        if (!sg_is_settled(*sg_record_words(table, number)))
            *sg_record_words(table, number) = 0;
        memmove(sg_record_at(table, kept++), sg_record_at(table, number),
                table->stride * sizeof *table->records);
    }
    table->count = kept;
}

sg_status sg_search_partition(sg_play_search *s, sg_error *error)
{
    for (int i = 0; i < s->team.threads; i++) {
        sg_buffer_release(&s->workers[i]->frames);
        sg_buffer_release(&s->workers[i]->list);
    }
    s->bytes_of_workers = 0;
    keep_own_records(s);
    SG_TRY(sg_position_table_resize(&s->table, s->table.count, error));
    SG_NEW(s->arena, s->partition, 1, error);
    partition *p = s->partition;
    SG_TRY(sg_buffers_own(s->arena, error, &p->ready, &p->waiters, &p->batch, &p->incoming));
    SG_TRY(sg_buffers_new(&p->outgoing, (uint64_t)s->ranks->ranks, s->arena, error));
    p->waiters.size = sizeof(waiter);
    sg_remote_terms terms = {s->game,
                             s,
                             position_of_item,
                             address,
                             answer,
                             conclude,
                             s->table.dimensions,
                             .has_depths = s->plan->request.depth,
                             .refuse_size = sg_search_refuse_size,
                             .most_parts = s->most_parts};
    return sg_remote_open(&p->remote, terms, s->ranks, s->arena, error);
}

static void wake(const partition *p, uint64_t rank, uint64_t number)
{
    sg_buffer_append(&p->outgoing[rank], &number, sizeof number);
}

static void address_messages(const sg_play_search *s)
{
    partition *p = s->partition;
    waiter *waiters = p->waiters.data;
    const item *it = p->batch.data;
    for (const item *end = it + p->batch.size / sizeof *it; it < end; it++) {
        if (it->unsolved.question) {
            sg_buffer *message = &p->outgoing[it->unsolved.owner];
            sg_buffer_append(message,
                             &(uint64_t){WAITS | (uint64_t)s->ranks->rank << 32 | it->number},
                             sizeof(uint64_t));
            sg_buffer_append(message, it->unsolved.question, s->table.dimensions * sizeof(int64_t));
        }
        for (uint32_t place = it->waiters, next; place != 0; place = next) {
            wake(p, waiters[place].rank, waiters[place].number);
            next = waiters[place].next;
            waiters[place].next = p->unused;
            p->unused = place;
        }
    }
}

static sg_status add_waiter(sg_play_search *s, waiter added, const int64_t *key, sg_error *error)
{
    partition *p = s->partition;
    uint32_t number, place = p->unused;
    SG_TRY(sg_search_enter(s, key, &number, error));
    _Atomic uint64_t *word = sg_record_words(&s->table, number);
    if (sg_is_settled(*word)) {
        wake(p, added.rank, added.number);
        return SG_OK;
    }
    if (place == 0) {
        if (p->waiters.size / sizeof added >= UINT32_MAX)
            return sg_fail(error, SG_NO_MEMORY, "2^32 positions wait on one rank; use more ranks");
        SG_TRY(sg_search_reserve(s, &p->waiters, sizeof added, error));
        place = (uint32_t)(p->waiters.size / sizeof added);
        p->waiters.size += sizeof added;
    } else {
        p->unused = ((waiter *)p->waiters.data)[place].next;
    }
    added.next = (uint32_t)(*word / 2);
    ((waiter *)p->waiters.data)[place] = added;
    atomic_store_explicit(word, 2 * (uint64_t)place, memory_order_relaxed);
    return SG_OK;
}

/* The positions from `first_new` on have been entered in this round. */
static sg_status read_messages(sg_play_search *s, uint64_t first_new, sg_error *error)
{
    const partition *p = s->partition;
    const uint64_t *word = p->incoming.data;
    for (const uint64_t *end = word + p->incoming.size / sizeof *word; word < end; word++) {
        if (*word & WAITS) {
            SG_TRY(add_waiter(s, (waiter){(uint32_t)((*word ^ WAITS) >> 32), (uint32_t)*word, 0},
                              (const int64_t *)word + 1, error));
            word += s->table.dimensions;
        } else {
            SG_TRY(make_ready(s, *word, error));
        }
    }
    SG_TRY(sg_search_schedule_from(s, first_new, error));
    return s->table.count < s->table.capacity ? SG_OK : sg_search_grow_on(s, error);
}

static sg_status take_batch(partition *p, uint64_t most, sg_error *error)
{
    p->batch.size = 0;
    for (; most > 0 && p->ready.size > 0; most--) {
        p->ready.size -= sizeof(uint32_t);
        item next = {.number = ((uint32_t *)p->ready.data)[p->ready.size / sizeof(uint32_t)]};
        SG_TRY(sg_buffer_put(&p->batch, &next, sizeof next, error));
    }
    return SG_OK;
}

/* Collective, with an agreed status. */
static sg_status run_round(sg_play_search *s, uint64_t budget, sg_error *error)
{
    partition *p = s->partition;
    uint64_t first_new = s->table.count;
    SG_TRY(
        sg_team_agree(s->ranks, take_batch(p, sg_min(p->remote.advisable, budget), error), error));
    sg_status status = sg_remote_solve(&p->remote, p->batch.size / sizeof(item), error);
    SG_TRY(sg_team_agree(s->ranks, status, error));
    address_messages(s);
    SG_TRY(sg_team_exchange(s->ranks, p->outgoing, &p->incoming, error));
    return sg_team_agree(s->ranks, read_messages(s, first_new, error), error);
}

static sg_status check_solved(const sg_play_search *s, sg_error *error)
{
    for (uint64_t number = 0; number < s->table.count; number++)
        if (!sg_is_settled(*sg_record_words(&s->table, number))) {
            sg_error_set(error, "play from it can go round a cycle, in a game without draws; a "
                                "script allows that by game.draws = true");
            return sg_blamed(SG_BAD_INPUT, s->game, sg_record_at(&s->table, number), error);
        }
    return SG_OK;
}

sg_status sg_partitioned_search_on(sg_play_search *s, uint64_t budget, bool *finished,
                                   sg_error *error)
{
    enum { WORK_OF_A_ROUND = 64 };
    const partition *p = s->partition;
    for (*finished = false; budget > 0 && !*finished;) {
        SG_TRY(run_round(s, budget, error));
        enum { IS_BUSY, WORK };
        uint64_t most[] = {p->ready.size > 0,
                           (p->remote.parts + p->remote.count) / (uint64_t)s->team.threads};
        for (int rank = 0; rank < s->ranks->ranks; rank++)
            most[IS_BUSY] |= p->outgoing[rank].size > 0 || p->outgoing[rank].failed;
        sg_team_reduce(s->ranks, SG_MAX, most, SG_COUNT_OF(most));
        budget -= sg_min(most[WORK] + WORK_OF_A_ROUND, budget);
        *finished = !most[IS_BUSY];
    }
    return *finished ? sg_team_agree(s->ranks, check_solved(s, error), error) : SG_OK;
}

/* Collective. Answers the question of each rank that has one, and says whether any had. */
static bool answer_look_ups(const sg_play_search *s, bool asks)
{
    partition *p = s->partition;
    if (p->status != SG_OK)
        return false;
    bool any = sg_team_any(s->ranks, asks);
    if (any)
        p->status = sg_ask_owners(&p->remote.asking, s->table.dimensions * sizeof(int64_t),
                                  sizeof(uint32_t) << s->plan->request.depth, answer, s, &p->error);
    return any;
}

static bool fetch(const sg_play_search *s, const int64_t *key, sg_entry *entry)
{
    const partition *p = s->partition;
    uint64_t owner = sg_search_owner(s, key);
    sg_buffer_append(&p->remote.asking.questions[0][owner], key, s->table.dimensions * sizeof *key);
    answer_look_ups(s, true);
    if (p->status != SG_OK)
        return true;
    const uint32_t *given = (const uint32_t *)p->remote.asking.answers[0][owner];
    *entry = (sg_entry){given[0], s->plan->request.depth ? given[1] : 0};
    return given[0] != SG_UNSOLVED;
}

bool sg_search_fetch(const sg_play_search *s, const int64_t *position, sg_entry *entry)
{
    int64_t key[SG_MAX_COORDINATES];
    *entry = (sg_entry){0};
    return (sg_search_key(s->game, position, key, &(sg_error){0}) == SG_OK &&
            fetch(s, key, entry)) ||
           fetch(s, position, entry);
}

sg_status sg_search_fetch_status(const sg_play_search *s, sg_error *error)
{
    if (s->partition->status != SG_OK)
        *error = s->partition->error;
    return s->partition->status;
}

void sg_search_serve(void *search)
{
    while (answer_look_ups(search, false))
        continue;
}

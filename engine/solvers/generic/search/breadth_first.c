/* The positions alone. The table is the queue: a round lists the options of positions that were
 * entered before it. */
#include "engine/solvers/generic/search/state.h"

enum { THREADS_PAY = 16, LONGEST_ROUND = 1 << 12 };

/* The result of a position says where its options are kept. */
static sg_status list_position(void *context, uint64_t offset, int thread, sg_error *error)
{
    sg_play_search *s = context;
    sg_search_worker *w = s->workers[thread];
    uint32_t number = (uint32_t)(s->at.listed + offset);
    _Atomic uint64_t *word = sg_record_words(&s->table, number);
    if (s->is_paused || sg_is_settled(*word))
        return SG_OK;
    uint64_t begin = w->list.size;
    SG_TRY(sg_search_reserve(s, &w->list, sizeof(sg_kept_options), error));
    w->list.size += sizeof(sg_kept_options);
    sg_status status = sg_search_expand(w, number, error);
    sg_kept_options *kept = (sg_kept_options *)((char *)w->list.data + begin);
    kept->verdict = w->options.verdict;
    kept->length = (uint32_t)((w->list.size - begin - sizeof *kept) / sizeof *kept->list);
    if (status != SG_OK || s->goal != SG_FIND_MOVES)
        w->list.size = begin;
    if (status == SG_OK)
        *word = sg_settled_word(begin * (uint64_t)s->team.threads + w->index);
    return status == SG_CUT_SHORT ? SG_OK : status;
}

const sg_kept_options *sg_search_kept_options(const sg_play_search *s, uint32_t number)
{
    uint64_t word = *sg_record_words(&s->table, number), workers = (uint64_t)s->team.threads;
    if (!sg_is_settled(word))
        return NULL;
    const char *list = s->workers[(word >> 1) % workers]->list.data;
    return (const sg_kept_options *)(list + (word >> 1) / workers);
}

static uint64_t work_done(const sg_play_search *s, uint64_t *positions)
{
    uint64_t work = *positions = 0;
    for (int i = 0; i < s->team.threads; i++) {
        *positions += s->workers[i]->positions;
        work += s->workers[i]->moves + s->workers[i]->positions;
    }
    return work;
}

sg_status sg_breadth_first_round(sg_play_search *s, uint64_t *budget, bool *finished,
                                 sg_error *error)
{
    uint64_t threads = (uint64_t)s->team.threads, positions, before = work_done(s, &positions);
    uint64_t each = (before + 1) / (positions + 1) + 1;
    uint64_t count =
        sg_min(s->table.count - s->at.listed, threads * sg_min(*budget / each + 1, LONGEST_ROUND));
    sg_team team = count < THREADS_PAY ? sg_team_solo() : s->team;
    SG_TRY(sg_team_for(&team, count, list_position, s, error));
    while (s->at.listed < s->table.count &&
           sg_is_settled(*sg_record_words(&s->table, s->at.listed)))
        s->at.listed++;
    *budget -=
        sg_min(sg_divide_up(work_done(s, &positions) - before, (uint64_t)team.threads), *budget);
    *finished = s->at.listed == s->table.count;
    return SG_OK;
}

/* A team is the ranks and threads that work on one computation. Solvers get both only from here.
 *
 * Every function but sg_team_for is collective: the main thread of each rank calls it, in
 * the same order. So a rank that fails carries its status to the next sg_team_agree, and returns
 * only after it. A debug build checks this: see SG_HERE. A team of one rank sends no message, and
 * one of one thread never calls OpenMP. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/quota.h"

typedef struct {
    int rank, ranks, threads;
    int ranks_on_node;    /* that share this one's memory, itself included */
    uint64_t round_bytes; /* the most that one message carries */
    bool uses_mpi, ends_mpi;
    bool always_partitions; /* even a state that every rank could hold */
    int communicator;       /* its own, if it uses MPI, as MPI_Comm_c2f gives it */
#ifdef SG_CHECK_CALL_SITES
    const char *call_site; /* only in the copy that SG_HERE makes */
#endif
} sg_team;

/* One rank with one thread, as an item of a sweep gets. */
sg_team sg_team_solo(void);

/* The same team without its other ranks. */
static inline sg_team sg_team_alone(const sg_team *team)
{
    sg_team alone = sg_team_solo();
    alone.threads = team->threads;
    return alone;
}

/* This process, with the threads that OpenMP would use. */
sg_team sg_team_local(void);

/* Moves a team to the ranks of a communicator, given as by MPI_Comm_c2f. Without OMP_NUM_THREADS,
 * those on one node share out its CPUs. */
sg_status sg_team_join(sg_team *team, int communicator, sg_error *error);

/* Makes the team of the whole job. It joins the world, and starts MPI if need be, only for one of
 * several tasks, because that costs 0.4 s and a launcher lets each task do it just once. */
sg_status sg_team_start(sg_team *team, sg_error *error);

/* Ends MPI only if this team started it. */
void sg_team_finish(const sg_team *team);

/* What seems wrong with the way that the job was launched, or NULL. */
const char *sg_team_complaint(const sg_team *team, bool threads_chosen);

/* Of the ranks' failures, the one of least order and then of least rank, with its message. */
sg_status sg_team_first_failure(const sg_team *team, sg_status status, sg_error *error);

/* Gives every rank that same status. Inline, so that analysers see that a failure stays one. */
static inline sg_status sg_team_agree(const sg_team *team, sg_status status, sg_error *error)
{
    sg_status first = sg_team_first_failure(team, status, error);
    return first != SG_OK ? first : status;
}

/* As SG_NEW, but collective: every rank returns if any lacks the memory. */
#define SG_NEW_AGREED(team, arena, pointer, count, error)                                \
    SG_TRY(sg_team_agree(                                                                \
        team,                                                                            \
        ((pointer) = sg_arena_take(arena, count, sizeof(__typeof__(*(pointer))), error)) \
            ? SG_OK                                                                      \
            : SG_NO_MEMORY,                                                              \
        error))

/* Each value becomes its sum modulo 2^64, its extreme or its union over the ranks. */
typedef enum { SG_SUM, SG_MIN, SG_MAX, SG_OR } sg_reduce_by;
void sg_team_reduce(const sg_team *team, sg_reduce_by how, uint64_t *values, uint64_t count);

/* The same of one value, which sg_team_sum, _min, _max and _any return. */
static inline uint64_t sg_team_reduce_one(const sg_team *team, sg_reduce_by how, uint64_t value)
{
    sg_team_reduce(team, how, &value, 1);
    return value;
}

/* The sum of the lower ranks' values: where this rank's part of a joined list begins. */
uint64_t sg_team_sum_below(const sg_team *team, uint64_t value);

void sg_team_broadcast(const sg_team *team, int root, void *bytes, uint64_t size);

/* Whether every rank has this same word. */
bool sg_team_is_unanimous(const sg_team *team, uint64_t word);

/* The next four return an agreed status, which also covers buffers that had failed to grow. */

/* Every rank's buffer becomes a copy of the root's. */
sg_status sg_team_broadcast_buffer(const sg_team *team, int root, sg_buffer *buffer,
                                   sg_error *error);

/* `all` becomes every rank's `mine`, joined in rank order. */
sg_status sg_team_share(const sg_team *team, const sg_buffer *mine, sg_buffer *all,
                        sg_error *error);

/* The same on rank 0 alone; elsewhere `all` becomes empty. */
sg_status sg_team_gather(const sg_team *team, const sg_buffer *mine, sg_buffer *all,
                         sg_error *error);

/* outgoing[r] goes to rank r, and is emptied; `incoming` becomes what this rank was sent, joined in
 * rank order. */
sg_status sg_team_exchange(const sg_team *team, sg_buffer *outgoing, sg_buffer *incoming,
                           sg_error *error);

/* Calls task(context, index, thread, error) for each index below `count`, handed to this rank's
 * threads in ascending order as they fall idle, so a task may wait for a lower index. Thread 0 is
 * the main thread. After a failure higher indices may be skipped; the least failing one is
 * reported. */
typedef sg_status sg_task(void *context, uint64_t index, int thread, sg_error *error);
sg_status sg_team_for(const sg_team *team, uint64_t count, sg_task *task, void *context,
                      sg_error *error);

/* The same over the whole team, for work of uneven cost: each index goes to one thread of one rank,
 * as they fall idle, and each thread meets its indices in ascending order.
 *
 * The status is this rank's own. Every index below the least failing one is carried out, so the
 * ranks agree on the same failure whatever the team, if errors are ordered as their indices are. */
sg_status sg_team_for_dynamic(const sg_team *team, uint64_t count, sg_task *task, void *context,
                              sg_error *error);

typedef struct {
    /* Does the items from `first` to before `end` in order, and stops at one that fails, whose
     * number it leaves as the error's order. */
    sg_status (*work)(void *context, uint64_t first, uint64_t end, int thread, sg_error *);
    void *context;
    uint64_t first, end;
} sg_loop;

/* For items of like cost: each is done by one thread of one rank, and the status is agreed.
 * `results` may be NULL; otherwise each item sets its word there, and every rank then has them all.
 */
sg_status sg_team_for_static(const sg_team *team, sg_loop loop, uint64_t *results, sg_error *error);

/* In a debug build, SG_HERE is a copy of a team that bears the caller's file and line. Before they
 * communicate, the ranks compare those, and end the job if they differ. A function that only wraps
 * collective calls may pass on its own caller's site, by a macro like those below. */
#ifdef SG_CHECK_CALL_SITES
static inline const sg_team *sg_team_at(sg_team *copy, const sg_team *team, const char *site)
{
    *copy = *team;
    copy->call_site = team->call_site ? team->call_site : site;
    return copy;
}
#define SG_LINE_TEXT(line) #line
#define SG_SITE(line) __FILE__ ":" SG_LINE_TEXT(line)
#define SG_HERE(team) sg_team_at(&(sg_team){0}, team, SG_SITE(__LINE__))
#else
#define SG_HERE(team) (team)
#endif

/* The files that define these functions put their names in parentheses. */
#define sg_team_finish(team) sg_team_finish(SG_HERE(team))
#define sg_team_complaint(team, ...) sg_team_complaint(SG_HERE(team), __VA_ARGS__)
#define sg_team_agree(team, ...) sg_team_agree(SG_HERE(team), __VA_ARGS__)
#define sg_team_reduce(team, ...) sg_team_reduce(SG_HERE(team), __VA_ARGS__)
#define sg_team_sum(team, value) sg_team_reduce_one(SG_HERE(team), SG_SUM, value)
#define sg_team_min(team, value) sg_team_reduce_one(SG_HERE(team), SG_MIN, value)
#define sg_team_max(team, value) sg_team_reduce_one(SG_HERE(team), SG_MAX, value)
#define sg_team_any(team, flag) (sg_team_reduce_one(SG_HERE(team), SG_OR, flag) != 0)
#define sg_team_workers(team) sg_team_sum(team, (uint64_t)(team)->threads)
#define sg_team_sum_below(team, ...) sg_team_sum_below(SG_HERE(team), __VA_ARGS__)
#define sg_team_broadcast(team, ...) sg_team_broadcast(SG_HERE(team), __VA_ARGS__)
#define sg_team_is_unanimous(team, ...) sg_team_is_unanimous(SG_HERE(team), __VA_ARGS__)
#define sg_team_broadcast_buffer(team, ...) sg_team_broadcast_buffer(SG_HERE(team), __VA_ARGS__)
#define sg_team_share(team, ...) sg_team_share(SG_HERE(team), __VA_ARGS__)
#define sg_team_gather(team, ...) sg_team_gather(SG_HERE(team), __VA_ARGS__)
#define sg_team_exchange(team, ...) sg_team_exchange(SG_HERE(team), __VA_ARGS__)
#define sg_team_for_dynamic(team, ...) sg_team_for_dynamic(SG_HERE(team), __VA_ARGS__)
#define sg_team_for_static(team, ...) sg_team_for_static(SG_HERE(team), __VA_ARGS__)

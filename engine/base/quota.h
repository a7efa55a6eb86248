/* A quota is the memory and the time that one request may take.
 *
 * A thread works under one quota, or under none, and sg_team_for passes it on. Whatever takes
 * memory charges the quota of its thread, and a loop that may be long asks it whether to go on. So
 * neither needs a parameter, and two requests in one process stay apart. */
#pragma once

#include "engine/base/status.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    uint64_t done, total; /* a total of 0 is unknown */
    const char *unit;     /* in the plural */
    bool finished;
} sg_progress;

/* Times are those of sg_seconds. */
typedef struct {
    uint64_t bytes; /* that may be held at once */
    _Atomic int64_t held, peak;
    _Atomic uint64_t refused;  /* what would have been held with the latest charge that failed */
    _Atomic sg_status failure; /* see sg_quota_check */

    _Atomic double stop;          /* when the work is to stop, or infinity */
    const atomic_bool *cancelled; /* brings that forward, to `grace` seconds after it is seen */
    double grace;
    atomic_bool has_left_item; /* one was given up */
    double patience; /* how long past that the work in hand is waited for, so as to save it */

    void (*show)(void *context, sg_progress); /* called on the thread that made the request */
    void *context;
    _Atomic double next_shown;
    atomic_flag is_locked;
    sg_progress unshown; /* of another thread */
} sg_quota;

typedef struct {
    sg_quota *quota; /* or NULL */
    bool is_caller;  /* this thread made the request */
    bool relays;     /* in sg_team_for it shows the others' progress once its own tasks are done */
    bool is_item;    /* a later step can begin its work again, which is therefore not waited for */
} sg_quota_use;

sg_quota_use sg_quota_here(void);

/* Returns the use that it replaces. */
sg_quota_use sg_quota_enter(sg_quota_use use);

static inline void sg_quota_leave(const sg_quota_use *earlier)
{
    sg_quota_enter(*earlier);
}

/* For this thread, until the end of the block. */
#define SG_USE_QUOTA(...)                                                         \
    sg_quota_use earlier_quota __attribute__((cleanup(sg_quota_leave), unused)) = \
        sg_quota_enter(__VA_ARGS__)

/* False if there is no room for so many more bytes. */
bool sg_quota_charge(uint64_t bytes);

/* Charges a small amount even then. */
void sg_quota_overdraw(uint64_t bytes);

void sg_quota_refund(uint64_t bytes);

/* How many more there is room for. */
uint64_t sg_quota_left(void);

/* Refuses work that is certain to take so many more bytes, before it has taken any. */
sg_status sg_quota_expect(uint64_t bytes, sg_error *error);

/* SG_CANCELLED once the work in hand is to be given up. Not collective: the ranks may differ. */
sg_status sg_still_wanted(sg_error *error);

/* Some code cannot report a failure, and counts on meeting it again; but a limit need not strike
 * twice. So giving up is remembered, and so is sg_quota_fail. Work is kept only if this passes. */
sg_status sg_quota_check(sg_error *error);

/* A lack of memory that ends the request, even if its status is lost. */
sg_status sg_quota_fail(sg_error *error);

/* As sg_still_wanted, and shows this progress if no other has been shown lately. */
sg_status sg_show_progress(sg_progress progress, sg_error *error);

/* The same for a loop with quick turns, of which it lets most pass. */
static inline sg_status sg_tick(uint64_t done, uint64_t total, const char *unit, sg_error *error)
{
    return (uint16_t)done != UINT16_MAX
               ? SG_OK
               : sg_show_progress((sg_progress){done, total, unit, false}, error);
}

/* On the caller's thread: shows what other threads have left to be shown. */
void sg_relay_progress(void);

#include "engine/base/c_locale.h"
#include "engine/parallel/team.h"

#include <omp.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <time.h>

/* In the child of a fork, libgomp would wait for ever for its parent's idle threads. So they end
 * before it, and each process starts new ones when it needs them. */
static void end_idle_threads(void)
{
    omp_pause_resource_all(omp_pause_soft);
}

__attribute__((constructor)) static void prepare_for_forks(void)
{
    pthread_atfork(end_idle_threads, NULL, NULL);
}

/* Waits for so many threads to have finished. */
static void relay_until(sem_t *finished, int threads)
{
    while (threads > 0) {
        struct timespec soon;
        clock_gettime(CLOCK_REALTIME, &soon);
        soon.tv_sec++;
        if (sem_timedwait(finished, &soon) == 0)
            threads--;
        else
            sg_relay_progress();
    }
}

sg_status sg_team_for(const sg_team *team, uint64_t count, sg_task *task, void *context,
                      sg_error *error)
{
    if (team->threads == 1 || count <= 1) {
        for (uint64_t index = 0; index < count; index++)
            SG_TRY(task(context, index, 0, error));
        return SG_OK;
    }

    _Atomic uint64_t next = 0;
    pthread_mutex_t failure_lock = PTHREAD_MUTEX_INITIALIZER;
    uint64_t least_failed = count;
    sg_status status = SG_OK;
    const sg_quota_use use = sg_quota_here();
    sem_t finished;
    sem_init(&finished, 0, 0);
#pragma omp parallel num_threads(team->threads)
    {
        SG_USE_C_LOCALE();
        bool is_main = omp_get_thread_num() == 0;
        SG_USE_QUOTA((sg_quota_use){use.quota, use.is_caller && is_main, .is_item = use.is_item});
        for (uint64_t index; (index = atomic_fetch_add(&next, 1)) < count;) {
            sg_error own_error;
            sg_status own_status = task(context, index, omp_get_thread_num(), &own_error);
            if (own_status == SG_OK)
                continue;
            atomic_store(&next, count);
            pthread_mutex_lock(&failure_lock);
            if (index < least_failed) {
                least_failed = index;
                status = own_status;
                *error = own_error;
            }
            pthread_mutex_unlock(&failure_lock);
        }
        if (use.relays && is_main)
            relay_until(&finished, omp_get_num_threads() - 1);
        else if (use.relays)
            sem_post(&finished);
    }
    sem_destroy(&finished);
    return status;
}

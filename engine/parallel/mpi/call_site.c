/* The one place where the library prints and ends the process, and only in a debug build: ranks
 * that are out of step cannot agree on an error to return. */
#include "engine/parallel/mpi/communicator.h"

#include <stdio.h>
#include <string.h>

#ifdef SG_CHECK_CALL_SITES
void sg_check_call_site(const sg_team *team)
{
    if (team->ranks == 1)
        return;
    char own[512] = {0}, first[sizeof own];
    snprintf(own, sizeof own, "%s", team->call_site);
    memcpy(first, own, sizeof own);
    MPI_Bcast(first, sizeof first, MPI_CHAR, 0, sg_communicator(team));
    if (strcmp(first, own) != 0) {
        fprintf(stderr,
                "sprague: internal error, please report it: rank 0 makes the collective call at "
                "%s, and rank %d the one at %s\n",
                first, team->rank, own);
        MPI_Abort(sg_communicator(team), 70);
    }
    MPI_Barrier(sg_communicator(team));
}
#endif

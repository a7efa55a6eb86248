#pragma once

#include "engine/parallel/ranks.h"

#include <mpi.h>

static inline MPI_Comm sg_communicator(const sg_team *team)
{
    return MPI_Comm_f2c(team->communicator);
}

/* Collective, and comes first in whatever communicates: see SG_HERE. */
#ifdef SG_CHECK_CALL_SITES
void sg_check_call_site(const sg_team *team);
#else
#define sg_check_call_site(team) (void)(team)
#endif

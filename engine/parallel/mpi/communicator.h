#pragma once

#include "engine/parallel/ranks.h"

#include <mpi.h>

static inline MPI_Comm sg_communicator(const sg_team *team)
{
    return MPI_Comm_f2c(team->communicator);
}

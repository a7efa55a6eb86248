#include "engine/parallel/launch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int number_named(const char *variable)
{
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

sg_launch sg_launch_read(void)
{
    /* A bare program in a batch script sees SLURM_NTASKS too, so only the step's count tells. */
    int open_mpi = number_named("OMPI_COMM_WORLD_SIZE"), pmi = number_named("PMI_SIZE"),
        step = number_named("SLURM_STEP_NUM_TASKS"), cpus = number_named("SLURM_CPUS_ON_NODE");
    bool has_rank = getenv("PMIX_RANK") || getenv("PMI_RANK");
    bool several =
        open_mpi > 1 || (has_rank && pmi > 1) || step > 1 || number_named("PMIX_RANK") > 0;

    /* Another launcher inside a step of one task inherits that step's count. */
    const char *space = getenv("PMIX_NAMESPACE"), *independent = getenv("SPRAGUE_INDEPENDENT");
    bool counted = open_mpi || pmi || (step && (!space || strncmp(space, "slurm.", 6) == 0));
    return (sg_launch){.by_launcher = open_mpi || has_rank || several,
                       .several_tasks = several || (has_rank && !counted),
                       .surely_several = several,
                       .independent = independent && *independent && strcmp(independent, "0") != 0,
                       .cpus_given = cpus > 0 ? cpus : (int)sysconf(_SC_NPROCESSORS_ONLN)};
}

/* How this process was started, as far as the environment that mpirun or srun gave it tells. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool by_launcher;
    bool several_tasks; /* it is one of several, or the launcher does not say */
    bool surely_several;
    bool independent; /* SPRAGUE_INDEPENDENT is set: the tasks are not to form a team */
    int cpus_given;   /* to the whole job on this node, in hardware threads */
} sg_launch;

sg_launch sg_launch_read(void);

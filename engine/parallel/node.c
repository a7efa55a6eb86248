#include "engine/parallel/node.h"

#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int core_of(int cpu)
{
    char path[80], siblings[16];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
    FILE *file = fopen(path, "re");
    if (!file)
        return cpu;
    long least = fgets(siblings, sizeof siblings, file) ? strtol(siblings, NULL, 10) : cpu;
    fclose(file);
    return least >= 0 && least < cpu ? (int)least : cpu;
}

void sg_node_read(sg_node *node)
{
    cpu_set_t mask[SG_MOST_CPUS / CPU_SETSIZE] = {0};
    sched_getaffinity(0, sizeof mask, mask);
    /* With OMP_PLACES or OMP_PROC_BIND this thread is already bound to the first of its places. */
    for (int place = 0, cpus[SG_MOST_CPUS]; place < omp_get_num_places(); place++) {
        omp_get_place_proc_ids(place, cpus);
        for (int i = 0; i < omp_get_place_num_procs(place); i++)
            CPU_SET_S((size_t)cpus[i], sizeof mask, mask);
    }
    long present = sysconf(_SC_NPROCESSORS_CONF);
    for (int cpu = 0; cpu < SG_MOST_CPUS; cpu++) {
        node->sharers[cpu] = node->own[cpu] = CPU_ISSET_S((size_t)cpu, sizeof mask, mask);
        node->core[cpu] = cpu < present || node->own[cpu] ? core_of(cpu) : cpu;
    }
}

int sg_node_share(const sg_node *node)
{
    double share = 1e-6; /* so that six sixths make 1 */
    for (int cpu = 0; cpu < SG_MOST_CPUS; cpu++)
        if (node->own[cpu])
            share += 1.0 / node->sharers[cpu];
    return share < 1 ? 1 : (int)share;
}

bool sg_node_is_pinned(const sg_node *node, int cpus_given, int threads_chosen)
{
    bool core_is_used[SG_MOST_CPUS] = {0};
    int own_core = -1, own_cpus = 0, cpus_of_used_cores = 0;
    for (int cpu = 0; cpu < SG_MOST_CPUS; cpu++) {
        core_is_used[node->core[cpu]] |= node->sharers[cpu] > 0;
        if (!node->own[cpu])
            continue;
        if (own_cpus++ > 0 && node->core[cpu] != own_core)
            return false;
        own_core = node->core[cpu];
    }
    for (int cpu = 0; cpu < SG_MOST_CPUS; cpu++)
        cpus_of_used_cores += core_is_used[node->core[cpu]];
    return threads_chosen > own_cpus || (threads_chosen != 1 && cpus_given > cpus_of_used_cores);
}

#include "jobs/api/compute/memory.h"

#include "engine/base/number.h"
#include "engine/table/partitioned.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SLIGHT_BYTES = 4 << 20, MOST_RANKS = 1 << 20 };

static uint64_t number_in(const char *path)
{
    char text[32] = "";
    FILE *file = fopen(path, "re");
    if (file) {
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
    }
    uint64_t number = strtoull(text, NULL, 10);
    return number > 0 ? number : UINT64_MAX;
}

/* The least limit of this process's control groups and their parents, of version 1 or 2. */
static uint64_t control_group_limit(void)
{
    uint64_t limit = UINT64_MAX;
    char line[PATH_MAX], path[2 * PATH_MAX];
    FILE *groups = fopen("/proc/self/cgroup", "re");
    while (groups && fgets(line, sizeof line, groups)) {
        bool unified = strncmp(line, "0::", 3) == 0;
        char *group = strchr(line, '/');
        if (!group || !(unified || strstr(line, ":memory:")))
            continue;
        for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
            *end = '\0';
            snprintf(path, sizeof path, "/sys/fs/cgroup%s%s/memory.%s", unified ? "" : "/memory",
                     group, unified ? "max" : "limit_in_bytes");
            limit = sg_min(limit, number_in(path));
        }
    }
    if (groups)
        fclose(groups);
    return limit;
}

/* Reading those files takes longer than a small request, so the answer serves for a second. */
static uint64_t recent_control_group_limit(void)
{
    static _Thread_local uint64_t limit;
    static _Thread_local double read_at;
    if (limit == 0 || sg_seconds() > read_at + 1) {
        limit = control_group_limit();
        read_at = sg_seconds();
    }
    return limit;
}

static uint64_t number_named(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : 0;
}

static uint64_t node_limit(void)
{
    uint64_t limit = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t mebibytes = number_named("SLURM_MEM_PER_NODE");
    if (mebibytes == 0)
        mebibytes =
            sg_size_mul(number_named("SLURM_MEM_PER_CPU"), number_named("SLURM_CPUS_ON_NODE"));
    if (mebibytes > 0)
        limit = sg_min(limit, sg_size_mul(mebibytes, 1 << 20));
    return sg_min(limit, recent_control_group_limit());
}

static uint64_t find_limit(const sg_call *call)
{
    const sg_setting *given = sg_call_setting(call, "memory", 0);
    if (given)
        return given->bytes;
    struct rlimit process = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &process);
    return sg_team_min(&call->team,
                       sg_min(node_limit() / (uint64_t)call->team.ranks_on_node, process.rlim_cur));
}

/* However low the limit, there is room to make a plan and say that it does not fit. */
void sg_memory_set_quota(sg_call *call)
{
    call->memory = find_limit(call);
    call->quota.bytes = sg_max(call->memory, SG_PROGRAM_BYTES + SLIGHT_BYTES) - SG_PROGRAM_BYTES;
}

uint64_t sg_memory_refused(const sg_call *call)
{
    uint64_t refused = sg_team_max(&call->team, call->quota.refused);
    return refused > 0 ? sg_size_add(refused, SG_PROGRAM_BYTES) : 0;
}

uint64_t sg_memory_needed(const sg_call *call, const sg_plan *plan)
{
    uint64_t besides = sg_size_add(call->held_bytes, plan->space.bytes + SG_PROGRAM_BYTES);
    return sg_size_add(plan->bytes_per_rank, besides);
}

uint64_t sg_memory_left(const sg_call *call, const sg_plan *plan)
{
    uint64_t needed = sg_team_max(&call->team, sg_memory_needed(call, plan));
    return call->memory - sg_min(needed, call->memory);
}

uint64_t sg_memory_spare(const sg_call *call)
{
    return sg_max(sg_memory_left(call, &(sg_plan){0}), 1);
}

static bool fits_on(const sg_call *call, sg_plan plan, int ranks, uint64_t limit)
{
    sg_team team = call->team;
    team.rank = 0;
    team.ranks = ranks;
    plan.request.memory = 1; /* so that whatever can be partitioned is */
    if (!plan.solver->plan || !plan.solver->plan(&plan, &team))
        return false;
    uint64_t rest = sg_memory_needed(call, &plan) - call->divisible.own;
    return sg_size_add(rest, sg_partitioned_table_bytes(call->divisible.whole, ranks)) <= limit;
}

/* By bisection, for a plan that does not fit on the present ranks. 0 if no number would do. */
static int ranks_needed(const sg_call *call, const sg_plan *plan, uint64_t limit)
{
    int few = call->team.ranks, enough = few;
    do {
        few = enough;
        enough *= 2;
    } while (enough <= MOST_RANKS && !fits_on(call, *plan, enough, limit));
    if (enough > MOST_RANKS)
        return 0;
    while (few + 1 < enough) {
        int middle = (few + enough) / 2;
        *(fits_on(call, *plan, middle, limit) ? &enough : &few) = middle;
    }
    return enough;
}

sg_status sg_memory_check(const sg_call *call, const sg_plan *plan, sg_error *error)
{
    uint64_t needed = sg_team_max(&call->team, sg_memory_needed(call, plan)), limit = call->memory;
    if (needed <= limit)
        return SG_OK;
    int ranks = ranks_needed(call, plan, limit);
    if (ranks > 0)
        sg_error_set(error, "it would fit on %d ranks that have as much each", ranks);
    else
        sg_error_set(error, "more ranks would not help, so lower the bound or give it more");
    sg_error_prefix(error, "this needs %s%s of memory for each rank, which has %s; ",
                    plan->bytes_may_grow ? "at least " : "", sg_size_text(needed).text,
                    sg_size_text(limit).text);
    return SG_NO_MEMORY;
}

void sg_memory_report(const sg_call *call, const sg_plan *plan)
{
    uint64_t limit = call->memory, needed = sg_memory_needed(call, plan);
    uint64_t cells = plan->layout.columns > 0 ? sg_shape_cells(&plan->layout.column[0].shape)
                                              : plan->space.count;
    json_object_update_new(
        call->result,
        json_pack("{sb so ss si so ss sb so sb}", "dry_run", true, "positions",
                  sg_json_count(cells - plan->space.holes), "solver", plan->solver->name, "ranks",
                  call->team.ranks, "bytes_per_rank", sg_json_count(needed), "memory_per_rank",
                  sg_size_text(needed).text, "lower_bound", plan->bytes_may_grow, "bytes_allowed",
                  sg_json_count(limit), "fits", needed <= limit));
    if (needed > limit) {
        int ranks = ranks_needed(call, plan, limit);
        json_object_set_new(call->result, "ranks_needed",
                            ranks ? json_integer(ranks) : json_null());
    }
}

void sg_memory_report_refusal(const sg_call *call)
{
    uint64_t needed = call->bytes_refused;
    json_object_update_new(
        call->result,
        json_pack("{sb sn sn si so ss sb so sb sn}", "dry_run", true, "positions", "solver",
                  "ranks", call->team.ranks, "bytes_per_rank", sg_json_count(needed),
                  "memory_per_rank", sg_size_text(needed).text, "lower_bound", true,
                  "bytes_allowed", sg_json_count(call->memory), "fits", false, "ranks_needed"));
    json_object_update_new(call->result,
                           json_pack("{sn sn sn}", "estimated_seconds", "estimated_file_bytes",
                                     "estimated_bytes_per_rank"));
}

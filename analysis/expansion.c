#include "analysis/expansion.h"

#include "engine/solvers/driver.h"
#include "engine/table/local.h"

/* The comparisons take about a second at these limits. */
enum { MOST_HEAPS = 1 << 21, BLOCK = 32, MOST_BLOCKS = 1 << 27 };

typedef struct {
    const uint32_t *values; /* for outcomes, 1 at the P-positions */
    uint32_t least;         /* no lower value can clash */
    uint64_t heaps;         /* at least one whole period beyond the preperiod */
    uint64_t blocks;        /* compared so far */
} comparison;

static bool is_harmless(comparison *c, uint64_t move)
{
    for (const uint32_t *at = c->values; at < c->values + c->heaps; at += BLOCK) {
        int clashes = 0;
        for (int i = 0; i < BLOCK; i++)
            clashes |= (at[i] == at[move + (uint64_t)i]) & (at[i] >= c->least);
        c->blocks++;
        if (clashes)
            return false;
    }
    return true;
}

/* `harmless` covers the moves below `end`, the last period of which stand for all later ones. */
static json_t *describe(bool *harmless, uint64_t end, uint64_t period)
{
    json_t *sporadic = json_array(), *repeating = json_array();
    for (uint64_t move = 1; move < end; move++) {
        if (!harmless[move])
            continue;
        uint64_t later = move;
        while (later < end && harmless[later])
            later += period;
        json_array_append_new(later < end ? sporadic : repeating, json_integer((json_int_t)move));
        for (uint64_t covered = move; later >= end && covered < end; covered += period)
            harmless[covered] = false;
    }
    return json_pack("{so so sI}", "sporadic", sporadic, "repeating", repeating, "period",
                     (json_int_t)period);
}

static sg_status expand(sg_request request, const sg_period *period, json_t **expansion,
                        sg_error *error)
{
    uint64_t end = sg_max(period->preperiod, 1) + period->period;
    sg_team solo = sg_team_solo();
    sg_plan plan;
    sg_local_table *table;
    bool *harmless;
    SG_SCOPED_ARENA arena = {0};
    request.bounds = (sg_bounds){1, {(int64_t)(2 * end + BLOCK)}};
    SG_NEW(&arena, table, 1, error);
    SG_NEW(&arena, harmless, end, error);
    SG_TRY(sg_plan_request(&request, &solo, &arena, &plan, error));
    SG_TRY(sg_local_table_open(table, &plan.layout, &solo, &arena, error));
    SG_TRY(sg_drive(&plan, &solo, &table->sink, NULL, NULL, error));
    comparison c = {table->values[0], plan.layout.column[0].role == SG_P_POSITIONS, end, 0};
    for (uint64_t move = 1; move < end && c.blocks <= MOST_BLOCKS; move++)
        harmless[move] = is_harmless(&c, move);
    if (c.blocks <= MOST_BLOCKS)
        *expansion = describe(harmless, end, period->period);
    return SG_OK;
}

sg_status sg_expansion_report(const sg_request *request, const sg_period *period, json_t *result,
                              sg_error *error)
{
    if (!request->game->findings.expansion)
        return SG_OK;
    json_t *expansion = json_null();
    sg_status status = SG_OK;
    if (period->status == SG_PERIOD_PROVED && period->preperiod + period->period <= MOST_HEAPS)
        status = expand(*request, period, &expansion, error);
    json_object_set_new(result, "expansion", expansion);
    return status;
}

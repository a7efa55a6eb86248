/* Either kernel may have made the file, so what takes a new run is found by both. */
#include "jobs/api/verify_findings.h"

#include "analysis/period.h"
#include "analysis/placement.h"
#include "analysis/sweep/shards.h"
#include "analysis/verify/verify.h"
#include "engine/solvers/period_search.h"
#include "games/catalogue.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/input/sequence.h"

/* Takes `found`, whose checksum is that of another table. */
static sg_status adopt(const sg_subject *subject, json_t *found, json_t *derived, sg_error *error)
{
    json_object_del(found, "checksum");
    sg_status status =
        sg_verify_fields(json_object_get(subject->file->record, "result"), found, NULL, error);
    json_object_update_new(derived, found);
    return status;
}

/* The request of the search, as far as the stored heaps go. */
static sg_request search_of(const sg_subject *subject)
{
    sg_request request = subject->request;
    const sg_bounds *table = &subject->request.bounds;
    request.along = table->count == 1                        ? SG_ALONG_HEAP
                    : sg_result_stated(subject->file, "row") ? SG_ALONG_ROW
                                                             : SG_ALONG_PLANE;
    request.row = table->to[0];
    request.bounds = (sg_bounds){1, {table->to[table->count > 1]}};
    return request;
}

static sg_status check_stored(sg_call *call, const sg_subject *subject,
                              const sg_value_source *stored, sg_period claim, bool *proved,
                              json_t *derived, sg_error *error)
{
    SG_TRY(sg_verify_period(stored, &claim, &call->arena, proved, error));
    sg_period_report_outcomes(subject->game, &claim, derived);
    claim.theorem = *proved ? subject->game->period.theorem->name : NULL;
    sg_period_report(&claim, derived);
    if (!*proved && claim.status == SG_PERIOD_PROVED) {
        json_object_del(derived, "status");
        json_object_del(derived, "theorem");
    }
    json_t *expansion = sg_result_stated(subject->file, "expansion");
    if (*proved && json_is_object(expansion)) {
        SG_TRY(sg_verify_expansion(stored, &claim, expansion, &call->arena, error));
        json_object_set(derived, "expansion", expansion);
    }
    return SG_OK;
}

static sg_status search_again(sg_call *call, const sg_subject *subject, sg_kernel kernel,
                              bool *proved, json_t *derived, sg_error *error)
{
    sg_request request = search_of(subject);
    request.kernel = kernel;
    sg_search search;
    SG_TRY(sg_search_plan(&search, call, &request, error));
    SG_TRY(sg_compute(call, &search.plan, NULL, NULL, error));
    json_t *found = json_object();
    sg_period_report(&search.period, found);
    *proved = search.period.status == SG_PERIOD_PROVED;
    if (request.along == SG_ALONG_PLANE && *proved)
        sg_period_report_in_x(&((const sg_period_task *)search.plan.state)->in_x, found);
    return adopt(subject, found, derived, error);
}

sg_status sg_derive_period(sg_call *call, const sg_subject *subject, const sg_value_source *stored,
                           bool may_search, json_t *derived, sg_error *error)
{
    sg_request request = search_of(subject);
    sg_period claim = sg_stated_period(subject->file);
    claim.computed = (uint64_t)request.bounds.to[0] + 1;
    const char *finding = "not checked";
    bool proved = false;
    if (claim.status != SG_PERIOD_NONE && request.along != SG_ALONG_PLANE) {
        sg_status status = check_stored(call, subject, stored, claim, &proved, derived, error);
        SG_TRY(sg_team_agree(&call->team, status, error));
        finding = proved ? "proved from the stored values" : "holds in the stored values";
    }
    if (!proved && may_search) {
        SG_TRY(search_again(call, subject, sg_kernel_fastest(), &proved, derived, error));
        SG_TRY(search_again(call, subject, SG_KERNEL_PLAIN, &proved, derived, error));
        finding = proved ? "proved again by the plain kernel" : finding;
    }
    if (json_is_null(sg_result_stated(subject->file, "expansion")))
        json_object_set_new(derived, "expansion", json_null());
    if (claim.status != SG_PERIOD_NONE)
        json_object_set_new(call->result, "period_claim", json_string(finding));
    return SG_OK;
}

/* The table of a series is that of one member, so the game is opened as it was asked for. */
static sg_status open_placing(sg_call *call, const sg_subject *subject, sg_kernel kernel,
                              sg_placement_run **placement_run, sg_error *error)
{
    sg_game *game;
    uint64_t memory = sg_memory_spare(call);
    SG_NEW(&call->arena, game, 1, error);
    SG_NEW(&call->arena, *placement_run, 1, error);
    SG_TRY(sg_game_open(subject->file->game, &(sg_game_input){.graph = subject->game->graph},
                        &call->arena, game, error));
    if (!sg_game_placement(game))
        return sg_fail(error, SG_DAMAGED, "the table is not one of %.200s", game->canonical);
    sg_request request = {
        .game = game, .depth = kernel == SG_KERNEL_PLAIN, .kernel = kernel, .memory = memory};
    return sg_placement_open(*placement_run, &request, &call->team, &call->arena, error);
}

static sg_status place_again(sg_call *call, const sg_subject *subject, sg_kernel kernel,
                             json_t *derived, sg_error *error)
{
    sg_placement_run *placement_run = NULL;
    SG_TRY(sg_team_agree(&call->team, open_placing(call, subject, kernel, &placement_run, error),
                         error));
    SG_TRY(sg_compute(call, &placement_run->plan, NULL, NULL, error));
    json_t *found = json_object();
    sg_placement_report(placement_run, found);
    return adopt(subject, found, derived, error);
}

sg_status sg_derive_placement(sg_call *call, const sg_subject *subject, json_t *derived,
                              sg_error *error)
{
    if (sg_call_text(call, "full"))
        sg_call_say(call, "The plain kernel finds the best start, in one such pass for each ply.");
    SG_TRY(place_again(call, subject, sg_kernel_fastest(), derived, error));
    return place_again(call, subject, SG_KERNEL_PLAIN, derived, error);
}

/* As `merge` does, with the file for the only shard. */
sg_status sg_derive_sweep_totals(sg_call *call, const sg_result *file, json_t *derived,
                                 sg_error *error)
{
    sg_sweep_terms terms;
    sg_sweep *sweep;
    SG_NEW_AGREED(&call->team, &call->arena, sweep, 1, error);
    SG_TRY(
        sg_team_agree(&call->team, sg_sweep_terms_read(file, &call->arena, &terms, error), error));
    SG_TRY(sg_sweep_open_stored(sweep, terms, file, &call->team, &call->arena, error));
    SG_TRY(sg_compute(call, &sweep->plan, NULL, NULL, error));
    return sg_team_agree(&call->team, sg_sweep_report(sweep, derived, error), error);
}

#include "analysis/quotient/presentation.h"
#include "analysis/quotient/table.h"
#include "analysis/verify/verify.h"
#include "games/catalogue.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/request.h"
#include "jobs/api/input/subject.h"
#include "jobs/api/quotient.h"

#include <string.h>

bool sg_names_a_quotient(const sg_call *call)
{
    sg_team solo = sg_team_solo();
    sg_result file;
    SG_SCOPED_ARENA arena = {0};
    bool is_quotient =
        call->team.rank == 0 && sg_names_a_file(call->operands[0]) &&
        sg_result_open(&file, call->operands[0], &solo, &arena, &(sg_error){0}) == SG_OK &&
        sg_result_is_from(&file, "quotient");
    return sg_team_any(&call->team, is_quotient);
}

/* Without --misere it is refused, as by every other operation. */
bool sg_queries_a_quotient(const sg_call *call)
{
    return sg_call_text(call, "misere") &&
           (sg_input_is_awaited(call, call->operands[0]) || sg_names_a_quotient(call));
}

static sg_status read_file(sg_stored_quotient *stored, sg_call *call, sg_error *error)
{
    stored->team = sg_team_alone(&call->team);
    SG_TRY(sg_result_open(&stored->file, call->operands[0], &stored->team, &call->arena, error));
    const char *game = stored->file.game ? stored->file.game : "";
    json_object_set_new(call->result, "game", json_string(game));
    SG_TRY(sg_game_open(game, &(sg_game_input){0}, &call->arena, &stored->game, error));
    SG_TRY(sg_quotient_check_game(&stored->game, error));
    return sg_quotient_read(&stored->file, &stored->team, &call->arena, &stored->quotient, error);
}

static sg_status open_stored(sg_stored_quotient *stored, sg_call *call, sg_error *error)
{
    SG_TRY(sg_input_require(call, call->operands[0], error));
    SG_TRY(sg_team_agree(&call->team, read_file(stored, call, error), error));
    return sg_result_agree(&stored->file, &call->team, error);
}

sg_status sg_quotient_query_open(sg_stored_quotient *stored, sg_call *call, sg_error *error)
{
    static const sprague_parameter of_tables[] = {
        {.name = "to"}, {.name = "depth"}, {.name = "dry-run"}, {0}};
    const sprague_parameter *const lists[] = {of_tables, sg_modifier_parameters,
                                              sg_graph_parameters};
    for (size_t i = 0; i < SG_COUNT_OF(lists); i++)
        for (const sprague_parameter *p = lists[i]; p->name; p++)
            if (sg_call_text(call, p->name) && strcmp(p->name, "misere") != 0)
                return sg_fail(
                    error, SG_BAD_INPUT,
                    "a stored quotient answers for misère play of its own game; drop --%s",
                    p->name);
    SG_TRY(open_stored(stored, call, error));
    json_object_set_new(call->result, "game", json_sprintf("%s --misere", stored->game.canonical));
    return SG_OK;
}

static sg_status check_fields(sg_call *call, const sg_stored_quotient *stored, sg_error *error)
{
    json_t *derived = json_object(), *unchecked = json_array();
    json_object_set_new(call->result, "not_checked", unchecked);
    SG_TRY(sg_json_own(derived, &call->arena, error));
    SG_TRY(sg_quotient_report(&stored->quotient, derived, error));
    SG_TRY(sg_result_check_copies(&stored->file, NULL, &call->arena, error));
    return sg_verify_fields(json_object_get(stored->file.record, "result"), derived, unchecked,
                            error);
}

sg_status sg_quotient_verify(sg_call *call, sg_error *error)
{
    sg_stored_quotient *stored;
    SG_NEW_AGREED(&call->team, &call->arena, stored, 1, error);
    SG_TRY(open_stored(stored, call, error));
    json_object_set(call->result, "checksum", sg_result_stated(&stored->file, "checksum"));
    SG_TRY(sg_quotient_check(call, &stored->game, &stored->quotient, error));
    SG_TRY(sg_team_agree(&call->team, check_fields(call, stored, error), error));
    json_object_update_new(
        call->result,
        json_pack("{ss so}", "status", "verified", "established",
                  json_sprintf("the checksums match, and the monoid is reduced and meets both "
                               "conditions, so it is the misère quotient of %s%.0u",
                               stored->quotient.period > 0  ? "all heaps"
                               : stored->quotient.heaps > 1 ? "the heaps up to "
                                                            : "heap 0",
                               stored->quotient.period > 0 ? 0 : stored->quotient.heaps - 1)));
    return SG_OK;
}

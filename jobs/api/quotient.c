#include "jobs/api/quotient.h"

#include "analysis/certificate/files.h"
#include "analysis/quotient/check.h"
#include "analysis/quotient/presentation.h"
#include "analysis/quotient/table.h"
#include "engine/game/modifiers.h"
#include "engine/solvers/heap/quotient/quotient.h"
#include "engine/table/totals.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/input/request.h"
#include "jobs/api/output/certificate.h"
#include "jobs/api/output/output.h"

enum { USUAL_LAST_HEAP = 1000, LARGEST_HEAP = 1000000, USUAL_LARGEST_ORDER = 1000 };

typedef struct {
    sg_quotient_search search;
    sg_plan plan, table;
    sg_totals totals;
} inquiry;

sg_status sg_quotient_check_game(const sg_game *game, sg_error *error)
{
    const sg_code *code = game->period.code;
    if (*sg_modifiers_of(game->canonical))
        return sg_fail(error, SG_BAD_INPUT,
                       "a quotient is always of misère play, and takes no modifiers; drop%.200s",
                       sg_modifiers_of(game->canonical));
    if (!code || code->cycle > 0 || sg_code_bits(code) & SG_LEAVES_THREE)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.200s is not given by a finite octal code; write one, such as octal:0.77, "
                       "or octal:0.03003 for the subtraction set 2,5",
                       game->canonical);
    return SG_OK;
}

sg_status sg_quotient_check(sg_call *call, const sg_game *game, const sg_quotient *quotient,
                            sg_error *error)
{
    sg_audit audit;
    sg_plan plan;
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_team_agree(
        &call->team, sg_audit_quotient(&audit, game, quotient, &call->team, &arena, error), error));
    sg_audit_plan(&audit, &call->team, &plan);
    audit.batch.unit = "elements checked";
    return sg_compute(call, &plan, NULL, NULL, error);
}

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    inquiry *q = state;
    const sg_game *game;
    SG_TRY(sg_call_games(call, call->operands[0], &game, NULL, error));
    SG_TRY(sg_quotient_check_game(game, error));
    q->search = (sg_quotient_search){
        game->period.code, (uint32_t)sg_call_integer(call, "to", USUAL_LAST_HEAP),
        .largest_order = (uint32_t)sg_call_integer(call, "max-order", USUAL_LARGEST_ORDER)};
    SG_TRY(sg_team_agree(&call->team, sg_arena_own(&q->search.arena, &call->arena, error), error));
    q->plan = sg_quotient_plan(game, &q->search);
    call->plan = &q->plan;
    SG_TRY(sg_certificate_prepare(call, error));
    return sg_output_prepare(call, &q->plan.request,
                             json_pack("{si}", "max_order", (int)q->search.largest_order), error);
}

static void explain_partial(sg_call *call, const sg_quotient_search *search)
{
    uint32_t next = search->quotient.heaps;
    bool is_outgrown = next <= search->last_heap;
    call->exit_code = SG_EXIT_UNDECIDED;
    json_object_set_new(call->result, "reason",
                        is_outgrown ? json_sprintf("with heap %u the order is more than %u", next,
                                                   search->largest_order)
                                    : json_sprintf("the heaps up to %u prove no period", next - 1));
    sg_call_say(call, "The quotient holds only for the heaps up to %u; %s N looks further.",
                next - 1, is_outgrown ? "--max-order" : "--to");
}

static sg_status store(sg_call *call, inquiry *q, sg_error *error)
{
    const sg_team *team = &call->team;
    const sg_sink *sink = &q->totals.sink;
    q->table = (sg_plan){q->plan.request, .layout = sg_quotient_layout(&q->search.quotient)};
    const sg_layout *layout = &q->table.layout;
    SG_TRY(sg_team_agree(team, sg_totals_open(&q->totals, layout, NULL, team, &call->arena, error),
                         error));
    SG_TRY(sg_output_table(call, &q->table, NULL, &q->totals.sink, error));
    SG_TRY(sg_team_agree(team, sg_quotient_push(&q->search.quotient, layout, sink, team, error),
                         error));
    SG_TRY(sg_sink_finish(sink, team, error));
    json_object_set_new(call->result, "checksum", sg_json_checksum(q->totals.checksum));
    return SG_OK;
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    inquiry *q = state;
    const sg_quotient *quotient = &q->search.quotient;
    SG_TRY(sg_compute(call, &q->plan, NULL, NULL, error));
    sg_status status = sg_quotient_check(call, q->plan.request.game, quotient, error);
    if (status == SG_DAMAGED)
        sg_error_prefix(error, "the quotient that was found fails its check: ");
    SG_TRY(status);
    SG_TRY(sg_team_agree(&call->team, sg_quotient_report(quotient, call->result, error), error));
    if (quotient->period == 0)
        explain_partial(call, &q->search);
    return sg_output_wants_table(call) ? store(call, q, error) : SG_OK;
}

static sg_status write_certificate(sg_call *call, void *state, sg_error *error)
{
    (void)state;
    if (!sg_call_text(call, "certificate"))
        return SG_OK;
    sg_buffer *files;
    SG_TRY(sg_buffers_new(&files, SG_CERTIFICATE_FILES, &call->arena, error));
    sg_quotient_certificate_files(call->result, files);
    return sg_certificate_write(call, files, error);
}

static const sprague_parameter parameters[] = {
    {"to", SPRAGUE_INTEGER, "N", .most = LARGEST_HEAP,
     .help = "the largest heap to look at (default 1000)"},
    {"max-order", SPRAGUE_INTEGER, "N", .least = 1, .most = SG_LARGEST_ORDER,
     .help = "stop before a heap that gives the quotient more elements (default 1000)"},
    SG_CERTIFICATE_PARAMETER,
    {0},
};

const sg_operation sg_quotient_operation = {
    .about = {.name = "quotient",
              .operands = "GAME",
              .summary = "find the misère quotient of an octal game, and prove its period",
              .details =
                  "The exit code is 0 if it is proved for all heaps, and 3 if it is partial. "
                  "A stored quotient answers: query FILE.h5 --misere HEAP...\n\n"
                  "example: sprague quotient octal:0.75",
              .least_operands = 1,
              .most_operands = 1},
    .parameters = {parameters, sg_output_parameters, sg_limit_parameters},
    .state_size = sizeof(inquiry),
    .prepare = prepare,
    .execute = execute,
    .finish = write_certificate,
};

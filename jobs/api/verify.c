#include "analysis/verify/verify.h"
#include "analysis/generalised.h"
#include "analysis/losing_sums.h"
#include "analysis/summary.h"
#include "engine/base/json.h"
#include "engine/base/number.h"
#include "engine/graph/text.h"
#include "engine/solvers/generic/misere/misere.h"
#include "engine/store/result.h"
#include "engine/table/local.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/quotient.h"
#include "jobs/api/verify_findings.h"
#include "jobs/api/verify_misere.h"

#include <inttypes.h>
#include <string.h>

enum {
    SMALL_TABLE = 1 << 24, /* cells that are worth keeping in memory */
    SAMPLED_HEAPS = 4000,
    SMALL_PLACEMENT = 1 << 14, /* cells, which the plain kernel passes over once for each ply */
};

typedef struct {
    sg_subject subject, plain;
    sg_plan plan; /* of the stored table, without a solver */
    sg_summary summary;
    json_t *derived; /* the fields of the stored result that have been found again */
    sg_local_table local;
    sg_value_source stored, source;
    sg_audit audit;
    bool full;
} verification;

static const char *stored_text(const sg_result *file, const char *part, const char *field)
{
    const char *text = sg_json_text_at(json_object_get(file->record, part), field);
    return text ? text : "";
}

static sg_status open_summary(sg_call *call, verification *v, sg_error *error)
{
    const sg_result *file = v->subject.file;
    const char *by = stored_text(file, "request", "count_by");
    json_t *request = json_object_get(file->record, "request");
    sg_counting counting = {.sorted = json_object_get(request, "sorted") != NULL,
                            .histogram = json_object_get(request, "histogram") != NULL,
                            .summands = (uint64_t)sg_json_integer_at(request, "count_sums"),
                            .by = !*by                       ? SG_BY_NOTHING
                                  : strcmp(by, "total") == 0 ? SG_BY_TOTAL
                                                             : SG_BY_LARGEST};
    if (counting.summands > SG_MOST_SUMMANDS)
        return sg_fail(error, SG_DAMAGED, "the file counts sums of too many positions");
    v->plan =
        (sg_plan){.request = v->subject.request, .space = v->subject.space, .layout = file->layout};
    return sg_summary_open(&v->summary, &v->plan, counting, &call->team, &call->arena, error);
}

static sg_status read_table(sg_call *call, verification *v, sg_error *error)
{
    const sg_result *file = v->subject.file;
    v->stored = (sg_value_source){v->subject.game, &file->reader, &v->subject.space, .period = {0}};
    sg_sink *chain = &v->summary.totals.sink;
    SG_TRY(v->subject.game ? open_summary(call, v, error)
                           : sg_totals_open(&v->summary.totals, &file->layout, NULL, &call->team,
                                            &call->arena, error));
    if (v->subject.game && v->subject.space.count <= SMALL_TABLE) {
        SG_TRY(sg_local_table_open(&v->local, &file->layout, &call->team, &call->arena, error));
        v->local.sink.next = chain->next;
        chain->next = &v->local.sink;
        v->stored.reader = &v->local.reader;
    }
    return file->reader.replay(file->reader.state, chain, error);
}

static sg_status check_sums(sg_call *call, verification *v, sg_error *error)
{
    SG_TRY(sg_team_agree(&call->team, read_table(call, v, error), error));
    SG_TRY(sg_sink_finish(&v->summary.totals.sink, &call->team, error));
    json_object_set_new(call->result, "checksum", sg_json_checksum(v->summary.totals.checksum));
    const char *found = sg_json_text_at(call->result, "checksum");
    const char *stated = stored_text(v->subject.file, "result", "checksum");
    if (!found || strcmp(found, stated) != 0)
        return sg_fail(error, SG_DAMAGED,
                       "the values do not have the checksum that the file states, %.16s", stated);
    return SG_OK;
}

static void derive_summary(const verification *v)
{
    const sg_layout *layout = &v->plan.layout;
    sg_summary_report(&v->summary, v->derived);
    /* A list of P-positions does not say how many of the other cells are positions. */
    if (v->subject.game->domain.exists && layout->column[0].role == SG_P_POSITIONS)
        json_object_del(v->derived, "positions");
    sg_generalised_report(v->subject.game, &v->summary.totals, v->derived);
}

static sg_status check_fields(sg_call *call, const verification *v, sg_error *error)
{
    json_t *unchecked = json_array(), *stated = json_object_get(v->subject.file->record, "result");
    SG_TRY(sg_json_own(unchecked, &call->arena, error));
    SG_TRY(sg_verify_fields(stated, v->derived, unchecked, error));
    json_object_set(call->result, "not_checked", unchecked);
    return SG_OK;
}

static sg_status check_copies(sg_call *call, const verification *v, sg_error *error)
{
    if (call->team.rank != 0)
        return SG_OK;
    const sg_space *space = v->subject.game ? &v->subject.space : NULL;
    return sg_result_check_copies(v->subject.file, space, &call->arena, error);
}

/* The outcome of a sum does not follow from its parts', so the Grundy values are solved afresh. */
static sg_status solve_plainly(sg_call *call, verification *v, sg_error *error)
{
    v->plain = (sg_subject){v->subject.game, .request = v->subject.request, .stays_whole = true};
    sg_request *request = &v->plain.request;
    request->outcomes = false;
    request->kernel = SG_KERNEL_PLAIN;
    if (!v->full && request->bounds.to[0] > SAMPLED_HEAPS)
        request->bounds.to[0] = SAMPLED_HEAPS;
    if (v->full)
        sg_call_say(call, "The file has no Grundy values, so the plain kernel solves them first.");
    SG_TRY(sg_subject_solve(&v->plain, call, error));
    v->source = (sg_value_source){v->plain.game, v->plain.reader, &v->plain.space, .period = {0}};
    return SG_OK;
}

static sg_status open_audit(sg_call *call, verification *v, sg_error *error)
{
    const sg_result *file = v->subject.file;
    if (sg_result_is_from(file, "sweep"))
        return sg_audit_sweep(&v->audit, file, v->full, &call->team, &call->arena, error);
    if (!v->subject.game)
        return SG_OK;
    if (sg_is_misere_with_splits(v->subject.game))
        return sg_verify_misere(call, &v->stored, v->full, &v->audit, error);
    v->source = v->stored;
    if (v->subject.game->splits && !sg_value_source_has_grundy(&v->stored))
        SG_TRY(solve_plainly(call, v, error));
    sg_status status =
        sg_audit_entries(&v->audit, &v->stored, &v->source, v->source.reader == &file->reader,
                         v->full, &call->team, &call->arena, error);
    return sg_team_agree(&call->team, status, error);
}

static sg_status run_audit(sg_call *call, verification *v, sg_error *error)
{
    const sg_team *team = &call->team;
    const sg_audit *audit = &v->audit;
    uint64_t workers = sg_team_workers(team);
    if (v->full && audit->seconds > 0)
        sg_call_say(call, "Deriving all %" PRIu64 " entries again will take roughly %s.",
                    audit->entries, sg_duration_text(audit->seconds / (double)workers).text);
    else if (v->full)
        sg_call_say(call,
                    "All %" PRIu64
                    " games will be solved again, by a fast kernel and by the plain one.",
                    audit->entries);
    sg_plan plan;
    sg_audit_plan(&v->audit, team, &plan);
    return sg_compute(call, &plan, NULL, NULL, error);
}

/* What takes another run is derived only where every entry was tried, as it costs about as much. */
static sg_status derive_findings(sg_call *call, const verification *v, sg_error *error)
{
    const sg_subject *subject = &v->subject;
    bool all = v->audit.coverage.checked + v->audit.coverage.skipped == v->audit.entries;
    if (!subject->game)
        return all ? sg_derive_sweep_totals(call, subject->file, v->derived, error) : SG_OK;
    derive_summary(v);
    if (sg_result_is_from(subject->file, "period"))
        return sg_derive_period(call, subject, &v->stored, all && v->audit.entries <= SMALL_TABLE,
                                v->derived, error);
    if (sg_game_placement(subject->game) && (v->full || v->audit.entries <= SMALL_PLACEMENT))
        return sg_derive_placement(call, subject, v->derived, error);
    return SG_OK;
}

static void conclude(sg_call *call, const char *status, const char *field, const char *text)
{
    json_object_set_new(call->result, "status", json_string(status));
    json_object_set_new(call->result, field, json_string_nocheck(text));
}

static void report(sg_call *call, const verification *v)
{
    const sg_game *game = v->subject.game;
    if (v->audit.coverage.checked < v->audit.entries)
        conclude(call, "sampled", "established",
                 v->full ? "the checksums match and the checked entries follow from the rules; "
                           "the others have options outside the table"
                         : "the checksums match and the checked entries follow from the rules; "
                           "--full tries the others");
    else if (game && sg_values_of(game)->loops && !sg_value_source_has_depths(&v->stored))
        conclude(call, "consistent", "established",
                 "the checksums match and every outcome follows from its options, as would a "
                 "cycle of false wins; a proof needs a table solved with --depth");
    else
        conclude(call, "verified", "established",
                 "the checksums match and every entry follows from the rules, so the table is "
                 "correct");
}

static sg_status examine(sg_call *call, verification *v, sg_error *error)
{
    SG_TRY(sg_subject_open_file(&v->subject, call, call->operands[0], error));
    SG_TRY(check_sums(call, v, error));
    bool lacks_rules = sg_subject_lacks_rules(&v->subject);
    if (!lacks_rules)
        SG_TRY(open_audit(call, v, error));
    if (!v->audit.check && v->audit.entries == 0) {
        SG_TRY(sg_team_agree(&call->team, check_fields(call, v, error), error));
        conclude(call, "intact", "established",
                 lacks_rules
                     ? "the checksums match; the game's rules are a program's callbacks, and are "
                       "not in the file, so no entry is derived again"
                     : "the checksums match; the rows of this kind of file are not derived again");
        return SG_OK;
    }
    if (v->audit.check)
        SG_TRY(run_audit(call, v, error));
    SG_TRY(derive_findings(call, v, error));
    SG_TRY(sg_team_agree(&call->team, check_copies(call, v, error), error));
    sg_json_set_count(call->result, "entries", v->audit.entries);
    sg_json_set_count(call->result, "checked", v->audit.coverage.checked);
    sg_json_set_count(call->result, "skipped", v->audit.coverage.skipped);
    SG_TRY(sg_team_agree(&call->team, check_fields(call, v, error), error));
    report(call, v);
    return SG_OK;
}

/* A file that cannot be opened may be a damaged one, which is a result and not a mistake. */
static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    verification *v = state;
    SG_TRY(sg_input_require(call, call->operands[0], error));
    v->full = sg_call_text(call, "full") != NULL;
    v->derived = json_object();
    return sg_json_own(v->derived, &call->arena, error);
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    sg_status status =
        sg_names_a_quotient(call) ? sg_quotient_verify(call, error) : examine(call, state, error);
    if (status != SG_DAMAGED)
        return status;
    /* A message may quote a name that is not UTF-8, or be cut inside a character. */
    bool is_text = sg_span_is_utf8(sg_span_of(error->text));
    for (char *at = error->text; !is_text && *at; at++)
        if (*at & 0x80)
            *at = '?';
    conclude(call, "failed", "fault", error->text);
    call->exit_code = SG_EXIT_REFUTED;
    return SG_OK;
}

static const sprague_parameter parameters[] = {
    {"full", SPRAGUE_SWITCH,
     .help = "derive every entry again, not a sample; states its cost first"},
    {0},
};

const sg_operation sg_verify_operation = {
    .about =
        {.name = "verify",
         .operands = "FILE.h5",
         .summary = "check a result file against its checksums and the rules",
         .details =
             "The exit code is 1 if the file fails.\n\nexample: sprague verify wythoff.h5 --full",
         .least_operands = 1,
         .most_operands = 1},
    .parameters = {parameters,
                   sg_limit_parameters}, /* all but --dry-run: --full states its own cost */
    .state_size = sizeof(verification),
    .prepare = prepare,
    .execute = execute,
};

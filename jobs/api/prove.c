#include "analysis/proof/certificate.h"
#include "analysis/proof/family.h"
#include "engine/base/json.h"
#include "engine/base/number.h"
#include "engine/expression/tokens.h"
#include "engine/game/modifiers.h"
#include "engine/solvers/generic/misere/misere.h"
#include "jobs/api/call/expect.h"
#include "jobs/api/input/request.h"
#include "jobs/api/output/certificate.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* A claim is first tried on a table of the one size. A counterexample is confirmed on one of the
 * other, or in a family on a game whose parameters are below the third. */
enum { TRIED_POSITIONS = 1 << 12, CONFIRMED_POSITIONS = 1 << 18, CONFIRMED_PARAMETER = 1 << 16 };
enum { TRIED_BY_SEARCH = 40 }; /* in misère play of a game that splits */

static const double usual_seconds = 600;

typedef struct {
    sg_conjecture conjecture;
    sg_proof proof;
    bool is_out_of_reach; /* the proof has the reason */
} proving;

static bool is_about_periods(const sg_call *call)
{
    const char *claim = sg_call_text(call, "claim");
    return call->operand_count > 1 || (claim && strstr(claim, "period"));
}

static sg_status open_family(sg_call *call, proving *p, sg_error *error)
{
    static const char prefix[] = "subtraction:";
    const char *game, *claim = sg_call_text(call, "claim");
    SG_TRY(sg_call_specification(call, call->operands[0], &game, error));
    json_object_set_new(call->result, "game", json_string(game));
    const char *modifiers = sg_modifiers_of(game);
    bool is_misere = strcmp(modifiers, " --misere") == 0;
    if (strncmp(game, prefix, strlen(prefix)) != 0 || (*modifiers && !is_misere))
        return sg_fail(error, SG_BAD_INPUT,
                       "ranges and periods go with the ordinary subtraction game of a finite set, "
                       "as in 'subtraction:1,2*n' n=1.., and no modifier but --misere; for one "
                       "game's period use 'sprague period'");
    if (!claim)
        return sg_fail(
            error, SG_BAD_INPUT,
            "add a --claim about period and preperiod; 'sprague guess' finds one in a sweep");
    const char *set = game + strlen(prefix);
    SG_NEW_TEXT(&call->arena, set, error, "%.*s", (int)(modifiers - set), set);
    SG_TRY(sg_conjecture_of_family(&p->conjecture, set, call->operands + 1, call->operand_count - 1,
                                   claim, sg_call_text(call, "where"), &call->arena, error));
    p->conjecture.is_misere = is_misere;
    p->conjecture.values = sg_call_text(call, "outcomes") ? SG_OF_OUTCOMES : SG_OF_VALUES;
    return SG_OK;
}

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    proving *p = state;
    const char *numeration = sg_call_text(call, "numeration"), *where = sg_call_text(call, "where");
    call->tests_claim = true;
    SG_TRY(sg_call_check_expect(call, error));
    if (numeration)
        SG_TRY(sg_numeration_parse(numeration, &p->proof.used, error));
    if (where && !sg_call_text(call, "claim"))
        return sg_fail(error, SG_BAD_INPUT, "--where goes with --claim");
    SG_TRY(sg_certificate_prepare(call, error));
    const sg_game *game = NULL;
    if (!is_about_periods(call))
        SG_TRY(sg_call_games(call, call->operands[0], &game, NULL, error));
    sg_status status =
        !game ? open_family(call, p, error)
              : sg_conjecture_of_game(&p->conjecture, game, sg_call_text(call, "claim"), where,
                                      sg_call_text(call, "outcomes"), &call->arena, error);
    p->is_out_of_reach = status == SG_CUT_SHORT;
    p->proof.reason = *error;
    return p->is_out_of_reach ? SG_OK : status;
}

/* Puts the claim to the solver, as `check` or `sweep` with these further operands or this bound,
 * and keeps any counterexample. It runs on this rank alone. */
static sg_status consult_solver(sg_call *call, proving *p, const int64_t *numbers, int count,
                                bool *is_refuted, sg_error *error)
{
    const sg_conjecture *c = &p->conjecture;
    sprague_context alone = {p->proof.team, .defaults = call->context->defaults, .requests = 1};
    sg_call *inner = sprague_request_new(&alone, c->family ? "sweep" : "check");
    if (!inner)
        return sg_no_memory(error);
    inner->job = call;
    inner->supplied = call->supplied;
    inner->defined = call->defined;
    sprague_add_operand(inner, call->operands[0]);
    SG_SCOPED_BUFFER text = {0};
    for (int i = 0; i < count; i++) {
        text.size = c->family ? 0 : text.size;
        sg_buffer_print(&text, "%s%s%" PRId64, c->family ? c->name[i + 1] : "",
                        c->family ? "="
                        : i > 0   ? ","
                                  : "",
                        numbers[i]);
        if (c->family)
            sprague_add_operand(inner, sg_buffer_text(&text));
    }
    sprague_set(inner, "to", c->family ? NULL : sg_buffer_text(&text));
    for (const sg_setting *s = call->settings; s < call->settings + call->setting_count; s++)
        if (sg_word_is(s->parameter->name,
                       "claim where misere pass forbid terminal blocking kernel"))
            sprague_set(inner, s->parameter->name, s->text);
    sprague_set(inner, "outcomes",
                c->values == SG_OF_OUTCOMES && sg_call_text(call, "outcomes") ? "" : NULL);
    *is_refuted = sprague_execute(inner) == SPRAGUE_OK && inner->exit_code == SG_EXIT_REFUTED;
    if (*is_refuted)
        json_object_set(call->result, "counterexample",
                        json_object_get(inner->result, "counterexample"));
    sg_status status = inner->status == SG_BAD_INPUT ? SG_CUT_SHORT : inner->status;
    *error = inner->error;
    inner->supplied = NULL;
    inner->defined = NULL;
    sprague_request_free(inner);
    return status;
}

/* Most false claims fail early. An error in the claim there is left to the proof to explain. */
static sg_status try_small_cases(sg_call *call, proving *p, bool *is_refuted, sg_error *error)
{
    sg_conjecture *c = &p->conjecture;
    int64_t numbers[SG_MOST_PROVED_HEAPS];
    sg_status status = SG_OK;
    *is_refuted = false;
    if (c->family && !p->is_out_of_reach) {
        SG_TRY(sg_family_sample(c, numbers, &call->arena, error));
        if (numbers[0] >= 0)
            SG_TRY(
                consult_solver(call, p, numbers + 1, c->rules.dimensions - 1, is_refuted, error));
        return numbers[0] < 0 || *is_refuted
                   ? SG_OK
                   : sg_fail(error, SG_SYSTEM, "two solvers disagree on a period");
    }
    uint64_t tried =
        c->game && sg_is_misere_with_splits(c->game) ? TRIED_BY_SEARCH : TRIED_POSITIONS;
    if (c->game && sg_call_text(call, "claim"))
        status = consult_solver(call, p, (int64_t[]){sg_conjecture_bound(c, tried)}, 1, is_refuted,
                                error);
    SG_TRY(status == SG_CUT_SHORT ? SG_OK : status);
    return c->game && !*is_refuted && !p->is_out_of_reach ? sg_conjecture_check_rules(c, error)
                                                          : SG_OK;
}

static json_t *number_of(const char *decimal, int64_t *value)
{
    bool is_small = sg_parse_integer(decimal, strlen(decimal), value, &(sg_error){0}) == SG_OK;
    *value = is_small ? *value : INT64_MAX;
    return is_small ? json_integer(*value) : json_string(decimal);
}

/* MONA's counterexample stands unless the solver can reach it, and must then find one too. */
static sg_status report_counterexample(sg_call *call, proving *p, sg_error *error)
{
    const sg_conjecture *c = &p->conjecture;
    int first = c->family != NULL, count = c->rules.dimensions - first;
    int64_t numbers[SG_MOST_PROVED_HEAPS] = {0}, largest = 0;
    uint64_t cells = 1;
    json_t *variables = json_object();
    SG_SCOPED_BUFFER text = {0};
    for (int i = 0; i < count; i++) {
        json_object_set_new(variables, c->name[first + i],
                            number_of(p->proof.counterexample[first + i], &numbers[i]));
        sg_buffer_print(&text, "%s%s", i > 0 ? "," : "", p->proof.counterexample[first + i]);
        largest = numbers[i] > largest ? numbers[i] : largest;
        cells = sg_size_mul(cells, (uint64_t)numbers[i] + 1);
    }
    json_object_set_new(call->result, "counterexample",
                        c->family ? json_pack("{sO}", "variables", variables)
                                  : json_pack("{ss}", "position", sg_buffer_text(&text)));
    json_decref(variables);

    bool is_box = c->game && c->game->domain.kind == SG_BOX_OF_HEAPS && !sg_game_has_pass(c->game);
    bool is_small = c->family ? largest < CONFIRMED_PARAMETER
                    : is_box  ? cells <= CONFIRMED_POSITIONS && largest < CONFIRMED_PARAMETER
                              : largest <= sg_conjecture_bound(c, CONFIRMED_POSITIONS);
    bool is_confirmed = false, by_each = c->family || is_box;
    sg_status status = is_small ? consult_solver(call, p, by_each ? numbers : &largest,
                                                 by_each ? count : 1, &is_confirmed, error)
                                : SG_CUT_SHORT;
    json_object_set_new(call->result, "confirmed", json_boolean(is_confirmed));
    if (status == SG_OK && !is_confirmed)
        return sg_fail(error, SG_SYSTEM,
                       "the solver does not confirm MONA's counterexample; the claim may wrap "
                       "round past 2^63, or else sprague has a fault");
    return status == SG_CUT_SHORT ? SG_OK : status;
}

static void say(void *call, const char *note)
{
    sg_call_say(call, "%s", note);
}

static sg_status write_certificate(sg_call *call, const sg_proof *proof, sg_error *error)
{
    sg_buffer *files;
    SG_TRY(sg_buffers_new(&files, SG_CERTIFICATE_FILES, &call->arena, error));
    SG_TRY(sg_proof_certificate(proof, sg_json_text_at(call->result, "game"), files, &call->arena,
                                error));
    return sg_certificate_write(call, files, error);
}

static sg_status decide(sg_call *call, proving *p, sg_error *error)
{
    sg_proof *proof = &p->proof;
    bool is_refuted;
    sg_status status = try_small_cases(call, p, &is_refuted, error);
    if (status == SG_OK && is_refuted) {
        proof->finding = SG_REFUTED;
        json_object_set_new(call->result, "confirmed", json_true());
        return SG_OK;
    }
    if (status == SG_OK && !p->is_out_of_reach)
        status = sg_prove(proof, &call->arena, error);
    /* Under a checkpoint, a job goes on from this step in its next slot. */
    if (status == SG_CUT_SHORT || (status == SG_STOPPED && !call->checkpoint)) {
        proof->reason = *error;
        return SG_OK;
    }
    SG_TRY(status == SG_CANCELLED && call->checkpoint ? SG_STOPPED : status);
    bool lacks_mona = proof->only_guesses && proof->has_candidate;
    if (sg_call_text(call, "certificate") && (proof->finding == SG_PROVED || lacks_mona))
        SG_TRY(write_certificate(call, proof, error));
    if (lacks_mona)
        return sg_fail(error, SG_SYSTEM,
                       "nothing is proved without MONA: install Debian's package mona, or build it "
                       "from www.brics.dk/mona%s",
                       sg_call_text(call, "certificate")
                           ? "; the certificate is written, and its check can run wherever MONA is"
                           : "");
    return proof->finding == SG_REFUTED ? report_counterexample(call, p, error) : SG_OK;
}

static void report(sg_call *call, const proving *p)
{
    const sg_proof *proof = &p->proof;
    const sg_automaton *automaton = &p->conjecture.automaton;
    bool is_decided = proof->finding != SG_UNDECIDED && proof->has_candidate;
    json_object_update_new(call->result,
                           json_pack("{ss ss? so}", "status", sg_finding_name(proof->finding),
                                     "numeration", is_decided ? proof->used.name : NULL, "states",
                                     is_decided && automaton->states > 0
                                         ? json_integer(sg_automaton_live_states(automaton))
                                         : json_null()));
    if (proof->finding == SG_UNDECIDED) {
        json_t *reason = json_string(proof->reason.text);
        json_object_set_new(call->result, "reason",
                            reason ? reason : json_string("a part of the claim is out of reach"));
    }
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    proving *p = state;
    sg_proof *proof = &p->proof;
    const sg_setting *limit = sg_call_setting(call, "time-limit", 0);
    *proof = (sg_proof){&p->conjecture,
                        sg_call_text(call, "numeration"),
                        sg_team_alone(&call->team),
                        call->kernel,
                        {call->memory, limit ? call->deadline : call->began + usual_seconds,
                         &call->context->cancelled},
                        .say = say,
                        .context = call,
                        .finding = SG_UNDECIDED,
                        .reason = proof->reason};
    if (call->team.rank != 0)
        return SG_OK;
    proof->only_guesses = !sg_mona_is_installed();
    json_object_update_new(call->result, json_pack("{sn sn sn sn}", "status", "numeration",
                                                   "states", "counterexample"));
    SG_TRY(decide(call, p, error));
    report(call, p);
    return SG_OK;
}

static const sprague_parameter parameters[] = {
    {"claim", SPRAGUE_TEXT, "EXPR",
     .help = "decide this for all positions, or all values of the variables"},
    {"where", SPRAGUE_TEXT, "EXPR", .help = "the claim is only about the cases where this is true"},
    {"outcomes", SPRAGUE_SWITCH, .help = "work with P and N alone, not the Grundy values"},
    {"numeration", SPRAGUE_TEXT, "NAME",
     .help = "base-2 to base-16, fibonacci, pell or tribonacci (default: whichever serves)"},
    SG_CERTIFICATE_PARAMETER,
    {"force", SPRAGUE_SWITCH, .help = "replace the files of another certificate"},
    {"time-limit", SPRAGUE_DURATION, "DURATION",
     .help = "leave the claim undecided after this (default: 10m)"},
    {0},
};

const sg_operation sg_prove_operation = {
    .about = {.name = "prove",
              .operands = "GAME [VAR=FROM..]...",
              .summary = "prove or refute a claim for all positions, or for a whole family",
              .details =
                  "Without a claim it finds an automaton for the values or the P-positions, and "
                  "proves that.\n"
                  "It needs MONA. The exit code is 0 with a proof, 1 with a counterexample, and 3 "
                  "with neither.\n\n"
                  "example: sprague prove wythoff --claim 'P == (min(x,y) == floor_phi(abs(x-y)))'",
              .least_operands = 1,
              .most_operands = INT_MAX},
    .parameters = {parameters, sg_expect_parameters, sg_modifier_parameters},
    .state_size = sizeof(proving),
    .ends_undecided = true,
    .prepare = prepare,
    .execute = execute,
};

#include "analysis/certificate/files.h"

#include "analysis/certificate/checkers.h"
#include "engine/base/json.h"
#include "engine/expression/tokens.h"
#include "engine/game/modifiers.h"
#include "engine/period/theorems.h"
#include "engine/solvers/lattice/lattice.h"

#include <inttypes.h>
#include <string.h>

/* Whether the checkers know the game's rules from its name. */
static bool is_known(const char *name)
{
    return sg_token_is((sg_token){SG_TOKEN_WORD, name, (int)strcspn(name, ": ")},
                       "subtraction sink-subtraction all-but octal hexadecimal lattice nim wythoff "
                       "maharaja gdwn transfer partizan-subtraction cumulative-subtraction");
}

/* Whether the checker of subtraction games can read a terminal region. */
static bool is_plain_condition(const char *text)
{
    static const char *const words[] = {"and", "or", "not", "n", "x", "~="};
    for (size_t i = 0; *(text += strspn(text, "0123456789 ()+-*<>="));)
        if (i == SG_COUNT_OF(words))
            return false;
        else if (strncmp(text, words[i], strlen(words[i])) == 0) {
            text += strlen(words[i]);
            i = 0;
        } else
            i++;
    return true;
}

static void define_subtraction(const sg_subtraction *rules, sg_buffer *text)
{
    sg_buffer_print(text, "%s%s", rules->overshoots ? "sink-" : "",
                    rules->states > 1 ? "states" : "subtraction");
    for (uint32_t i = 0; rules->states == 1 && i < rules->set.count; i++)
        sg_buffer_print(text, "%c%" PRIu32, i > 0 ? ',' : ':', rules->set.move[i]);
    for (uint32_t i = 0; rules->states > 1 && i < rules->first[rules->states]; i++) {
        const sg_transition *move = &rules->transition[i];
        sg_buffer_print(text, "%c(%" PRIu32 ",%" PRIu32 ",%" PRIu32 ")", i > 0 ? ',' : ':',
                        move->from, move->take, move->to);
    }
}

/* The canonical name lacks those that a script sets, and may call a state by its name. */
static void define_modifiers(const sg_modified *m, sg_buffer *text)
{
    sg_buffer_print(text, "%s%s", m->misere || m->base.play.terminal_value ? " --misere" : "",
                    m->pass ? " --pass" : "");
    for (uint64_t i = 0; i < m->forbidden.count; i++)
        for (int j = 0; j < m->base.dimensions; j++)
            sg_buffer_print(text, "%s%" PRId64,
                            j > 0 ? "," : " --forbid=", sg_forbidden_at(&m->forbidden, i)[j]);
    if (m->terminal)
        sg_buffer_print(text, " --terminal=%s", m->terminal->tree.text);
    if (m->blocking)
        sg_buffer_print(text, " --blocking=%" PRIu64, m->blocking);
}

static void define_lattice(const sg_lattice *lattice, sg_buffer *text)
{
    for (const sg_lattice_move *m = lattice->move; m < lattice->move + lattice->moves; m++)
        sg_buffer_print(text, "%s%s=(%" PRId64 ",%" PRId64 ")",
                        m > lattice->move ? "," : "lattice:", m->is_ray ? "ray" : "step", m->by[0],
                        m->by[1]);
}

static const char *checker_of(const sg_request *request)
{
    const sg_theorem *theorem = request->game->period.theorem;
    if (request->along != SG_ALONG_HEAP)
        return request->game->period.longest_take ? sg_checker_rows : NULL;
    if (theorem == &sg_window_theorem || theorem == &sg_modified_window_theorem)
        return sg_checker_subtraction;
    if (theorem == &sg_octal_theorem || theorem == &sg_unequal_theorem)
        return sg_checker_octal;
    return theorem == &sg_hexadecimal_theorem ? sg_checker_hexadecimal
           : theorem == &sg_all_but_theorem   ? sg_checker_all_but
                                              : NULL;
}

sg_status sg_period_certificate_plan(const sg_request *request, bool is_users, sg_arena *arena,
                                     sg_period_certificate *certificate, sg_error *error)
{
    const sg_game *game = request->game;
    const sg_modified *m = game->play.modified;
    const char *checker = checker_of(request);
    *certificate = (sg_period_certificate){checker, NULL};
    if (!checker && !game->period.theorem)
        return SG_OK;
    if (m && m->terminal && !is_plain_condition(m->terminal->tree.text))
        return sg_fail(error, SG_BAD_INPUT,
                       "for a certificate, the terminal region must compare n with whole numbers "
                       "written out, as in 'n <= 3 or n == 10'");
    if (checker && !is_users && is_known(game->canonical))
        return SG_OK;

    sg_buffer *text;
    SG_TRY(sg_buffers_new(&text, 1, arena, error));
    if (checker == sg_checker_rows)
        define_lattice(game->period.search.parameters, text);
    else if (checker == sg_checker_subtraction)
        define_subtraction(m ? m->base.rules : game->rules, text);
    else
        return sg_fail(error, SG_BAD_INPUT,
                       "there is no checker for the periods of %.200s; drop --certificate",
                       game->canonical);
    if (m)
        define_modifiers(m, text);
    certificate->definition = sg_buffer_text(text);
    return sg_buffer_status(text, error);
}

/* The claim has those of the fields, up to a NULL, that the result has. `definition` may be NULL.
 */
static void write_claim(json_t *result, const char *const *fields, const char *definition,
                        sg_buffer *text)
{
    json_t *claim = json_object();
    for (; *fields; fields++)
        if (json_object_get(result, *fields))
            text->failed |= json_object_set(claim, *fields, json_object_get(result, *fields)) != 0;
    if (definition) {
        json_t *definitions = json_pack("{ss}", sg_json_text_at(result, "game"), definition);
        text->failed |= json_object_set_new(claim, "definitions", definitions) != 0;
    }
    sg_json_print(text, claim, JSON_INDENT(2));
    sg_buffer_print(text, "\n");
    json_decref(claim);
}

/* A checker begins with a comment on the rules and the argument. */
static void explain_checker(const char *checker, const char *usage, sg_buffer *text)
{
    const char *argument = strstr(checker, "\"\"\"") + strlen("\"\"\"");
    sg_buffer_print(text, "\n## The rules and the argument\n\n%.*s\n## Checking\n\n%s\n",
                    (int)(strstr(argument, "\"\"\"") - argument), argument, usage);
}

/* `later` and `earlier` are the positions of the terms n + p and n. */
static void state_period(json_t *claim, bool in_x, const char *later, const char *earlier,
                         sg_buffer *text)
{
    const char *sequence = sg_json_text_at(claim, "sequence");
    const char *name = strcmp(sequence, "grundy") == 0 ? "G" : sequence;
    sg_buffer_print(text, "    %s(%s) = %s(%s)", name, later, name, earlier);
    if (sg_json_integer_at(claim, "saltus") != 0)
        sg_buffer_print(text, " + %" JSON_INTEGER_FORMAT, sg_json_integer_at(claim, "saltus"));
    sg_buffer_print(
        text, "   for all n >= %" JSON_INTEGER_FORMAT ", where p = %" JSON_INTEGER_FORMAT "\n",
        sg_json_integer_at(claim, in_x ? "preperiod_in_x" : "preperiod"),
        sg_json_integer_at(claim, in_x ? "period_in_x" : "period"));
}

static void write_period_theorem(const sg_period_certificate *certificate, json_t *claim,
                                 sg_buffer *text)
{
    sg_buffer_print(text, "# A period\n\nThe game is\n\n    %s\n\n",
                    sg_json_text_at(claim, "game"));
    if (certificate->definition)
        sg_buffer_print(text, "That name stands here for the rules\n\n    %s\n\n",
                        certificate->definition);
    sg_buffer_print(text, "**Theorem.** Heaps count from 0%s.\n",
                    strcmp(sg_json_text_at(claim, "sequence"), "grundy") == 0
                        ? ", and G is the Grundy value"
                        : "");
    bool is_plane = json_object_get(claim, "period_in_x"), is_row = json_object_get(claim, "row");
    if (is_row)
        sg_buffer_print(text, "For x = %" JSON_INTEGER_FORMAT ",\n\n",
                        sg_json_integer_at(claim, "row"));
    else
        sg_buffer_print(text, is_plane ? "For all x and y,\n\n" : "Then\n\n");
    if (is_row || is_plane)
        state_period(claim, false, "x, n + p", "x, n", text);
    else
        state_period(claim, false, "n + p", "n", text);
    if (is_plane)
        state_period(claim, true, "n + p, y", "n, y", text);
    sg_buffer_print(text, "\nNo smaller p is a period from any heap on, and this one holds from no "
                          "earlier heap.\n");
    explain_checker(certificate->checker,
                    "Run `./check`, which needs Python 3.9 and for some games a C compiler, `cc`. "
                    "It reads `claim.json`,\ncomputes the first `computed` heaps, and tests the "
                    "conditions above on them. From the period that they\nprove it derives the "
                    "least one, of the values or the outcomes. It exits with 0 only if that is the "
                    "claim.",
                    text);
}

void sg_period_certificate_files(const sg_period_certificate *certificate, json_t *result,
                                 sg_buffer *files)
{
    static const char *const fields[] = {
        "game",   "row",         "sequence",       "period",          "preperiod",
        "saltus", "period_in_x", "preperiod_in_x", "period_outcomes", "computed",
        NULL};
    write_claim(result, fields, certificate->definition, &files[SG_CLAIM_FILE]);
    write_period_theorem(certificate, result, &files[SG_README_FILE]);
    /* One file, with the shared part in place of the lines that import it. */
    const char *checker = certificate->checker, *import = strstr(checker, "from periodic import");
    sg_buffer_print(&files[SG_CHECK_FILE], "%.*s%s\n%s", (int)(import - checker), checker,
                    sg_checker_periodic, strstr(import, "\n\n") + 1);
}

static int number(json_t *claim, const char *field)
{
    return (int)sg_json_integer_at(claim, field);
}

static void write_quotient_theorem(json_t *claim, sg_buffer *text)
{
    sg_buffer_print(text,
                    "# A misère quotient\n\nThe game is\n\n    %s\n\n**Theorem.** Let Q be the "
                    "commutative monoid with the `presentation` in `claim.json`, P its subset\n"
                    "`p_portion`, and F(n) the entry n of `images`, from heap 0.\n",
                    sg_json_text_at(claim, "game"));
    if (number(claim, "period") > 0)
        sg_buffer_print(
            text,
            "Continue F by F(n + %d) = F(n) for all n >= %d, which are its least period "
            "and preperiod.\nThen any sum of heaps",
            number(claim, "period"), number(claim, "preperiod"));
    else
        sg_buffer_print(text, "Then a sum of heaps of at most %d tokens each",
                        number(claim, "last_heap"));
    sg_buffer_print(text,
                    " is a P-position in misère play exactly when the product of its heaps' images "
                    "is in P.\nQ has order %d, with %d in P, and no smaller monoid serves. The "
                    "entry n of `orders` is the order of the\nquotient of the heaps up to n.\n",
                    number(claim, "order"), number(claim, "p_order"));
    explain_checker(sg_checker_quotient,
                    "Run `./check`, which needs Python 3.9. It builds Q from the presentation and "
                    "tests the conditions above.\nIt exits with 0 only if the claim follows.",
                    text);
}

void sg_quotient_certificate_files(json_t *result, sg_buffer *files)
{
    static const char *const fields[] = {"game",      "status", "last_heap", "order",
                                         "p_order",   "period", "preperiod", "presentation",
                                         "p_portion", "images", "orders",    NULL};
    write_claim(result, fields, NULL, &files[SG_CLAIM_FILE]);
    write_quotient_theorem(result, &files[SG_README_FILE]);
    sg_buffer_print(&files[SG_CHECK_FILE], "%s", sg_checker_quotient);
}

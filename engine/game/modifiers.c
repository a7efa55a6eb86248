#include "engine/game/modifiers.h"

#include "engine/game/pass.h"
#include "engine/game/values/values.h"

#include <string.h>

enum { PERIOD_BOUND = 1000000 };

static const sg_game *base_of(const sg_game *game)
{
    return &((const sg_modified *)game->rules)->base;
}

/* Stands between the base game and whoever asked for the options. */
typedef struct {
    sg_options options; /* first, so that a visit finds its filter */
    const sg_modified *rules;
    sg_options *asker;
    int64_t *option; /* with a pass: room for one, with its last coordinate set */
    bool has_move;
} filter;

static void relay(sg_options *options, const int64_t *position, int count)
{
    filter *f = (filter *)options;
    if (options->status != SG_OK ||
        (count == 1 && sg_forbidden_has(&f->rules->forbidden, position)))
        return;
    f->has_move = true;
    for (int i = 0; f->option && i < count * f->rules->base.dimensions; i++)
        f->option[i] = position[i];
    sg_option_sum(f->asker, f->option ? f->option : position, count);
    options->status = f->asker->status;
}

static sg_verdict reversed(sg_verdict verdict, bool has_move)
{
    if (verdict == SG_UNFINISHED)
        return has_move ? SG_UNFINISHED : SG_MOVER_WINS;
    return verdict == SG_DRAWN        ? SG_DRAWN
           : verdict == SG_MOVER_WINS ? SG_MOVER_LOSES
                                      : SG_MOVER_WINS;
}

static void modified_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    const sg_modified *m = game->rules;
    bool reverses = m->misere && sg_values_of(game)->loops;
    if (!m->pass && m->forbidden.count == 0 && !reverses) {
        m->base.options(&m->base, from, options);
        return;
    }
    int last = m->base.dimensions;
    int64_t option[SG_MAX_COORDINATES];
    filter f = {*options, m, options, m->pass ? option : NULL, false};
    f.options.visit = relay;
    if (m->pass)
        option[last] = from[last];
    m->base.options(&m->base, from, &f.options);
    if (m->pass && from[last] == 1 && f.has_move) {
        option[last] = 0;
        sg_option(&f.options, from);
    }
    options->verdict = reverses ? reversed(f.options.verdict, f.has_move) : f.options.verdict;
    options->status = f.options.status;
}

static sg_status open_scratch(const sg_game *game, sg_arena *arena, void **scratch, sg_error *error)
{
    return base_of(game)->open_scratch(base_of(game), arena, scratch, error);
}

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    sg_bounds own = *bounds;
    if (sg_game_has_pass(game) && own.count == game->dimensions && own.to[own.count - 1] <= 1)
        own.count--;
    SG_TRY(sg_game_lay_out(base_of(game), &own, arena, space, error));
    return sg_game_has_pass(game) ? sg_space_add_pass(space, arena, error) : SG_OK;
}

static void enclose(const sg_game *game, const int64_t *position, sg_bounds *bounds)
{
    base_of(game)->domain.enclose(base_of(game), position, bounds);
}

static bool exists(const sg_game *game, const int64_t *position)
{
    const sg_modified *m = game->rules;
    return sg_game_has(&m->base, position) && !sg_forbidden_has(&m->forbidden, position);
}

static uint64_t level(const sg_game *game, const int64_t *position)
{
    const sg_modified *m = game->rules;
    return m->base.domain.level(&m->base, position) + (m->pass && position[m->base.dimensions]);
}

static sg_status parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    return sg_game_has_pass(game) ? sg_parse_with_pass(game, text, parts, error)
                                  : sg_game_parse(base_of(game), text, parts, error);
}

static void print(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    if (sg_game_has_pass(game))
        sg_print_with_pass(game, position, text);
    else
        sg_game_print(base_of(game), position, text);
}

static void wrap(sg_modified *m, sg_game *game)
{
    const sg_game *base = &m->base;
    const sg_value_kind *kind = sg_values_of(base);
    *game = (sg_game){
        .rules = m,
        .dimensions = base->dimensions + m->pass,
        .options = modified_options,
        .open_scratch = base->open_scratch ? open_scratch : NULL,
        .domain = {base->domain.kind == SG_BOX_OF_HEAPS ? SG_HEAPS : base->domain.kind,
                   .lay_out = lay_out, .enclose = base->domain.enclose ? enclose : NULL,
                   .exists = base->domain.exists || m->forbidden.count > 0 ? exists : NULL,
                   .level = base->domain.level ? level : NULL,
                   .symmetric = base->domain.symmetric && !m->pass,
                   .start = base->domain.start ? m->start : NULL},
        .play = {.values = kind->modified ? kind->modified : kind,
                 .blocking = base->play.blocking,
                 .terminal_value = m->misere ? 1 : base->play.terminal_value,
                 .without_pass = m->pass ? base : NULL,
                 .no_sums = m->misere ? "misère values do not add"
                            : m->pass ? "the parts would share one pass"
                                      : base->play.no_sums},
        .notation = {.parse = base->notation.parse || m->pass ? parse : NULL,
                     .print = base->notation.print ? print : NULL},
        .graph = base->graph,
        .fast.methods = {base->fast.modifiable}};
    if (base->domain.start)
        memcpy(m->start, base->domain.start, (size_t)base->dimensions * sizeof *m->start);
    if (m->pass)
        m->start[base->dimensions] = 1;
    game->period.theorem = base->period.modified_theorem;
    if (game->period.theorem)
        game->period.bound = PERIOD_BOUND;
}

static const char *objection(const sg_modified *m)
{
    const sg_game *base = &m->base;
    if (base->play.players)
        return "it is not impartial";
    if (base->splits)
        return m->misere ? "a move can split a position, and misère values do not add"
               : m->pass ? "a move can split a position, and values with a pass do not add"
                         : "a move can split a position, and a ban on a whole position does not "
                           "pass to its parts";
    if (m->pass && base->play.no_pass)
        return base->play.no_pass;
    if (m->misere && base->play.terminal_value != 0)
        return "it is played misère already";
    if (m->misere && sg_values_of(base)->no_misere)
        return sg_values_of(base)->no_misere;
    if (m->pass && base->dimensions == SG_MAX_COORDINATES)
        return "its positions have no room for another coordinate";
    return NULL;
}

const char *sg_modifiers_of(const char *specification)
{
    static const char *const openings[] = {" --misere", " --pass", " --forbid"};
    for (;; specification++)
        for (size_t i = 0; i < SG_COUNT_OF(openings); i++)
            if (!*specification || strncmp(specification, openings[i], strlen(openings[i])) == 0)
                return specification;
}

static sg_status take_modifier(sg_modified *m, const char *word, sg_error *error)
{
    bool forbids = strncmp(word, "--forbid=", strlen("--forbid=")) == 0;
    if (strcmp(word, "--misere") == 0)
        m->misere = true;
    else if (strcmp(word, "--pass") == 0)
        m->pass = true;
    else if (!forbids)
        return sg_fail(error, SG_BAD_INPUT, "'%.60s' is not --misere, --pass or --forbid=POSITION",
                       word);
    const char *reason = objection(m);
    if (reason)
        return sg_fail(error, SG_BAD_INPUT, "%.*s does not apply to %.200s, because %s",
                       (int)strcspn(word, "="), word, m->base.canonical, reason);
    return forbids ? sg_forbidden_add(&m->forbidden, strchr(word, '=') + 1, error) : SG_OK;
}

static sg_status name(const sg_modified *m, sg_arena *arena, const char **canonical,
                      sg_error *error)
{
    sg_buffer *text;
    SG_NEW(arena, text, 1, error);
    SG_TRY(sg_buffer_own(text, arena, error));
    sg_buffer_print(text, "%s%s%s", m->base.canonical, m->misere ? " --misere" : "",
                    m->pass ? " --pass" : "");
    for (uint64_t i = 0; i < m->forbidden.count; i++) {
        sg_buffer_print(text, " --forbid=");
        sg_game_print(&m->base, sg_forbidden_at(&m->forbidden, i), text);
    }
    *canonical = sg_buffer_text(text);
    return sg_buffer_status(text, error);
}

sg_status sg_game_modify(sg_game *game, const char *modifiers, sg_arena *arena, sg_error *error)
{
    if (!*modifiers)
        return SG_OK;
    sg_modified *m;
    SG_NEW(arena, m, 1, error);
    *m = (sg_modified){.base = *game, .forbidden.game = &m->base};
    SG_TRY(sg_buffer_own(&m->forbidden.positions, arena, error));
    for (const char *end; *modifiers; modifiers = end) {
        end = sg_modifiers_of(++modifiers);
        const char *word = sg_arena_print(arena, error, "%.*s", (int)(end - modifiers), modifiers);
        SG_TRY(word ? take_modifier(m, word, error) : SG_NO_MEMORY);
    }
    wrap(m, game);
    return name(m, arena, &game->canonical, error);
}

#include "engine/game/modifiers.h"

#include "engine/base/number.h"
#include "engine/game/moves.h"
#include "engine/game/pass.h"
#include "engine/game/spaces.h"
#include "engine/game/values/values.h"

#include <inttypes.h>
#include <string.h>

/* The second is for misère play of a game that splits, whose cost grows like the partitions of the
 * heap. */
enum { PERIOD_BOUND = 1000000, SEARCHED_PERIOD_BOUND = 60 };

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
    if (options->status != SG_OK) /* the asker may have a way to end a long list */
        f->asker->status = options->status;
    else if (count == 1 && sg_forbidden_has(&f->rules->forbidden, position))
        return;
    f->has_move = true;
    for (int i = 0; f->option && i < count * f->rules->base.dimensions; i++)
        f->option[i] = position[i];
    f->asker->label = options->label;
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

typedef void lister(const sg_game *, const int64_t *position, sg_options *);

static void list_unless_terminal(const sg_modified *m, lister *list, const int64_t *from,
                                 sg_options *options)
{
    bool is_terminal = false;
    if (m->terminal && options->status == SG_OK)
        options->status = sg_terminal_has(m->terminal, from, &is_terminal, options->error);
    if (!is_terminal)
        list(&m->base, from, options);
}

static void list_modified(const sg_game *game, lister *list, const int64_t *from,
                          sg_options *options)
{
    const sg_modified *m = game->rules;
    bool reverses = m->misere && sg_values_of(game)->loops;
    if (!m->pass && m->forbidden.count == 0 && !reverses) {
        list_unless_terminal(m, list, from, options);
        return;
    }
    int last = m->base.dimensions;
    int64_t option[SG_MAX_COORDINATES];
    filter f = {*options, m, options, m->pass ? option : NULL, false};
    f.options.visit = relay;
    if (m->pass)
        option[last] = from[last];
    list_unless_terminal(m, list, from, &f.options);
    if (m->pass && from[last] == 1 && f.has_move) {
        option[last] = 0;
        sg_labelled_option(&f.options, 0, from);
    }
    options->verdict = reverses ? reversed(f.options.verdict, f.has_move) : f.options.verdict;
    options->status = f.options.status;
}

static void modified_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    list_modified(game, base_of(game)->options, from, options);
}

static void plain_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    list_modified(game, base_of(game)->plain_options, from, options);
}

static void declare(const sg_game *game, sg_moves *moves)
{
    const sg_modified *m = game->rules;
    m->base.declare(&m->base, moves);
    sg_forbidden_declare(&m->forbidden, moves);
    if (m->terminal)
        sg_moves_end_at(moves, m->terminal->tree.text);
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
    /* Play may end only because of the terminal region. */
    const sg_modified *m = game->rules;
    SG_TRY(m->base.domain.is_from_start
               ? sg_space_reachable(space, m->ended, m->ended->domain.start, 1, arena, error)
               : sg_game_lay_out(&m->base, &own, arena, space, error));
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

static sg_status canonical_form(const sg_game *game, const int64_t *position, int64_t *form,
                                sg_error *error)
{
    form[game->dimensions - 1] = position[game->dimensions - 1];
    return base_of(game)->domain.canonical(base_of(game), position, form, error);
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
    const sg_value_kind *kind = m->blocking ? &sg_blocking_values : sg_values_of(base);
    *game = (sg_game){
        .rules = m,
        .dimensions = base->dimensions + m->pass,
        .options = modified_options,
        .open_scratch = base->open_scratch ? open_scratch : NULL,
        .splits = base->splits,
        .declare = base->declare && !m->pass ? declare : NULL,
        .plain_options = base->plain_options ? plain_options : NULL,
        .domain = {base->domain.kind == SG_BOX_OF_HEAPS ? SG_HEAPS : base->domain.kind,
                   .lay_out = lay_out, .enclose = base->domain.enclose ? enclose : NULL,
                   .exists = base->domain.exists || m->forbidden.count > 0 ? exists : NULL,
                   .level = base->domain.level ? level : NULL,
                   .canonical = base->domain.canonical && m->forbidden.count == 0 && !m->terminal
                                    ? canonical_form
                                    : NULL,
                   .needs_table = base->domain.needs_table,
                   .symmetric = base->domain.symmetric && !m->pass &&
                                (!m->terminal || sg_terminal_is_symmetric(m->terminal)),
                   .start = base->domain.start ? m->start : NULL, .states = base->domain.states},
        .play = {.values = kind->modified ? kind->modified : kind,
                 .blocking = m->blocking,
                 .terminal_value = m->misere ? 1 : base->play.terminal_value,
                 .without_pass = m->pass ? m->ended : NULL,
                 .modified = m,
                 .no_sums = m->pass ? "the parts would share one pass" : base->play.no_sums},
        .notation = {.parse = base->notation.parse || m->pass ? parse : NULL,
                     .print = base->notation.print ? print : NULL},
        .graph = base->graph,
        .fast.methods = {base->fast.modifiable[0], base->fast.modifiable[1]}};
    if (base->domain.start)
        memcpy(m->start, base->domain.start, (size_t)base->dimensions * sizeof *m->start);
    if (m->pass)
        m->start[base->dimensions] = 1;
    if (base->period.modified_theorem &&
        (!m->terminal || (base->dimensions == 1 && sg_terminal_end(m->terminal) != SG_TOO_LARGE)))
        game->period.theorem = base->period.modified_theorem;
    if (game->period.theorem)
        game->period.bound = PERIOD_BOUND / sg_game_layers(base);
    if (m->misere && base->splits)
        game->period = (sg_heap_theory){.bound = SEARCHED_PERIOD_BOUND};
}

typedef enum { MISERE, PASS, FORBID, TERMINAL, BLOCKING, MODIFIERS } modifier;

static const char *const flags[MODIFIERS] = {"--misere", "--pass", "--forbid", "--terminal",
                                             "--blocking"};

static const char *objection(const sg_modified *m, modifier added)
{
    static const char *const to_splits[MODIFIERS] = {
        [PASS] = "a move can split a position, and values with a pass do not add",
        [FORBID] = ("a move can split a position, and a ban on a whole position does not pass to "
                    "its parts"),
        [BLOCKING] = "a move can split a position, and outcomes do not add"};
    const sg_game *base = &m->base;
    sg_position_kind kind = base->domain.kind;
    if (base->play.players)
        return "it is not impartial";
    if (added >= TERMINAL && (kind == SG_MASKS || kind == SG_STRINGS || kind == SG_ON_GRAPH))
        return "it is not a game of heaps";
    if (base->splits && added != MISERE)
        return to_splits[added];
    if (added == PASS && base->dimensions == SG_MAX_COORDINATES)
        return "its positions have no room for another coordinate";
    if (added == PASS)
        return base->play.no_pass ? base->play.no_pass : sg_values_of(base)->no_pass;
    if (added == MISERE && base->play.terminal_value != 0)
        return "it is played misère already";
    if (added == MISERE)
        return (m->blocking ? &sg_blocking_values : sg_values_of(base))->no_misere;
    if (added != BLOCKING)
        return NULL;
    return m->blocking                      ? "its moves can be blocked already"
           : !sg_values_of(base)->is_grundy ? "not all its positions are simply P or N"
           : m->misere || base->play.terminal_value != 0
               ? "it is played misère, and blocking can leave a player without a move anywhere"
               : NULL;
}

const char *sg_modifiers_of(const char *specification)
{
    for (; *specification; specification++)
        for (modifier i = 0; i < MODIFIERS && *specification == ' '; i++)
            if (strncmp(specification + 1, flags[i], strlen(flags[i])) == 0)
                return specification;
    return specification;
}

/* `named` gets the part of the canonical specification. Several regions are united. */
static sg_status add_terminal(sg_modified *m, const char *text, sg_buffer *named, sg_arena *arena,
                              sg_error *error)
{
    sg_terminal *region;
    SG_NEW(arena, region, 1, error);
    sg_buffer_print(named, " --terminal=");
    uint64_t start = named->size;
    SG_TRY(sg_terminal_spell(text, NULL, named, error));
    SG_TRY(sg_terminal_open(region, &m->base, sg_buffer_text(named) + start, arena, error));
    if (m->terminal) {
        SG_NEW_TEXT(arena, text, error, "(%s) or (%s)", m->terminal->tree.text, region->tree.text);
        SG_TRY(sg_terminal_open(region, &m->base, text, arena, error));
    }
    m->terminal = region;
    return SG_OK;
}

static sg_status take_modifier(sg_modified *m, const char *word, sg_buffer *regions,
                               sg_arena *arena, sg_error *error)
{
    size_t length = strcspn(word, "=");
    modifier added = 0;
    while (added < MODIFIERS &&
           (strlen(flags[added]) != length || strncmp(word, flags[added], length) != 0))
        added++;
    if (added == MODIFIERS || (added >= FORBID) != (word[length] == '='))
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.60s' is not --misere, --pass, --forbid=POSITION, --terminal=EXPR or "
                       "--blocking=K",
                       word);
    const char *reason = objection(m, added), *value = word + length + 1;
    if (reason)
        return sg_fail(error, SG_BAD_INPUT, "%s does not apply to %.200s, because %s", flags[added],
                       m->base.canonical, reason);
    m->misere |= added == MISERE;
    m->pass |= added == PASS;
    if (added == FORBID)
        return sg_forbidden_add(&m->forbidden, value, error);
    if (added == TERMINAL)
        return sg_prefixed(add_terminal(m, value, regions, arena, error), error, "--terminal: ");
    if (added == BLOCKING) {
        int64_t blocking;
        SG_TRY(sg_parse_within(flags[added], value, 1, INT32_MAX, &blocking, error));
        m->blocking = (uint64_t)blocking;
    }
    return SG_OK;
}

static sg_status name(const sg_modified *m, const sg_buffer *regions, bool adds_blocking,
                      sg_arena *arena, const char **canonical, sg_error *error)
{
    sg_buffer *text;
    SG_TRY(sg_buffers_new(&text, 1, arena, error));
    sg_buffer_print(text, "%s%s%s", m->base.canonical, m->misere ? " --misere" : "",
                    m->pass ? " --pass" : "");
    for (uint64_t i = 0; i < m->forbidden.count; i++) {
        sg_buffer_print(text, " --forbid=");
        sg_game_print(&m->base, sg_forbidden_at(&m->forbidden, i), text);
    }
    sg_buffer_print(text, "%s", sg_buffer_text(regions));
    if (adds_blocking)
        sg_buffer_print(text, " --blocking=%" PRIu64, m->blocking);
    *canonical = sg_buffer_text(text);
    return sg_buffer_status(text, error);
}

static sg_status open_ended(sg_modified *m, sg_arena *arena, sg_error *error)
{
    m->ended = &m->base;
    if (!m->terminal)
        return SG_OK;
    sg_modified *rules;
    sg_game *ended;
    SG_NEW(arena, rules, 1, error);
    SG_NEW(arena, ended, 1, error);
    *rules = (sg_modified){m->base, .terminal = m->terminal, .ended = ended};
    wrap(rules, ended);
    ended->canonical = m->base.canonical;
    m->ended = ended;
    return SG_OK;
}

sg_status sg_game_modify(sg_game *game, const char *modifiers, sg_arena *arena, sg_error *error)
{
    if (!*modifiers)
        return SG_OK;
    const sg_modified *own = game->play.modified;
    sg_modified *m;
    sg_buffer *regions;
    SG_NEW(arena, m, 1, error);
    SG_TRY(sg_buffers_new(&regions, 1, arena, error));
    *m = own ? (sg_modified){own->base, .terminal = own->terminal, .blocking = own->blocking}
             : (sg_modified){.base = *game};
    m->base.canonical = game->canonical;
    m->forbidden.game = &m->base;
    SG_TRY(sg_buffers_own(arena, error, &m->forbidden.positions));
    bool was_blocking = m->blocking > 0;
    for (const char *end; *modifiers; modifiers = end) {
        end = sg_modifiers_of(++modifiers);
        const char *word = sg_arena_print(arena, error, "%.*s", (int)(end - modifiers), modifiers);
        SG_TRY(word ? take_modifier(m, word, regions, arena, error) : SG_NO_MEMORY);
    }
    SG_TRY(open_ended(m, arena, error));
    wrap(m, game);
    return name(m, regions, m->blocking > 0 && !was_blocking, arena, &game->canonical, error);
}

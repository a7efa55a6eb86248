/* Each thread that asks about the game gets a Lua state of its own, which runs the script afresh.
 *
 * A game's `level` and `exists` cannot fail. Where the script's do, they say "a position, on level
 * 0", so the solver soon asks for its options; and `options` calls both again and reports. */
#include "games/scripted.h"

#include "engine/base/quota.h"
#include "engine/game/modifiers.h"
#include "engine/game/spaces.h"
#include "engine/game/strings.h"
#include "engine/script/rules.h"
#include "games/callback.h"
#include "games/declared.h"
#include "games/shared/infinite_sets.h"
#include "games/subtraction.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

enum { MOST_MEMBERS = 1 << 24 };

typedef struct {
    pthread_key_t key; /* of a thread's own rules */
    pthread_mutex_t lock;
    sg_arena arena; /* of them all; the lock guards it */
} states;

typedef struct {
    sg_infinite_set set; /* first, so that the set finds its members */
    sg_buffer *members;  /* as int64: all up to the largest bound laid out, and one more */
    const char *text, *specification;
    const sg_declaration *declared;
    states *states;
    sg_callbacks *callbacks;
    const struct sg_graph *graph;
} scripted;

size_t sg_script_path_length(const char *specification)
{
    const char *end = sg_modifiers_of(specification);
    for (const char *at = specification; (at = strcasestr(at, ".lua")) && at < end;) {
        at += strlen(".lua");
        if (at == end || *at == ':')
            return (size_t)(at - specification);
    }
    return 0;
}

static sg_status adopt(const scripted *s, sg_rules *rules, sg_error *error)
{
    if (pthread_setspecific(s->states->key, rules) != 0)
        return sg_fail(error, SG_NO_MEMORY, "no memory for another thread's copy of the script");
    return SG_OK;
}

static sg_status new_arena(states *all, sg_arena **arena, sg_error *error)
{
    pthread_mutex_lock(&all->lock);
    *arena = sg_arena_take(&all->arena, 1, sizeof **arena, error);
    sg_status status = *arena ? sg_arena_own(*arena, &all->arena, error) : SG_NO_MEMORY;
    pthread_mutex_unlock(&all->lock);
    return status;
}

static sg_status own_rules(const scripted *s, sg_rules **rules, sg_error *error)
{
    *rules = pthread_getspecific(s->states->key);
    if (*rules)
        return SG_OK;
    sg_arena *arena;
    sg_spec spec;
    SG_TRY(new_arena(s->states, &arena, error));
    sg_status status = sg_spec_parse(s->specification, arena, &spec, error);
    if (status == SG_OK)
        status = sg_rules_load(s->text, &spec, s->graph, arena, rules, error);
    if (status == SG_OK)
        return adopt(s, *rules, error);
    sg_arena_release(arena);
    return status;
}

static bool declares(const scripted *s, sg_field field)
{
    return s->declared->line[field] != 0;
}

static bool is_discovered(const scripted *s)
{
    return !declares(s, SG_FIELD_HEAPS) && !s->declared->bits && !s->declared->letters;
}

/* As sg_rules_ask, of the script's function or of the program's. */
static sg_status ask(const scripted *s, sg_field function, const int64_t *position,
                     sg_options *options, int64_t *answer, sg_error *error)
{
    if (s->declared->is_callback[function]) {
        sg_turn turn = {s->specification, s->declared,        function,
                        position,         .options = options, .error = error};
        return s->callbacks ? sg_callback_ask(s->callbacks, turn, answer) : SG_OK;
    }
    sg_rules *rules;
    SG_TRY(own_rules(s, &rules, error));
    return sg_rules_ask(rules, function, position, options, answer, error);
}

/* Replaces a member by the next, which is number `k`. */
static sg_status next_member(const scripted *s, int64_t k, int64_t *member, sg_error *error)
{
    int64_t previous = *member;
    SG_TRY(ask(s, SG_FIELD_SUBTRACTION, &k, NULL, member, error));
    if (*member > previous)
        return SG_OK;
    return sg_fail(error, SG_BAD_INPUT,
                   "%s: game.subtraction(%" PRId64 ") is %" PRId64
                   "; the members must be positive and increase",
                   s->set.name, k, *member);
}

static int64_t answer_or(int64_t answer, const sg_game *game, sg_field function,
                         const int64_t *position)
{
    const scripted *s = game->rules;
    sg_error error;
    sg_status status = ask(s, function, position, NULL, &answer, &error);
    if (status == SG_NO_MEMORY)
        sg_quota_fail(&error);
    if (status != SG_OK && s->declared->is_callback[function] &&
        !atomic_exchange(&s->callbacks->has_failed, true)) {
        sg_game_blame(game, position, &error);
        s->callbacks->failure = error;
    }
    return answer;
}

static uint64_t scripted_level(const sg_game *game, const int64_t *position)
{
    return (uint64_t)answer_or(0, game, SG_FIELD_LEVEL, position);
}

static bool scripted_exists(const sg_game *game, const int64_t *position)
{
    return answer_or(true, game, SG_FIELD_EXISTS, position);
}

static sg_status scripted_canonical(const sg_game *game, const int64_t *position, int64_t *form,
                                    sg_error *error)
{
    sg_rules *rules;
    SG_TRY(own_rules(game->rules, &rules, error));
    return sg_rules_ask(rules, SG_FIELD_CANONICAL, position, NULL, form, error);
}

static sg_status examine(const scripted *s, const int64_t *position, sg_error *error)
{
    int64_t level, exists = true;
    if (declares(s, SG_FIELD_EXISTS))
        SG_TRY(ask(s, SG_FIELD_EXISTS, position, NULL, &exists, error));
    if (!exists)
        return sg_fail(error, SG_BAD_INPUT, "play reaches it, but game.exists is false there");
    return declares(s, SG_FIELD_LEVEL) ? ask(s, SG_FIELD_LEVEL, position, NULL, &level, error)
                                       : SG_OK;
}

/* Adds to a solver's complaint what the script might say instead. */
static void advise(const scripted *s, sg_error *error)
{
    if (!strstr(error->text, "is not on a lower level"))
        return;
    const char *level = declares(s, SG_FIELD_LEVEL) ? "every move must lower game.level"
                        : is_discovered(s)          ? "play returns to it"
                        : s->declared->bits ? "give a game.level if moves need not clear bits"
                        : s->declared->letters
                            ? "give a game.level if moves need not shorten the string"
                            : "give a game.level if moves need not lower the total";
    sg_error cause = *error;
    sg_error_set(error, "%.350s; %s%s", cause.text, level,
                 declares(s, SG_FIELD_PARTIZAN) || declares(s, SG_FIELD_SCORES)
                     ? ""
                     : "; set game.draws = true if play can loop");
}

static void list_options(const sg_game *game, const int64_t *position, bool is_plain,
                         sg_options *options)
{
    if (options->status != SG_OK)
        return;
    options->status = examine(game->rules, position, options->error);
    if (game->declaration)
        (is_plain ? sg_declared_options_plain : sg_declared_options)(game, position, options);
    else if (options->status == SG_OK)
        options->status =
            ask(game->rules, SG_FIELD_OPTIONS, position, options, &(int64_t){0}, options->error);
    if (options->status == SG_BAD_INPUT)
        advise(game->rules, options->error);
}

static void scripted_options(const sg_game *game, const int64_t *position, sg_options *options)
{
    list_options(game, position, false, options);
}

static void plain_options(const sg_game *game, const int64_t *position, sg_options *options)
{
    list_options(game, position, true, options);
}

static sg_status lay_out_masks(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                               sg_space *space, sg_error *error)
{
    (void)bounds, (void)arena;
    const scripted *s = game->rules;
    return sg_space_masks(space, s->declared->bits, error);
}

static sg_game game_of_positions(const scripted *s)
{
    sg_game game = {.rules = s,
                    .dimensions = s->declared->dimensions,
                    .options = scripted_options,
                    .domain.level = sg_level_total};
    if (is_discovered(s))
        game.domain = (sg_domain){SG_REACHABLE, .is_from_start = true};
    else if (s->declared->bits)
        game.domain = (sg_domain){SG_MASKS, lay_out_masks, .level = sg_level_bits};
    else if (s->declared->letters)
        game = sg_string_game(s->declared->letters, scripted_options, s);
    else if (declares(s, SG_FIELD_SORTED))
        game = sg_multiset_game(game.dimensions, scripted_options, s);
    return game;
}

static sg_game game_of_options(const scripted *s)
{
    sg_game game = game_of_positions(s);
    game.splits = declares(s, SG_FIELD_SPLITS);
    game.play.values = declares(s, SG_FIELD_DRAWS)      ? &sg_draw_values
                       : declares(s, SG_FIELD_PARTIZAN) ? &sg_partizan_values
                       : declares(s, SG_FIELD_SCORES)   ? &sg_score_values
                                                        : &sg_grundy_values;
    game.domain.exists = declares(s, SG_FIELD_EXISTS) ? scripted_exists : NULL;
    game.domain.canonical = declares(s, SG_FIELD_CANONICAL) ? scripted_canonical : NULL;
    game.domain.start = declares(s, SG_FIELD_START) ? s->declared->start : NULL;
    if (declares(s, SG_FIELD_LEVEL))
        game.domain.level = scripted_level;
    return game;
}

static uint64_t listed_member(const sg_infinite_set *set, uint64_t index, uint64_t previous)
{
    (void)previous;
    const sg_buffer *members = ((const scripted *)set)->members;
    return index < members->size / sizeof(uint64_t) ? ((const uint64_t *)members->data)[index]
                                                    : SG_TOO_LARGE;
}

/* The formula runs here, where it can fail, and while no solver is reading the list. */
static sg_status lay_out_with_members(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                                      sg_space *space, sg_error *error)
{
    (void)arena;
    const scripted *s = game->rules;
    SG_TRY(sg_space_bounded_box(space, 1, bounds, error));
    int64_t count = (int64_t)(s->members->size / sizeof count);
    for (int64_t last = count > 0 ? ((const int64_t *)s->members->data)[count - 1] : 0;
         last <= bounds->to[0];) {
        if (count > MOST_MEMBERS)
            return sg_fail(error, SG_BAD_INPUT, "%s has over 2^24 moves within the bound; lower it",
                           s->set.name);
        SG_TRY(next_member(s, ++count, &last, error));
        SG_TRY(sg_buffer_put(s->members, &last, sizeof last, error));
    }
    return SG_OK;
}

static sg_status open_formula(const sg_opening *opening, scripted *s, sg_game *game)
{
    s->set = (sg_infinite_set){opening->spec->name, listed_member};
    *game = sg_infinite_set_game(&s->set);
    game->domain = (sg_domain){SG_HEAPS, .lay_out = lay_out_with_members, .needs_table = true};
    return sg_buffers_new(&s->members, 1, opening->arena, opening->error);
}

/* A callback that fails spoils the run, so none is asked about positions outside the table. */
static sg_status add_moves(const sg_opening *opening, const scripted *s, sg_game *game)
{
    const bool *is_callback = s->declared->is_callback;
    sg_status status =
        sg_declared_equip(opening, s->declared->moves,
                          !is_callback[SG_FIELD_LEVEL] && !is_callback[SG_FIELD_EXISTS], game);
    if (status == SG_BAD_INPUT)
        advise(s, opening->error);
    if (game->rules == s) {
        game->options = scripted_options;
        game->plain_options = plain_options;
    }
    return status;
}

static void close_states(void *opened)
{
    states *all = opened;
    sg_arena_release(&all->arena);
    pthread_key_delete(all->key);
    pthread_mutex_destroy(&all->lock);
}

static sg_status open_states(states **all, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, *all, 1, error);
    **all = (states){.lock = PTHREAD_MUTEX_INITIALIZER};
    if (pthread_key_create(&(*all)->key, NULL) != 0)
        return sg_fail(error, SG_SYSTEM, "too many scripts are open at once; lower --threads");
    return sg_arena_defer(arena, close_states, *all, error);
}

static void refuse_options(const sg_game *game, const int64_t *position, sg_options *options)
{
    (void)game, (void)position;
    if (options->status == SG_OK)
        options->status =
            sg_fail(options->error, SG_BAD_INPUT,
                    "the game's rules are a program's callbacks, and are not in the file");
}

static bool lacks_rules(const scripted *s)
{
    bool has_callback = false;
    for (sg_field field = 0; field < SG_FIELDS; field++)
        has_callback = has_callback || s->declared->is_callback[field];
    return has_callback && (!s->callbacks || s->callbacks->lack_rules);
}

static sg_status open_declared(const sg_opening *opening, scripted *s, sg_rules *rules,
                               sg_game *game)
{
    if (s->declared->equivalent)
        return sg_prefixed(sg_game_open(s->declared->equivalent, &(sg_game_input){0},
                                        opening->arena, game, opening->error),
                           opening->error, "%s:%d: ", opening->spec->name,
                           s->declared->equivalent_line);
    if (s->declared->transitions) {
        *game = sg_subtraction_game(s->declared->transitions);
        return SG_OK;
    }
    SG_TRY(open_states(&s->states, opening->arena, opening->error));
    SG_TRY(adopt(s, rules, opening->error));
    s->callbacks = opening->input->callbacks;
    if (!declares(s, SG_FIELD_SUBTRACTION))
        *game = game_of_options(s);
    else if (lacks_rules(s))
        *game = (sg_game){.dimensions = 1};
    else
        SG_TRY(open_formula(opening, s, game));
    if (lacks_rules(s))
        game->options = refuse_options;
    else if (s->declared->moves)
        return add_moves(opening, s, game);
    return SG_OK;
}

static sg_status open_scripted(const sg_opening *opening, sg_game *game)
{
    sg_arena *arena = opening->arena;
    sg_error *error = opening->error;
    scripted *s;
    sg_rules *rules;
    SG_NEW(arena, s, 1, error);
    s->text = opening->input->script;
    if (!s->text)
        return sg_fail(error, SG_BAD_INPUT, "the text of %s is missing", opening->spec->name);
    s->graph = opening->input->graph;
    SG_TRY(sg_rules_load(s->text, opening->spec, s->graph, arena, &rules, error));
    SG_TRY(sg_spec_finish(opening->spec, arena, &s->specification, error));
    s->declared = sg_rules_declaration(rules);
    if (s->graph && !s->declared->takes_graph)
        return sg_fail(error, SG_BAD_INPUT,
                       "%s is not played on a graph; drop --graph, or have the script call graph()",
                       opening->spec->name);
    SG_TRY(open_declared(opening, s, rules, game));
    return sg_rules_modify(s->declared, s->specification, game, arena, error);
}

const sg_family sg_scripted_family = {
    .name = "FILE.lua",
    .synopsis = "FILE.lua[:NAME=VALUE,...]",
    .summary = "a game of your own",
    .rules = "Those that the Lua script states; the manual's page your-own-game.md shows how. The "
             "arguments are the script's parameters.",
    .position = "the numbers, as in 3,5, or the string",
    .graph = SG_GRAPH_IF_ASKED,
    .open = open_scripted,
};

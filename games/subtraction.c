#include "games/subtraction.h"

#include "engine/base/number.h"
#include "engine/game/moves.h"
#include "engine/period/theorems.h"
#include "engine/solvers/heap/all_but/all_but.h"
#include "engine/solvers/heap/subtraction/subtraction.h"
#include "engine/solvers/heap/subtraction_simd/subtraction_simd.h"
#include "games/catalogue.h"
#include "games/shared/infinite_sets.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PERIOD_BOUND = 1000000000, ALL_BUT_BOUND = 10000000 };
enum { ORDINARY, SINK };

typedef struct {
    uint32_t first, last;
} range;

static void subtraction_options(const sg_game *game, const int64_t *heap, sg_options *options)
{
    const sg_subtraction *rules = game->rules;
    const sg_move_set *set = &rules->set;
    uint32_t i = 0;
    for (; i < set->count && set->move[i] < *heap; i++)
        sg_option(options, (int64_t[]){*heap - set->move[i]});
    if (i < set->count && (set->move[i] == *heap || (rules->overshoots && *heap > 0)))
        sg_option(options, (int64_t[]){0});
}

static void declare_range(sg_moves *moves, uint32_t first, uint32_t last)
{
    if (first == last)
        sg_moves_add(moves, sg_moves_text(moves, "n - %" PRIu32, first), NULL);
    else if (first < last)
        sg_moves_add(moves, "n - k",
                     sg_moves_text(moves, "k >= %" PRIu32 " and k <= %" PRIu32, first, last));
}

static void declare_subtraction(const sg_game *game, sg_moves *moves)
{
    const sg_subtraction *rules = game->rules;
    const sg_move_set *set = &rules->set;
    if (rules->overshoots)
        sg_moves_add(moves, "0",
                     sg_moves_text(moves, "n >= 1 and n <= %" PRIu64, sg_largest_move(set)));
    for (uint32_t i = 0, first = 0; i < set->count; i++)
        if (i + 1 == set->count || set->move[i + 1] > set->move[i] + 1) {
            declare_range(moves, set->move[first], set->move[i]);
            first = i + 1;
        }
}

static void declare_all_but(const sg_game *game, sg_moves *moves)
{
    const sg_move_set *barred = game->rules;
    for (uint32_t i = 0; i < barred->count; i++)
        declare_range(moves, i > 0 ? barred->move[i - 1] + 1 : 1, barred->move[i] - 1);
    sg_moves_add(moves, "n - k", sg_moves_text(moves, "k > %" PRIu64, sg_largest_move(barred)));
}

static sg_status read_move(const char *text, size_t length, uint32_t *move, sg_error *error)
{
    int64_t value;
    SG_TRY(sg_parse_integer(text, length, &value, error));
    if (value < 1 || value > SG_LARGEST_MOVE)
        return sg_fail(error, SG_BAD_INPUT, "a move must be from 1 to %d, not %" PRId64,
                       SG_LARGEST_MOVE, value);
    *move = (uint32_t)value;
    return SG_OK;
}

/* A or A..B. */
static sg_status read_range(const char *text, range *moves, sg_error *error)
{
    const char *dots = strstr(text, ".."), *last = dots ? dots + 2 : text;
    if (dots == text || *last == '\0')
        return sg_fail(error, SG_BAD_INPUT, "the range '%.60s' needs both ends, as in 1..4", text);
    SG_TRY(read_move(text, dots ? (size_t)(dots - text) : strlen(text), &moves->first, error));
    SG_TRY(read_move(last, strlen(last), &moves->last, error));
    if (moves->first > moves->last)
        return sg_fail(error, SG_BAD_INPUT, "the range '%.60s' is empty; put the smaller end first",
                       text);
    return SG_OK;
}

static int by_first_move(const void *left, const void *right)
{
    const range *a = left, *b = right;
    return sg_compare(a->first, b->first);
}

sg_status sg_move_set_read(const char *const *texts, size_t count, sg_arena *arena,
                           sg_move_set *set, sg_error *error)
{
    range *ranges;
    SG_NEW(arena, ranges, count, error);
    uint64_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        SG_TRY(read_range(texts[i], &ranges[i], error));
        listed += ranges[i].last - ranges[i].first + 1;
    }
    qsort(ranges, count, sizeof *ranges, by_first_move);

    uint32_t *moves, next = 1;
    SG_NEW(arena, moves, sg_min(listed, SG_MOST_MOVES), error);
    *set = (sg_move_set){moves, 0};
    for (size_t i = 0; i < count; i++)
        for (next = (uint32_t)sg_max(next, ranges[i].first); next <= ranges[i].last; next++) {
            if (set->count == SG_MOST_MOVES)
                return sg_fail(error, SG_BAD_INPUT, "a set has at most %d moves", SG_MOST_MOVES);
            moves[set->count++] = next;
        }
    return SG_OK;
}

sg_status sg_move_set_take(const sg_opening *opening, sg_move_set *set)
{
    const char *name = opening->spec->name, **texts;
    sg_error *error = opening->error;
    size_t count = 0;
    SG_NEW(opening->arena, texts, (uint64_t)opening->spec->count + 1, error);
    while ((texts[count] = sg_spec_take(opening->spec, NULL)))
        count++;
    if (count == 0)
        return sg_fail(error, SG_BAD_INPUT, "%s: list the moves, as in %s:2,5,7", name, name);
    SG_TRY(sg_prefixed(sg_move_set_read(texts, count, opening->arena, set, error), error,
                       "%s: ", name));
    for (uint32_t i = 0; i < set->count; i++)
        sg_spec_write(opening->spec, "%" PRIu32, set->move[i]);
    return SG_OK;
}

/* With several states, a position is the heap and then the number of its state. */
static void options_with_states(const sg_game *game, const int64_t *position, sg_options *options)
{
    const sg_subtraction *rules = game->rules;
    int64_t heap = position[0], state = position[1];
    for (uint32_t i = rules->first[state]; heap > 0 && i < rules->first[state + 1]; i++) {
        const sg_transition *move = &rules->transition[i];
        if (move->take <= heap)
            sg_option(options, (int64_t[]){heap - move->take, move->to});
        else if (rules->overshoots)
            sg_option(options, (int64_t[]){0, move->to});
    }
}

static sg_status lay_out_states(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                                sg_space *space, sg_error *error)
{
    (void)arena;
    if (bounds->count > 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "a table holds every state, so --to takes one number: the largest heap");
    SG_TRY(sg_space_bounded_box(space, 1, bounds, error));
    SG_TRY(sg_space_box(space, 2, (uint64_t[]){space->count, game->domain.states}, error));
    space->heaps = 1;
    return SG_OK;
}

static sg_status parse_state(const sg_subtraction *rules, const char *text, int64_t *state,
                             sg_error *error)
{
    text += strspn(text, " ");
    if (!rules->names || isdigit((unsigned char)*text))
        return sg_parse_within("the state", text, 0, rules->states - 1, state, error);
    for (*state = 0; *state < rules->states; ++*state)
        if (strcmp(text, rules->names[*state]) == 0)
            return SG_OK;
    return sg_fail(error, SG_BAD_INPUT,
                   "'%.60s' is not in game.states; write a position like 17,%s", text,
                   rules->names[1]);
}

/* HEAP or HEAP,STATE. */
static sg_status parse_with_state(const sg_game *game, const char *text, sg_buffer *parts,
                                  sg_error *error)
{
    int64_t position[2] = {0};
    size_t length = strcspn(text, ",");
    SG_TRY(sg_parse_integer(text, length, position, error));
    if (position[0] < 0)
        return sg_fail(error, SG_BAD_INPUT, "'%.60s': a heap cannot be negative", text);
    if (text[length])
        SG_TRY(parse_state(game->rules, text + length + 1, &position[1], error));
    return sg_buffer_put(parts, position, sizeof position, error);
}

static void print_with_state(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    const sg_subtraction *rules = game->rules;
    sg_buffer_print(text, "%" PRId64 ",", position[0]);
    if ((uint64_t)position[1] < rules->states)
        sg_buffer_print(text, "%s", rules->names[position[1]]);
    else
        sg_buffer_print(text, "%" PRId64, position[1]);
}

sg_game sg_subtraction_game(const sg_subtraction *rules)
{
    sg_game game = {.rules = rules,
                    .dimensions = 1,
                    .options = subtraction_options,
                    .declare = declare_subtraction,
                    .fast.methods = {{&sg_subtraction_solver, rules}},
                    .period = {&sg_window_theorem,
                               {&sg_subtraction_search, rules},
                               PERIOD_BOUND / rules->states,
                               .modified_theorem = &sg_modified_window_theorem},
                    .findings.expansion = rules->states == 1 && !rules->overshoots};
    if (rules->states > 1) {
        game.dimensions = 2;
        game.options = options_with_states;
        game.declare = NULL;
        game.domain = (sg_domain){SG_HEAPS, lay_out_states, .states = rules->states};
        game.notation =
            (sg_notation){parse_with_state, .print = rules->names ? print_with_state : NULL};
    }
    return game;
}

static sg_status open_finite_set(const sg_opening *opening, sg_game *game)
{
    sg_subtraction *rules;
    SG_NEW(opening->arena, rules, 1, opening->error);
    *rules = (sg_subtraction){.overshoots = opening->variant == SINK, .states = 1};
    SG_TRY(sg_move_set_take(opening, &rules->set));
    *game = sg_subtraction_game(rules);
    return SG_OK;
}

static sg_status open_subtraction(const sg_opening *opening, sg_game *game)
{
    const sg_spec *spec = opening->spec;
    if (spec->count == 1 && !spec->arguments->key &&
        isalpha((unsigned char)*spec->arguments->value))
        return sg_infinite_set_open(opening, game);
    return open_finite_set(opening, game);
}

static void all_but_options(const sg_game *game, const int64_t *heap, sg_options *options)
{
    const sg_move_set *barred = game->rules;
    uint32_t next = 0;
    for (int64_t left = *heap - 1; left >= 0 && options->status == SG_OK; left--)
        if (next < barred->count && barred->move[next] == *heap - left)
            next++;
        else
            sg_option(options, &left);
}

static int by_size(const void *left, const void *right)
{
    return sg_compare(*(const uint32_t *)left, *(const uint32_t *)right);
}

/* A move leaves no heap or one. */
static uint64_t all_but_leaves(const sg_game *game, uint64_t taken)
{
    const sg_move_set *barred = game->rules;
    uint32_t move = (uint32_t)sg_min(taken, UINT32_MAX);
    return move == 0 || bsearch(&move, barred->move, barred->count, sizeof move, by_size)
               ? 0
               : SG_LEAVES_NONE | SG_LEAVES_ONE;
}

static sg_status open_all_but(const sg_opening *opening, sg_game *game)
{
    sg_move_set *barred;
    SG_NEW(opening->arena, barred, 1, opening->error);
    SG_TRY(sg_move_set_take(opening, barred));
    *game = (sg_game){.rules = barred,
                      .dimensions = 1,
                      .options = all_but_options,
                      .declare = declare_all_but,
                      .fast.methods = {{&sg_all_but_solver, barred}},
                      .period = {.theorem = &sg_all_but_theorem,
                                 .bound = ALL_BUT_BOUND,
                                 .leaves = all_but_leaves,
                                 .reach = sg_largest_move(barred)},
                      .findings.extremes = true};
    return SG_OK;
}

const sg_family sg_subtraction_families[] = {
    {
        .name = "subtraction",
        .title = "Subtraction game {$*}",
        .synopsis = "subtraction:S[,S...]",
        .summary = "take from one heap an amount in a given set",
        .rules = "Remove s tokens from the heap, for any s in the set. Each S is a number or a "
                 "range such as 1..4. A set has up to 65536 moves, each from 1 to 2^24. "
                 "A name alone gives an infinite set: squares, primes, fibonacci, factorials or "
                 "triangular.",
        .position = "the heap, as in 17",
        .example = "period subtraction:2,5,7",
        .source = "Golomb (1966); Berlekamp, Conway and Guy, Winning Ways, chapter 4",
        .open = open_subtraction,
        .bulk = &sg_subtraction_simd_method,
    },
    {
        .name = "sink-subtraction",
        .title = "Sink subtraction game {$*}",
        .synopsis = "sink-subtraction:S[,S...]",
        .summary = "subtraction in which a move may take more than there is",
        .rules = "Remove s tokens from a non-empty heap, for any s in the set; if it has fewer, "
                 "remove them all. Each S is a number or a range such as 1..4. A set has up to "
                 "65536 moves, each from 1 to 2^24.",
        .position = "the heap, as in 17",
        .example = "period sink-subtraction:2,5,7",
        .source = "arXiv:2601.18715",
        .open = open_finite_set,
        .variant = SINK,
        .bulk = &sg_sink_simd_method,
    },
    {
        .name = "all-but",
        .title = "Subtraction of all but {$*}",
        .synopsis = "all-but:X[,X...]",
        .summary = "take from one heap any amount outside a given set",
        .rules = "Remove any positive number of tokens that is not in the set. Each X is a number "
                 "or a range such as 1..4. A set has up to 65536 members, each from 1 to 2^24.",
        .position = "the heap, as in 17",
        .example = "period all-but:2,3,5,7",
        .source = "Albert, Nowakowski and Wolfe, Lessons in Play, chapter 7",
        .open = open_all_but,
    },
    {0},
};

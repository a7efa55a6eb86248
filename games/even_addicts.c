/* Even Number Addicts. The two sums add up to a known total, so Bob too plays for a parity of his
 * own sum. A position is what is left, and the parity that the mover's further numbers must have.
 */
#include "engine/base/number.h"
#include "games/catalogue.h"

#include <inttypes.h>
#include <string.h>

enum { ODDS, EVENS, GOAL, COORDINATES };

/* The mover then needs `goal` from what is left, and the opponent any other end. */
static void leave(int64_t odds, int64_t evens, int64_t goal, sg_options *options)
{
    sg_option(options, (int64_t[]){odds, evens, (odds + goal + 1) % 2});
}

static void addicts_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    (void)game;
    if (from[ODDS] > 0)
        leave(from[ODDS] - 1, from[EVENS], !from[GOAL], options);
    if (from[EVENS] > 0)
        leave(from[ODDS], from[EVENS] - 1, from[GOAL], options);
    if (from[ODDS] == 0 && from[EVENS] == 0)
        options->verdict = from[GOAL] == 0 ? SG_MOVER_WINS : SG_MOVER_LOSES;
}

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    (void)game, (void)arena;
    sg_space counts;
    SG_TRY(sg_space_bounded_box(&counts, GOAL, bounds, error));
    counts.shape.extent[GOAL] = 2;
    return sg_space_box(space, COORDINATES, counts.shape.extent, error);
}

static void enclose(const sg_game *game, const int64_t *position, sg_bounds *bounds)
{
    (void)game;
    *bounds = (sg_bounds){GOAL, {position[ODDS], position[EVENS]}};
}

static sg_status parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    (void)game;
    char numbers[128];
    const char *last = strrchr(text, ',');
    int64_t position[COORDINATES] = {[GOAL] = last && strcmp(last, ",odd") == 0};
    size_t length = position[GOAL] ? (size_t)(last - text) : strlen(text);
    int count = 0;
    if (length < sizeof numbers) {
        *(char *)mempcpy(numbers, text, length) = '\0';
        if (sg_parse_list(numbers, GOAL, position, &count, error) != SG_OK)
            count = 0;
    }
    if (count != GOAL || position[ODDS] < 0 || position[EVENS] < 0)
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.60s': a position is ODDS,EVENS, how many numbers there are of each "
                       "kind, or ODDS,EVENS,odd if the mover needs an odd sum",
                       text);
    return sg_buffer_put(parts, position, sizeof position, error);
}

static void print(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    (void)game;
    sg_buffer_print(text, "%" PRId64 ",%" PRId64 "%s", position[ODDS], position[EVENS],
                    position[GOAL] ? ",odd" : "");
}

static sg_status open_even_addicts(const sg_opening *opening, sg_game *game)
{
    (void)opening;
    *game =
        (sg_game){.dimensions = COORDINATES,
                  .options = addicts_options,
                  .domain = {SG_STATES, .lay_out = lay_out, .enclose = enclose},
                  .play = {&sg_draw_values, .no_sums = "it is won by a score, not by the last move",
                           .no_pass = "the players have different goals"},
                  .notation = {.parse = parse, .print = print}};
    return SG_OK;
}

const sg_family sg_even_addicts_families[] = {
    {
        .name = "even-addicts",
        .title = "Even Number Addicts",
        .synopsis = "even-addicts",
        .summary = "take numbers in turn; Alice wants her sum to be even",
        .rules = "Alice and Bob take one number in turn, Alice first, until none is left. Alice "
                 "wins if her sum is even, and otherwise Bob does. The outcome is that of the "
                 "player to move.",
        .position = "ODDS,EVENS, the count of each kind, with Alice to move; ODDS,EVENS,odd if "
                    "the mover needs an odd sum from them",
        .example = "solve even-addicts --to 100",
        .source = "Codeforces 1738C",
        .open = open_even_addicts,
    },
    {0},
};

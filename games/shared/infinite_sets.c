#include "games/shared/infinite_sets.h"

#include "engine/game/moves.h"

#include <string.h>

static uint64_t square(const sg_infinite_set *set, uint64_t index, uint64_t previous)
{
    (void)set;
    return sg_size_add(previous, 2 * index + 1);
}

static uint64_t triangular(const sg_infinite_set *set, uint64_t index, uint64_t previous)
{
    (void)set;
    return sg_size_add(previous, index + 1);
}

static uint64_t factorial(const sg_infinite_set *set, uint64_t index, uint64_t previous)
{
    (void)set;
    return index == 0 ? 1 : sg_size_mul(previous, index + 1);
}

static uint64_t fibonacci(const sg_infinite_set *set, uint64_t index, uint64_t previous)
{
    (void)set, (void)previous;
    uint64_t before = 1, member = 1;
    for (; index > 0; index--) {
        uint64_t next = sg_size_add(before, member);
        before = member;
        member = next;
    }
    return member;
}

static uint64_t prime(const sg_infinite_set *set, uint64_t index, uint64_t previous)
{
    (void)set;
    if (index < 2)
        return index + 2;
    for (uint64_t candidate = previous + 2;; candidate += 2) {
        uint64_t divisor = 3;
        while (divisor * divisor <= candidate && candidate % divisor != 0)
            divisor += 2;
        if (divisor * divisor > candidate)
            return candidate;
    }
}

static void list_options(const sg_game *game, const int64_t *heap, sg_options *options)
{
    const sg_infinite_set *set = game->rules;
    uint64_t move = set->member(set, 0, 0);
    for (uint64_t i = 1; move <= (uint64_t)*heap; move = set->member(set, i++, move))
        sg_option(options, (int64_t[]){*heap - (int64_t)move});
}

typedef struct {
    sg_infinite_set set; /* first, so that it serves as the game's rules */
    const char *move;    /* to take member number k, from 1; NULL if that cannot be declared */
} named_set;

static void declare(const sg_game *game, sg_moves *moves)
{
    sg_moves_add(moves, ((const named_set *)game->rules)->move, "k >= 1");
}

sg_game sg_infinite_set_game(const sg_infinite_set *set)
{
    return (sg_game){.rules = set,
                     .dimensions = 1,
                     .options = list_options,
                     .fast.methods = {{&sg_subtraction_sieve_solver, set}},
                     .period.bound = 100000,
                     .findings.extremes = true};
}

sg_status sg_infinite_set_open(const sg_opening *opening, sg_game *game)
{
    static const named_set sets[] = {{{"squares", square}, "n - k*k"},
                                     {{"primes", prime}, NULL},
                                     {{"fibonacci", fibonacci}, NULL},
                                     {{"factorials", factorial}, NULL},
                                     {{"triangular", triangular}, "n - k*(k + 1)//2"}};
    const char *name = sg_spec_take(opening->spec, NULL);
    for (const named_set *named = sets; named < sets + SG_COUNT_OF(sets); named++)
        if (strcmp(name, named->set.name) == 0) {
            sg_spec_write(opening->spec, "%s", name);
            *game = sg_infinite_set_game(&named->set);
            game->declare = named->move ? declare : NULL;
            return SG_OK;
        }
    return sg_fail(opening->error, SG_BAD_INPUT,
                   "subtraction: '%.60s' is neither a number nor one of squares, primes, "
                   "fibonacci, factorials and triangular",
                   name);
}

/* Games in which a move may leave three heaps or more. */
#include "engine/base/number.h"
#include "engine/period/theorems.h"
#include "engine/solvers/heap/partition/partition.h"
#include "games/shared/code.h"
#include "games/shared/heaps.h"

static sg_status open_hexadecimal(const sg_opening *opening, sg_game *game)
{
    SG_TRY(sg_code_open(opening, 16, game));
    const sg_code *code = game->rules;
    sg_break_set *set;
    sg_break *moves;
    SG_NEW(opening->arena, set, 1, opening->error);
    SG_NEW(opening->arena, moves, 4 * ((uint64_t)code->last + 1), opening->error);
    set->move = moves;
    for (uint32_t taken = 0; taken <= code->last; taken++)
        for (uint32_t parts = 0; parts < 4; parts++)
            if (code->digit[taken] >> parts & 1)
                moves[set->count++] = (sg_break){taken, parts};
    if (!(sg_code_bits(code) & SG_LEAVES_THREE)) {
        sg_octal_equip(game);
        return SG_OK;
    }
    game->fast.methods[0] = (sg_method){&sg_partition_solver, set};
    game->period.theorem = &sg_hexadecimal_theorem;
    game->findings.extremes = true;
    return SG_OK;
}

static void cut_options(const sg_game *game, const int64_t *heap, sg_options *options)
{
    const sg_break_set *set = game->rules;
    for (uint32_t i = 0; i < set->count; i++)
        sg_list_partitions(game, *heap, (int)set->move[i].parts, options);
}

static sg_status open_cut(const sg_opening *opening, sg_game *game)
{
    sg_error *error = opening->error;
    bool allowed[SG_MOST_PARTS] = {false};
    for (const char *text; (text = sg_spec_take(opening->spec, NULL));) {
        int64_t cuts;
        SG_TRY(sg_parse_within("a number of cuts", text, 1, SG_MOST_PARTS - 1, &cuts, error));
        allowed[cuts] = true;
    }
    sg_break_set *set;
    sg_break *moves;
    SG_NEW(opening->arena, set, 1, error);
    SG_NEW(opening->arena, moves, SG_MOST_PARTS, error);
    set->move = moves;
    for (unsigned cuts = 1; cuts < SG_MOST_PARTS; cuts++)
        if (allowed[cuts]) {
            moves[set->count++] = (sg_break){0, cuts + 1};
            sg_spec_write(opening->spec, "%u", cuts);
        }
    if (set->count == 0)
        return sg_fail(error, SG_BAD_INPUT, "cut needs the numbers of cuts, as in cut:1,4");
    *game = (sg_game){.rules = set,
                      .dimensions = 1,
                      .options = cut_options,
                      .splits = true,
                      .fast.methods = {{&sg_partition_solver, set}},
                      .period.bound = 2000,
                      .findings.extremes = true};
    return SG_OK;
}

const sg_family sg_partition_families[] = {
    {
        .name = "hexadecimal",
        .title = "Hexadecimal game $*",
        .synopsis = "hexadecimal:D.DDD...",
        .summary = "take from a heap and leave up to three, by a hexadecimal code",
        .rules = "Digit i after the point says how i tokens may be removed from a heap. It is the "
                 "sum of 1, 2, 4 and 8 if exactly no, one, two and three non-empty heaps may be "
                 "left. A 4, 8 or c before the point allows splits that remove nothing.",
        .position = "the heap, as in 17",
        .example = "period hexadecimal:0.8b",
        .source = "Howse and Nowakowski, Theoretical Computer Science 313 (2004)",
        .open = open_hexadecimal,
        .radix = 16,
    },
    {
        .name = "cut",
        .title = "Cut {$*}",
        .synopsis = "cut:C[,C...]",
        .summary = "cut a heap a given number of times",
        .rules = "Split a heap into c + 1 non-empty heaps, for any c in the set. No token is "
                 "removed. Each C is from 1 to 63.",
        .position = "the heap, as in 17",
        .example = "solve cut:1,4 --to 200",
        .source = "Dailly, Duchêne, Larsson and Paris, arXiv:1803.02621",
        .open = open_cut,
    },
    {0},
};

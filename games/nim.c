#include "engine/game/formula.h"
#include "games/shared/heaps.h"
#include "games/shared/lattice.h"

#include <string.h>

static uint64_t nim_value(const sg_game *game, const int64_t *heaps)
{
    uint64_t value = 0;
    for (int i = 0; i < game->dimensions; i++)
        value ^= (uint64_t)heaps[i];
    return value;
}

static void options_of_value(const sg_game *game, const int64_t *from, uint64_t value,
                             sg_options *options)
{
    uint64_t change = nim_value(game, from) ^ value;
    for (int i = 0; i < game->dimensions; i++) {
        int64_t to[SG_MAX_COORDINATES];
        memcpy(to, from, (size_t)game->dimensions * sizeof *to);
        to[i] = (int64_t)((uint64_t)from[i] ^ change);
        if (to[i] < from[i])
            sg_option(options, to);
    }
}

static sg_status open_nim(const sg_opening *opening, sg_game *game)
{
    static const sg_formula formula = {"Bouton's XOR of the heaps", true, nim_value,
                                       options_of_value};
    int64_t heaps;
    SG_TRY(sg_spec_integer(opening->spec, "heaps", 3, 1, SG_MAX_AXES, &heaps, opening->error));
    if (heaps > SG_LATTICE_DIMENSIONS) {
        *game = sg_symmetric_game(heaps, sg_nim_options, sg_declare_nim, NULL);
        game->fast.formula = &formula;
        return SG_OK;
    }
    sg_lattice lattice = {.dimensions = (int)heaps};
    for (int i = 0; i < heaps; i++)
        sg_lattice_add_equal_take(&lattice, 1U << i);
    SG_TRY(sg_lattice_game(opening, &lattice, game));
    game->fast.formula = &formula;
    return SG_OK;
}

const sg_family sg_nim_families[] = {
    {
        .name = "nim",
        .title = "Nim on $heaps heaps",
        .synopsis = "nim[:heaps=3]",
        .summary = "take any amount from one heap",
        .rules = "Take any positive amount from one of the heaps, of which there may be up to 16.",
        .position = "the heaps, as in 3,5,8",
        .example = "solve nim:heaps=2 --to 99",
        .source = "Bouton (1901); OEIS A003987",
        .open = open_nim,
    },
    {0},
};

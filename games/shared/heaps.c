#include "games/shared/heaps.h"

#include <string.h>

void sg_nim_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    int64_t to[SG_MAX_COORDINATES];
    memcpy(to, from, (size_t)game->dimensions * sizeof *to);
    for (int i = 0; i < game->dimensions; i++)
        for (to[i] = 0; to[i] < from[i] && options->status == SG_OK; to[i]++)
            sg_option(options, to);
}

sg_game sg_two_heaps(void (*options)(const sg_game *, const int64_t *, sg_options *),
                     const void *rules)
{
    return (sg_game){.rules = rules,
                     .dimensions = 2,
                     .options = options,
                     .domain = {.level = sg_level_total, .symmetric = true}};
}

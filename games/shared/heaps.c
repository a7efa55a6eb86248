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

/* Shares `tokens` among the heaps from `next` on, ascending from `least`. The heaps make up `count`
 * positions. */
// NOLINTNEXTLINE(misc-no-recursion): one call deep for each heap
static void share(int64_t *to, int next, int heaps, int count, int64_t least, int64_t tokens,
                  sg_options *options)
{
    if (next == heaps - 1) {
        to[next] = tokens;
        sg_option_sum(options, to, count);
        return;
    }
    for (int64_t part = least; part * (heaps - next) <= tokens && options->status == SG_OK;
         part++) {
        to[next] = part;
        share(to, next + 1, heaps, count, part, tokens - part, options);
    }
}

void sg_list_partitions(const sg_game *game, int64_t tokens, int heaps, sg_options *options)
{
    int64_t to[SG_MAX_COORDINATES];
    share(to, 0, heaps, heaps / game->dimensions, 1, tokens, options);
}

sg_game sg_symmetric_game(int64_t heaps,
                          void (*options)(const sg_game *, const int64_t *, sg_options *),
                          void (*declare)(const sg_game *, sg_moves *), const void *rules)
{
    return (sg_game){.rules = rules,
                     .dimensions = (int)heaps,
                     .options = options,
                     .declare = declare,
                     .domain = {.level = sg_level_total, .symmetric = true}};
}

/* `others`, if any, is the pattern for the heaps outside the set. */
static const char *expand(sg_moves *moves, uint64_t heaps, const char *pattern, const char *others,
                          const char *separator)
{
    SG_SCOPED_BUFFER text = {0};
    for (int i = 0; i < moves->dimensions; i++) {
        const char *at = heaps >> i & 1 ? pattern : others;
        sg_buffer_print(&text, "%s", at && text.size > 0 ? separator : "");
        for (; at && *at; at++)
            sg_buffer_print(&text, *at == '#' ? "%d" : "%c", *at == '#' ? i + 1 : *at);
    }
    if (moves->status == SG_OK)
        moves->status = sg_buffer_status(&text, moves->error);
    return sg_moves_text(moves, "%s", sg_buffer_text(&text));
}

const char *sg_for_heaps(sg_moves *moves, uint64_t heaps, const char *pattern,
                         const char *separator)
{
    return expand(moves, heaps, pattern, NULL, separator);
}

void sg_declare_change(sg_moves *moves, uint64_t heaps, const char *pattern, const char *where)
{
    sg_moves_add(moves, expand(moves, heaps, pattern, "h[#]", ", "), where);
}

void sg_declare_nim(const sg_game *game, sg_moves *moves)
{
    for (int i = 0; i < game->dimensions; i++)
        sg_declare_change(moves, UINT64_C(1) << i, "h[#] - k", "k >= 1");
}

#include "games/shared/bitboard.h"

#include "engine/game/spaces.h"

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    (void)arena;
    const sg_bitboard *board = game->rules;
    if (bounds->count > 0)
        return sg_fail(error, SG_BAD_INPUT, "%s is solved on the whole board; drop --to",
                       game->canonical);
    return sg_space_masks(space, board->rows * board->columns, error);
}

static bool read_rows(const sg_bitboard *board, const char *text, int64_t *mask)
{
    for (int row = 0; row < board->rows; row++) {
        if (row > 0 && *text++ != '/')
            return false;
        for (int column = 0; column < board->columns; column++, text++) {
            if (*text != '0' && *text != '1')
                return false;
            *mask = *mask << 1 | (*text == '1');
        }
    }
    return *text == '\0';
}

static sg_status parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    const sg_bitboard *board = game->rules;
    int64_t mask = 0;
    if (!read_rows(board, text, &mask))
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.80s' is not a %dx%d board; write its rows in the digits 0 and 1, with / "
                       "between them",
                       text, board->rows, board->columns);
    return sg_buffer_put(parts, &mask, sizeof mask, error);
}

static void print(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    const sg_bitboard *board = game->rules;
    for (int cell = board->rows * board->columns; cell-- > 0;)
        sg_buffer_print(text, "%d%s", (int)(*position >> cell & 1),
                        cell > 0 && cell % board->columns == 0 ? "/" : "");
}

sg_game sg_bitboard_game(void (*options)(const sg_game *, const int64_t *, sg_options *),
                         const void *rules, const int64_t *start)
{
    return (sg_game){.rules = rules,
                     .dimensions = 1,
                     .options = options,
                     .domain = {SG_MASKS, .lay_out = lay_out, .start = start},
                     .notation = {.parse = parse, .print = print}};
}

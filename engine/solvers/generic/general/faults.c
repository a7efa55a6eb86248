#include "engine/solvers/generic/general/faults.h"

sg_status sg_refuse_option(const sg_game *game, const sg_space *space, const int64_t *option,
                           sg_error *error)
{
    const char *fault = space->rank(space, option) == SG_OUTSIDE ? "is outside the table"
                        : !sg_game_has(game, option)             ? "is not a position"
                                                                 : "is not on a lower level";
    SG_SCOPED_BUFFER text = {0};
    sg_game_print(game, option, &text);
    return sg_fail(error, SG_BAD_INPUT, "its option %.100s %s", sg_buffer_text(&text), fault);
}

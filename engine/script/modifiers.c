/* game.terminal and game.blocking, which are the modifiers of those names. */
#include "engine/game/modifiers.h"
#include "engine/script/rules.h"

#include <inttypes.h>

static sg_status write_modifier(const sg_declaration *declared, sg_field field, const sg_spec *spec,
                                sg_buffer *text, sg_error *error)
{
    if (field == SG_FIELD_BLOCKING) {
        sg_buffer_print(text, " --blocking=%" PRId64, declared->blocking);
        return sg_buffer_status(text, error);
    }
    sg_buffer_print(text, " --terminal=");
    return sg_prefixed(sg_terminal_spell(declared->terminal, spec, text, error), error,
                       "--terminal: ");
}

sg_status sg_rules_modify(const sg_declaration *declared, const char *specification, sg_game *game,
                          sg_arena *arena, sg_error *error)
{
    for (sg_field field = SG_FIELD_TERMINAL; field <= SG_FIELD_BLOCKING; field++) {
        if (!declared->line[field])
            continue;
        sg_spec spec;
        SG_SCOPED_BUFFER text = {0};
        SG_TRY(sg_spec_parse(specification, arena, &spec, error));
        game->canonical = specification;
        sg_status status = write_modifier(declared, field, &spec, &text, error);
        if (status == SG_OK)
            status = sg_game_modify(game, sg_buffer_text(&text), arena, error);
        if (status == SG_BAD_INPUT) {
            sg_error flag = *error; /* which begins with the modifier's name */
            sg_error_set(error, "%s:%d: game.%.400s", spec.name, declared->line[field],
                         flag.text + 2);
        }
        SG_TRY(status);
    }
    return SG_OK;
}

#include "games/catalogue.h"

#include "engine/base/spelling.h"
#include "engine/game/modifiers.h"
#include "games/scripted.h"

#include <stdio.h>
#include <string.h>

sg_status sg_catalogue_find(const char *specification, const sg_family **family, sg_error *error)
{
    if (sg_script_path_length(specification) > 0) {
        *family = &sg_scripted_family;
        return SG_OK;
    }
    char name[64];
    size_t unmodified = (size_t)(sg_modifiers_of(specification) - specification);
    snprintf(name, sizeof name, "%.*s", (int)sg_min(strcspn(specification, ":"), unmodified),
             specification);
    sg_spelling spelling = {.typed = name};
    for (int place = 0; (*family = sg_catalogue_at(place)); place++) {
        if (strcmp((*family)->name, name) == 0)
            return SG_OK;
        sg_spelling_offer(&spelling, (*family)->name);
    }
    if (spelling.nearest)
        return sg_fail(error, SG_BAD_INPUT, "unknown game '%s'; did you mean '%s'?", name,
                       spelling.nearest);
    return sg_fail(error, SG_BAD_INPUT, "unknown game '%s'; 'sprague games' lists them", name);
}

static sg_status check_input(const sg_family *family, const char *specification,
                             const sg_game_input *input, sg_error *error)
{
    if (family->graph != SG_NO_GRAPH && !input->graph)
        return sg_fail(error, SG_BAD_INPUT, "%s is played on a graph; add --graph FILE",
                       family->name);
    if (family->graph == SG_NO_GRAPH && input->graph)
        return sg_fail(error, SG_BAD_INPUT, "%.*s is not played on a graph; drop --graph",
                       (int)strcspn(specification, ":"), specification);
    return SG_OK;
}

static sg_status open_unmodified(const char *specification, const sg_game_input *input,
                                 sg_arena *arena, sg_game *game, sg_error *error)
{
    const sg_family *family;
    SG_TRY(sg_catalogue_find(specification, &family, error));
    if (family->alias_of) {
        if (strchr(specification, ':'))
            return sg_fail(error, SG_BAD_INPUT, "%s stands for %s and takes no arguments",
                           family->name, family->alias_of);
        specification = family->alias_of;
        SG_TRY(sg_catalogue_find(specification, &family, error));
    }
    SG_TRY(check_input(family, specification, input, error));

    sg_spec spec;
    *game = (sg_game){0};
    SG_TRY(sg_spec_parse(specification, arena, &spec, error));
    SG_TRY(family->open(&(sg_opening){&spec, input, arena, error}, game));
    game->graph = input->graph;
    return sg_spec_finish(&spec, arena, &game->canonical, error);
}

sg_status sg_game_open(const char *specification, const sg_game_input *input, sg_arena *arena,
                       sg_game *game, sg_error *error)
{
    const char *modifiers = sg_modifiers_of(specification);
    if (*modifiers)
        specification =
            sg_arena_print(arena, error, "%.*s", (int)(modifiers - specification), specification);
    SG_TRY(specification ? open_unmodified(specification, input, arena, game, error)
                         : SG_NO_MEMORY);
    return sg_game_modify(game, modifiers, arena, error);
}

#include "games/catalogue.h"

#include "engine/base/spelling.h"
#include "engine/game/modifiers.h"
#include "engine/script/rules.h"
#include "games/scripted.h"

#include <stdio.h>
#include <string.h>

sg_status sg_catalogue_find(const char *specification, const sg_family **family, sg_error *error)
{
    if (sg_script_path_length(specification) > 0 || sg_is_defined_game(specification)) {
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
    if (family->graph != SG_NO_GRAPH && family->graph != SG_GRAPH_IF_ASKED && !input->graph)
        return sg_fail(error, SG_BAD_INPUT, "%s is played on a graph; add --graph FILE",
                       family->name);
    if (family->graph == SG_NO_GRAPH && input->graph)
        return sg_fail(error, SG_BAD_INPUT, "%.*s is not played on a graph; drop --graph",
                       (int)strcspn(specification, ":"), specification);
    return SG_OK;
}

const char *sg_synopsis_value(const char *synopsis, const char *key, size_t key_length, int *length)
{
    for (const char *at = synopsis; (at = strpbrk(at, ":,|")); at++)
        if (strncmp(at + 1, key, key_length) == 0 && at[1 + key_length] == '=') {
            *length = (int)strcspn(at + key_length + 2, ",|]");
            return at + key_length + 2;
        }
    return NULL;
}

/* A mistyped key makes a game miss an argument, or take a default that does not suit, before all
 * its keys have been asked for. The key is the cause, so it replaces the message. */
static void blame_unknown_key(const sg_family *family, const sg_spec *spec, sg_error *error)
{
    for (const sg_argument *a = spec->arguments; a < spec->arguments + spec->count; a++)
        if (a->key && !a->taken &&
            !sg_synopsis_value(family->synopsis, a->key, strlen(a->key), &(int){0})) {
            sg_error_set(error, "%s does not take the argument '%.60s'; its form is %s", spec->name,
                         a->key, family->synopsis);
            return;
        }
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

    sg_spec spec;
    *game = (sg_game){0};
    SG_TRY(sg_spec_parse(specification, arena, &spec, error));
    sg_status status = check_input(family, specification, input, error);
    if (status == SG_OK)
        status = family->open(&(sg_opening){&spec, input, arena, error, family->variant}, game);
    if (status == SG_BAD_INPUT && family != &sg_scripted_family)
        blame_unknown_key(family, &spec, error);
    SG_TRY(status);
    game->graph = input->graph;
    return sg_spec_finish(&spec, arena, &game->canonical, error);
}

sg_status sg_game_open(const char *specification, const sg_game_input *input, sg_arena *arena,
                       sg_game *game, sg_error *error)
{
    const char *modifiers = sg_modifiers_of(specification);
    if (*modifiers)
        SG_NEW_TEXT(arena, specification, error, "%.*s", (int)(modifiers - specification),
                    specification);
    SG_TRY(open_unmodified(specification, input, arena, game, error));
    return sg_game_modify(game, modifiers, arena, error);
}

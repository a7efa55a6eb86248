/* The catalogue: every built-in game by name. A file of rules exports a list of families, and
 * registry.c names each list. */
#pragma once

#include "engine/game/spec.h"
#include "engine/game/values/values.h"

/* What a game is opened with beside its specification. Commands read it; games never do I/O. */
typedef struct {
    const struct sg_graph *graph;
    const char *script;             /* the text of a user's game (scripted.h) */
    struct sg_callbacks *callbacks; /* those that the text speaks of (callback.h), or NULL */
} sg_game_input;

typedef enum {
    SG_NO_GRAPH,
    SG_GRAPH_WITHOUT_LOOPS,
    SG_GRAPH_WITH_LOOPS,
    SG_GRAPH_IF_ASKED, /* `open` decides; without loops */
} sg_graph_use;

/* A family being opened. Whatever the game keeps is taken from the arena. */
typedef struct {
    sg_spec *spec;
    const sg_game_input *input;
    sg_arena *arena;
    sg_error *error;
    int variant; /* the family's */
} sg_opening;

typedef struct {
    const char *name;     /* NULL ends a list */
    const char *title;    /* optional: the pattern of its name in a figure (title.h) */
    const char *synopsis; /* the specification with its arguments */
    const char *summary;  /* one short line */
    const char *rules;    /* with the meaning of each argument */
    const char *position; /* the notation */
    const char *example;  /* a command line that takes a moment, without "sprague" */
    const char *source;
    sg_graph_use graph;
    /* Takes the arguments and fills in the zeroed game, all but `canonical` and `graph`. */
    sg_status (*open)(const sg_opening *, sg_game *);
    int variant;          /* tells apart families that share an `open` */
    const char *alias_of; /* instead of `open`: the specification that the name stands for */
    const struct sg_bulk_method *bulk; /* optional: a sweep's fast path */
    /* Optional: any solver takes so many bits for each ordered pair of the graph's vertices, at
     * least. `open` must then accept an outline, and the game be fit for planning. */
    unsigned bits_per_pair;
    unsigned radix; /* of its code, if it has one: a sweep puts every digit for a ? */
} sg_family;

/* The first value that a synopsis shows for a key, and its length; or NULL. */
const char *sg_synopsis_value(const char *synopsis, const char *key, size_t key_length,
                              int *length);

/* The family at this place in the catalogue, or NULL past its end. */
const sg_family *sg_catalogue_at(int place);

/* The family that a specification names; its arguments are not looked at. */
sg_status sg_catalogue_find(const char *specification, const sg_family **family, sg_error *error);

sg_status sg_game_open(const char *specification, const sg_game_input *input, sg_arena *arena,
                       sg_game *game, sg_error *error);

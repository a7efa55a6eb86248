/* Vertices as they are written in specifications and positions: by name. Commas separate there, so
 * %XX stands for the byte with that hexadecimal code, as in "Washington%2C DC". */
#pragma once

#include "engine/game/game.h"
#include "engine/graph/graph.h"

/* The length of the first item of a list. Commas inside parentheses do not end it. */
size_t sg_vertex_text_length(const char *list);

sg_status sg_vertex_parse(const sg_graph *graph, const char *text, size_t length, uint32_t *vertex,
                          sg_error *error);

/* Escapes only a name that would not read back as it stands. */
void sg_vertex_print(const sg_graph *graph, uint32_t vertex, sg_buffer *text);

/* For a position that is a bit set of the game's vertices: a list of them. */
extern const sg_notation sg_vertex_set_notation;

/* Where compressed pieces of a table wait for the end of the run. Each rank appends to one file,
 * its part, and keeps the index in memory. What has been appended never changes. */
#pragma once

#include "engine/base/archive.h"
#include "engine/parallel/team.h"

/* A chunk; or some cells of one, followed by a bit set that says which; or a range of a list. */
typedef struct {
    uint64_t key;          /* the chunk's number, or the index of the range's first cell */
    uint64_t cells;        /* that it accounts for */
    uint64_t part, offset; /* where its bytes are */
    uint32_t size;         /* of the encoded values */
    uint32_t mask_size;    /* of the encoded bit set */
    uint32_t listed;       /* entries of a list */
    uint8_t column, bits, bits_needed, unused;
} sg_piece;

typedef struct {
    const sg_team *team;
    const char *folder;
    const char *output; /* for messages */
    bool in_checkpoint, in_memory, is_saved;
    uint64_t number; /* of this rank's part */
    int descriptor;
    _Atomic uint64_t end;
    sg_buffer *pieces;  /* by thread */
    sg_buffer *waiting; /* by thread: the bytes of its latest pieces, not yet written */
} sg_parts;

/* With a `checkpoint` folder the part stays there. With NULL it lies beside the output and has no
 * name, so that it vanishes however the process ends; and without an output, in memory. */
sg_status sg_parts_open(sg_parts *parts, const char *output, const char *checkpoint,
                        const sg_team *team, sg_arena *arena, sg_error *error);

/* Any thread. Fills in where the piece lies. */
sg_status sg_parts_append(sg_parts *parts, sg_piece piece, const void *bytes, int thread,
                          sg_error *error);

/* Writes what is waiting, and joins the threads' pieces in those of thread 0, by column and then
 * key. */
sg_status sg_parts_index(sg_parts *parts, sg_error *error);

sg_status sg_parts_read(const sg_parts *parts, const sg_piece *piece, void *bytes, sg_error *error);

/* Collective. Puts the parts on the disk and saves their index, or shares a saved index
 * among the ranks. */
void sg_parts_serialize(sg_parts *parts, sg_archive *archive);

/* Reading the script of a user's game. */
#pragma once

#include "jobs/api/call/call.h"

/* Collective. If the specification names a script, rank 0 reads it, and every rank has its text as
 * the call's `script`: UTF-8 with plain line ends, however it was saved. */
sg_status sg_call_script(sg_call *call, const char *specification, sg_error *error);

/* The specification without the folders in a script's path, which are no part of a game's name. */
const char *sg_without_folders(const char *specification);

/* The file that a word of the command line names: a script without its arguments, or else the word.
 * `path` has room for PATH_MAX bytes, and is used if need be. */
const char *sg_file_named(const char *word, char *path);

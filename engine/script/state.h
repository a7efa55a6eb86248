/* The inside of a script, for this folder alone. */
#pragma once

#include "engine/script/script.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

struct sg_script {
    lua_State *lua;
    sg_arena *arena;
    uint64_t held, taken;     /* bytes in use, and bytes allocated during this call */
    uint64_t blocks, charged; /* the quota pays for those in use, and for a little more */
    bool is_over_quota;       /* that, and not the script's own limit, refused the last block */
    int hook_calls;           /* during this call */
    sg_status failure;        /* of this call; once it is set, pcall catches nothing */
    sg_error *error;
    bool is_running;    /* a call from within a call shares its limits and its failure */
    bool doubts_orders; /* a function given to table.sort might return a number */

    /* For a script from a file. */
    bool notes_lines;    /* an error sets `line` to the one that was running, if any was */
    bool blames_no_line; /* the failure is not the script's */
    int line;
};

static inline sg_script *sg_script_of(lua_State *lua)
{
    return *(sg_script **)lua_getextraspace(lua);
}

/* Runs body(context), the context being a light userdata, within fresh limits. All that can raise
 * a Lua error belongs in such a body. Counting instructions slows them, so code that has no loops
 * or functions of its own may go without. */
sg_status sg_script_call(sg_script *script, lua_CFunction body, void *context, bool may_loop,
                         sg_error *error);

/* The same for a function and its arguments on the stack. Success leaves one result there. */
sg_status sg_script_run(sg_script *script, int arguments, bool may_loop, sg_error *error);

/* The line of a file that is running, or 0. */
int sg_script_line(lua_State *lua);

/* Ends the call with this status and the message in script->error, whatever pcall lies between. */
int sg_script_abandon(lua_State *lua, sg_status status);

/* Fills the table on top of the stack with Lua's harmless functions. */
void sg_script_add_library(lua_State *lua);

/* The same with the helpers. */
void sg_script_add_helpers(lua_State *lua);

/* Replaces the table on top of the stack by a view that refuses changes and unknown names. */
void sg_script_freeze(lua_State *lua);

/* The key in the registry of the table behind the frozen globals. */
#define SG_SCRIPT_GLOBALS "sprague.globals"

/* The value at this index as an integer, or a Lua error that names `user`. A float will do if it
 * is whole and below 2^53, where no rounding can have made it so. */
int64_t sg_script_integer(lua_State *lua, int index, const char *user);

/* Replaces each list among a C function's arguments by its items, and counts the arguments. */
int sg_script_spread(lua_State *lua);

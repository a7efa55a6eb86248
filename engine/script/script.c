#include "engine/script/state.h"

#include "engine/base/quota.h"

#include <stdlib.h>

enum { MOST_INSTRUCTIONS = 100000000, MOST_HELD_MIB = 256, MOST_TAKEN_GIB = 4 };

enum { INSTRUCTIONS_TO_A_HOOK = 100000, BYTES_BESIDE_BLOCK = 16, CHARGED_AT_ONCE = 1 << 14 };

/* Makes the charge cover what is in use, and so many more bytes. */
static bool charge(sg_script *script, uint64_t more)
{
    uint64_t used = script->held + script->blocks * BYTES_BESIDE_BLOCK + more;
    uint64_t wanted = used + CHARGED_AT_ONCE;
    if (used <= script->charged && script->charged <= wanted + CHARGED_AT_ONCE)
        return true;
    if (wanted < script->charged)
        sg_quota_refund(script->charged - wanted);
    else if (!sg_quota_charge(wanted - script->charged))
        return false;
    script->charged = wanted;
    return true;
}

/* Lua collects its garbage and asks again before it gives up, so `held` limits what is live. A
 * loop that copies an ever longer string takes few instructions; `taken` ends that one. */
static void *allocate(void *context, void *block, size_t old_size, size_t size)
{
    sg_script *script = context;
    uint64_t had = block ? old_size : 0;
    if (size == 0) {
        free(block);
        script->held -= had;
        script->blocks -= block != NULL;
        return NULL;
    }
    if (size > had) {
        bool is_allowed = size - had <= ((uint64_t)MOST_HELD_MIB << 20) - script->held &&
                          script->taken <= (uint64_t)MOST_TAKEN_GIB << 30;
        if (!is_allowed || !charge(script, size - had)) {
            script->is_over_quota = is_allowed;
            return NULL;
        }
    }
    void *moved = realloc(block, size);
    if (moved) {
        script->held += size - had;
        script->blocks += !block;
        script->taken += size;
    }
    return moved;
}

int sg_script_abandon(lua_State *lua, sg_status status)
{
    sg_script_of(lua)->failure = status;
    lua_pushnil(lua);
    return lua_error(lua);
}

static void count_instructions(lua_State *lua, lua_Debug *where)
{
    (void)where;
    sg_script *script = sg_script_of(lua);
    sg_status status = sg_still_wanted(script->error);
    if (++script->hook_calls >= MOST_INSTRUCTIONS / INSTRUCTIONS_TO_A_HOOK)
        status =
            sg_fail(script->error, SG_BAD_INPUT,
                    "still running after %d instructions; is a loop endless?", MOST_INSTRUCTIONS);
    if (status != SG_OK)
        sg_script_abandon(lua, status);
}

int sg_script_line(lua_State *lua)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++)
        if (lua_getinfo(lua, "Sl", &frame) && *frame.source == '@')
            return frame.currentline;
    return 0;
}

static int note_line(lua_State *lua)
{
    int line = sg_script_line(lua);
    if (line > 0)
        sg_script_of(lua)->line = line;
    return 1;
}

static int call_protected(const sg_script *script, int arguments)
{
    lua_State *lua = script->lua;
    if (!script->notes_lines)
        return lua_pcall(lua, arguments, 1, 0);
    int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, note_line);
    lua_insert(lua, handler);
    int outcome = lua_pcall(lua, arguments, 1, handler);
    lua_remove(lua, handler);
    return outcome;
}

static int call_within_limits(sg_script *script, int arguments, bool may_loop, sg_error *error)
{
    script->taken = 0;
    script->hook_calls = 0;
    script->failure = SG_OK;
    script->error = error;
    script->is_running = true;
    if (may_loop)
        lua_sethook(script->lua, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_TO_A_HOOK);
    int outcome = call_protected(script, arguments);
    if (may_loop)
        lua_sethook(script->lua, NULL, 0, 0);
    script->is_running = false;
    return outcome;
}

sg_status sg_script_run(sg_script *script, int arguments, bool may_loop, sg_error *error)
{
    lua_State *lua = script->lua;
    int outcome = script->is_running ? call_protected(script, arguments)
                                     : call_within_limits(script, arguments, may_loop, error);
    if (outcome == LUA_OK)
        return SG_OK;

    if (outcome == LUA_ERRMEM && script->is_over_quota)
        script->failure = sg_quota_fail(error);
    else if (outcome == LUA_ERRMEM)
        sg_error_set(error,
                     "too much memory: a script may hold %d MiB, and allocate %d GiB in one "
                     "evaluation; is a loop endless?",
                     MOST_HELD_MIB, MOST_TAKEN_GIB);
    else if (script->failure == SG_OK)
        sg_error_set(error, "%s",
                     lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1)
                                                      : "error() was called without a message");
    lua_pop(lua, 1);
    return script->failure != SG_OK ? script->failure : SG_BAD_INPUT;
}

sg_status sg_script_call(sg_script *script, lua_CFunction body, void *context, bool may_loop,
                         sg_error *error)
{
    lua_pushcfunction(script->lua, body);
    lua_pushlightuserdata(script->lua, context);
    SG_TRY(sg_script_run(script, 1, may_loop, error));
    lua_pop(script->lua, 1);
    return SG_OK;
}

static int furnish(lua_State *lua)
{
    lua_pushglobaltable(lua);
    sg_script_add_library(lua);
    sg_script_add_helpers(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, SG_SCRIPT_GLOBALS);
    sg_script_freeze(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    return 0;
}

static void close_state(void *object)
{
    const sg_script *script = object;
    if (script->lua)
        lua_close(script->lua);
    sg_quota_refund(script->charged);
}

sg_status sg_script_open(sg_arena *arena, sg_script **script, sg_error *error)
{
    SG_NEW(arena, *script, 1, error);
    SG_TRY(sg_arena_defer(arena, close_state, *script, error));
    lua_State *lua = lua_newstate(allocate, *script);
    if (!lua)
        return sg_fail(error, SG_NO_MEMORY, "no memory to start Lua");
    *(sg_script **)lua_getextraspace(lua) = *script;
    (*script)->lua = lua;
    (*script)->arena = arena;
    return sg_script_call(*script, furnish, NULL, false, error);
}

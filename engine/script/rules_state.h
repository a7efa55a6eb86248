/* The inside of a game's script, for this folder alone. */
#pragma once

#include "engine/expression/tokens.h"
#include "engine/script/rules.h"
#include "engine/script/state.h"

struct sg_rules {
    sg_script *script;
    const char *name;
    const char *source; /* while it loads */
    sg_declaration declared;
    int value[SG_FIELDS]; /* references in the registry */
    sg_spec *spec;        /* NULL once the script is loaded */
    const struct sg_graph *graph;
    sg_buffer equivalent, text, parts;

    sg_options *options; /* NULL outside game.options */
    bool has_moved;
};

/* For the functions that scripts call, which have the rules as their upvalue. */
static inline sg_rules *sg_rules_of(lua_State *lua)
{
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static inline void sg_script_insist(lua_State *lua, sg_status status)
{
    if (status != SG_OK)
        sg_script_abandon(lua, status);
}

/* As sg_arena_take from the script's arena, but a failure ends the call. */
static inline void *sg_script_take(lua_State *lua, uint64_t count, size_t size)
{
    const sg_script *script = sg_script_of(lua);
    void *memory = sg_arena_take(script->arena, count, size, script->error);
    sg_script_insist(lua, memory ? SG_OK : SG_NO_MEMORY);
    return memory;
}

static inline lua_Integer sg_count_keys(lua_State *lua, int table)
{
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        count++;
    return count;
}

/* The script's parameter(name, default, ...). */
int sg_rules_parameter(lua_State *lua);

/* The script's graph(). */
int sg_rules_graph(lua_State *lua);

/* What stands in a script for a function that is not written in Lua. */
int sg_rules_callback(lua_State *lua);

/* Pushes the table `game`, which checks each field as it is set. */
void sg_rules_push_game(lua_State *lua, sg_rules *rules);

/* Completes the declaration once the script has run, or raises an error. */
void sg_rules_settle(lua_State *lua, sg_rules *rules);

/* The key in the registry of a list with each parameter's name, and then its value. */
#define SG_SCRIPT_PARAMETERS "sprague.parameters"

/* Reads game.moves, a list of this length on top of the stack, or raises an error. */
void sg_rules_read_moves(lua_State *lua, sg_rules *rules, int count);

/* Likewise game.transitions. The value of game.states is just below it. */
void sg_rules_read_transitions(lua_State *lua, sg_rules *rules, int count);

/* Lua keeps no line for a table or an operator, so the source is searched for it. */
typedef struct {
    sg_token value; /* the second token after it, as in `key = value` */
    int line;
    bool is_taken;
} sg_mention;

/* Counts the mentions of a token, up to `most`. Unless `sign` is NULL, that must follow it. */
int sg_find_mentions(const char *source, const char *key, const char *sign, sg_mention *found,
                     int most);

/* Reads the one value at `index` as a position: an integer, a list or a string. */
void sg_rules_read_position(lua_State *lua, sg_rules *rules, int index, const char *user,
                            int64_t *position);

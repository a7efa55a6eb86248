/* What scripts keep of Lua's own library. They lose all that reaches outside, that differs from
 * run to run, or that runs code beyond the limits, as finalisers and coroutines would. */
#include "engine/base/integer.h"
#include "engine/expression/types.h"
#include "engine/script/state.h"

#include <lualib.h>
#include <string.h>

static int refuse_unknown(lua_State *lua)
{
    const char *name = luaL_tolstring(lua, 2, NULL), *advice = sg_name_advice(name);
    return luaL_error(lua, "unknown name '%s'%s%s", name, advice ? ": " : "", advice ? advice : "");
}

static int refuse_change(lua_State *lua)
{
    const char *name = luaL_tolstring(lua, 2, NULL);
    return luaL_error(lua, "global names cannot be changed; write 'local %s'", name);
}

void sg_script_freeze(lua_State *lua)
{
    static const luaL_Reg behind[] = {{"__index", refuse_unknown}, {0}};
    static const luaL_Reg before[] = {{"__newindex", refuse_change}, {0}};
    luaL_newlib(lua, behind);
    lua_setmetatable(lua, -2);
    lua_newtable(lua);
    luaL_newlib(lua, before);
    lua_rotate(lua, -3, -1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

static int call_protected(lua_State *lua)
{
    luaL_checkany(lua, 1);
    int outcome = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    /* Raising Lua's own message for a lack of memory raises that kind of error again. */
    if (outcome == LUA_ERRMEM || sg_script_of(lua)->failure != SG_OK)
        return lua_error(lua);
    lua_pushboolean(lua, outcome == LUA_OK);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

static int next_item(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer i = luaL_intop(+, luaL_checkinteger(lua, 2), 1);
    lua_pushinteger(lua, i);
    return lua_rawgeti(lua, 1, i) == LUA_TNIL ? 1 : 2;
}

/* Lua's ipairs reads past the end, which a list that is a variable refuses. */
static int each_item(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushcfunction(lua, next_item);
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, 0);
    return 3;
}

/* Lua's own order of keys depends on a seed that changes with every state. */
static const char sorted_pairs[] = "local next, sort, type = next, (...).sort, type\n"
                                   "local function before(a, b)\n"
                                   "  if type(a) ~= type(b) then return type(a) < type(b) end\n"
                                   "  if type(a) == 'boolean' then return b and not a end\n"
                                   "  return a < b\n"
                                   "end\n"
                                   "function pairs(t)\n"
                                   "  local keys, i = {}, 0\n"
                                   "  for key in next, t do keys[#keys + 1] = key end\n"
                                   "  sort(keys, before)\n"
                                   "  return function() i = i + 1; return keys[i], t[keys[i]] end\n"
                                   "end";

/* Runs, on the same arguments, the function of Lua's library that this one stands in for. */
static int call_original(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Whether the first of the two values on top of the stack precedes the second, by the function at
 * `order` or else by <. Pops them. */
static bool precedes(lua_State *lua, int order)
{
    if (lua_isnil(lua, order)) {
        bool less = lua_compare(lua, -2, -1, LUA_OPLT);
        lua_pop(lua, 2);
        return less;
    }
    lua_pushvalue(lua, order);
    lua_insert(lua, -3);
    lua_call(lua, 2, 1);
    if (lua_type(lua, -1) > LUA_TBOOLEAN)
        sg_script_abandon(lua, sg_fail(sg_script_of(lua)->error, SG_BAD_INPUT,
                                       "the order of table.sort gives a %s where true or false is "
                                       "wanted; write a comparison, as in a < b",
                                       luaL_typename(lua, -1)));
    bool less = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return less;
}

static int checked_order(lua_State *lua)
{
    lua_pushboolean(lua, precedes(lua, lua_upvalueindex(1)));
    return 1;
}

/* Lua's quicksort takes pivots from the clock once a partition is uneven by a factor of 128, so
 * longer lists are merged instead. */
static int sort(lua_State *lua)
{
    enum { LIST = 1, ORDER, MERGED, LONGEST_QUICKSORT = 128 };
    lua_settop(lua, ORDER);
    luaL_checktype(lua, LIST, LUA_TTABLE);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, LIST);
    if (count <= LONGEST_QUICKSORT) {
        if (lua_iscfunction(lua, ORDER) ||
            (lua_isfunction(lua, ORDER) && sg_script_of(lua)->doubts_orders))
            lua_pushcclosure(lua, checked_order, 1);
        return call_original(lua);
    }
    lua_newtable(lua);
    for (lua_Integer run = 1; run < count; run *= 2)
        for (lua_Integer start = 1; start + run <= count; start += 2 * run) {
            lua_Integer left = start, right = start + run, merged = 0;
            while (left < start + run) {
                bool takes_right = right < start + 2 * run && right <= count;
                if (takes_right) {
                    lua_rawgeti(lua, LIST, right);
                    lua_rawgeti(lua, LIST, left);
                    takes_right = precedes(lua, ORDER);
                }
                lua_rawgeti(lua, LIST, takes_right ? right++ : left++);
                lua_rawseti(lua, MERGED, ++merged);
            }
            for (; merged > 0; merged--) {
                lua_rawgeti(lua, MERGED, merged);
                lua_rawseti(lua, LIST, start + merged - 1);
            }
        }
    return 0;
}

/* Lua writes a table or a function as its address. */
static int write_value(lua_State *lua)
{
    for (int i = lua_gettop(lua); i > 0; i--)
        if (lua_type(lua, i) > LUA_TSTRING)
            return luaL_error(lua,
                              "a %s would be written as its address, which differs on each run; "
                              "write table.concat(t, ',') for the items of a list",
                              luaL_typename(lua, i));
    return call_original(lua);
}

static int format(lua_State *lua)
{
    for (const char *at = luaL_checkstring(lua, 1); (at = strchr(at, '%')); at += *at != '\0') {
        at += 1 + strspn(at + 1, "-0123456789");
        if (*at == 'p')
            return luaL_error(lua, "%%p writes an address, which differs on each run; write %%s");
    }
    return write_value(lua);
}

/* Lua copies even nothing as often as it is told, and that counts as one instruction. */
static int repeat(lua_State *lua)
{
    size_t length, between;
    luaL_checklstring(lua, 1, &length);
    luaL_optlstring(lua, 3, "", &between);
    if (length + between == 0) {
        luaL_checkinteger(lua, 2);
        lua_settop(lua, 1);
        return 1;
    }
    return call_original(lua);
}

static void wrap(lua_State *lua, const luaL_Reg *wrappers)
{
    for (; wrappers->name; wrappers++) {
        lua_getfield(lua, -1, wrappers->name);
        lua_pushcclosure(lua, wrappers->func, 1);
        lua_setfield(lua, -2, wrappers->name);
    }
}

static void drop(lua_State *lua, const char *const *names)
{
    for (; *names; names++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *names);
    }
}

void sg_script_add_library(lua_State *lua)
{
    static const struct {
        const char *name;
        lua_CFunction open;
        const char *dropped[3];
        luaL_Reg wrappers[3];
    } libraries[] = {{"math", luaopen_math, {"random", "randomseed"}, {{0}}},
                     {"string", luaopen_string, {"dump"}, {{"format", format}, {"rep", repeat}}},
                     {"table", luaopen_table, {"move"}, {{"sort", sort}}}};
    static const char *const dropped[] = {
        "_G",    "collectgarbage", "dofile", "getmetatable", "load", "loadfile", "next",
        "print", "rawget",         "rawset", "setmetatable", "warn", "xpcall",   NULL};
    static const luaL_Reg replaced[] = {{"pcall", call_protected}, {"ipairs", each_item}, {0}};

    luaL_requiref(lua, LUA_GNAME, luaopen_base, false);
    lua_pop(lua, 1);
    for (size_t i = 0; i < SG_COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].open, false);
        drop(lua, libraries[i].dropped);
        wrap(lua, libraries[i].wrappers);
        sg_script_freeze(lua);
        lua_setfield(lua, -2, libraries[i].name);
    }
    if (luaL_loadbufferx(lua, sorted_pairs, strlen(sorted_pairs), "=pairs", "t") != LUA_OK)
        lua_error(lua);
    luaopen_table(lua); /* the keys are distinct, so Lua's own sort will do */
    lua_call(lua, 1, 0);
    drop(lua, dropped);
    wrap(lua, (const luaL_Reg[]){{"tostring", write_value}, {0}});
    luaL_setfuncs(lua, replaced, 0);
}

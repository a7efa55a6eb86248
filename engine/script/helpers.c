/* The helpers of expressions, as functions of Lua. */
#include "engine/expression/helpers.h"
#include "engine/base/integer.h"
#include "engine/script/state.h"

/* The usual argument, for which one call into Lua is enough. */
static inline bool is_small_integer(lua_State *lua, int index, int64_t *value)
{
    int whole;
    *value = lua_tointegerx(lua, index, &whole);
    return whole && *value > -(INT64_C(1) << 53) && *value < INT64_C(1) << 53;
}

int64_t sg_script_integer(lua_State *lua, int index, const char *user)
{
    int64_t value;
    if (is_small_integer(lua, index, &value) || lua_isinteger(lua, index))
        return value;
    if (lua_type(lua, index) != LUA_TNUMBER)
        return luaL_error(lua, "%s needs an integer, and got %s", user, luaL_typename(lua, index));
    return luaL_error(lua,
                      "%s needs an integer, and got the float %f; divide with // instead of /, "
                      "and write large numbers in full or with pow",
                      user, lua_tonumber(lua, index));
}

int sg_script_spread(lua_State *lua)
{
    int count = lua_gettop(lua);
    for (int i = count; i >= 1; i--) {
        if (!lua_istable(lua, i))
            continue;
        int length = (int)sg_min(lua_rawlen(lua, i), INT32_MAX / 2);
        luaL_checkstack(lua, length + LUA_MINSTACK, "the list is too long");
        for (int item = 1; item <= length; item++)
            lua_rawgeti(lua, i, item);
        lua_rotate(lua, i, length);
        lua_remove(lua, i + length);
        count += length - 1;
    }
    return count;
}

enum { FEW = 64 };

/* Counts the arguments into `few`, or gives -1 if they are too many or not the usual ones. */
static int read_few(lua_State *lua, bool spreads, int64_t *few)
{
    int count = 0;
    for (int i = 1, top = lua_gettop(lua); i <= top; i++) {
        if (count < FEW && is_small_integer(lua, i, few + count)) {
            count++;
            continue;
        }
        if (!spreads || !lua_istable(lua, i))
            return -1;
        for (lua_Unsigned item = 1, length = lua_rawlen(lua, i); item <= length; item++) {
            lua_rawgeti(lua, i, (lua_Integer)item);
            bool fits = count < FEW && is_small_integer(lua, -1, few + count++);
            lua_pop(lua, 1);
            if (!fits)
                return -1;
        }
    }
    return count;
}

static int call_helper(lua_State *lua)
{
    const sg_helper *helper = lua_touserdata(lua, lua_upvalueindex(1));
    int64_t few[FEW], *arguments = few, result = 0;
    int count = read_few(lua, helper->most == SG_ANY_NUMBER, few);
    if (count < 0) {
        count = helper->most == SG_ANY_NUMBER ? sg_script_spread(lua) : lua_gettop(lua);
        if (count > FEW)
            arguments = lua_newuserdatauv(lua, (size_t)count * sizeof *arguments, 0);
        for (int i = 0; i < count; i++)
            arguments[i] = sg_script_integer(lua, i + 1, helper->name);
    }
    sg_error error;
    if (sg_helper_call(helper, arguments, count, &result, &error) != SG_OK)
        return luaL_error(lua, "%s", error.text);
    lua_pushinteger(lua, result);
    return 1;
}

void sg_script_add_helpers(lua_State *lua)
{
    for (const sg_helper *helper = sg_helpers; helper->name; helper++) {
        lua_pushlightuserdata(lua, (void *)helper);
        lua_pushcclosure(lua, call_helper, 1);
        lua_setfield(lua, -2, helper->name);
    }
}

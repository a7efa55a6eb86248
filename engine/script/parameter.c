/* A parameter has the type of its default: an integer, one of some words, or a list of integers. */
#include "engine/base/number.h"
#include "engine/script/rules_state.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { LONGEST_LIST = 1024 };

/* The argument is at fault, not the script's line. */
static void insist(lua_State *lua, sg_status status)
{
    sg_script_of(lua)->blames_no_line = status != SG_OK;
    sg_script_insist(lua, status);
}

static const char *word_at(lua_State *lua, int index)
{
    const char *word = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    bool sound = isalpha((unsigned char)*word);
    for (const char *at = word; *at; at++)
        sound = sound && (isalnum((unsigned char)*at) || *at == '_' || *at == '-');
    if (!sound)
        luaL_error(lua, "a parameter's name and its choices are single words in quotes, as in "
                        "parameter(\"k\", 2) or parameter(\"side\", \"left\", \"right\")");
    return word;
}

static int64_t integer_or(lua_State *lua, int index, int64_t fallback)
{
    return lua_isnoneornil(lua, index) ? fallback : sg_script_integer(lua, index, "parameter");
}

static void take_integer(lua_State *lua, sg_spec *spec, const char *name)
{
    int64_t fallback = integer_or(lua, 2, SG_REQUIRED), value;
    int64_t least = integer_or(lua, 3, -INT64_MAX), most = integer_or(lua, 4, INT64_MAX);
    if (fallback != SG_REQUIRED && (fallback < least || fallback > most))
        luaL_error(lua,
                   "the default of %s is outside its limits; write parameter(name, default, "
                   "least, most)",
                   name);
    insist(lua,
           sg_spec_integer(spec, name, fallback, least, most, &value, sg_script_of(lua)->error));
    lua_pushinteger(lua, value);
}

static void take_word(lua_State *lua, sg_spec *spec, const char *name)
{
    int last = lua_gettop(lua), choice;
    lua_pushstring(lua, word_at(lua, 2));
    for (int i = 3; i <= last; i++) {
        lua_pushfstring(lua, "|%s", word_at(lua, i));
        lua_concat(lua, 2);
    }
    insist(lua,
           sg_spec_choice(spec, name, lua_tostring(lua, -1), &choice, sg_script_of(lua)->error));
    lua_pushvalue(lua, 2 + choice);
}

/* Either S=(1,2,3), or S=1,2,3 as a sweep writes a subset. */
static sg_status read_list(sg_spec *spec, const char *text, int64_t *items, int *count,
                           sg_error *error)
{
    *count = 0;
    if (strcmp(text, "()") == 0)
        return SG_OK;
    SG_TRY(sg_parse_list(text, LONGEST_LIST, items, count, error));
    sg_argument *next = spec->arguments, *end = next + spec->count;
    while (next->value != text)
        next++;
    for (next++; *text != '(' && next < end && !next->key && *count < LONGEST_LIST; next++) {
        next->taken = true;
        SG_TRY(sg_parse_integer(next->value, strlen(next->value), &items[(*count)++], error));
    }
    return SG_OK;
}

static void take_list(lua_State *lua, sg_spec *spec, const char *name)
{
    int64_t items[LONGEST_LIST];
    if (lua_rawlen(lua, 2) > LONGEST_LIST)
        luaL_error(lua, "a parameter's list has at most %d items", LONGEST_LIST);
    int count = (int)lua_rawlen(lua, 2);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, 2, i + 1);
        items[i] = sg_script_integer(lua, -1, "a parameter's list");
        lua_pop(lua, 1);
    }
    const char *text = sg_spec_take(spec, name);
    sg_error *error = sg_script_of(lua)->error;
    if (text && read_list(spec, text, items, &count, error) != SG_OK) {
        sg_error_prefix(error, "%s: %s: ", spec->name, name);
        insist(lua, SG_BAD_INPUT);
    }
    sg_spec_write(spec, "%s=(", name);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        sg_buffer_print(spec->canonical, "%s%" PRId64, i > 0 ? "," : "", items[i]);
        lua_pushinteger(lua, items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    sg_buffer_print(spec->canonical, ")");
}

int sg_rules_parameter(lua_State *lua)
{
    sg_spec *spec = sg_rules_of(lua)->spec;
    if (!spec)
        return luaL_error(lua, "call parameter at the top of the file, outside any function");
    const char *name = word_at(lua, 1);
    if (strstr(sg_buffer_text(spec->keys), lua_pushfstring(lua, " %s=", name)))
        return luaL_error(lua, "the parameter %s is declared twice", name);
    lua_pop(lua, 1);
    if (lua_type(lua, 2) == LUA_TSTRING)
        take_word(lua, spec, name);
    else if (lua_istable(lua, 2))
        take_list(lua, spec, name);
    else
        take_integer(lua, spec, name);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, SG_SCRIPT_PARAMETERS);
    for (int i = 0; i < 2; i++) {
        lua_pushvalue(lua, i == 0 ? 1 : -2);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
    lua_pop(lua, 1);
    return 1;
}

/* game.moves: a list of tables {to = "...", where = "..."}, read as data. */
#include "engine/game/moves.h"
#include "engine/expression/tokens.h"
#include "engine/script/rules_state.h"

#include <string.h>

#define EXAMPLE "{to = \"x - k, y\", where = \"k >= 1\"}"

int sg_find_mentions(const char *source, const char *key, const char *sign, sg_mention *found,
                     int most)
{
    int count = 0, line = 1;
    sg_token token = sg_token_at(source);
    while (token.kind != SG_TOKEN_END && count < most) {
        sg_token next = sg_token_is(token, "--")
                            ? sg_token_at(token.text + strcspn(token.text, "\n"))
                            : sg_token_after(token);
        for (; source < token.text; source++)
            line += *source == '\n';
        if (sg_token_is(token, key) && (!sign || sg_token_is(next, sign)))
            found[count++] = (sg_mention){sg_token_after(next), line, false};
        token = next;
    }
    return count;
}

/* The first that spells this target and serves no other move; or the last that spells it; or NULL.
 */
static sg_mention *spelling_of(const char *to, sg_mention *found, int count)
{
    sg_mention *best = NULL;
    for (sg_mention *m = found; m < found + count && (!best || best->is_taken); m++)
        if (m->value.kind == SG_TOKEN_STRING && (size_t)m->value.length == strlen(to) + 2 &&
            memcmp(m->value.text + 1, to, strlen(to)) == 0)
            best = m;
    return best;
}

static void add_parameters(lua_State *lua, sg_moves *moves)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, SG_SCRIPT_PARAMETERS);
    for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i += 2) {
        bool is_integer = lua_rawgeti(lua, -2, i + 1) == LUA_TNUMBER;
        sg_moves_parameter(moves, lua_tostring(lua, -2), lua_tointeger(lua, -1));
        sg_script_insist(lua, moves->status);
        if (!is_integer)
            moves->parameter[moves->parameters - 1].refusal =
                "a move sees only integer parameters; build the list of moves with a loop or an if";
        lua_pop(lua, 2);
    }
    lua_pop(lua, 2);
}

/* The string under this key of the table on top of the stack, which keeps it; or NULL. */
static const char *text_at(lua_State *lua, const char *key)
{
    lua_pushstring(lua, key);
    int type = lua_rawget(lua, -2);
    const char *text = type == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    if (type != LUA_TNIL && (!text || strlen(text) != lua_rawlen(lua, -1)))
        luaL_error(lua, "a move's `%s` is an expression in quotes, as in " EXAMPLE, key);
    lua_pop(lua, 1);
    return text;
}

static void check_keys(lua_State *lua)
{
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 2)) {
        const char *key = luaL_tolstring(lua, -2, NULL);
        if (strcmp(key, "to") != 0 && strcmp(key, "where") != 0)
            luaL_error(lua, "a move has `to` and `where`, and no `%s`; write it like " EXAMPLE,
                       key);
    }
}

void sg_rules_read_moves(lua_State *lua, sg_rules *rules, int count)
{
    sg_script *script = rules->script;
    int list = lua_gettop(lua), line = script->line;
    if (count == 0)
        luaL_error(lua, "the list is empty, so the game has no move");
    sg_mention *found = lua_newuserdatauv(lua, SG_MOST_DECLARED * sizeof *found, 0);
    int mentions = sg_find_mentions(rules->source, "to", "=", found, SG_MOST_DECLARED);
    sg_moves *moves = sg_script_take(lua, 1, sizeof *moves);
    sg_moves_begin(moves, rules->declared.dimensions, rules->declared.line[SG_FIELD_SORTED] != 0,
                   script->arena, script->error);
    moves->has_own_level = rules->declared.line[SG_FIELD_LEVEL] != 0;
    add_parameters(lua, moves);
    for (int i = 1; i <= count; i++) {
        script->line = mentions == count ? found[i - 1].line : line;
        if (lua_rawgeti(lua, list, i) != LUA_TTABLE)
            luaL_error(lua, "each move is a table, as in " EXAMPLE);
        const char *to = text_at(lua, "to");
        sg_mention *own = to ? spelling_of(to, found, mentions) : NULL;
        if (own) {
            own->is_taken = true;
            script->line = own->line;
        }
        check_keys(lua);
        if (!to)
            luaL_error(lua, "a move needs `to`, as in " EXAMPLE);
        sg_moves_add(moves, to, text_at(lua, "where"));
        sg_script_insist(lua, moves->status);
        moves->last->line = script->line;
        lua_pop(lua, 1);
    }
    /* No move need descend from a terminal position. A faulty region is refused later, by name. */
    sg_moves ended = *moves;
    if (rules->declared.terminal)
        sg_moves_end_at(&ended, rules->declared.terminal);
    moves->terminal = (ended.status == SG_OK ? &ended : moves)->terminal;
    rules->declared.moves = moves;
}

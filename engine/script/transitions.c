/* game.states and game.transitions: a list of tables {from = ..., take = ..., to = ...}. They are
 * read once, as data, so no move can depend on the heap. */
#include "engine/base/sort.h"
#include "engine/game/heap_rules.h"
#include "engine/script/rules_state.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define EXAMPLE "{from = \"odd\", take = {1, 3}, to = \"even\"}"

enum { FROM, TAKE, TO, KEYS, LONGEST_NAME = 60 };

static const char *const keys[KEYS] = {"from", "take", "to"};

typedef struct {
    sg_script *script;
    sg_subtraction *rules;
    int numbers;       /* the place on the stack of a table from each state's name to its number */
    int item;          /* of the list, from 1 */
    sg_buffer *found;  /* of sg_transition */
    sg_buffer *listed; /* for each key: of uint32_t, for the item in hand */
} reader;

/* A name begins with a letter, so that a number in a position is always a state's number. */
static bool is_name(lua_State *lua)
{
    const char *name = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_' || name[length] == '-')
        length++;
    return isalpha((unsigned char)*name) && length == lua_rawlen(lua, -1) && length <= LONGEST_NAME;
}

static void read_states(lua_State *lua, const reader *r, int states)
{
    lua_Integer count = lua_istable(lua, states) ? sg_count_keys(lua, states)
                                                 : sg_script_integer(lua, states, "game.states");
    if (count < 1 || count > SG_MOST_STATES)
        luaL_error(lua, "a game has from 1 to %d states, not %I", SG_MOST_STATES, count);
    r->rules->states = (uint32_t)count;
    if (!lua_istable(lua, states))
        return;
    const char **names = sg_script_take(lua, (uint64_t)count, sizeof *names);
    r->rules->names = names;
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, states, i + 1);
        if (!is_name(lua))
            luaL_error(lua,
                       "game.states is a number or a list of names, such as {\"odd\", \"even\"}; a "
                       "name is a letter, and up to %d more letters, digits, _ and -",
                       LONGEST_NAME - 1);
        size_t size = lua_rawlen(lua, -1) + 1;
        names[i] = memcpy(sg_script_take(lua, size, 1), lua_tostring(lua, -1), size);
        if (lua_getfield(lua, r->numbers, names[i]) != LUA_TNIL)
            luaL_error(lua, "game.states has \"%s\" twice", names[i]);
        lua_pushinteger(lua, i);
        lua_setfield(lua, r->numbers, names[i]);
        lua_pop(lua, 2);
    }
}

/* Takes the state or the amount off the stack. */
static void read_member(lua_State *lua, const reader *r, int key)
{
    int given = lua_gettop(lua), is_integer = false;
    bool is_named = key != TAKE && r->rules->names;
    int least = key == TAKE, most = key == TAKE ? SG_LARGEST_MOVE : (int)r->rules->states - 1;
    lua_pushvalue(lua, given);
    if (is_named)
        lua_rawget(lua, r->numbers);
    lua_Integer number =
        lua_type(lua, -1) == LUA_TNUMBER ? lua_tointegerx(lua, -1, &is_integer) : 0;
    if (!is_integer || number < least || number > most) {
        int type = lua_type(lua, given);
        const char *shown =
            type == LUA_TSTRING   ? lua_pushfstring(lua, "\"%s\"", lua_tostring(lua, given))
            : type == LUA_TNUMBER ? lua_tostring(lua, given)
                                  : lua_pushfstring(lua, "a %s", lua_typename(lua, type));
        if (is_named)
            luaL_error(lua, "transition %d: `%s` must be a name in game.states, not %s", r->item,
                       keys[key], shown);
        luaL_error(lua, "transition %d: `%s` must be an integer from %d to %d, not %s", r->item,
                   keys[key], least, most, shown);
    }
    sg_buffer_append(&r->listed[key], &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
    lua_settop(lua, given - 1);
}

/* The one member under this key of the table on top of the stack, or its list of them. */
static uint64_t read_members(lua_State *lua, const reader *r, int key)
{
    r->listed[key].size = 0;
    lua_pushstring(lua, keys[key]);
    int type = lua_rawget(lua, -2), list = lua_gettop(lua);
    if (type == LUA_TNIL)
        luaL_error(lua, "transition %d needs `%s`, as in " EXAMPLE, r->item, keys[key]);
    if (type != LUA_TTABLE) {
        read_member(lua, r, key);
    } else {
        for (lua_Integer i = 1, count = sg_count_keys(lua, list); i <= count; i++) {
            if (lua_rawgeti(lua, list, i) == LUA_TNIL)
                luaL_error(lua, "transition %d: `%s` needs a plain list, as in " EXAMPLE, r->item,
                           keys[key]);
            read_member(lua, r, key);
        }
        lua_pop(lua, 1);
    }
    sg_script_insist(lua, sg_buffer_status(&r->listed[key], r->script->error));
    return r->listed[key].size / sizeof(uint32_t);
}

/* The table on top of the stack stands for every choice from its three lists. */
static void read_item(lua_State *lua, const reader *r)
{
    if (!lua_istable(lua, -1))
        luaL_error(lua, "transition %d must be a table, as in " EXAMPLE, r->item);
    uint64_t count[KEYS], choices = 1;
    for (int key = 0; key < KEYS; key++) {
        count[key] = read_members(lua, r, key);
        choices = sg_size_mul(choices, count[key]);
    }
    if (sg_count_keys(lua, lua_gettop(lua)) != KEYS)
        luaL_error(lua, "transition %d may have only `from`, `take` and `to`, as in " EXAMPLE,
                   r->item);
    if (choices > SG_MOST_TRANSITIONS - r->found->size / sizeof(sg_transition))
        luaL_error(lua, "a game has at most %d transitions", SG_MOST_TRANSITIONS);
    const uint32_t *from = r->listed[FROM].data, *take = r->listed[TAKE].data,
                   *to = r->listed[TO].data;
    for (uint64_t i = 0; i < choices; i++) {
        sg_transition move = {from[i / count[TO] / count[TAKE]], take[i / count[TO] % count[TAKE]],
                              to[i % count[TO]]};
        sg_buffer_append(r->found, &move, sizeof move);
    }
    sg_script_insist(lua, sg_buffer_status(r->found, r->script->error));
}

static int by_take(const void *left, const void *right)
{
    const sg_transition *a = left, *b = right;
    return a->take != b->take ? (int)a->take - (int)b->take : (int)a->to - (int)b->to;
}

static int by_state(const void *left, const void *right)
{
    const sg_transition *a = left, *b = right;
    return a->from != b->from ? (int)a->from - (int)b->from : by_take(a, b);
}

static void put_in_order(lua_State *lua, const reader *r)
{
    sg_subtraction *rules = r->rules;
    sg_transition *move = r->found->data;
    uint32_t count = (uint32_t)(r->found->size / sizeof *move), amounts = 0;
    uint32_t *amount = sg_script_take(lua, count, sizeof *amount);
    uint32_t *first = sg_script_take(lua, (uint64_t)rules->states + 1, sizeof *first);
    qsort(move, count, sizeof *move, by_take);
    for (uint32_t i = 0; i < count; i++)
        if (i == 0 || move[i].take != move[i - 1].take)
            amount[amounts++] = move[i].take;
    if (amounts > SG_MOST_MOVES)
        luaL_error(lua, "a game takes at most %d different amounts", SG_MOST_MOVES);
    count = (uint32_t)sg_sort_distinct(move, count, sizeof *move, by_state);
    for (uint32_t i = 0; i < count; i++)
        first[move[i].from + 1]++;
    for (uint32_t state = 0; state < rules->states; state++)
        first[state + 1] += first[state];
    rules->set = (sg_move_set){amount, amounts};
    rules->transition = move;
    rules->first = first;
}

void sg_rules_read_transitions(lua_State *lua, sg_rules *rules, int count)
{
    const int *line = rules->declared.line;
    int list = lua_gettop(lua);
    lua_newtable(lua);
    reader r = {rules->script, .numbers = lua_gettop(lua)};
    r.rules = sg_script_take(lua, 1, sizeof *r.rules);
    r.rules->overshoots = line[SG_FIELD_OVERSHOOT] != 0;
    sg_script_insist(lua, sg_buffers_new(&r.found, 1, r.script->arena, r.script->error));
    sg_script_insist(lua, sg_buffers_new(&r.listed, KEYS, r.script->arena, r.script->error));
    r.script->line = line[SG_FIELD_STATES];
    read_states(lua, &r, list - 1);

    /* One mention of `take` is that of a loop, and so of every item. */
    sg_mention *mention = lua_newuserdatauv(lua, ((size_t)count + 1) * sizeof *mention, 0);
    int mentions = sg_find_mentions(rules->source, keys[TAKE], "=", mention, count + 1);
    for (r.item = 1; r.item <= count; r.item++) {
        r.script->line = mentions == count ? mention[r.item - 1].line
                         : mentions == 1   ? mention->line
                                           : line[SG_FIELD_TRANSITIONS];
        lua_rawgeti(lua, list, r.item);
        read_item(lua, &r);
        lua_pop(lua, 1);
    }
    r.script->line = line[SG_FIELD_TRANSITIONS];
    if (r.found->size == 0)
        luaL_error(lua, "there is no transition, so the game has no move");
    put_in_order(lua, &r);
    rules->declared.transitions = r.rules;
}

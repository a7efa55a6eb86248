/* An expression becomes a Lua function whose parameters are the variables that it mentions, with a
 * call round each guarded node. A short native one is evaluated without Lua, until that fails:
 * then Lua, whose integers wrap round, has the last word. */
#include "engine/script/expression.h"

#include "engine/base/integer.h"
#include "engine/expression/evaluate.h"
#include "engine/expression/helpers.h"
#include "engine/expression/types.h"
#include "engine/script/state.h"

#include <stdlib.h>
#include <string.h>

/* A call into Lua, or from it, costs what its quicker operators save on so many nodes. */
enum { MOST_ARGUMENTS = 1024, NODES_FOR_A_CALL = 24 };

/* Lua puts this before its messages, with a line number that says nothing of one line. */
#define CHUNK "expression"

typedef struct {
    int name;
    sg_type type;
    int list; /* the registry's reference to a table, which every evaluation fills anew */
} parameter;

struct sg_expression {
    sg_script *script;
    int function; /* a reference in the registry */
    sg_type wanted;
    sg_tree tree;
    bool may_loop, is_native;
    bool is_direct; /* nothing round the call can raise a Lua error, so it needs no wrapper */
    int parameters;
    parameter parameter[SG_MAX_NAMES];
    const sg_value *values; /* of the evaluation under way */
};

static int call_function(lua_State *lua)
{
    const sg_name *name = lua_touserdata(lua, lua_upvalueindex(1));
    int64_t integers[MOST_ARGUMENTS], result = 0;
    sg_value arguments = {0};
    if (lua_gettop(lua) == 1 && lua_type(lua, 1) == LUA_TSTRING) {
        arguments = (sg_value){.text = lua_tostring(lua, 1), .length = lua_rawlen(lua, 1)};
    } else {
        int count = sg_script_spread(lua);
        if (count > MOST_ARGUMENTS)
            return luaL_error(lua, "%s takes at most %d numbers", name->name, MOST_ARGUMENTS);
        for (int i = 0; i < count; i++)
            integers[i] = sg_script_integer(lua, i + 1, name->name);
        arguments = (sg_value){.list = integers, .length = (uint64_t)count};
    }
    sg_status status = name->function(name->context, &arguments, &result, sg_script_of(lua)->error);
    if (status != SG_OK)
        return sg_script_abandon(lua, status);
    if (name->type == SG_TYPE_BOOLEAN)
        lua_pushboolean(lua, result != 0);
    else
        lua_pushinteger(lua, result);
    return 1;
}

static int refuse_item(lua_State *lua)
{
    const char *name = lua_tostring(lua, lua_upvalueindex(1));
    return luaL_error(lua, "there is no %s[%s]: the list has %I items, counted from 1", name,
                      luaL_tolstring(lua, 2, NULL), (lua_Integer)lua_rawlen(lua, 1));
}

/* A missing item would be nil, and nil is silently unequal to everything. */
static int new_list(lua_State *lua, const char *name)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, refuse_item, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

/* Replaces the source on top of the stack by its compiled chunk. */
static void load(lua_State *lua)
{
    if (luaL_loadbufferx(lua, lua_tostring(lua, -1), lua_rawlen(lua, -1), "=" CHUNK, "t") != LUA_OK)
        lua_error(lua);
    lua_remove(lua, -2);
}

static unsigned type_at(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) ? SG_IS_TRUE : SG_IS_FALSE;
    case LUA_TNUMBER:
        return SG_IS_NUMBER;
    case LUA_TSTRING:
        return SG_IS_STRING;
    case LUA_TTABLE:
        return SG_IS_TABLE;
    case LUA_TFUNCTION:
        return SG_IS_FUNCTION;
    default:
        return SG_IS_NIL;
    }
}

/* A guard's first argument is the number of its node. */
static const sg_node *guarded_node(lua_State *lua)
{
    return (const sg_node *)lua_touserdata(lua, lua_upvalueindex(1)) + lua_tointeger(lua, 1);
}

static int guard_condition(lua_State *lua)
{
    unsigned type = type_at(lua, 2);
    if (!(type & SG_IS_BOOLEAN) &&
        sg_guard_condition(guarded_node(lua), type, sg_script_of(lua)->error) != SG_OK)
        return sg_script_abandon(lua, SG_BAD_INPUT);
    return lua_gettop(lua) - 1;
}

static int guard_comparison(lua_State *lua)
{
    if (lua_type(lua, 2) != lua_type(lua, 3) &&
        sg_guard_comparison(guarded_node(lua), type_at(lua, 2), type_at(lua, 3),
                            sg_script_of(lua)->error) != SG_OK)
        return sg_script_abandon(lua, SG_BAD_INPUT);
    lua_settop(lua, 3);
    lua_pushboolean(lua, lua_rawequal(lua, 2, 3));
    return 1;
}

/* What is written into the text for a guard. Sorted as numbers, the edits are in the order of the
 * text, and of two guards that open together the outer is first. */
enum { CLOSE, COMMA, OPEN, NODE_BITS = 24, LAST_NODE = (1 << NODE_BITS) - 1 };

static uint64_t edit(int64_t offset, unsigned kind, int64_t node)
{
    return ((uint64_t)offset * 4 + kind) << NODE_BITS | (uint64_t)(LAST_NODE - node);
}

/* Pushes the text with its guards: `a ~= b` may become `(not __compare(2, a, b))`. */
static const char *guarded_text(lua_State *lua, const sg_tree *tree)
{
    size_t count = 0, nodes = (size_t)(tree->root + 1 - tree->nodes);
    uint64_t *edits = lua_newuserdatauv(lua, 3 * nodes * sizeof *edits, 0);
    for (const sg_node *node = tree->nodes; node <= tree->root; node++) {
        if (!node->is_guarded)
            continue;
        edits[count++] = edit(node->text - tree->text, OPEN, node - tree->nodes);
        edits[count++] = edit(node->text + node->length - tree->text, CLOSE, node - tree->nodes);
        if (node->kind == SG_NODE_EQUAL || node->kind == SG_NODE_UNEQUAL)
            edits[count++] = edit(node->value, COMMA, node - tree->nodes);
    }
    qsort(edits, count, sizeof *edits, sg_ascending);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    const char *copied = tree->text;
    for (size_t i = 0; i < count; i++) {
        int number = LAST_NODE - (int)(edits[i] & LAST_NODE);
        uint64_t kind = (edits[i] >> NODE_BITS) % 4;
        const char *at = tree->text + (edits[i] >> NODE_BITS) / 4;
        bool negates = tree->nodes[number].kind == SG_NODE_UNEQUAL;
        bool compares = negates || tree->nodes[number].kind == SG_NODE_EQUAL;
        luaL_addlstring(&text, copied, (size_t)(at - copied));
        copied = at + (kind == COMMA ? strlen("==") : 0);
        if (kind == OPEN)
            lua_pushfstring(lua, " %s%s(%d,", negates ? "(not " : "",
                            compares ? "__compare" : "__condition", number);
        else
            lua_pushstring(lua, kind == COMMA ? "," : negates ? "))" : ")");
        luaL_addvalue(&text);
    }
    luaL_addstring(&text, copied);
    luaL_pushresult(&text);
    return lua_tostring(lua, -1);
}

static bool is_wanted(const sg_tree *tree, int name, bool function)
{
    return tree->used >> name & 1 && (tree->names[name].function != NULL) == function;
}

/* Pushes the functions' or the variables' names, each followed by a comma. */
static const char *listed(lua_State *lua, const sg_tree *tree, bool functions)
{
    luaL_Buffer list;
    luaL_buffinit(lua, &list);
    for (int i = 0; i < tree->name_count; i++)
        if (is_wanted(tree, i, functions)) {
            luaL_addstring(&list, tree->names[i].name);
            luaL_addchar(&list, ',');
        }
    luaL_pushresult(&list);
    return lua_tostring(lua, -1);
}

/* Pushes statements that make the helpers local, since a frozen global is slow to reach. */
static const char *local_helpers(lua_State *lua)
{
    lua_pushliteral(lua, "");
    for (const sg_helper *helper = sg_helpers; helper->name; helper++) {
        lua_pushfstring(lua, "local %s = %s;", helper->name, helper->name);
        lua_concat(lua, 2);
    }
    return lua_tostring(lua, -1);
}

static int compile(lua_State *lua)
{
    sg_expression *e = lua_touserdata(lua, 1);
    const sg_tree *tree = &e->tree;
    /* On its own first, so that any fault of syntax is told in the user's words. */
    lua_pushfstring(lua, "return %s", tree->text);
    load(lua);

    luaL_checkstack(lua, SG_MAX_NAMES + LUA_MINSTACK, NULL);
    const char *functions = listed(lua, tree, true), *variables = listed(lua, tree, false);
    const char *helpers = local_helpers(lua), *text = guarded_text(lua, tree);
    lua_pushfstring(
        lua, "%s local __condition, __compare, %s__ = ...; return function(%s__) return (%s\n) end",
        helpers, functions, variables, text);
    load(lua);
    int chunk = lua_gettop(lua);
    for (int i = 0; i < 2; i++) {
        lua_pushlightuserdata(lua, tree->nodes);
        lua_pushcclosure(lua, i == 0 ? guard_condition : guard_comparison, 1);
    }
    for (int i = 0; i < tree->name_count; i++) {
        const sg_name *name = &tree->names[i];
        if (is_wanted(tree, i, true)) {
            lua_pushlightuserdata(lua, (void *)name);
            lua_pushcclosure(lua, call_function, 1);
        }
        if (is_wanted(tree, i, false))
            e->parameter[e->parameters++] = (parameter){
                i, name->type, name->type == SG_TYPE_LIST ? new_list(lua, name->name) : LUA_NOREF};
    }
    e->is_direct = e->wanted == SG_TYPE_BOOLEAN && e->parameters < LUA_MINSTACK;
    for (int i = 0; i < e->parameters; i++)
        e->is_direct &=
            e->parameter[i].type == SG_TYPE_INTEGER || e->parameter[i].type == SG_TYPE_BOOLEAN;
    lua_call(lua, lua_gettop(lua) - chunk, 1);
    e->function = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

static sg_status without_place(sg_status status, sg_error *error)
{
    if (status != SG_OK && strncmp(error->text, CHUNK ":", strlen(CHUNK ":")) == 0) {
        const char *rest = error->text + strcspn(error->text, " ");
        rest += *rest == ' ';
        memmove(error->text, rest, strlen(rest) + 1);
    }
    return status;
}

sg_status sg_expression_compile(sg_script *script, const char *text, sg_type wanted,
                                const sg_name *names, int count, sg_expression **expression,
                                sg_error *error)
{
    sg_name *copies;
    SG_NEW(script->arena, *expression, 1, error);
    SG_NEW(script->arena, copies, (uint64_t)count + 1, error);
    memcpy(copies, names, (size_t)count * sizeof *names);
    sg_expression *e = *expression;
    *e = (sg_expression){.script = script, .wanted = wanted, .tree = {.names = copies, count}};
    SG_NEW_TEXT(script->arena, e->tree.text, error, "%s", text);
    SG_TRY(sg_tree_parse(&e->tree, script->arena, error));
    SG_TRY(sg_tree_check(&e->tree, wanted, error));
    int gain = NODES_FOR_A_CALL;
    for (const sg_node *node = e->tree.nodes; node <= e->tree.root; node++) {
        e->may_loop |= node->kind == SG_NODE_FUNCTION;
        script->doubts_orders |= node->kind == SG_NODE_FUNCTION && node->escapes &&
                                 node->results & SG_IS_ANY & ~(unsigned)(SG_IS_BOOLEAN | SG_IS_NIL);
        gain += node->kind == SG_NODE_CALL ? NODES_FOR_A_CALL : -1;
    }
    e->is_native = gain >= 0 && !sg_tree_obstacle(&e->tree);
    return without_place(sg_script_call(script, compile, e, false, error), error);
}

bool sg_expression_uses(const sg_expression *expression, int name)
{
    return expression->tree.used >> name & 1;
}

static void push_list(lua_State *lua, int reference, const sg_value *value)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    for (uint64_t i = lua_rawlen(lua, -1); i > value->length; i--) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, (lua_Integer)i);
    }
    for (uint64_t i = 0; i < value->length; i++) {
        lua_pushinteger(lua, value->list[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static void push_call(lua_State *lua, const sg_expression *e)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, e->function);
    for (const parameter *p = e->parameter; p < e->parameter + e->parameters; p++) {
        const sg_value *value = &e->values[p->name];
        if (value->is_nil)
            lua_pushnil(lua);
        else if (p->type == SG_TYPE_INTEGER)
            lua_pushinteger(lua, value->integer);
        else if (p->type == SG_TYPE_BOOLEAN)
            lua_pushboolean(lua, value->integer != 0);
        else if (p->type == SG_TYPE_STRING)
            lua_pushlstring(lua, value->text, value->length);
        else
            push_list(lua, p->list, value);
    }
}

static int evaluate(lua_State *lua)
{
    sg_expression *e = lua_touserdata(lua, 1);
    luaL_checkstack(lua, e->parameters + LUA_MINSTACK, NULL);
    push_call(lua, e);
    lua_call(lua, e->parameters, 1);
    if (e->wanted == SG_TYPE_INTEGER)
        lua_pushinteger(lua, sg_script_integer(lua, -1, "the expression"));
    return 1;
}

sg_status sg_expression_evaluate(sg_expression *expression, const sg_value *values, int64_t *result,
                                 sg_error *error)
{
    if (expression->is_native &&
        sg_tree_evaluate(&expression->tree, values, result, error) == SG_OK)
        return SG_OK;
    expression->is_native = false;
    lua_State *lua = expression->script->lua;
    expression->values = values;
    if (expression->is_direct) {
        push_call(lua, expression);
    } else {
        lua_pushcfunction(lua, evaluate);
        lua_pushlightuserdata(lua, expression);
    }
    sg_status status =
        sg_script_run(expression->script, expression->is_direct ? expression->parameters : 1,
                      expression->may_loop, error);
    if (status != SG_OK)
        return without_place(status, error);
    unsigned type = type_at(lua, -1);
    *result = type & SG_IS_BOOLEAN ? type == SG_IS_TRUE : lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return expression->wanted == SG_TYPE_BOOLEAN && !(type & SG_IS_BOOLEAN)
               ? sg_refuse_condition(expression->tree.root, type, error)
               : SG_OK;
}

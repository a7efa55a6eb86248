/* Loading a game's script, and the calls between it and the solvers. */
#include "engine/game/strings.h"
#include "engine/script/rules_state.h"

#include <string.h>

static int64_t read_number(lua_State *lua, int index, const char *user)
{
    int64_t number = sg_script_integer(lua, index, user);
    if (number < 0)
        luaL_error(lua, "%s was given %I, but positions have no negative numbers", user,
                   (lua_Integer)number);
    return number;
}

static void read_string(lua_State *lua, sg_rules *rules, int index, const char *user,
                        int64_t *position)
{
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
    if (!text || strlen(text) != lua_rawlen(lua, index)) {
        luaL_error(lua, "%s needs a string of game.letters, and got %s", user,
                   luaL_typename(lua, index));
        return;
    }
    const char *letters = rules->declared.letters;
    rules->text.size = 0;
    sg_script_insist(lua, sg_string_check(letters, text, rules->script->error));
    sg_script_insist(
        lua, sg_string_append(letters, text, strlen(text), &rules->text, rules->script->error));
    memcpy(position, rules->text.data, SG_STRING_DIMENSIONS * sizeof *position);
}

static void check_count(lua_State *lua, const sg_rules *rules, const char *user, lua_Integer count)
{
    int wanted = rules->declared.letters ? 1 : rules->declared.dimensions;
    if (count == wanted)
        return;
    const char *advice = "";
    if (strcmp(user, "split") == 0)
        advice = "; put each part in braces";
    if (strcmp(user, "move") == 0 && count > wanted)
        advice = "; a move to a sum is split(a, b)";
    luaL_error(lua, "%s was given %I value%s for a position, which has %d%s", user, count,
               count == 1 ? "" : "s", wanted, advice);
}

void sg_rules_read_position(lua_State *lua, sg_rules *rules, int index, const char *user,
                            int64_t *position)
{
    if (rules->declared.letters) {
        read_string(lua, rules, index, user, position);
    } else if (!lua_istable(lua, index)) {
        check_count(lua, rules, user, 1);
        *position = read_number(lua, index, user);
    } else {
        check_count(lua, rules, user, (lua_Integer)lua_rawlen(lua, index));
        for (int i = 0; i < rules->declared.dimensions; i++) {
            lua_rawgeti(lua, index, i + 1);
            position[i] = read_number(lua, -1, user);
            lua_pop(lua, 1);
        }
    }
}

/* Pushes the arguments of the script's functions, and counts them. */
static int push_position(lua_State *lua, sg_rules *rules, const int64_t *position)
{
    if (rules->declared.letters) {
        rules->text.size = 0;
        sg_string_print(rules->declared.letters, position, &rules->text);
        sg_script_insist(lua, sg_buffer_status(&rules->text, rules->script->error));
        lua_pushlstring(lua, rules->text.data, rules->text.size);
        return 1;
    }
    int count = rules->declared.dimensions;
    int64_t ordered[SG_MAX_COORDINATES];
    sg_position_copy(ordered, position, count, rules->declared.line[SG_FIELD_SORTED]);
    luaL_checkstack(lua, count, NULL);
    for (int i = 0; i < count; i++)
        lua_pushinteger(lua, ordered[i]);
    return count;
}

static sg_rules *rules_in_options(lua_State *lua)
{
    sg_rules *rules = sg_rules_of(lua);
    if (!rules->options)
        luaL_error(lua, "move and split belong inside game.options");
    return rules;
}

static int offer(lua_State *lua, sg_rules *rules, int64_t label, const int64_t *parts, int count)
{
    sg_options *options = rules->options;
    options->label = label;
    rules->has_moved = true;
    sg_option_sum(options, parts, count);
    sg_script_insist(lua, options->status);
    sg_script_insist(lua, rules->script->failure);
    return 0;
}

/* The values from `first` to the top of the stack, as one position. */
static void read_values(lua_State *lua, sg_rules *rules, int first, const char *user,
                        int64_t *position)
{
    int count = lua_gettop(lua) - first + 1;
    if (count == 1) {
        sg_rules_read_position(lua, rules, first, user, position);
        return;
    }
    check_count(lua, rules, user, count);
    for (int i = 0; i < count; i++)
        position[i] = read_number(lua, first + i, user);
}

static int move(lua_State *lua)
{
    sg_rules *rules = rules_in_options(lua);
    int64_t position[SG_MAX_COORDINATES];
    read_values(lua, rules, 1, "move", position);
    return offer(lua, rules, 0, position, 1);
}

/* The position is the arguments from `first` on. */
static int labelled_move(lua_State *lua, sg_field field, int64_t label, int first, const char *user)
{
    sg_rules *rules = rules_in_options(lua);
    int64_t position[SG_MAX_COORDINATES];
    sg_error refusal;
    if (sg_declaration_check_label(&rules->declared, field, label, &refusal) != SG_OK)
        return luaL_error(lua, "%s", refusal.text);
    read_values(lua, rules, first, user, position);
    return offer(lua, rules, label, position, 1);
}

static int left_move(lua_State *lua)
{
    return labelled_move(lua, SG_FIELD_PARTIZAN, SG_LEFT, 1, "left_move");
}

static int right_move(lua_State *lua)
{
    return labelled_move(lua, SG_FIELD_PARTIZAN, SG_RIGHT, 1, "right_move");
}

static int scoring_move(lua_State *lua)
{
    if (lua_gettop(lua) < 2)
        return luaL_error(lua, "scoring_move takes the points, and then the position");
    return labelled_move(lua, SG_FIELD_SCORES, sg_script_integer(lua, 1, "scoring_move"), 2,
                         "scoring_move");
}

static int split(lua_State *lua)
{
    sg_rules *rules = rules_in_options(lua);
    int count = lua_gettop(lua);
    if (!rules->declared.line[SG_FIELD_SPLITS])
        return luaL_error(lua, "split needs game.splits = true at the top of the file");
    if (count < 1)
        return luaL_error(lua, "split takes at least one position");
    rules->parts.size = 0;
    int64_t *parts = sg_buffer_extend(
        &rules->parts, (uint64_t)count * (uint64_t)rules->declared.dimensions * sizeof *parts);
    sg_script_insist(lua, sg_buffer_status(&rules->parts, rules->script->error));
    for (int i = 0; i < count; i++)
        sg_rules_read_position(lua, rules, i + 1, "split",
                               parts + (ptrdiff_t)i * rules->declared.dimensions);
    return offer(lua, rules, 0, parts, count);
}

/* Lua starts most messages with the place itself. `line` serves where no line was running. */
static sg_status run(sg_rules *rules, lua_CFunction body, void *context, int line, sg_error *error)
{
    sg_script *script = rules->script;
    script->line = line;
    script->blames_no_line = false;
    sg_status status = sg_script_call(script, body, context, true, error);
    size_t length = strlen(rules->name);
    if (status == SG_OK || script->blames_no_line ||
        (strncmp(error->text, rules->name, length) == 0 && error->text[length] == ':'))
        return status;
    if (script->line > 0)
        sg_error_prefix(error, "%s:%d: ", rules->name, script->line);
    else
        sg_error_prefix(error, "%s: ", rules->name);
    return status;
}

/* As in claims: people mean either of two things by it, and Lua's is inexact. */
static void refuse_carets(lua_State *lua, const char *source)
{
    sg_mention caret;
    if (sg_find_mentions(source, "^", NULL, &caret, 1) == 0)
        return;
    sg_script_of(lua)->line = caret.line;
    luaL_error(lua, "^ gives an inexact float; write pow(a, b) for a power, or xor(a, b)");
}

bool sg_is_defined_game(const char *specification)
{
    const char *end = specification + strcspn(specification, ":( ./");
    return end > specification && strncmp(end, "()", 2) == 0 && strchr(": ", end[2]);
}

static int load(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"parameter", sg_rules_parameter},
                                         {"graph", sg_rules_graph},
                                         {"move", move},
                                         {"left_move", left_move},
                                         {"right_move", right_move},
                                         {"scoring_move", scoring_move},
                                         {"split", split},
                                         {0}};
    enum { CONTEXT = 1, GLOBALS, GAME, VIEW, GUARD, REFUSAL };
    sg_rules *rules = lua_touserdata(lua, CONTEXT);
    lua_getfield(lua, LUA_REGISTRYINDEX, SG_SCRIPT_GLOBALS);
    lua_pushlightuserdata(lua, rules);
    luaL_setfuncs(lua, functions, 1);
    sg_rules_push_game(lua, rules);
    lua_pushvalue(lua, GAME);
    lua_setfield(lua, GLOBALS, "game");
    if (sg_is_defined_game(rules->name)) {
        lua_pushcfunction(lua, sg_rules_callback);
        lua_setfield(lua, GLOBALS, "callback");
    }

    /* While the script loads, assignments pass through the frozen view. */
    lua_pushglobaltable(lua);
    lua_getmetatable(lua, VIEW);
    lua_getfield(lua, GUARD, "__newindex");
    lua_pushvalue(lua, GLOBALS);
    lua_setfield(lua, GUARD, "__newindex");
    const char *chunk = lua_pushfstring(lua, "@%s", rules->name);
    if (luaL_loadbufferx(lua, rules->source, strlen(rules->source), chunk, "t") != LUA_OK)
        return lua_error(lua);
    refuse_carets(lua, rules->source);
    lua_call(lua, 0, 0);
    lua_pushvalue(lua, REFUSAL);
    lua_setfield(lua, GUARD, "__newindex");

    rules->script->line = 0;
    lua_getfield(lua, GLOBALS, "game");
    if (!lua_rawequal(lua, -1, GAME))
        return luaL_error(lua,
                          "do not assign to game itself; set its fields, as in game.heaps = 2");
    luaL_checkstack(lua, 4 * SG_FIELDS, NULL);
    sg_rules_settle(lua, rules);
    return 0;
}

sg_status sg_rules_load(const char *text, sg_spec *spec, const struct sg_graph *graph,
                        sg_arena *arena, sg_rules **loaded, sg_error *error)
{
    sg_rules *rules;
    SG_NEW(arena, rules, 1, error);
    *rules = (sg_rules){.name = spec->name, .source = text, .spec = spec, .graph = graph};
    SG_TRY(sg_buffers_own(arena, error, &rules->equivalent, &rules->text, &rules->parts));
    SG_TRY(sg_script_open(arena, &rules->script, error));
    rules->script->notes_lines = true;
    SG_TRY(run(rules, load, rules, 0, error));
    rules->spec = NULL;
    *loaded = rules;
    return SG_OK;
}

const sg_declaration *sg_rules_declaration(const sg_rules *rules)
{
    return &rules->declared;
}

typedef struct {
    sg_rules *rules;
    sg_field function;
    const int64_t *position;
    sg_options *options;
    int64_t *answer;
} question;

static sg_verdict read_verdict(lua_State *lua, const sg_rules *rules)
{
    static const char *const names[] = {
        [SG_MOVER_WINS] = "win", [SG_MOVER_LOSES] = "loss", [SG_DRAWN] = "draw"};
    if (lua_isnil(lua, -1))
        return SG_UNFINISHED;
    sg_verdict verdict = lua_type(lua, -1) == LUA_TSTRING ? SG_DRAWN : SG_UNFINISHED;
    while (verdict != SG_UNFINISHED && strcmp(lua_tostring(lua, -1), names[verdict]) != 0)
        verdict--;
    if (verdict == SG_UNFINISHED)
        luaL_error(lua,
                   "game.options returned a %s; call move for each option, and return nothing, "
                   "or \"win\", \"loss\" or \"draw\"",
                   luaL_typename(lua, -1));
    if (!rules->declared.line[SG_FIELD_DRAWS])
        luaL_error(lua, "returning \"%s\" needs game.draws = true", names[verdict]);
    if (rules->has_moved)
        luaL_error(lua,
                   "game.options called move and then returned \"%s\"; a finished position "
                   "has no moves",
                   names[verdict]);
    return verdict;
}

static int64_t read_member(lua_State *lua, const question *q)
{
    if (lua_isnil(lua, -1))
        luaL_error(lua, "game.subtraction(%I) returned nothing; give a finite set as a list",
                   (lua_Integer)*q->position);
    int64_t member = sg_script_integer(lua, -1, "game.subtraction");
    if (member <= *q->answer)
        luaL_error(lua, "game.subtraction(%I) is %I; the members must be positive and increase",
                   (lua_Integer)*q->position, (lua_Integer)member);
    return member;
}

static int call(lua_State *lua)
{
    const question *q = lua_touserdata(lua, 1);
    sg_rules *rules = q->rules;
    bool is_form = q->function == SG_FIELD_CANONICAL;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, rules->value[q->function]);
    lua_call(lua, push_position(lua, rules, q->position), is_form ? LUA_MULTRET : 1);
    if (is_form) {
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        read_values(lua, rules, 2, "the return of game.canonical", q->answer);
    } else if (q->function == SG_FIELD_OPTIONS) {
        q->options->verdict = read_verdict(lua, rules);
    } else if (q->function == SG_FIELD_SUBTRACTION) {
        *q->answer = read_member(lua, q);
    } else if (q->function == SG_FIELD_LEVEL) {
        int64_t level = sg_script_integer(lua, -1, "game.level");
        if (level < 0)
            luaL_error(lua, "game.level is %I, but levels start at 0", (lua_Integer)level);
        *q->answer = level;
    } else if (lua_isboolean(lua, -1)) {
        *q->answer = lua_toboolean(lua, -1);
    } else {
        luaL_error(lua, "game.exists must return true or false, not %s", luaL_typename(lua, -1));
    }
    return 0;
}

sg_status sg_rules_ask(sg_rules *rules, sg_field function, const int64_t *position,
                       sg_options *options, int64_t *answer, sg_error *error)
{
    sg_options *outer = rules->options;
    rules->options = options;
    if (options)
        rules->has_moved = false;
    sg_status status = run(rules, call, &(question){rules, function, position, options, answer},
                           rules->declared.line[function], error);
    rules->options = outer;
    return status;
}

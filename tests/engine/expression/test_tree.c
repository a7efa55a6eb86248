/* The parser and the native evaluator, against Lua's own. */
#include "engine/base/buffer.h"
#include "engine/base/integer.h"
#include "engine/expression/evaluate.h"
#include "engine/expression/types.h"
#include "engine/script/expression.h"
#include "engine/script/state.h"
#include "tests/support/check.h"

static const sg_name names[] = {{.name = "x"},
                                {.name = "y"},
                                {.name = "P", .type = SG_TYPE_BOOLEAN},
                                {.name = "h", .type = SG_TYPE_LIST}};
static const int64_t list[] = {3, 0, 8};
static const sg_value values[] = {
    {.integer = 7}, {.integer = -3}, {.integer = 1}, {.list = list, .length = 3}};

#define IN_LUA \
    "local x, y, P, h = 7, -3, true, {3, 0, 8} local function id(a) return a end return %s"

/* A rule is a capital letter, and its first few choices lead to no recursion. */
typedef struct {
    char letter;
    const char *choices[40];
} rule;

enum { PLAIN_CHOICES = 3 };

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static void expand(const rule *rules, const char *form, int depth, uint64_t *seed, sg_buffer *text)
{
    for (; *form; form++) {
        const rule *r = rules;
        while (r->letter && r->letter != *form)
            r++;
        uint64_t count = 0;
        while (r->choices[count] && (depth > 0 || count < PLAIN_CHOICES))
            count++;
        if (count == 0)
            sg_buffer_print(text, "%c", *form);
        else
            expand(rules, r->choices[sg_random_below(seed, count)], depth - 1, seed, text);
    }
}

typedef struct {
    sg_arena arena;
    sg_script *script;
    sg_buffer text;
    sg_tree tree;
} trial;

static void begin(trial *t, const rule *rules, const char *form, int depth, uint64_t *seed)
{
    sg_error error;
    *t = (trial){0};
    assert_ok(sg_script_open(&t->arena, &t->script, &error));
    assert_ok(sg_buffers_own(&t->arena, &error, &t->text));
    expand(rules, form, depth, seed, &t->text);
    t->tree = (sg_tree){sg_buffer_text(&t->text), names, .name_count = SG_COUNT_OF(names)};
}

static bool lua_loads(const trial *t)
{
    lua_State *lua = t->script->lua;
    return luaL_loadstring(lua, lua_pushfstring(lua, IN_LUA, t->tree.text)) == LUA_OK;
}

static void assert_lua_gives(const trial *t, int64_t value)
{
    lua_State *lua = t->script->lua;
    if (!lua_loads(t) || lua_pcall(lua, 0, 1, 0) != LUA_OK ||
        value != (lua_isboolean(lua, -1) ? lua_toboolean(lua, -1) : lua_tointeger(lua, -1)))
        fail_msg("Lua does not find %s to be %lld", t->tree.text, (long long)value);
}

/* Most operators come without parentheses, so that precedence decides. */
static void native_values_are_those_of_lua(void **state)
{
    (void)state;
    static const rule rules[] = {
        {'N',
         {"x",
          "y",
          "2",
          "0",
          "0x3f",
          "4611686018427387904",
          "#h",
          "h[N % 3 + 1]",
          "(N)",
          "- N",
          "~ N",
          "N + N",
          "N - N",
          "N * N",
          "N // N",
          "N % N",
          "N & N",
          "N | N",
          "N ~ N",
          "N << N",
          "N >> N",
          "(C and N or N)",
          "((C) and N or (C) and N or N)",
          "min(N, h, N)",
          "abs(N)",
          "mex(h, N, 1)",
          "gcd(N, N)"}},
        {'C',
         {"P", "false", "x < 0", "N < N", "N <= N", "N > N", "N >= N", "N == N", "N ~= N",
          "C and C", "C or C", "not (C)", "not P", "(C) == (C)", "(C)"}},
        {0}};
    uint64_t seed = 1, evaluated = 0;
    for (int i = 0; i < 3000; i++) {
        trial t;
        sg_error error;
        int64_t value;
        begin(&t, rules, i % 2 ? "N" : "C", 1 + i % 5, &seed);
        assert_ok(sg_tree_parse(&t.tree, &t.arena, &error));
        /* (A or B and 1 or 2) mixes a condition with numbers. */
        if (sg_tree_check(&t.tree, i % 2 ? SG_TYPE_INTEGER : SG_TYPE_BOOLEAN, &error) == SG_OK &&
            !sg_tree_obstacle(&t.tree) &&
            sg_tree_evaluate(&t.tree, values, &value, &error) == SG_OK) {
            assert_lua_gives(&t, value);
            evaluated++;
        }
        sg_arena_release(&t.arena);
    }
    assert_in_range(evaluated, 2000, 2999);
}

/* Programs, half of them with one character lost. */
static void the_parser_takes_what_lua_takes(void **state)
{
    (void)state;
    static const rule rules[] = {
        {'E',
         {"a",
          "1",
          "'s'",
          "nil",
          "1.5e+3",
          "[=[]]]=]",
          "\"\\\"\"",
          "V",
          "K",
          "- E",
          "not E",
          "# E",
          "E .. E",
          "E / E",
          "E == E",
          "E and E",
          "{}",
          "{E, a = E; [E] = E,}",
          "function() B end",
          "function(a, b, ...) B return ... end",
          "E --[[ c ]]"}},
        {'V', {"a", "b", "x", "V.a", "V[ E ]", "(E).b", "K.a"}},
        {'K', {"a()", "b''", "a{}", "V(E, E)", "V:m(E)", "(E)(E)", "K 's'"}},
        {'B',
         {"", ";", "local a;", "B B", "V = E;", "V, V = E, E;", "K;", "local a, b = E;",
          "local c <const> = E;", "do B return end", "while E do B break end", "repeat B until E;",
          "if E then B end", "if E then B elseif E then B else B end", "for i = E, E do B end",
          "for k, v in E do B return E, E; end", "function a.b:m(c) B end",
          "local function f() B end", "do goto l ::l:: end"}},
        {0}};
    uint64_t seed = 2, taken = 0;
    for (int i = 0; i < 3000; i++) {
        trial t;
        sg_error error = {0};
        begin(&t, rules, "function() B end", 2 + i % 5, &seed);
        if (i % 2)
            ((char *)t.text.data)[sg_random_below(&seed, t.text.size)] = ' ';
        bool parsed = sg_tree_parse(&t.tree, &t.arena, &error) == SG_OK, loads = lua_loads(&t);
        const char *fault = loads ? "" : lua_tostring(t.script->lua, -1);
        /* These faults of Lua's are not of its grammar, and a mark such as -- is ours. */
        if (parsed != loads && !strstr(error.text, "cannot be used") && !strstr(fault, "label") &&
            !strstr(fault, "const") && !strstr(fault, "attribute") && !strstr(fault, "escape") &&
            !strstr(fault, "vararg") && !strstr(fault, "break"))
            fail_msg("%s\nours: %s\nLua's: %s", t.tree.text, error.text, fault);
        if (parsed)
            sg_tree_check(&t.tree, SG_TYPE_BOOLEAN, &error);
        taken += parsed;
        sg_arena_release(&t.arena);
    }
    assert_in_range(taken, 1500, 2900);
}

/* C is a sound condition whose types are hidden. X always comes to test a number. */
static void guards_change_no_value_and_miss_no_number(void **state)
{
    (void)state;
    static const rule rules[] = {
        {'C',
         {"id(P)", "({false})[id(1)]", "id(x)==(7)", "id(y)~=id(x)", "not(C)", "C and C", "C or C",
          "id(C)", "id(C)==id(C)", "(C)~=id(C)", "id((C)and 0 or 1)==0"}},
        {'X',
         {"0", "x", "h[2]", "id(0)", "({0, P})[1]", "(function() return 0 end)()", "not(X)",
          "(C or true) and (X)", "(X) and C", "(C) and false or (X)", "(X) or C"}},
        {0}};
    uint64_t seed = 3;
    for (int i = 0; i < 1000; i++) {
        trial t;
        sg_error error;
        sg_expression *expression;
        int64_t value = 0;
        begin(&t, rules,
              i % 2 ? "(function(id) return C end)(function(a) return a end)"
                    : "(function(id) return (X) and P end)(function(a) return a end)",
              1 + i % 5, &seed);
        sg_status status = sg_expression_compile(t.script, t.tree.text, SG_TYPE_BOOLEAN, names,
                                                 SG_COUNT_OF(names), &expression, &error);
        if (status == SG_OK)
            status = sg_expression_evaluate(expression, values, &value, &error);
        if (i % 2) {
            assert_ok(status);
            assert_lua_gives(&t, value);
        } else {
            assert_refused(status, "gives a number where true or false is wanted");
        }
        sg_arena_release(&t.arena);
    }
}

static sg_status repeated(const char *const parts[5], int times, int64_t *value, sg_error *error)
{
    trial t;
    sg_expression *expression;
    begin(&t, (rule[]){{0}}, parts[0], 0, NULL);
    for (int part = 1; part < 5; part++)
        for (int i = part % 2 ? times : 1; i > 0; i--)
            sg_buffer_print(&t.text, "%s", parts[part]);
    sg_status status = sg_expression_compile(t.script, sg_buffer_text(&t.text), SG_TYPE_BOOLEAN,
                                             names, SG_COUNT_OF(names), &expression, error);
    if (status == SG_OK)
        status = sg_expression_evaluate(expression, values, value, error);
    sg_arena_release(&t.arena);
    return status;
}

static void deep_nesting_is_refused_and_long_chains_are_not(void **state)
{
    (void)state;
    static const char *const deep[][5] = {
        {"", "(", "P", ")", ""},         {"", "not ", "P", "", ""},
        {"", "{", "", "}", ""},          {"", "h[", "1", "]", " == 1"},
        {"", "x..", "x", "", " == ''"},  {"(function() ", "do ", "", "end ", "end)()"},
        {"", "abs(", "1", ")", " == 1"}, {"", "function()return ", "", "", ""}};
    static const char *const chains[][5] = {{"", "x+", "0 == 35000", "", ""},
                                            {"", "x == 1 or ", "P", "", ""},
                                            {"('a')", ":lower()", " == 'a'", "", ""}};
    sg_error error;
    int64_t value = 0;
    for (size_t i = 0; i < SG_COUNT_OF(deep); i++)
        assert_refused(repeated(deep[i], 5000, &value, &error), "nested too deeply");
    for (size_t i = 0; i < SG_COUNT_OF(chains); i++) {
        assert_ok(repeated(chains[i], 5000, &value, &error));
        assert_true(value);
        assert_refused(repeated(chains[i], 50000, &value, &error), "100000 characters");
    }
    assert_refused(repeated((const char *[]){"(function() ", "local a ", "", "", "end)()"}, 5000,
                            &value, &error),
                   "local names");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(native_values_are_those_of_lua),
        cmocka_unit_test(the_parser_takes_what_lua_takes),
        cmocka_unit_test(guards_change_no_value_and_miss_no_number),
        cmocka_unit_test(deep_nesting_is_refused_and_long_chains_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

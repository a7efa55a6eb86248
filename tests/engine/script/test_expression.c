#include "engine/base/integer.h"
#include "engine/script/expression.h"
#include "tests/support/check.h"

static sg_status total(void *context, const sg_value *arguments, int64_t *result, sg_error *error)
{
    (void)context;
    if (arguments->text)
        return sg_fail(error, SG_DAMAGED, "cannot read %s", arguments->text);
    *result = 0;
    for (uint64_t i = 0; i < arguments->length; i++)
        *result = 10 * *result + arguments->list[i];
    return SG_OK;
}

static const sg_name names[] = {{.name = "n"},
                                {.name = "P", .type = SG_TYPE_BOOLEAN},
                                {.name = "s", .type = SG_TYPE_STRING},
                                {.name = "h", .type = SG_TYPE_LIST},
                                {.name = "digits", .function = total},
                                {.name = "G", .refusal = "there are only outcomes"}};

static sg_status evaluate(const char *text, sg_type wanted, int64_t *result, sg_error *error)
{
    const sg_value values[] = {{.integer = 7},
                               {.integer = 1},
                               {.text = "abba", .length = 4},
                               {.list = (int64_t[]){3, 5, 8}, .length = 3}};
    sg_arena arena = {0};
    sg_script *script;
    sg_expression *expression;
    sg_status status = sg_script_open(&arena, &script, error);
    if (status == SG_OK)
        status = sg_expression_compile(script, text, wanted, names, SG_COUNT_OF(names), &expression,
                                       error);
    if (status == SG_OK)
        status = sg_expression_evaluate(expression, values, result, error);
    sg_arena_release(&arena);
    return status;
}

static void all_hold(const char *const *claims, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sg_error error;
        int64_t holds = 0;
        if (evaluate(claims[i], SG_TYPE_BOOLEAN, &holds, &error) != SG_OK)
            fail_msg("%s: %s", claims[i], error.text);
        if (!holds)
            fail_msg("%s is false", claims[i]);
    }
}

static void all_refused(const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sg_error error = {0};
        int64_t result;
        if (evaluate(cases[i][0], SG_TYPE_BOOLEAN, &result, &error) != SG_BAD_INPUT ||
            !strstr(error.text, cases[i][1]))
            fail_msg("%s: '%s' lacks '%s'", cases[i][0], error.text, cases[i][1]);
    }
}

static void sound_expressions_are_accepted(void **state)
{
    (void)state;
    static const char *const claims[] = {
        "P == (n % 2 == 1) and not (n == 8)",
        "s == s:reverse() and #s == 4 and s ~= 'a^b != c' and s .. [[^]] == 'abba^'",
        "#h == 3 and h[1] + h[2] == h[#h] and digits(1, h, {}, 2) == 13582",
        "(P and 1 or 0) == 1 and (n < 3 and 1 or n < 9 and 2 or 3) == 2",
        "n ~ 7 == 0 and n // 2 == 3 and -n // 2 == -4 and n / 2 < 3.6 and n < 1e+6",
        "math.floor(n / 2) == 3 and ({4, 5})[2] == 5 and ({a = true})['a'] == true",
        "(function() local t = 0; for _, v in ipairs(h) do t = t + v end return t end)() == 16",
        "(function(G) if G then return G end end)(P) -- a comment, with ^",
        "(function(t) for k in pairs{c=1, a=1, 5, b=1} do t = t..k end return t end)'' == '1abc'",
        "not pcall(error, 'caught')",
        "s:find('bb') and not s:match('c') and not string.find(s, 'c') and s:find('c') ~= 1",
        "(function(t) local m = 0 while t[m] do m = m + 1 end return m end){[0] = true, true} == 2",
        "(function(t) t.a = (t.a or 0) + 1 return t.a == 1 and t.b ~= 1 and t.b ~= true end){}",
        "(function(f) for i = 1, n do if not f(i) then return false end end return true "
        "end)(function(i) return i~=(n + 1) end)",
        "(function() local function f(k) return k < 2 and 1 or k * f(k - 1) end return f(n) end)() "
        "== 5040",
        "(function() local t = {} function t:is(k) return self == t and k / 2 == 3.5 end return "
        "t:is(n) end)()",
        "(function() local i <const> = 1 goto on ::on:: repeat local j = i until j == 1 return "
        "true end)()",
        "(function(...) return select('#', ...) == 3 and pow(table.unpack(h, 1, 2)) == 243 end)(1, "
        "nil, P)",
        "(function() if n > 9 then return G == unknown end return assert(P) end)()",
        "math.maxinteger + 1 < 0 and 9223372036854775807 + n < 0 and 0xe+1 == 15 and 1E+1 == 10",
        "n * 9223372036854775807 == 9223372036854775801",
        "-n >> 63 == 1",
        "#(''):rep(1 << 60) == 0 and ('%d%%p'):format(n) .. tostring(P) == '7%ptrue'",
    };
    all_hold(claims, SG_COUNT_OF(claims));
}

/* The values of floor_phi are (n + isqrt(5 n^2)) / 2 in unbounded integers. */
static void helpers_are_exact_to_the_last_bit(void **state)
{
    (void)state;
    static const char *const claims[] = {
        "xor(h) == 14 and xor(1, 2, 4) == 7 and sum(h) == 16 and product(h, -1) == -120",
        "min(h) == 3 and max(h, 2) == 8 and abs(-n) == 7 and gcd(-12, 18) == 6 and gcd(0, 0) == 0",
        "lcm(4, -6) == 12 and lcm(0, 0) == 0 and lcm(0, 5) == 0 and v2(-48) == 4",
        "mex() == 0 and mex(0, 1, 1, 3, -1) == 2 and mex{2, 1, 0} == 3 and popcount(n) == 3",
        "pow(3, 39) == 4052555153018976267 and pow(-2, 63) == math.mininteger and pow(0, 0) == 1",
        "(function(t) for i = 1, 99 do t[i] = 99 - i end return mex(t, 99) == 100 end){}",
        "pow(-1, math.maxinteger) == -1 and abs(1e6) == 1000000",
        "isqrt(9223372030926249000) == 3037000498 and isqrt(9223372030926249001) == 3037000499",
        "floor_phi(0) == 0 and floor_phi(4) == 6 and floor_phi(-1) == -2",
        "floor_phi(2880067194370816120) == 4660046610375530308",
        "floor_phi(4660046610375530309) == 7540113804746346429",
        "floor_phi(5700357409661599242) == 9223372036854775806",
    };
    all_hold(claims, SG_COUNT_OF(claims));
}

static void helpers_fail_instead_of_wrapping(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"floor_phi(5700357409661599243) > 0", "floor_phi overflows"},
        {"floor_phi(math.mininteger) > 0", "floor_phi overflows"},
        {"pow(2, 63) > 0", "pow overflows"},
        {"abs(math.mininteger) > 0", "abs overflows"},
        {"gcd(math.mininteger) > 0", "gcd overflows"},
        {"sum(math.maxinteger, 1) > 0", "sum overflows"},
        {"lcm(pow(2, 62), 3) > 0", "lcm overflows"},
        {"isqrt(-1) > 0", "isqrt(-1) is not defined"},
        {"v2(0) > 0", "v2(0) is not defined"},
        {"pow(2, -1) > 0", "exponent"},
        {"min{} > 0", "min needs an integer"},
        {"abs(1, 2) > 0", "one argument"},
        {"xor(n / 2, 1) > 0", "//"},
        {"abs(1e18) > 0", "in full"},
    };
    all_refused(cases, SG_COUNT_OF(cases));
}

static void mistakes_are_told_what_to_write(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"n != 1", "~="},
        {"n = 1", "=="},
        {"P == (n = 1)", "=="},
        {"n ^ 2 == 1", "xor(a, b) for the nim-sum, or pow"},
        {"P && P", "'and'"},
        {"n ≤ 3", "<="},
        {"2n == 14", "2*n"},
        {"2(n + 1) == 16", "*"},
        {"n(n + 1) == 16", "*"},
        {"n mod 2 == 1", "%"},
        {"n == 6--1", "a - (-b)"},
        {"P or m == 1", "unknown name 'm'; the names here are n, P, s, h, digits, xor"},
        {"p", "did you mean 'P'"},
        {"floor(n) == 1", "//"},
        {"P or G == 0", "there are only outcomes"},
        {"n % 2", "true or false is wanted"},
        {"n == 7 or 8", "true or false is wanted"},
        {"(function() return 1 end)()", "true or false is wanted"},
        {"P == 1", "never equal"},
        {"P == n % 2 == 1", "never equal"},
        {"P == (n == 0 or 1)", "never equal"},
        {"s == 1", "never equal"},
        {"h == {3, 5, 8}", "compare their items"},
        {"not n == 1", "not (a == b)"},
        {"n % 2 and P", "even if it is 0"},
        {"1 < n < 9", "a < b and b < c"},
        {"n / 2 + 1 == 4", "//"},
        {"h[0] == 3", "counted from 1"},
        {"P, P", "'and'"},
        {"P) or (P", "do not match"},
        {"n ==", "missing at the end"},
        {" ", "empty"},
    };
    all_refused(cases, SG_COUNT_OF(cases));
}

static void only_true_and_false_are_conditions(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"(n == 5 or 7) and n >= 0", "'7' gives a number where true or false is wanted"},
        {"(n == 5 or 7) and n >= 0", "a == 1 or a == 2"},
        {"not (P and 0)", "'0' gives a number"},
        {"(n == 5 or s) and P", "'s' gives a string"},
        {"n == (5 or 7)", "'5' gives a number"},
        {"n == (P and 1 or 2 or 3)", "'2' gives a number"},
        {"(function() if n % 7 then return true end end)()", "'n % 7' gives a number"},
        {"(function() while h[1] do end return P end)()", "'h[1]' gives a number"},
        {"(function() repeat until 0 return P end)()", "'0' gives a number"},
        {"assert(n % 7) == 0", "'n % 7' gives a number"},
        {"(function(a) return a and P end)(0)", "'a' gives a number"},
        {"(function(a) return (a or 5) == 7 end)(n)", "'a' gives a number"},
        {"({0, true})[1] and P", "'({0, true})[1]' gives a number"},
        {"(function(f) if f(n) then return P end end)(function(i) return i % 7 end)",
         "'f(n)' gives"},
        {"(function() local a = P for _ = 1, 2 do P = not a a = 0 end return P end)()",
         "'a' gives"},
        {"(function() local t = {P, 0} return t[2] and P end)()", "'t[2]' gives"},
        {"(function() P = 0 return P and true end)()", "'P' gives a number"},
        {"(function() return n == 5 or 7 end)() and P", "gives a number"},
        {"pcall(function(a) return not a end, 0) or P", "'a' gives a number"},
        {"pcall(table.sort, h, function(a, b) return a - b end) or P", "table.sort gives a number"},
        {"pcall(table.sort, h, max) or P", "table.sort gives a number"},
        {"(function(f) return f(P) and ({f})[1](0) end)(function(a) return a and P end)",
         "'a' gives"},
        {"(function(f) f(P) f = P and f or min return f(0) end)(function(a) return not a end)",
         "'a' gives"},
        {"(function(f) local g = min g = f f(P) return g(0) end)(function(a) return not a end)",
         "'a' gives"},
        {"(function(...) return (...)(0) end)(function(a) return not a end)", "'a' gives"},
        {"(function(a, b) return a and b and P end)(pcall(abs, 0))", "'b' gives"},
        {"(function(a) return a and P end)(s)", "'a' gives a string"},
        {"(function() if n > 9 then return true end end)()", "return one in every case"},
        {"s:find('b')", "gives a number"},
    };
    all_refused(cases, SG_COUNT_OF(cases));
}

static void values_of_different_types_are_not_compared(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"n ~= 'P'", "in 'n ~= 'P'', a number is compared with a string"},
        {"n ~= nil", "a number is compared with nil"},
        {"(function() return P ~= 1 end)()", "never equal"},
        {"(function(a) return a ~= 1 end)(P)", "true or false is compared with a number"},
        {"(function(a, b) return (a) ~= (b) end)(n, '7')", "in '(a) ~= (b)'"},
        {"n ~= (n > 9 and 1)", "never equal"},
        {"(not P) ~= ({true})[2]", "compared with nil"},
        {"n ~= (function() if n > 9 then return 1 end end)()", "a value in every case"},
        {"n ~= s:sub(1, 1)", "never equal"},
        {"(function() h[1] = P return h[1] ~= 3 end)()", "never equal"},
    };
    all_refused(cases, SG_COUNT_OF(cases));
}

static void scripts_reach_nothing_and_keep_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"io.open('x') == nil", "no access to files"},
        {"(function() return os.time() > 0 end)()", "no access to files"},
        {"tostring(h) < 'a'", "differs on each run"},
        {"('%s'):format(min) < 'a'", "differs on each run"},
        {"('%20p'):format(s) < 'a'", "differs on each run"},
        {"math.random() < 2", "no random numbers"},
        {"(function() t = 1 return true end)()", "local t"},
        {"(function() math.pi = 3 return true end)()", "cannot be changed"},
    };
    all_refused(cases, SG_COUNT_OF(cases));
}

static void pcall_catches_no_limit_and_no_failed_look_up(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"not pcall(function() while true do end end)", "instructions"},
        {"not pcall(string.rep, 'x', 1 << 30)", "too much memory"},
        {"not pcall(function() local t = s:rep(1 << 24); while true do t = t .. t end end)",
         "too much memory"},
    };
    all_refused(cases, SG_COUNT_OF(cases));
    sg_error error;
    int64_t result;
    assert_int_equal(evaluate("not pcall(digits, s)", SG_TYPE_BOOLEAN, &result, &error),
                     SG_DAMAGED);
    assert_string_equal(error.text, "cannot read abba");
}

static void an_integer_expression_gives_an_integer(void **state)
{
    (void)state;
    sg_error error;
    int64_t result = 0;
    assert_ok(evaluate("4 * n + 1e3", SG_TYPE_INTEGER, &result, &error));
    assert_int_equal(result, 1028);
    assert_refused(evaluate("n / 7", SG_TYPE_INTEGER, &result, &error), "//");
    assert_refused(evaluate("n > 1", SG_TYPE_INTEGER, &result, &error), "an integer is wanted");
    assert_refused(evaluate("n // 0", SG_TYPE_INTEGER, &result, &error), "attempt to");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_expressions_are_accepted),
        cmocka_unit_test(helpers_are_exact_to_the_last_bit),
        cmocka_unit_test(helpers_fail_instead_of_wrapping),
        cmocka_unit_test(mistakes_are_told_what_to_write),
        cmocka_unit_test(only_true_and_false_are_conditions),
        cmocka_unit_test(values_of_different_types_are_not_compared),
        cmocka_unit_test(scripts_reach_nothing_and_keep_nothing),
        cmocka_unit_test(pcall_catches_no_limit_and_no_failed_look_up),
        cmocka_unit_test(an_integer_expression_gives_an_integer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

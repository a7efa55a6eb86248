"""In a claim, no number stands for a condition, and values of different types are not compared."""

from harness import ProgramTest

CHECK = "check", "subtraction:1,2", "--to", 20
SWEEP = "sweep", "subtraction:1,n", "n=2..9"
NUMBER = "gives a number where true or false is wanted"


# Bodies of functions, each true exactly when n % 3 == 0. They are separated by empty lines.
SOUND = """
local memo = {} local function g(k) if memo[k] then return memo[k] end
memo[k] = k < 2 and k or mex(g(k - 1), g(k - 2)) return memo[k] end return g(n) == 0

local memo = {0, 1} local function g(k) if not memo[k] then memo[k] = (g(k - 1) + 1) % 3 end
return memo[k] end return g(n + 1) == 0

local function g(k, memo) memo = memo or {} local v = memo[k] if v then return v end
v = k == 0 and 0 or (g(k - 1, memo) + 1) % 3 memo[k] = v return v end return g(n) == 0

local memo = {} local function win(k) if memo[k] == nil then
memo[k] = k > 0 and not win(k - 1) or k > 1 and not win(k - 2) end return memo[k] end
return not win(n)

local memo = {} local function c(a, b) memo[a] = memo[a] or {} if not memo[a][b] then
memo[a][b] = a % b end return memo[a][b] end return c(n, 3) == 0

local function memoize(f) local t = {} return function(k) t[k] = t[k] or f(k) return t[k] end end
return memoize(function(k) return k % 3 end)(n) == 0

local function digits(m, k) k = k or 0 if m == 0 then return k end
return digits(m // 10, k + m % 10) end return digits(n) % 3 == 0

local function f(m, k, t) k = k or 1 t = t or {} return m % k end return f(n, 3, {}) == 0

local coins, i, total = {1, 2}, 1, n while coins[i] do total = total + coins[i] i = i + 1 end
return total % 3 == 0

local function f(m, k) if k then return m % k end return m end return f(f(n), 3) == 0

local function f(m, k) return m % (k or 3) end return f(n) == 0

local i = tostring(n % 3):find('0') if i then return true end return false

local _, j = ('x' .. n % 3):find('x0') if not j then return false end return j == 2

local word, at, count = ('ab'):rep(n), 0, 0
while true do at = word:find('a', at + 1) if not at then break end count = count + 1 end
return count % 3 == 0

local best for k = 0, n, 3 do local v = n - k if not best or v < best then best = v end end
return best == 0

local best = nil for k = 0, n, 3 do best = best and min(best, n - k) or n - k end return best == 0

local hit = false for k = 0, n do if 3 * k == n then hit = k end end
if hit then return hit ~= false end return hit == -1

local total = 0 for c in ('n=' .. s):gmatch('.') do
if tonumber(c) then total = total + tonumber(c) end end return total % 3 == 0

if math.tointeger(n / 3) then return true else return false end

local i, total = 1, 0 while s:byte(i) do total = total + s:byte(i) i = i + 1 end
return total % 3 == 0

local t = {} for i = 1, n do t[i] = 0 end local count = 0
while table.remove(t) do count = count + 1 end return count % 3 == 0

local stack, last = {n} local v = table.remove(stack) while v do last = v
if v >= 3 then table.insert(stack, v - 3) end v = table.remove(stack) end return last == 0

local function third(m) for k = 0, m do if 3 * k == m then return k end end end
return not not third(n)

local function third(m) return m % 3 == 0 and m // 3 end if third(n) then return true end
return false

local function index(t, v) for i, w in ipairs(t) do if w == v then return i end end return nil end
return index({0, 1}, n % 3) == 1

local function divides(d) if n % d == 0 then return true end end return divides(3) or false

local function split(m) if m % 3 == 0 then return true, m // 3 end return false end
local _, q = split(n) if q then return true end return false

local function divide(a, b) return a // b, a % b end local q, r = divide(n, 3)
return r == 0 and 3 * q == n

local function f(...) local a, b = ... if b then return a % b end return a end
return f(f(n), 3) == 0

local function f(...) local i = 1 while select(i, ...) do i = i + 1 end return i - 1 end
return f(table.unpack({0, 0}, 1, n % 3)) == 0

local function add(...) local t = 0 for _, v in ipairs{...} do t = t + v end return t end
return add(n, n, 3) % 3 == 0

local set = {} for k = 0, 20, 3 do set[k] = 1 end return set[n] and true or false

local set = {[0] = 1, [3] = 1} if set[n % 6] then return true end return false

local set = {[0] = true} return set[n % 3] == set[0]

local state = {[1] = false, [2] = false} return not (state[n % 3] == false)

local count = {} for k = 0, n do count[k % 3] = (count[k % 3] or 0) + 1 end
return count[0] > (count[1] or 0)

return (({1, 2})[n % 3] or 0) == 0

local names = {'one', 'two'} return not names[n % 3]

local t = {n % 3, 2, 1} table.sort(t, function(a, b) return a > b end) return t[3] == 0

local t = {{key = 1}, {key = n % 3}} table.sort(t, function(a, b) return a.key < b.key end)
return t[1].key == 0

local list for _ = 1, n do list = {rest = list} end local size = 0
while list do size, list = size + 1, list.rest end return size % 3 == 0

local M = {} function M.rest(m, d) if not d then d = 3 end return m % d end return M.rest(n) == 0

local M = {} function M:third(m) if m % 3 == 0 then return m // 3 end end
if M:third(n) then return true end return false

local digit = ('r' .. n % 3):match('[12]') return not digit

local word = ('a'):rep(n):gsub('aaa', '') return word == ''

local each = ('a'):rep(n % 3):gmatch('a') local c = each() return not c

local ok, v = pcall(function() return assert(math.tointeger(n / 3)) end) return ok and v >= 0

local seen, k, steps = {}, 0, 0 repeat seen[k], k, steps = steps, (k + n) % 3, steps + 1
until seen[k] return steps == 1

local even, odd function even(k) return k == 0 or odd(k - 1) end
function odd(k) return k > 0 and even(k - 1) end return even(n % 3) and n % 3 < 2

local rows = {{0}, {0}} rows[1][n % 3 + 2] = 0 if rows[1][2] then return true end return false
""".strip().split("\n\n")

# Each comes to test a number that cannot be missing.
UNSOUND = """
return (G == 5 or 7) and n >= 0

return G % 2 and P

if n & 1 then return P end return true

return not G

return h[1] and P

local function f(k) return k and P end return f(n) or f(0)

return ({0, 1, 1})[n % 3 + 1] and P

local t = {0, 1, 1} local v = t[n % #t + 1] return v and P

local memo, t = {}, {[0] = 0, 1, 1} memo[n] = sum(t) return t[n % 3] and P

local function at(t, i) return t[i] and P end return at({0, 1}, n % 2 + 1)

local function first(t) return t[1] and P end return first(h)

local m = {{0, 1}, {1, 0}} return m[n % 2 + 1][G % 2 + 1] and P

local m = {{1, 1}, {1, 0}} return m[n % 2 + 1][G % 2 + 1] and P

local t = {1, n % 2} return t[G % 2 + 1] and P

local t = {1, 2} return t[1] and P

local function f(k) k = k or 0 return k and P end return f(n)

local a, b = n, G a = b or 1 return a == 1

local r = {odd = n % 2} return r.odd and P

local function odd(k) return k % 2 end return odd(n) and P

local function odd(k) if k % 2 == 1 then return 1 else return 0 end end return odd(n) and P

local function f(k) if k >= 0 then return k end error('negative') end return f(n) and P

local function f(k) while true do if k < 2 then return k end k = k - 2 end end return f(n) and P

local M = {} function M.odd(k) return k % 2 end return M.odd(n) and P

local M = {} function M:both(k) return k and P end return M:both(n)

local function divide(a, b) return a // b, a % b end local _, r = divide(n, 3) return not r

local count = {} local c = count[n] or 0 return c and P

local ok = true for k = 1, 2 do ok = ok and n % k end return ok and P

for _, v in ipairs(h) do if v then return P end end

local k = n while k do k = k - 1 end

return (function(...) return select('#', ...) and P end)()

local _, count = s:gsub('1', '') return count and P

return math.max(G, 0) and P

return #s and P

local a = table.unpack(h) return a and P

return grundy(n) or P
""".strip().split("\n\n")


def called(body):
    return f"(function() {body} end)()"


class Functions(ProgramTest):
    def test_what_may_be_missing_may_be_tested(self):
        for body in SOUND:
            with self.subTest(body):
                words = "--claim", f"P == {called(body)}", "--where", f"n < 9 or {called(body)}"
                self.assert_fields(self.result(*CHECK, *words), status="holds", checked=13)

    def test_a_number_that_is_always_there_is_no_condition(self):
        for i, body in enumerate(UNSOUND):
            with self.subTest(body):
                words = ("--claim", "P", "--where") if i % 2 else ("--claim",)
                self.assert_refused(*CHECK, *words, called(body), saying=NUMBER)

    def test_a_string_that_is_always_there_is_no_condition(self):
        for claim in ["s:sub(1, 1) and P", "tostring(G) and P", "outcome and P"]:
            self.assert_refused(*CHECK, "--claim", claim, saying="gives a string where true")

    def test_only_a_function_may_test_whether_there_is_a_depth(self):
        result = self.result(*CHECK, "--claim", called("return not not depth"))
        self.assert_fields(result, status="holds", checked=21)
        for claim in ["not depth", "depth and P", "(depth or 0) >= 0"]:
            self.assert_refused(*CHECK, "--claim", claim, saying=NUMBER)


class Conditions(ProgramTest):
    def test_a_number_beside_or_is_refused(self):
        for words, saying in [
            ((*CHECK, "--claim", "(G == 5 or 7) and n >= 0"), "--claim: '7' "),
            ((*SWEEP, "--claim", "(period == 2 or 4) and preperiod == 0"), "--claim: '4' "),
            ((*CHECK, "--claim", "P", "--where", "(n == 3 or 6) and P"), "--where: '6' "),
            ((*SWEEP, "--where", "not (n == 3 or 6)"), "--where: '6' "),
            (("solve", "chocolate:f=(z % 2 and 1 or 2)", "--to", 5), "f: 'z % 2' "),
        ]:
            self.assert_refused(*words, saying=saying + NUMBER)

    def test_a_type_that_shows_only_in_running_is_an_error_at_its_position(self):
        claim = "(function(t) return not not t[G + 1] end){true, true, 0}"
        self.assert_refused(*CHECK, "--claim", claim, saying="position 2: --claim: 't[G + 1]'")
        claim = "(function(a) return a ~= 0 end)(n < 5 and n or 'big')"
        self.assert_refused(*SWEEP, "--claim", claim, saying="with n=5: --claim: in 'a ~= 0'")

    def test_different_types_are_not_compared(self):
        for claim in ["P ~= 1", "outcome ~= 0", "G ~= 'P'", "G ~= nil", "P ~= depth"]:
            self.assert_refused(*CHECK, "--claim", claim, saying="they are never equal")

    def test_choices_and_functions_keep_their_meaning(self):
        for claim in [
            "G == (P and 0 or n % 3 == 1 and 1 or 2)",
            """G == (function()
                 local seen, least = {}, 0
                 for k = 1, min(n, 2) do seen[grundy(n - k)] = true end
                 while seen[least] do least = least + 1 end
                 return least end)()""",
        ]:
            self.assert_fields(self.result(*CHECK, "--claim", claim), status="holds", checked=21)

    def test_a_claim_wraps_round_from_where_it_first_overflows(self):
        result = self.result(*CHECK, "--claim", "n * pow(2, 60) >= 0", code=1)
        self.assertEqual(result["counterexample"]["position"], [8])


class Ranges(ProgramTest):
    def test_ranges_and_arguments_have_the_helpers_of_claims(self):
        """The period of {1..k} is k + 1."""
        size = "lcm(n,4)+(popcount(n) > 1 and 1 or 0)"
        words = f"subtraction:1..{size}", "n=mex(0,1)..v2(64)", "--claim", f"period == {size}+1"
        result = self.result("sweep", *words)
        self.assert_fields(result, status="holds", games=5, period_sum=5 + 14 + 5 + 22 + 14)

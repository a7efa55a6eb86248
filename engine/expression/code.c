#include "engine/expression/code.h"

#include "engine/base/integer.h"
#include "engine/expression/helpers.h"
#include "engine/expression/types.h"

/* Most instructions are kinds of node. These are the others. */
enum { COPY = SG_NODE_FOR + 1, TEST, SKIP_IF_TRUE, SKIP_IF_FALSE, FAIL };

/* The operands are the register `a`, and the register `b` or else `value`. A call has `b` arguments
 * from `a` on. A test says whether `a` is anything but false, and a skip passes `value` bytes. */
typedef struct {
    int operation, to, a, b;
    int64_t value;
} instruction;

enum { IMMEDIATE = -1 };

static void put(sg_buffer *code, instruction next)
{
    sg_buffer_append(code, &next, sizeof next);
}

static bool is_logical(const sg_node *node)
{
    return node->kind == SG_NODE_AND || node->kind == SG_NODE_OR;
}

/* NOLINTBEGIN(misc-no-recursion): a native tree is shallow. */
static void translate(sg_buffer *code, const sg_node *node, int to, int spare);

static void translate_tested(sg_buffer *code, const sg_node *node, int to, int spare)
{
    translate(code, node, to, spare);
    if (!is_logical(node))
        put(code, (instruction){TEST, to, to, IMMEDIATE, node->types != SG_IS_BOOLEAN});
}

/* The register that then holds the node's value. */
static int operand(sg_buffer *code, const sg_node *node, int spare)
{
    if (node->kind == SG_NODE_VARIABLE)
        return (int)node->value;
    translate(code, node, spare, spare + 1);
    return spare;
}

static void translate(sg_buffer *code, const sg_node *node, int to, int spare)
{
    const sg_node *first = node->first, *second = first ? first->next : NULL;
    if (spare + 2 > SG_REGISTERS) {
        put(code, (instruction){FAIL, .b = IMMEDIATE});
    } else if (!first) {
        int from = node->kind == SG_NODE_VARIABLE ? (int)node->value : IMMEDIATE;
        put(code, (instruction){COPY, to, 0, from, node->value});
    } else if (second && is_logical(node)) {
        translate_tested(code, first, to, spare);
        put(code,
            (instruction){node->kind == SG_NODE_OR ? SKIP_IF_TRUE : SKIP_IF_FALSE, .b = IMMEDIATE});
        uint64_t after = code->size;
        translate_tested(code, second, to, spare);
        if (!code->failed)
            ((instruction *)((char *)code->data + after))[-1].value = (int64_t)(code->size - after);
    } else if (node->kind == SG_NODE_CALL) {
        int count = 0;
        for (; second && spare + count < SG_REGISTERS; second = second->next, count++)
            translate(code, second, spare + count, spare + count + 1);
        put(code, (instruction){SG_NODE_CALL, to, spare, count, first->value});
    } else {
        int a = operand(code, first, spare);
        int b = second && second->kind != SG_NODE_INTEGER ? operand(code, second, spare + 1)
                                                          : IMMEDIATE;
        put(code, (instruction){(int)node->kind, to, a, b, second ? second->value : 0});
    }
}
/* NOLINTEND(misc-no-recursion) */

void sg_code_append(sg_buffer *code, const sg_node *node, int to)
{
    translate(code, node, to, SG_FIRST_SPARE);
}

static inline bool divide(bool is_modulo, int64_t a, int64_t b, int64_t *result)
{
    if (b == 0 || (b == -1 && a == INT64_MIN))
        return false;
    int64_t quotient = a / b, rest = a % b;
    bool adjusts = rest != 0 && (rest ^ b) < 0;
    *result = is_modulo ? rest + (adjusts ? b : 0) : quotient - adjusts;
    return true;
}

static inline __attribute__((always_inline)) bool operate(int operation, int64_t a, int64_t b,
                                                          int64_t *result)
{
    switch (operation) {
    case SG_NODE_NEGATE:
        return !__builtin_sub_overflow(0, a, result);
    case SG_NODE_ADD:
        return !__builtin_add_overflow(a, b, result);
    case SG_NODE_SUBTRACT:
        return !__builtin_sub_overflow(a, b, result);
    case SG_NODE_MULTIPLY:
        return !__builtin_mul_overflow(a, b, result);
    case SG_NODE_MODULO:
    case SG_NODE_FLOOR_DIVIDE:
        return divide(operation == SG_NODE_MODULO, a, b, result);
    case SG_NODE_SHIFT_LEFT:
        return (a | b) >= 0 && b < 63 && !__builtin_mul_overflow(a, INT64_C(1) << b, result);
    case SG_NODE_SHIFT_RIGHT:
        *result = (uint64_t)b < 63 ? a >> b : 0;
        return (a | b) >= 0;
#define TOTAL(kind, value) \
    case kind:             \
        *result = value;   \
        return true;
        TOTAL(COPY, b)
        TOTAL(SG_NODE_NOT, !a)
        TOTAL(SG_NODE_COMPLEMENT, ~a)
        TOTAL(SG_NODE_EQUAL, a == b)
        TOTAL(SG_NODE_UNEQUAL, a != b)
        TOTAL(SG_NODE_LESS, a < b)
        TOTAL(SG_NODE_AT_MOST, a <= b)
        TOTAL(SG_NODE_GREATER, a > b)
        TOTAL(SG_NODE_AT_LEAST, a >= b)
        TOTAL(SG_NODE_BIT_OR, a | b)
        TOTAL(SG_NODE_BIT_XOR, a ^ b)
        TOTAL(SG_NODE_BIT_AND, a & b)
    default:
        return false;
    }
}

bool sg_code_run(const void *code, uint64_t size, int64_t *registers)
{
    bool truth = false;
    for (const instruction *i = code, *end = i + size / sizeof *i; i < end; i++) {
        int64_t *a = &registers[i->a], *result = &registers[i->to];
        if (i->operation == SG_NODE_CALL) {
            if (sg_helpers[i->value].compute(a, i->b, result))
                return false;
        } else if (i->operation == TEST) {
            truth = *a || i->value;
        } else if (i->operation == SKIP_IF_TRUE || i->operation == SKIP_IF_FALSE) {
            i += truth == (i->operation == SKIP_IF_TRUE) ? (uint64_t)i->value / sizeof *i : 0;
        } else if (!operate(i->operation, *a, i->b == IMMEDIATE ? i->value : registers[i->b],
                            result)) {
            return false;
        }
    }
    return true;
}

static bool call_in_lanes(const instruction *i, sg_lanes *registers, int count)
{
    int64_t arguments[SG_REGISTERS];
    for (int lane = 0; lane < count; lane++) {
        for (int j = 0; j < i->b; j++)
            arguments[j] = registers[i->a + j][lane];
        if (sg_helpers[i->value].compute(arguments, i->b, &registers[i->to][lane]))
            return false;
    }
    return true;
}

/* Below 2^32, a quotient is the high word of a product with the reciprocal, rounded up (Lemire,
 * Kaser and Kurz, 2019). False, with nothing written, where that does not apply. */
static bool divide_lanes(const instruction *i, const int64_t *a, int64_t *result, int count)
{
    uint64_t m = (uint64_t)i->value, bits = m;
    for (int lane = 0; lane < count; lane++)
        bits |= (uint64_t)a[lane];
    if (m < 2 || bits > UINT32_MAX)
        return false;
    uint64_t reciprocal = UINT64_MAX / m + 1;
    bool is_modulo = i->operation == SG_NODE_MODULO;
    for (int lane = 0; lane < count; lane++) {
        int64_t quotient = (int64_t)((sg_uint128)reciprocal * (uint64_t)a[lane] >> 64);
        result[lane] = is_modulo ? a[lane] - quotient * (int64_t)m : quotient;
    }
    return true;
}

static inline __attribute__((always_inline)) bool
operate_lanes(int operation, const int64_t *a, const int64_t *b, int64_t *result, int count)
{
    bool fits = true;
    for (int lane = 0; lane < count; lane++) {
        int64_t value = 0;
        fits &= operate(operation, a[lane], b[lane], &value);
        result[lane] = value;
    }
    return fits;
}

static bool run_in_lanes(const instruction *i, sg_lanes *registers, int count)
{
    int64_t *a = registers[i->a], *result = registers[i->to];
    bool divides = i->operation == SG_NODE_MODULO || i->operation == SG_NODE_FLOOR_DIVIDE;
    if (i->operation == SG_NODE_CALL)
        return call_in_lanes(i, registers, count);
    if (divides && i->b == IMMEDIATE && divide_lanes(i, a, result, count))
        return true;
    sg_lanes immediate;
    for (int lane = 0; lane < count && i->b == IMMEDIATE; lane++)
        immediate[lane] = i->value;
    const int64_t *b = i->b == IMMEDIATE ? immediate : registers[i->b];
    switch (i->operation) {
#define COMMON(kind) \
    case kind:       \
        return operate_lanes(kind, a, b, result, count);
        COMMON(COPY)
        COMMON(SG_NODE_ADD)
        COMMON(SG_NODE_SUBTRACT)
        COMMON(SG_NODE_MULTIPLY)
        COMMON(SG_NODE_BIT_OR)
        COMMON(SG_NODE_BIT_XOR)
        COMMON(SG_NODE_BIT_AND)
    default:
        return operate_lanes(i->operation, a, b, result, count);
    }
}

bool sg_code_run_lanes(const void *code, uint64_t size, sg_lanes *registers, int count)
{
    for (const instruction *i = code, *end = i + size / sizeof *i; i < end; i++)
        if (!run_in_lanes(i, registers, count))
            return false;
    return true;
}

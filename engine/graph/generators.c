#include "engine/graph/generators.h"

#include "engine/base/bits.h"
#include "engine/base/integer.h"
#include "engine/base/number.h"
#include "engine/base/quota.h"
#include "engine/graph/builder.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    uint64_t arguments[3];
    const sg_graph_options *options;
    uint64_t edges;
    sg_graph_builder builder;
    sg_error *error;
} generating;

static bool is_directed(const generating *work)
{
    return work->options->direction == SG_DIRECTED;
}

/* SG_CUT_SHORT if an outline is all that is wanted. */
static sg_status begin(generating *work, uint64_t vertices, uint64_t edges)
{
    SG_TRY(sg_builder_number(&work->builder, vertices, 0, work->error));
    SG_TRY(sg_check_edges(edges, work->error));
    work->edges = edges;
    if (work->options->most_vertices > 0 && vertices > work->options->most_vertices)
        return SG_CUT_SHORT;
    uint64_t arcs = is_directed(work) ? edges : 2 * edges;
    return sg_quota_expect(edges * sizeof(sg_link) + sg_builder_bytes(vertices, arcs), work->error);
}

static sg_status add(generating *work, uint64_t from, uint64_t to, sg_link_kind kind)
{
    sg_link link = {(uint32_t)from, (uint32_t)to, SG_NO_WEIGHT, kind};
    return sg_builder_link(&work->builder, link, work->error);
}

static uint64_t edges_of_side(const generating *work, uint64_t length, bool wraps)
{
    return length - 1 + (wraps && length > (is_directed(work) ? 1 : 2));
}

/* Row by row. A side of length 1 is not wrapped into a loop. A path or a cycle has no second
 * argument, and is one column. */
static sg_status mesh(generating *work, bool wraps)
{
    uint64_t rows = work->arguments[0], columns = sg_max(work->arguments[1], 1);
    SG_TRY(begin(work, sg_size_mul(rows, columns),
                 rows * edges_of_side(work, columns, wraps) +
                     columns * edges_of_side(work, rows, wraps)));
    for (uint64_t row = 0, v = 0; row < rows; row++)
        for (uint64_t column = 0; column < columns; column++, v++) {
            if (column + 1 < columns || (wraps && columns > 1))
                SG_TRY(add(work, v, row * columns + (column + 1) % columns, SG_EDGE));
            if (row + 1 < rows || (wraps && rows > 1))
                SG_TRY(add(work, v, (row + 1) % rows * columns + column, SG_EDGE));
        }
    return SG_OK;
}

static sg_status grid(generating *work)
{
    return mesh(work, false);
}

static sg_status torus(generating *work)
{
    return mesh(work, true);
}

static sg_status complete(generating *work)
{
    uint64_t n = work->arguments[0];
    SG_TRY(begin(work, n, sg_size_mul(n, n - 1) / 2));
    for (uint64_t v = 0; v < n; v++)
        for (uint64_t u = 0; u < v; u++)
            SG_TRY(add(work, u, v, SG_SYMMETRIC));
    return SG_OK;
}

static sg_status hypercube(generating *work)
{
    uint64_t dimension = work->arguments[0], n = sg_size_add(sg_low_bits(dimension), 1);
    SG_TRY(begin(work, n, sg_size_mul(n / 2, dimension)));
    for (uint64_t v = 0; v < n; v++)
        for (uint64_t bit = 1; bit < n; bit *= 2)
            if (!(v & bit))
                SG_TRY(add(work, v, v | bit, SG_EDGE));
    return SG_OK;
}

static sg_status petersen(generating *work)
{
    SG_TRY(begin(work, 10, 15));
    for (uint64_t v = 0; v < 5; v++) {
        SG_TRY(add(work, v, (v + 1) % 5, SG_SYMMETRIC));
        SG_TRY(add(work, v, v + 5, SG_SYMMETRIC));
        SG_TRY(add(work, v + 5, (v + 2) % 5 + 5, SG_SYMMETRIC));
    }
    return SG_OK;
}

/* Adds the value to a hashed set that has room for it, and tells whether it was new. */
static bool insert(uint64_t *slots, uint64_t count, uint64_t value)
{
    uint64_t i = sg_mix(value) % count;
    while (slots[i] != 0 && slots[i] != value + 1)
        i = (i + 1) % count;
    bool fresh = slots[i] == 0;
    slots[i] = value + 1;
    return fresh;
}

/* A uniform choice of distinct pairs, by Floyd's sampling. Pair number p joins p mod n to the
 * vertex 1 + p / n further round a circle: the first n(n-1)/2 numbers give every unordered pair
 * once, and the first n(n-1) every ordered pair. */
static sg_status random_graph(generating *work)
{
    uint64_t n = work->arguments[0], edges = work->arguments[1], state = work->arguments[2];
    uint64_t pairs = sg_size_mul(n, n - 1) / (is_directed(work) ? 1 : 2), *chosen;
    if (edges > pairs && edges <= SG_MAX_EDGES)
        return sg_fail(work->error, SG_BAD_INPUT,
                       "%" PRIu64 " vertices have room for only %" PRIu64 " edges", n, pairs);
    SG_TRY(begin(work, n, edges));
    SG_SCOPED_ARENA scratch = {0};
    SG_NEW(&scratch, chosen, 2 * edges + 1, work->error);
    for (uint64_t last = pairs - edges; last < pairs; last++) {
        uint64_t pair = sg_random_below(&state, last + 1);
        if (!insert(chosen, 2 * edges + 1, pair)) {
            pair = last;
            insert(chosen, 2 * edges + 1, pair);
        }
        SG_TRY(add(work, pair % n, (pair % n + 1 + pair / n) % n, SG_EDGE));
    }
    return SG_OK;
}

typedef struct {
    const char *synopsis;
    const char *separators; /* the character before each argument */
    int64_t least[3];
    sg_status (*make)(generating *);
} generator;

static const generator *generator_named(const char *text)
{
    static const generator generators[] = {
        {"path:N", ":", {1}, grid},         {"cycle:N", ":", {1}, torus},
        {"complete:N", ":", {1}, complete}, {"grid:RxC", ":x", {1, 1}, grid},
        {"torus:RxC", ":x", {1, 1}, torus}, {"hypercube:D", ":", {0}, hypercube},
        {"petersen", "", {0}, petersen},    {"random:N,EDGES,SEED", ":,,", {1}, random_graph},
    };
    for (size_t i = 0; i < SG_COUNT_OF(generators); i++)
        if (strncmp(text, generators[i].synopsis, strcspn(text, ":") + 1) == 0)
            return &generators[i];
    return NULL;
}

bool sg_is_generator(const char *text)
{
    return generator_named(text) != NULL;
}

static sg_status read_arguments(const generator *kind, const char *text, generating *work)
{
    text += strcspn(text, ":");
    int i = 0;
    for (; kind->separators[i] && *text == kind->separators[i]; i++) {
        size_t length = strcspn(++text, "x,");
        int64_t value;
        SG_TRY(sg_parse_integer(text, length, &value, work->error));
        if (value < kind->least[i])
            return sg_fail(work->error, SG_BAD_INPUT, "%" PRId64 " must be at least %" PRId64,
                           value, kind->least[i]);
        work->arguments[i] = (uint64_t)value;
        text += length;
    }
    if (kind->separators[i] || *text)
        return sg_fail(work->error, SG_BAD_INPUT, "write it as %s", kind->synopsis);
    return SG_OK;
}

sg_status sg_graph_generate(const char *text, const sg_graph_options *options, sg_arena *arena,
                            sg_graph *graph, sg_error *error)
{
    const generator *kind = generator_named(text);
    if (!kind)
        return sg_fail(error, SG_BAD_INPUT, "'%.100s' is not a graph generator", text);
    generating work = {.options = options, .error = error};
    sg_status status = read_arguments(kind, text, &work);
    if (status == SG_OK)
        status = kind->make(&work);
    if (status == SG_OK)
        status = sg_builder_finish(&work.builder, options, arena, graph, error);
    if (status == SG_CUT_SHORT) {
        *graph = (sg_graph){work.builder.numbered, is_directed(&work), .edges = work.edges};
        status = SG_OK;
    }
    graph->format = "generator";
    sg_builder_release(&work.builder);
    return sg_prefixed(status, error, "%.100s: ", text);
}

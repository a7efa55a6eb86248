/* Twins can be permuted freely, so a set takes the first members of each class of them. The other
 * automorphisms are sought among those that keep the order within classes, by backtracking over
 * vertices of equal colour. Each is applied a byte of the set at a time, from a table. */
#include "games/shared/symmetries.h"

#include "engine/base/bits.h"
#include "engine/base/buffer.h"
#include "engine/base/integer.h"

#include <string.h>

enum { MOST_VERTICES = 64 * SG_MOST_SET_WORDS, MOST_TRIES = 1 << 20, MOST_TABLE_BYTES = 4 << 20 };
enum { MOST_AUTOMORPHISMS = 511, REFINEMENTS = 4 };

typedef struct {
    uint32_t size;
    sg_vertex_set *first; /* [k]: the first k members, up to all of them */
} twin_class;

struct sg_symmetries {
    uint64_t words, bytes; /* of a set */
    uint64_t classes, automorphisms;
    twin_class twins[MOST_VERTICES / 2];
    sg_buffer images; /* sets, by automorphism, place of a byte, and value of that byte */
};

typedef struct {
    const sg_vertex_set *neighbours;
    uint32_t vertices;
    uint64_t colour[MOST_VERTICES]; /* which every automorphism that is sought keeps */
    uint32_t order[MOST_VERTICES], image[MOST_VERTICES];
    sg_vertex_set taken; /* the images so far */
} mapping;

static bool are_adjacent(const mapping *m, uint32_t u, uint32_t v)
{
    return sg_bit_test(m->neighbours[u].word, v);
}

static bool are_twins(const mapping *m, uint32_t u, uint32_t v)
{
    sg_vertex_set a = m->neighbours[u], b = m->neighbours[v];
    for (int i = 0; i < 2; i++) {
        sg_bit_clear(a.word, i ? u : v);
        sg_bit_clear(b.word, i ? u : v);
    }
    return memcmp(&a, &b, sizeof a) == 0 && are_adjacent(m, u, u) == are_adjacent(m, v, v);
}

/* Colours each vertex by its place in its class, and by whether it has a loop. */
static sg_status find_twins(mapping *m, sg_symmetries *s, sg_arena *arena, sg_error *error)
{
    for (uint32_t v = 0; v < m->vertices; v++) {
        uint32_t members[MOST_VERTICES], size = 0;
        for (uint32_t u = v; m->colour[v] == 0 && u < m->vertices; u++)
            if (are_twins(m, u, v))
                members[size++] = u;
        for (uint32_t i = 0; i < size; i++)
            m->colour[members[i]] = 2 * (size * MOST_VERTICES + i) + are_adjacent(m, v, v);
        if (size < 2)
            continue;
        twin_class *twins = &s->twins[s->classes++];
        twins->size = size;
        SG_NEW(arena, twins->first, size + 1, error);
        for (uint32_t i = 0; i < size; i++) {
            twins->first[i + 1] = twins->first[i];
            sg_bit_set(twins->first[i + 1].word, members[i]);
        }
    }
    return SG_OK;
}

static void refine_colours(mapping *m)
{
    uint64_t around[MOST_VERTICES] = {0};
    for (uint32_t v = 0; v < m->vertices; v++)
        for (uint32_t u = 0; u < m->vertices; u++)
            around[v] += are_adjacent(m, v, u) ? sg_mix(m->colour[u]) : 0;
    for (uint32_t v = 0; v < m->vertices; v++)
        m->colour[v] = sg_hash_word(m->colour[v], around[v]);
}

/* Breadth first, so that a vertex has few possible images once the earlier ones have theirs. */
static void order_vertices(mapping *m)
{
    sg_vertex_set met = {{0}};
    for (uint32_t next = 0, count = 0; next < m->vertices; next++)
        for (uint32_t u = 0; u < m->vertices; u++)
            if (!sg_bit_test(met.word, u) &&
                (next == count || are_adjacent(m, m->order[next], u))) {
                sg_bit_set(met.word, u);
                m->order[count++] = u;
            }
}

/* The least possible image, from `least` on, of the vertex at this place; or the vertex count. */
static uint32_t next_image(const mapping *m, uint32_t place, uint32_t least, uint64_t *tries)
{
    uint32_t v = m->order[place], u = least;
    sg_vertex_set wanted = {{0}};
    for (uint32_t earlier = 0; earlier < place; earlier++)
        if (are_adjacent(m, v, m->order[earlier]))
            sg_bit_set(wanted.word, m->image[m->order[earlier]]);
    for (*tries += place / 8 + 1; u < m->vertices; u++) {
        bool fits = m->colour[u] == m->colour[v] && !sg_bit_test(m->taken.word, u);
        for (int i = 0; fits && i < SG_MOST_SET_WORDS; i++)
            fits = (m->neighbours[u].word[i] & m->taken.word[i]) == wanted.word[i];
        if (fits)
            break;
    }
    return u;
}

static sg_status tabulate(const mapping *m, sg_symmetries *s, sg_error *error)
{
    uint32_t fixed = 0;
    while (fixed < m->vertices && m->image[fixed] == fixed)
        fixed++;
    if (fixed == m->vertices)
        return SG_OK;
    uint64_t size = s->images.size;
    SG_TRY(sg_buffer_pad(&s->images, size + s->bytes * 256 * s->words * sizeof size, error));
    uint64_t *table = (uint64_t *)s->images.data + size / sizeof size;
    for (uint64_t byte = 0; byte < s->bytes; byte++, table += 256 * s->words)
        for (uint64_t value = 1; value < 256; value++) {
            uint64_t *set = table + value * s->words, v = 8 * byte + sg_lowest_bit(value);
            memcpy(set, table + (value & (value - 1)) * s->words, s->words * sizeof *set);
            if (v < m->vertices)
                sg_bit_set(set, m->image[v]);
        }
    s->automorphisms++;
    return SG_OK;
}

static sg_status find_automorphisms(mapping *m, sg_symmetries *s, sg_error *error)
{
    uint32_t place = 0, least = 0;
    for (uint64_t tries = 0; tries < MOST_TRIES && s->automorphisms < MOST_AUTOMORPHISMS &&
                             s->images.size < MOST_TABLE_BYTES;) {
        uint32_t u = place < m->vertices ? next_image(m, place, least, &tries) : m->vertices;
        if (u < m->vertices) {
            m->image[m->order[place++]] = u;
            sg_bit_set(m->taken.word, u);
            least = 0;
            continue;
        }
        if (place == m->vertices)
            SG_TRY(tabulate(m, s, error));
        if (place == 0)
            break;
        least = m->image[m->order[--place]];
        sg_bit_clear(m->taken.word, least++);
    }
    return SG_OK;
}

sg_status sg_symmetries_find(const sg_vertex_set *neighbours, uint32_t vertices, sg_arena *arena,
                             const sg_symmetries **found, sg_error *error)
{
    sg_symmetries *s;
    SG_NEW(arena, s, 1, error);
    SG_TRY(sg_buffers_own(arena, error, &s->images));
    s->words = sg_max(sg_words_for(vertices), 1);
    s->bytes = sg_divide_up(vertices, 8);
    *found = s;
    mapping m = {neighbours, .vertices = vertices};
    SG_TRY(find_twins(&m, s, arena, error));
    for (int i = 0; i < REFINEMENTS; i++)
        refine_colours(&m);
    order_vertices(&m);
    return find_automorphisms(&m, s, error);
}

static inline __attribute__((always_inline)) void
reduce(const sg_symmetries *s, const uint64_t *set, uint64_t *least, uint64_t words)
{
    uint64_t own[SG_MOST_SET_WORDS], best[SG_MOST_SET_WORDS];
    for (uint64_t i = 0; i < words; i++)
        own[i] = set[i];
    for (const twin_class *twins = s->twins; twins < s->twins + s->classes; twins++) {
        const uint64_t *all = twins->first[twins->size].word;
        unsigned count = 0;
        for (uint64_t i = 0; i < words; i++)
            count += sg_popcount(own[i] & all[i]);
        for (uint64_t i = 0; i < words; i++)
            own[i] = (own[i] & ~all[i]) | twins->first[count].word[i];
    }
    memcpy(best, own, words * sizeof *own);
    const uint64_t *table = s->images.data;
    for (uint64_t left = s->automorphisms; left > 0; left--) {
        uint64_t image[SG_MOST_SET_WORDS] = {0}, top = words - 1;
        for (uint64_t byte = 0; byte < s->bytes; byte++, table += 256 * words) {
            uint8_t value = (uint8_t)(own[words > 1 ? byte / 8 : 0] >> byte % 8 * 8);
            for (uint64_t i = 0; i < words; i++)
                image[i] |= table[value * words + i];
        }
        while (top > 0 && image[top] == best[top])
            top--;
        bool is_less = image[top] < best[top];
        for (uint64_t i = 0; i < words; i++)
            best[i] = is_less ? image[i] : best[i];
    }
    memcpy(least, best, words * sizeof *best);
}

void sg_symmetries_reduce(const sg_symmetries *s, const uint64_t *set, uint64_t *least)
{
    if (s->words == 1)
        reduce(s, set, least, 1);
    else if (s->words == 2)
        reduce(s, set, least, 2);
    else if (s->words == 3)
        reduce(s, set, least, 3);
    else
        reduce(s, set, least, 4);
}

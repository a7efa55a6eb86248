#include "analysis/sweep/merge.h"

#include "analysis/sweep/ends.h"
#include "analysis/sweep/shards.h"
#include "engine/base/number.h"

#include <stdlib.h>
#include <string.h>

#define DIFFERENT "%.150s and %.150s are shards of different sweeps: they differ in '%s'"

/* A file, and its range of the variable that divides the sweep. */
typedef struct {
    sg_stored_sweep stored;
    sg_ends text;
    int64_t end[2];
} part;

typedef struct {
    part *parts;            /* by their ranges */
    sg_stored_sweep *files; /* in the same order */
    int count;
    int variable; /* or -1 if all have the same ranges */
    int sweeps;   /* how many different ranges they have */
    sg_sweep *opened;
} collection;

static json_t *request_of(const sg_stored_sweep *stored)
{
    return json_object_get(stored->file->record, "request");
}

/* A bound that uses the variables is also stored as a number, that of the first game. */
static sg_status admit(collection *all, const sg_stored_sweep *stored, sg_error *error)
{
    const sg_stored_sweep *first = &all->parts->stored;
    const char *const free_to_differ[] = {"shard", "ranges", first->terms.to ? "to" : NULL, NULL};
    const char *key = sg_sweep_difference(request_of(first), request_of(stored), free_to_differ);
    if (!key && first->terms.range_count != stored->terms.range_count)
        key = "ranges";
    if (key)
        return sg_fail(error, SG_BAD_INPUT, DIFFERENT, first->path, stored->path, key);
    for (int i = 0; i < first->terms.range_count; i++) {
        const char *ours = first->terms.ranges[i], *theirs = stored->terms.ranges[i];
        if (strcmp(ours, theirs) == 0)
            continue;
        if ((all->variable >= 0 && all->variable != i) ||
            strncmp(ours, theirs, strcspn(ours, "=") + 1) != 0)
            return sg_fail(error, SG_BAD_INPUT, DIFFERENT "; join one variable at a time",
                           first->path, stored->path, "ranges");
        all->variable = i;
    }
    return SG_OK;
}

static sg_status read_ends(part *p, int variable, sg_arena *arena, sg_error *error)
{
    const char *word = p->stored.terms.ranges[variable], *range = strchr(word, '=');
    SG_TRY(sg_ends_split(range ? range + 1 : "", arena, &p->text, error));
    for (int i = 0; i < 2; i++)
        if (sg_parse_integer(p->text.end[i], strlen(p->text.end[i]), &p->end[i], error) != SG_OK)
            return sg_fail(error, SG_BAD_INPUT,
                           "the files differ in 'ranges', and %.200s has %.100s; only ranges "
                           "between two numbers can be joined",
                           p->stored.path, word);
    return SG_OK;
}

static int by_range(const void *left, const void *right)
{
    const int64_t *a = ((const part *)left)->end, *b = ((const part *)right)->end;
    int end = a[0] == b[0];
    return (a[end] > b[end]) - (a[end] < b[end]);
}

static sg_status order_parts(collection *all, sg_arena *arena, sg_error *error)
{
    for (int i = 0; i < all->count; i++)
        SG_TRY(read_ends(&all->parts[i], all->variable, arena, error));
    qsort(all->parts, (size_t)all->count, sizeof *all->parts, by_range);
    for (const part *p = all->parts + 1; p < all->parts + all->count; p++) {
        if (by_range(p - 1, p) == 0)
            continue;
        bool overlap = p[-1].end[1] >= p->end[0] || p->end[0] > p->end[1];
        if (overlap || p[-1].end[1] != p->end[0] - 1 || p[-1].end[0] > p[-1].end[1])
            return sg_fail(
                error, SG_BAD_INPUT, DIFFERENT ", where %.60s and %.60s %s", p[-1].stored.path,
                p->stored.path, "ranges", p[-1].stored.terms.ranges[all->variable],
                p->stored.terms.ranges[all->variable], overlap ? "overlap" : "leave a gap");
        all->sweeps++;
    }
    return SG_OK;
}

static sg_status collect(collection *all, char *const *paths, const sg_team *team, sg_arena *arena,
                         sg_error *error)
{
    SG_NEW(arena, all->parts, (uint64_t)all->count, error);
    SG_NEW(arena, all->files, (uint64_t)all->count, error);
    for (int i = 0; i < all->count; i++) {
        SG_TRY(sg_stored_sweep_open(&all->parts[i].stored, paths[i], team, arena, error));
        SG_TRY(admit(all, &all->parts[i].stored, error));
    }
    if (all->variable >= 0)
        SG_TRY(order_parts(all, arena, error));
    for (int i = 0; i < all->count; i++)
        all->files[i] = all->parts[i].stored;
    SG_NEW(arena, all->opened, (uint64_t)all->sweeps, error);
    return SG_OK;
}

/* The ends are written as the files have them. */
static sg_status join_ranges(const collection *all, sg_sweep_terms *terms, sg_arena *arena,
                             sg_error *error)
{
    const char **ranges, *word = terms->ranges[all->variable];
    SG_NEW(arena, ranges, (uint64_t)terms->range_count, error);
    memcpy((void *)ranges, (const void *)terms->ranges, (size_t)terms->range_count * sizeof word);
    terms->ranges = ranges;
    ranges[all->variable] =
        sg_arena_print(arena, error, "%.*s=%s..%s", (int)strcspn(word, "="), word,
                       all->parts[0].text.end[0], all->parts[all->count - 1].text.end[1]);
    return ranges[all->variable] ? SG_OK : SG_NO_MEMORY;
}

sg_status sg_merge_open(sg_sweep *sweep, char *const *paths, int count, const sg_team *team,
                        sg_arena *arena, sg_error *error)
{
    collection all = {.count = count, .variable = -1, .sweeps = 1};
    SG_TRY(sg_team_agree(team, collect(&all, paths, team, arena, error), error));
    sg_sweep_terms terms = all.files->terms;
    terms.shard = 0;
    terms.shards = 1;
    terms.request.kernel = SG_KERNEL_PLAIN;
    if (all.variable < 0)
        return sg_shards_open(sweep, terms, all.files, count, team, arena, error);

    for (int first = 0, end = 0, made = 0; first < count; first = end) {
        while (end < count && by_range(&all.parts[first], &all.parts[end]) == 0)
            end++;
        sg_sweep_terms own = sg_sweep_terms_of_rows(terms);
        own.ranges = all.files[first].terms.ranges;
        sg_status status = sg_shards_open(&all.opened[made++], own, all.files + first, end - first,
                                          team, arena, error);
        SG_TRY(sg_prefixed(status, error, "%.60s: ", own.ranges[all.variable]));
    }
    SG_TRY(sg_team_agree(team, join_ranges(&all, &terms, arena, error), error));
    SG_TRY(sg_sweep_open(sweep, &terms, team, arena, error));
    sweep->earlier = all.opened;
    sweep->earlier_count = all.sweeps;
    sweep->is_merged = true;
    return SG_OK;
}

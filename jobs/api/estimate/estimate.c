/* Samples grow, each taking about four times as long as the last, until one is the whole or the
 * time for them is up. Time and file size are then taken to be powers of the number of cells,
 * fitted to the last few, or in proportion to the number of items. */
#include "jobs/api/estimate/estimate.h"

#include "engine/base/json.h"
#include "engine/base/number.h"
#include "engine/graph/graph.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/estimate/positions.h"
#include "jobs/api/estimate/sample.h"

#include <math.h>

enum { MOST_SAMPLES = 64, FIRST_SIZE = 4, MOST_FILE_BYTES = 64 << 20, MEBIBYTE = 1 << 20 };

static const double usual_seconds = 1.5, most_seconds = 2.5; /* for all samples together */
static const double least_measured = 0.004, least_extrapolated = 0.03, least_estimate = 0.02;

typedef struct {
    sg_call *call;
    uint64_t extent;
    sg_sample samples[MOST_SAMPLES];
    int count;
    double spent;
    sg_sample cut; /* one that ran out of time */
} series;

/* NAN where unknown. */
typedef struct {
    double seconds, file_bytes, bytes;
} estimate;

typedef double quantity(const sg_sample *);

static double seconds_of(const sg_sample *sample)
{
    return sample->seconds;
}

static double file_bytes_of(const sg_sample *sample)
{
    return (double)sample->file_bytes;
}

static const sg_sample *last_of(const series *s)
{
    return &s->samples[s->count - 1];
}

/* What even the least sample takes. */
static double overhead(const series *s, quantity *of)
{
    double least = of(last_of(s)) / 4;
    for (int i = 0; i < s->count; i++)
        least = fmin(least, of(&s->samples[i]));
    return least;
}

/* The latest sample that came to at most this share of the last, or else the first. */
static const sg_sample *earlier(const series *s, quantity *of, double share)
{
    const sg_sample *found = last_of(s);
    while (found > s->samples && of(found) > share * of(last_of(s)))
        found--;
    return found;
}

/* The exponent of the cells in a quantity, between that sample and the last. */
static double exponent(const series *s, quantity *of, const sg_sample *from)
{
    const sg_sample *to = last_of(s);
    double base = fmin(overhead(s, of), of(from) / 2);
    return log((of(to) - base) / (of(from) - base)) / log(to->cells / from->cells);
}

/* That of the size in the cells. */
static double dimension(const series *s)
{
    const sg_sample *to = last_of(s), *from = to - (s->count > 1);
    return fmax(1, log(to->cells / from->cells) / log((double)to->size / (double)from->size));
}

/* 0 if no sample that is worth taking has time or room. */
static uint64_t next_size(const series *s)
{
    const sg_sample *last = last_of(s);
    double power = dimension(s), room = (usual_seconds - s->spent) / last->seconds;
    if (last->seconds > least_measured && s->call->items == 0)
        power = fmax(1, power * fmax(0.5, exponent(s, seconds_of, earlier(s, seconds_of, 0.5))));
    if (last->file_bytes > 0)
        room = fmin(room, fmin(MOST_FILE_BYTES, (double)s->call->memory / 8) / file_bytes_of(last));
    if (room < 1.5)
        return 0;
    /* A smaller position may call for the same work, as when the answer is read off a period. */
    if (last->cells >= sg_sample_cells(s->call))
        return s->extent;
    double size = (double)last->size * fmin(4, pow(room < 10 ? room : 4, 1 / power));
    return size >= (double)s->extent ? s->extent : sg_max((uint64_t)size, last->size + 1);
}

/* A small sample may be refused for what only fits the whole, such as a forbidden position. */
static void take_samples(series *s)
{
    double stop = sg_seconds() + (s->extent > 0 ? most_seconds : usual_seconds);
    for (uint64_t size = sg_min(FIRST_SIZE, s->extent); s->count < MOST_SAMPLES;) {
        sg_sample sample = {s->call, size, .stop = stop};
        sg_status status = sg_sample_run(&sample, &(sg_error){0});
        s->spent += sample.seconds;
        if (status == SG_BAD_INPUT && s->count == 0 && size < s->extent &&
            s->spent < usual_seconds) {
            size = sg_min(sg_size_mul(size, 2), s->extent);
            continue;
        }
        if (status == SG_CANCELLED)
            s->cut = sample;
        if (status != SG_OK)
            return;
        s->samples[s->count++] = sample;
        if (sample.is_conclusive || (size = next_size(s)) == 0)
            return;
    }
}

/* Neither quantity grows more slowly than the size does. */
static double extrapolate(const series *s, quantity *of, double cells)
{
    double power = s->call->items > 0 ? 1 : exponent(s, of, earlier(s, of, 0.15));
    double base = overhead(s, of);
    power = fmax(power, 1 / dimension(s));
    return base + (of(last_of(s)) - base) * pow(cells / last_of(s)->cells, power);
}

/* What a sample took beyond its plan. */
static double growth_of(const sg_sample *sample)
{
    return fmax(0, (double)sample->peak_bytes - (double)sample->planned_bytes);
}

/* That is taken to grow with the cells, and not with the number of items. */
static double extrapolate_growth(const series *s, double cells)
{
    const sg_sample *to = last_of(s), *from = earlier(s, seconds_of, 0.5);
    double slope =
        s->call->items > 0 ? 0 : (growth_of(to) - growth_of(from)) / (to->cells - from->cells);
    return growth_of(to) + fmax(0, slope) * (cells - to->cells);
}

static estimate conclude(const series *s)
{
    const sg_call *call = s->call;
    const sg_sample *last = s->count > 0 ? last_of(s) : NULL;
    estimate unknown = {NAN, NAN, NAN};
    if (last && last->is_conclusive)
        return (estimate){last->seconds, file_bytes_of(last),
                          (double)sg_max(last->peak_bytes, last->planned_bytes)};
    if (s->count < 2 || last->cells <= last[-1].cells ||
        (last->seconds < least_extrapolated && last->file_bytes < MEBIBYTE))
        return unknown;
    double cells = sg_sample_cells(call), seconds = extrapolate(s, seconds_of, cells);
    /* A sample that took far longer than those before it suggest leaves nothing to go by. */
    if (s->cut.cells > 0 && s->cut.seconds > 3 * extrapolate(s, seconds_of, s->cut.cells))
        return unknown;
    if (call->known_cells > 0)
        seconds -= 0.99 * extrapolate(s, seconds_of, (double)call->known_cells);
    double growth = fmax(extrapolate_growth(s, cells), (double)call->plan->bytes_to_bound);
    return (estimate){seconds, last->file_bytes > 0 ? extrapolate(s, file_bytes_of, cells) : 0,
                      (double)sg_memory_needed(call, call->plan) + growth};
}

/* To two figures, which is more than is known. */
static double rounded(double value)
{
    double unit = pow(10, floor(log10(value)) - 1);
    return round(value / unit) * unit;
}

static json_t *bytes_json(double bytes)
{
    return bytes >= 1 && bytes < 0x1p63 ? json_integer((json_int_t)bytes) : json_null();
}

/* Where the plan is a lower bound, there must be room for twice the state that is expected, since
 * values may yet grow wider than those of the sample. */
static void report_fit(const series *s, double bytes)
{
    sg_call *call = s->call;
    bool is_conclusive = s->count > 0 && last_of(s)->is_conclusive;
    if (!is_conclusive && call->plan->bytes_to_bound > 0) {
        call->held_bytes = sg_size_add(call->held_bytes, call->plan->bytes_to_bound);
        sg_call_say(call, "The figures are for a search to the bound. A proof may end it sooner.");
    }
    sg_memory_report(call, call->plan);
    double most = (double)sg_memory_needed(call, call->plan) + sg_most_growth(call->plan);
    bool has_room =
        is_conclusive || fmin(most, 2 * bytes - SG_PROGRAM_BYTES) <= (double)call->memory;
    if (call->plan->bytes_may_grow && !has_room &&
        json_is_true(json_object_get(call->result, "fits")))
        json_object_set_new(call->result, "fits", json_null());
}

sg_status sg_estimate_report(sg_call *call, sg_error *error)
{
    series *s = sg_arena_take(&call->arena, 1, sizeof *s, error);
    SG_TRY(sg_team_agree(&call->team, s ? SG_OK : SG_NO_MEMORY, error));
    *s = (series){call, sg_sample_extent(call), .count = 0}; /* NOLINT(clang-analyzer-core.*) */
    bool can_play = !sg_graph_is_outline(call->graph);
    if (can_play && sg_sample_is_possible(call))
        take_samples(s);
    estimate found = conclude(s);
    if (can_play && isnan(found.seconds))
        found.seconds = sg_seconds_from_positions(call);
    /* Such samples have not read the graph, or counted the games. */
    if (call->graph || call->items > 0)
        found.seconds += call->seconds;
    SG_TRY(sg_team_agree(&call->team, sg_still_wanted(error), error));
    report_fit(s, found.bytes);
    json_object_update_new(
        call->result,
        json_pack("{so so so}", "estimated_seconds",
                  isfinite(found.seconds) ? json_real(rounded(fmax(found.seconds, least_estimate)))
                                          : json_null(),
                  "estimated_file_bytes", bytes_json(rounded(found.file_bytes) + 0.5),
                  "estimated_bytes_per_rank", bytes_json(ceil(found.bytes / MEBIBYTE) * MEBIBYTE)));
    return SG_OK;
}

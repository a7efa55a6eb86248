#include "jobs/api/estimate/series.h"

#include "engine/base/number.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/estimate/sample.h"

#include <math.h>

enum {
    MOST_SAMPLES = 64,
    FIRST_SIZE = 4,
    FEW_ITEMS = 32,
    MOST_FILE_BYTES = 64 << 20,
    LEAST_FILE_BYTES = 1 << 19
};

/* For the samples on one thread, and for all. One that takes longer than expected has some grace.
 */
static const double seconds_alone = 1.3, seconds_in_all = 2, grace = 1;

static const double least_measured = 0.003, least_extrapolated = 0.02;

typedef struct {
    const sg_call *call;
    uint64_t extent, threads;
    double began, seconds, work; /* the last two of all samples together */
    sg_sample samples[MOST_SAMPLES];
    int count;
    sg_sample cut;      /* one that ran out of time */
    sg_sample threaded; /* the largest */
} series;

typedef double quantity(const sg_sample *);

static double work_of(const sg_sample *sample)
{
    return sample->work;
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

/* The exponent of the size in the cells. */
static double dimension(const series *s)
{
    const sg_sample *to = last_of(s), *from = to - (s->count > 1);
    return fmax(1, log(to->cells / from->cells) / log((double)to->size / (double)from->size));
}

/* The exponent of the cells in a quantity, since it was at most that share of what it is. The
 * quantity grows at least as the size does, and for each cell no faster than its square. */
static double exponent(const series *s, quantity *of, double share)
{
    const sg_sample *to = last_of(s), *from = earlier(s, of, share);
    double base = fmin(overhead(s, of), of(from) / 2);
    double power = log((of(to) - base) / (of(from) - base)) / log(to->cells / from->cells);
    return s->call->items > 0 ? 1 : fmin(fmax(power, 1 / dimension(s)), 1 + 2 / dimension(s));
}

/* Where the latest growth is less than in proportion to the size, as when an octal game has left
 * its rare values behind, the beginning was dear and the rest follows a straight line. */
static double extrapolate(const series *s, quantity *of, double cells)
{
    const sg_sample *last = last_of(s), *from = earlier(s, of, 0.6);
    double base = overhead(s, of), sizes = (double)last->size / (double)from->size;
    double intercept = of(last) - (of(last) - of(from)) * sizes / (sizes - 1);
    if (s->call->items == 0 && intercept > 1.5 * base + of(last) / 5)
        return intercept + (of(last) - intercept) * pow(cells / last->cells, 1 / dimension(s));
    return base + (of(last) - base) * pow(cells / last->cells, exponent(s, of, 0.15));
}

/* The size that follows a sample, if the next may take so many times as long; or else 0. */
static uint64_t next_size(const series *s, const sg_sample *last, double room)
{
    if (last->file_bytes > 0)
        room = fmin(room, fmin(MOST_FILE_BYTES, (double)s->call->memory / 8) / file_bytes_of(last));
    if (room < 1.5 || last->is_conclusive)
        return 0;
    /* A smaller position may call for the same work, as when the answer is read off a period. */
    if (last->cells >= sg_sample_cells(s->call))
        return s->extent;
    double power = dimension(s);
    if (last->work > least_measured)
        power *= fmax(0.5, exponent(s, work_of, 0.5));
    double size = (double)last->size * fmin(4, pow(room < 8 ? room : 4, 1 / power));
    return size >= (double)s->extent ? s->extent : sg_max((uint64_t)size, last->size + 1);
}

static sg_status take(series *s, sg_sample *sample, uint64_t size, bool is_threaded)
{
    double allowed = s->extent > 0 ? seconds_in_all + grace : seconds_in_all;
    *sample = (sg_sample){s->call, size, s->began + allowed, .is_threaded = is_threaded};
    sg_status status = sg_sample_run(sample, &(sg_error){0});
    s->seconds += sample->seconds;
    s->work += sample->work;
    return status;
}

/* A small sample may be refused for what suits only the whole, such as a forbidden position. */
static void take_alone(series *s)
{
    double allowed = s->threads > 1 ? seconds_alone : seconds_in_all;
    for (uint64_t size = sg_min(FIRST_SIZE, s->extent); s->count < MOST_SAMPLES;) {
        sg_sample *sample = &s->samples[s->count];
        sg_status status = take(s, sample, size, false);
        if (status == SG_BAD_INPUT && s->count == 0 && size < s->extent && s->seconds < allowed) {
            size = sg_min(sg_size_mul(size, 2), s->extent);
            continue;
        }
        if (status == SG_CANCELLED)
            s->cut = *sample;
        if (status != SG_OK)
            return;
        s->count++;
        double seconds = sample->work * s->seconds / s->work;
        if ((size = next_size(s, sample, (allowed - s->seconds) / seconds)) == 0)
            return;
    }
}

static void take_threaded(series *s)
{
    sg_sample sample;
    for (uint64_t size = last_of(s)->size; size > 0 && take(s, &sample, size, true) == SG_OK;) {
        s->threaded = sample;
        size = next_size(s, &sample, (seconds_in_all - s->seconds) / sample.seconds);
    }
}

/* What a sample took beyond its plan. */
static double growth_of(const sg_sample *sample)
{
    return fmax(0, (double)sample->peak_bytes - (double)sample->planned_bytes);
}

/* Where it can grow, it does so with the cells; but each thread holds only one item at a time. */
static double extrapolate_bytes(const series *s, bool is_measured)
{
    const sg_call *call = s->call;
    const sg_sample *to = last_of(s), *from = earlier(s, work_of, 0.5);
    double planned = (double)sg_memory_needed(call, call->plan), growth = growth_of(to);
    if (call->items > 0)
        return fmax(planned, SG_PROGRAM_BYTES + growth * (double)s->threads);
    if (is_measured || !call->plan->bytes_may_grow)
        return planned + growth;
    double slope = fmax(0, (growth - growth_of(from)) / (to->cells - from->cells));
    growth += slope * (sg_sample_cells(call) - to->cells);
    return planned + fmax(growth, (double)call->plan->bytes_to_bound);
}

/* A sample that took far longer than those before it suggest leaves nothing to go by. */
static bool can_extrapolate(const series *s)
{
    const sg_sample *last = last_of(s);
    const sg_sample *from = earlier(s, work_of, 0.6);
    return (s->call->items > 0 || (from->work <= 0.6 * last->work && from->cells < last->cells)) &&
           (last->work >= least_extrapolated || last->file_bytes >= LEAST_FILE_BYTES) &&
           (s->cut.cells == 0 || s->cut.work <= 3 * extrapolate(s, work_of, s->cut.cells));
}

/* How many times faster all threads are than one. A few slow items cannot show that, but they are
 * independent. */
static double gain_of_threads(const series *s)
{
    const sg_sample *threaded = &s->threaded;
    if (s->call->items > 0 && last_of(s)->size < FEW_ITEMS)
        return (double)sg_min(s->threads, s->call->items);
    return threaded->seconds > 0
               ? fmax(1, extrapolate(s, work_of, threaded->cells) / threaded->seconds)
               : 1;
}

static sg_estimate conclude(const series *s)
{
    const sg_call *call = s->call;
    const sg_sample *last = last_of(s), *threaded = &s->threaded;
    if (threaded->is_conclusive || last->is_conclusive) {
        const sg_sample *whole = last->is_conclusive ? last : threaded;
        double seconds = last->is_conclusive ? last->work : INFINITY;
        return (sg_estimate){threaded->is_conclusive ? fmin(seconds, threaded->seconds) : seconds,
                             file_bytes_of(whole),
                             fmax(extrapolate_bytes(s, true), (double)whole->peak_bytes), true};
    }
    double cells = sg_sample_cells(call), seconds = extrapolate(s, work_of, cells);
    if (call->known_cells > 0) /* which take a little time to read */
        seconds -= 0.99 * extrapolate(s, work_of, (double)call->known_cells);
    return (sg_estimate){seconds / gain_of_threads(s),
                         last->file_bytes > 0 ? extrapolate(s, file_bytes_of, cells) : NAN,
                         extrapolate_bytes(s, false), false};
}

sg_estimate sg_series_estimate(const sg_call *call)
{
    series s = {call, sg_sample_extent(call), (uint64_t)call->team.threads, .began = sg_seconds()};
    s.threads = sg_team_max(&call->team, s.threads);
    if (sg_sample_is_possible(call))
        take_alone(&s);
    if (s.count == 0 || !(last_of(&s)->is_conclusive || can_extrapolate(&s)))
        return (sg_estimate){NAN, NAN, NAN, false};
    if (s.threads > 1 && last_of(&s)->work >= least_extrapolated)
        take_threaded(&s);
    return conclude(&s);
}

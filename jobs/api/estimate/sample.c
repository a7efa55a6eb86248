#include "jobs/api/estimate/sample.h"

#include "engine/base/number.h"
#include "engine/expression/tokens.h"
#include "engine/game/placement.h"
#include "engine/graph/ball.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/input/script_input.h"
#include "jobs/api/input/supplied.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* Games on graphs begin from the first vertices, unless they name others. */
enum { FIRST_VERTICES = 3 };

static bool names_a_pipe(const sg_call *call, const char *word)
{
    char path[PATH_MAX];
    struct stat about;
    return !sg_call_supplied(call, word) &&
           (strcmp(word, "-") == 0 || (stat(sg_file_named(word, path), &about) == 0 &&
                                       !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode)));
}

bool sg_sample_is_possible(const sg_call *whole)
{
    bool reads_pipe = false;
    for (int i = 0; i < whole->operand_count; i++)
        reads_pipe |= names_a_pipe(whole, whole->operands[i]);
    for (const sg_setting *s = whole->settings; s < whole->settings + whole->setting_count; s++)
        if (!whole->graph || strcmp(s->parameter->name, "graph") != 0)
            reads_pipe |= names_a_pipe(whole, s->text);
    return !sg_team_any(&whole->team, reads_pipe) && !sg_graph_is_outline(whole->graph);
}

typedef struct {
    int count;
    int64_t number[SG_MAX_COORDINATES];
} number_list;

/* Empty unless the word is a list of numbers. */
static number_list numbers_in(const char *word)
{
    number_list list = {0};
    if (!word ||
        sg_parse_list(word, SG_MAX_COORDINATES, list.number, &list.count, &(sg_error){0}) != SG_OK)
        list.count = 0;
    return list;
}

static uint64_t largest_of(number_list list)
{
    int64_t largest = 0;
    for (int i = 0; i < list.count; i++)
        largest = list.number[i] > largest ? list.number[i] : largest;
    return (uint64_t)largest;
}

/* The operands after a game are its positions. */
static uint64_t largest_heap(const sg_call *whole)
{
    uint64_t largest = 0;
    for (int i = 1; i < whole->operand_count && whole->plan->request.bounds.count > 0; i++)
        largest = sg_max(largest, largest_of(numbers_in(whole->operands[i])));
    return largest;
}

/* --to, or else the bounds that the game has by default. */
static number_list bounds_of(const sg_call *whole)
{
    const sg_bounds *planned = &whole->plan->request.bounds;
    number_list list = numbers_in(sg_call_text(whole, "to"));
    if (sg_call_text(whole, "to") || largest_heap(whole) > 0)
        return list;
    for (; list.count < planned->count; list.count++)
        list.number[list.count] = planned->to[list.count];
    return list;
}

static uint64_t largest_bound(const sg_call *whole)
{
    return sg_max(largest_of(bounds_of(whole)), largest_heap(whole));
}

double sg_sample_cells(const sg_call *call)
{
    return (double)(call->items > 0 ? call->items : call->plan ? call->plan->space.count : 0);
}

/* A part of a graph may need fewer cops, so it says little of the search for their number. */
uint64_t sg_sample_extent(const sg_call *whole)
{
    const sg_game *game = whole->plan->request.game;
    if (whole->items > 0 || sg_sample_cells(whole) == 0)
        return whole->items;
    if (!game || (sg_game_placement(game) && sg_game_placement(game)->series))
        return 0;
    return largest_bound(whole) > 0 ? largest_bound(whole)
           : whole->graph           ? whole->graph->vertices
                                    : 0;
}

static bool is_named(const char *game, const char *label)
{
    size_t length = strlen(label);
    for (const char *at = game; (at = strchr(at, '='));)
        if (strncmp(++at, label, length) == 0 && strchr(", ", at[length]))
            return true;
    return false;
}

sg_status sg_sample_graph(sg_call *call, const sg_graph **graph, sg_error *error)
{
    const sg_call *whole = call->sample->whole;
    uint64_t count = call->sample->size, marked = 0;
    *graph = whole->graph;
    if (count >= sg_sample_extent(whole) || largest_bound(whole) > 0)
        return SG_OK;
    SG_SCOPED_ARENA scratch = {0};
    bool *is_kept;
    sg_graph *ball;
    SG_NEW(&scratch, is_kept, whole->graph->vertices, error);
    SG_NEW(&call->arena, ball, 1, error);
    for (uint32_t v = 0; v < whole->graph->vertices && marked < count; v++)
        marked += is_kept[v] = v < FIRST_VERTICES || is_named(whole->plan->request.game->canonical,
                                                              whole->graph->labels[v]);
    *graph = ball;
    return sg_graph_ball(whole->graph, (uint32_t)count, is_kept, &call->arena, ball, error);
}

/* The proportions stay, except that a short side is not made shorter than the root of the long. */
static const char *scaled(const sg_sample *sample, number_list list, sg_buffer *text)
{
    double size = (double)sample->size, share = size / (double)sg_sample_extent(sample->whole);
    text->size = 0;
    for (int i = 0; i < list.count; i++) {
        double whole = (double)list.number[i], part = round(fmax(whole * share, sqrt(size)));
        sg_buffer_print(text, "%s%" PRId64, i > 0 ? "," : "",
                        part < whole ? (int64_t)part : list.number[i]);
    }
    return sg_buffer_text(text);
}

static sg_status make_call(sg_sample *sample, uint64_t memory, sg_call **made, sg_error *error)
{
    const sg_call *whole = sample->whole;
    sg_call *call = *made = sg_call_new(whole->context, whole->operation);
    if (!call)
        return sg_no_memory(error);
    call->sample = sample;
    call->supplied = whole->supplied;
    call->defined = whole->defined;
    bool scales = whole->items == 0 && sample->size < sg_sample_extent(whole);
    SG_SCOPED_BUFFER text = {0};
    SG_USE_QUOTA((sg_quota_use){0}); /* as when a caller makes a request */
    for (int i = 0; i < whole->operand_count; i++) {
        number_list position = numbers_in(whole->operands[i]);
        bool is_heaps = scales && i > 0 && position.count > 0 && largest_heap(whole) > 0;
        sprague_add_operand(call, is_heaps ? scaled(sample, position, &text) : whole->operands[i]);
    }
    for (const sg_setting *s = whole->settings; s < whole->settings + whole->setting_count; s++)
        if (!sg_word_is(s->parameter->name,
                        "dry-run checkpoint checkpoint-every time-limit certificate extend"))
            sg_call_add_setting(call, s->parameter, s->text);
    if (scales && bounds_of(whole).count > 0)
        sprague_set(call, "to", scaled(sample, bounds_of(whole), &text));
    if (!sample->is_threaded)
        sprague_set_integer(call, "threads", 1);
    sprague_set_integer(call, "memory", (int64_t)sg_min(memory, INT64_MAX));
    *error = call->error;
    SG_TRY(call->status);
    return sg_buffer_status(&text, error);
}

static sg_status carry_out(sg_sample *sample, sg_call *call)
{
    const sg_call *whole = sample->whole;
    SG_TRY((sg_status)sprague_prepare(call));
    sample->cells = sg_sample_cells(call);
    sample->planned_bytes =
        call->plan && whole->items == 0 ? sg_memory_needed(call, call->plan) : SG_PROGRAM_BYTES;
    bool is_whole = sample->size >= sg_sample_extent(whole);
    SG_TRY((sg_status)sprague_execute(call));
    const char *status = sprague_result_text(call, "status");
    sample->is_conclusive =
        is_whole || (whole->items == 0 && status && strcmp(status, "proved") == 0);
    return SG_OK;
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

sg_status sg_sample_run(sg_sample *sample, sg_error *error)
{
    const sg_call *whole = sample->whole;
    uint64_t held =
        sg_team_max(&whole->team, whole->quota.held > 0 ? (uint64_t)whole->quota.held : 0);
    sg_call *call;
    sg_status status = sg_team_agree(
        &whole->team,
        make_call(sample, whole->memory - sg_min(held, whole->memory / 2), &call, error), error);
    double began = sg_seconds(), worked = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    if (status == SG_OK)
        status = carry_out(sample, call);
    uint64_t most[] = {(uint64_t)(1e6 * (sg_seconds() - began)), sample->file_bytes,
                       sample->planned_bytes,
                       call ? (uint64_t)call->quota.peak + SG_PROGRAM_BYTES : 0,
                       (uint64_t)(1e6 * (seconds_on(CLOCK_THREAD_CPUTIME_ID) - worked))};
    sg_team_reduce(&whole->team, SG_MAX, most, SG_COUNT_OF(most));
    sample->seconds = (double)most[0] / 1e6;
    sample->file_bytes = most[1];
    sample->planned_bytes = most[2];
    sample->peak_bytes = most[3];
    sample->work = (double)most[4] / 1e6;
    sprague_request_free(call);
    return status;
}

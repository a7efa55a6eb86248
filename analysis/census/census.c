#include "analysis/census/census.h"

#include "analysis/answer.h"
#include "analysis/census/extremal.h"
#include "analysis/census/table.h"
#include "engine/base/json.h"
#include "engine/base/number.h"
#include "engine/game/values/values.h"

#include <inttypes.h>
#include <string.h>

/* A step's budget is in graphs for each worker. */
enum { FEWEST_GRAPHS = 4, USUAL_CHUNKS = 1024 };

typedef struct sg_census_worker {
    sg_record_decoder *decoder;
} worker;

static uint64_t records_taken(const sg_census *c)
{
    return c->records.size / sizeof(sg_record);
}

/* Makes sure that the batch has a record, unless the stream has ended. */
static sg_status refill(sg_census *c, sg_error *error)
{
    sg_record record;
    for (sg_lines ahead = c->batch; !sg_next_record(&ahead, &record); ahead = c->batch) {
        SG_TRY(c->next(c->context, &c->batch, error));
        if (sg_span_size(c->batch.rest) == 0)
            break;
    }
    return SG_OK;
}

static uint64_t hash_span(uint64_t hash, sg_span text)
{
    for (; sg_span_size(text) > sizeof hash; text.at += sizeof hash) {
        uint64_t word;
        memcpy(&word, text.at, sizeof word);
        hash = sg_hash_word(hash, word);
    }
    uint64_t last = 0;
    while (text.at < text.end)
        last = last << 8 | (uint8_t)*text.at++;
    return sg_mix(sg_hash_word(hash, last));
}

/* Collective. Takes up to `most` records of one batch, and none only at the end. */
static sg_status take_records(sg_census *c, uint64_t most, sg_error *error)
{
    SG_TRY(refill(c, error));
    c->records.size = 0;
    for (sg_record record; most > 0 && sg_next_record(&c->batch, &record); most--) {
        sg_buffer_append(&c->records, &record, sizeof record);
        c->at.digest = hash_span(c->at.digest, record.rest);
        c->at.graphs++;
    }
    return sg_team_agree(c->team, sg_buffer_status(&c->records, error), error);
}

uint64_t sg_census_graphs_read(const sg_census *c)
{
    uint64_t count = 0;
    sg_record record;
    for (sg_lines ahead = c->batch; sg_next_record(&ahead, &record);)
        count++;
    return count;
}

sg_status sg_census_skip(sg_census *c, uint64_t graphs, sg_error *error)
{
    do
        SG_TRY(take_records(c, graphs - c->at.graphs, error));
    while (records_taken(c) > 0 && c->at.graphs < graphs);
    return SG_OK;
}

static sg_status open_on(const sg_census *c, const char *specification, const sg_graph *graph,
                         sg_arena *arena, sg_game *game, sg_error *error)
{
    sg_game_input input = c->input;
    input.graph = graph;
    return sg_game_open(specification, &input, arena, game, error);
}

static sg_status answer_graph(const sg_census *c, sg_record_decoder *decoder, sg_record record,
                              sg_answer *answer, sg_error *error)
{
    SG_TRY(sg_record_decode(decoder, record, error));
    sg_request request = c->plan.request;
    const sg_graph *graph = &decoder->graph;
    if (request.game->fast.answer_small && request.kernel != SG_KERNEL_PLAIN &&
        graph->vertices <= SG_SMALL_VERTICES &&
        request.game->fast.answer_small(request.game, graph->vertices, decoder->neighbours, answer))
        return SG_OK;
    SG_SCOPED_ARENA arena = {0};
    sg_game game;
    sg_status status = open_on(c, request.game->canonical, graph, &arena, &game, error);
    if (status == SG_OK && (sg_values_of(&game) != sg_values_of(request.game) ||
                            !game.domain.start != !request.game->domain.start))
        status = sg_fail(error, SG_BAD_INPUT,
                         "the game has another kind of answer here than on the first graph; take "
                         "the two kinds apart");
    request.game = &game;
    if (status == SG_OK)
        status = sg_answer_alone(&request, answer, error);
    return sg_prefixed(status, error, "%.200s, line %" PRIu64 ": ", c->name, record.number + 1);
}

static uint64_t chunk_size(const sg_census *c)
{
    return records_taken(c) / USUAL_CHUNKS + 1;
}

static sg_status answer_chunk(void *context, uint64_t chunk, int thread, sg_error *error)
{
    const sg_census *c = context;
    const sg_record *records = c->records.data;
    uint64_t first = chunk * chunk_size(c), end = sg_min(first + chunk_size(c), records_taken(c));
    for (uint64_t i = first; i < end; i++) {
        sg_answer answer;
        SG_TRY(sg_ordered(answer_graph(c, c->workers[thread].decoder, records[i], &answer, error),
                          i, error));
        ((sg_census_row *)c->answers.data)[i] =
            (sg_census_row){{(uint32_t)answer.value, (uint32_t)answer.length}};
    }
    return SG_OK;
}

static sg_status step_census(sg_run *run, sg_error *error)
{
    sg_census *c = run->state;
    uint64_t workers = sg_team_workers(c->team);
    uint64_t left = c->most_graphs > 0 ? c->most_graphs - c->at.graphs : UINT64_MAX;
    SG_TRY(take_records(c, sg_min(workers * sg_max(run->budget, FEWEST_GRAPHS), left), error));
    uint64_t count = records_taken(c);
    run->progress = (sg_progress){c->at.graphs, 0, "graphs", count == 0};
    if (count == 0)
        return SG_OK;
    run->budget = sg_divide_up(count, workers);
    run->began = sg_seconds(); /* waiting for the stream is not work */
    SG_TRY(sg_team_agree(c->team, sg_census_clear_answers(c, count, error), error));
    sg_status status =
        sg_team_for_dynamic(c->team, sg_divide_up(count, chunk_size(c)), answer_chunk, c, error);
    SG_TRY(sg_team_agree(c->team, status, error));
    sg_team_reduce(c->team, SG_SUM, c->answers.data, count);
    SG_TRY(sg_census_add_up(c, count, error));
    return c->extremal ? sg_extremal_offer(c, error) : SG_OK;
}

/* A restored census reads the stream up to where it stopped, and checks that it is the same. */
static sg_status catch_up(sg_census *c, sg_archive *archive, sg_error *error)
{
    __typeof__(c->at) saved = {0};
    sg_archive_common(archive, "census/at", &saved, sizeof saved);
    *error = archive->error;
    SG_TRY(sg_team_agree(c->team, archive->status, error));
    SG_TRY(sg_census_skip(c, saved.graphs, error));
    if (c->at.graphs != saved.graphs || c->at.digest != saved.digest)
        return sg_fail(error, SG_BAD_INPUT,
                       "the checkpoint is of other graphs than %.200s; use another folder",
                       c->name);
    c->at = saved;
    return sg_census_make_classes(c, saved.classes, error);
}

static void serialize_census(void *state, sg_archive *archive)
{
    sg_census *c = state;
    if (archive->restoring)
        SG_ARCHIVE_CALL(archive, catch_up, c, archive);
    else
        sg_archive_common(archive, "census/at", &c->at, sizeof c->at);
    if (sg_archive_common(archive, "census/classes", c->classes.data, c->classes.size) && c->spool)
        SG_ARCHIVE_CALL(archive, sg_census_serialize_spool, c, archive);
    if (c->extremal)
        sg_extremal_serialize(c, archive);
}

static sg_status open_game(sg_census *c, const char *specification, sg_arena *arena,
                           sg_error *error)
{
    sg_lines ahead = c->batch;
    sg_record first;
    sg_record_decoder *decoder;
    sg_game *game;
    if (!sg_next_record(&ahead, &first))
        return sg_fail(error, SG_BAD_INPUT, "%.200s has no graphs", c->name);
    SG_TRY(sg_record_decoder_open(c->name, &c->options, arena, &decoder, error));
    SG_TRY(sg_record_decode(decoder, first, error));
    SG_NEW(arena, game, 1, error);
    SG_TRY(open_on(c, specification, &decoder->graph, arena, game, error));
    c->plan.request.game = game;
    return sg_census_name_columns(c, arena, error);
}

static sg_status make_room(sg_census *c, sg_arena *arena, sg_error *error)
{
    SG_TRY(sg_buffers_own(arena, error, &c->records, &c->answers, &c->classes));
    if (c->most_extremal > 0)
        SG_TRY(sg_json_own(c->extremal = json_array(), arena, error));
    SG_NEW(arena, c->workers, (uint64_t)c->team->threads, error);
    for (worker *own = c->workers; own < c->workers + c->team->threads; own++)
        SG_TRY(sg_record_decoder_open(c->name, &c->options, arena, &own->decoder, error));
    return sg_census_make_classes(c, SG_NO_POSITION, error);
}

sg_status sg_census_open(sg_census *c, const char *specification, const sg_request *request,
                         const sg_team *team, sg_arena *arena, sg_error *error)
{
    static const sg_solver solver = {.name = "census",
                                     .step = step_census,
                                     .serialize = serialize_census,
                                     .first_budget = FEWEST_GRAPHS};
    c->team = team;
    c->plan = (sg_plan){.request = *request,
                        .solver = &solver,
                        .state = c,
                        .bytes_per_rank = (uint64_t)team->threads * sizeof(sg_record_decoder),
                        .bytes_may_grow = true};
    c->at.digest = sg_hash_word(c->options.direction, c->options.loops);
    SG_TRY(refill(c, error));
    SG_TRY(sg_team_agree(team, make_room(c, arena, error), error));
    return sg_team_agree(team, open_game(c, specification, arena, error), error);
}

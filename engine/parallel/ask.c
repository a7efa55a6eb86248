#include "engine/parallel/ask.h"

#include "engine/base/integer.h"

enum { PIECE = 1 << 12, ALIGNMENT = 8 };

/* Comes before one rank's questions to another, if it has any. */
typedef struct {
    uint64_t asker, count;
} heading;

typedef struct {
    const char *questions;
    uint64_t count;
    char *answers;
} piece;

typedef struct {
    sg_asking *asking;
    uint64_t question_size, answer_size;
    sg_answerer *answer;
    const void *context;
} batch;

sg_status sg_asking_open(sg_asking *asking, const sg_team *team, sg_arena *arena, sg_error *error)
{
    uint64_t ranks = (uint64_t)team->ranks;
    *asking = (sg_asking){.team = team};
    SG_NEW(arena, asking->questions, (uint64_t)team->threads, error);
    SG_NEW(arena, asking->answers, (uint64_t)team->threads, error);
    for (int thread = 0; thread < team->threads; thread++) {
        SG_TRY(sg_buffers_new(&asking->questions[thread], ranks, arena, error));
        SG_NEW(arena, asking->answers[thread], ranks, error);
    }
    SG_TRY(sg_buffers_new(&asking->outgoing, ranks, arena, error));
    SG_TRY(sg_buffers_new(&asking->incoming, 1, arena, error));
    return sg_buffers_new(&asking->pieces, 1, arena, error);
}

static uint64_t padding(uint64_t size)
{
    return -size % ALIGNMENT;
}

static void join_questions(const batch *b, int owner)
{
    static const char zeros[ALIGNMENT];
    const sg_team *team = b->asking->team;
    sg_buffer *message = &b->asking->outgoing[owner];
    uint64_t size = 0;
    for (int thread = 0; thread < team->threads; thread++) {
        size += b->asking->questions[thread][owner].size;
        message->failed |= b->asking->questions[thread][owner].failed;
    }
    if (size == 0)
        return;
    sg_buffer_append(message, &(heading){(uint64_t)team->rank, size / b->question_size},
                     sizeof(heading));
    for (int thread = 0; thread < team->threads; thread++) {
        const sg_buffer *own = &b->asking->questions[thread][owner];
        sg_buffer_append(message, own->data, own->size);
    }
    sg_buffer_append(message, zeros, padding(size));
}

static sg_status answer_piece(void *context, uint64_t index, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const batch *b = context;
    const piece *p = (const piece *)b->asking->pieces->data + index;
    b->answer(b->context, p->questions, p->count, p->answers);
    return SG_OK;
}

/* A failure is left in the outgoing buffers, for the exchange to report. */
static void answer_questions(batch *b, sg_error *error)
{
    sg_asking *asking = b->asking;
    asking->pieces->size = 0;
    for (uint64_t at = 0; at < asking->incoming->size; at += padding(at)) {
        const heading *head = (const void *)((const char *)asking->incoming->data + at);
        const char *questions = (const char *)(head + 1);
        sg_buffer *reply = &asking->outgoing[head->asker];
        uint64_t size = head->count * b->answer_size;
        if (sg_buffer_pad(reply, size + padding(size), error) != SG_OK)
            return;
        for (uint64_t i = 0; i < head->count; i += PIECE) {
            piece p = {questions + i * b->question_size, sg_min(PIECE, head->count - i),
                       (char *)reply->data + i * b->answer_size};
            sg_buffer_append(asking->pieces, &p, sizeof p);
        }
        at += sizeof *head + head->count * b->question_size;
    }
    asking->outgoing->failed |= asking->pieces->failed;
    sg_team_for(asking->team, asking->pieces->size / sizeof(piece), answer_piece, b, error);
}

sg_status sg_ask_owners(sg_asking *asking, uint64_t question_size, uint64_t answer_size,
                        sg_answerer *answer, const void *context, sg_error *error)
{
    const sg_team *team = asking->team;
    batch b = {asking, question_size, answer_size, answer, context};
    for (int owner = 0; owner < team->ranks; owner++)
        join_questions(&b, owner);
    SG_TRY(sg_team_exchange(team, asking->outgoing, asking->incoming, error));
    answer_questions(&b, error);
    SG_TRY(sg_team_exchange(team, asking->outgoing, asking->incoming, error));
    uint64_t at = 0;
    for (int owner = 0; owner < team->ranks; owner++, at += padding(at))
        for (int thread = 0; thread < team->threads; thread++) {
            sg_buffer *asked = &asking->questions[thread][owner];
            asking->answers[thread][owner] = (const char *)asking->incoming->data + at;
            at += asked->size / question_size * answer_size;
            asked->size = 0;
        }
    return SG_OK;
}

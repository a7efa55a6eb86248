/* Defines Wythoff's game by a callback, solves it, and checks Wythoff's formula against it.
 *
 *     $ ./callback
 *     queen() has 39 P-positions up to 50, and the formula holds
 */
#include <sprague.h>
#include <stdio.h>

static int64_t options(void *data, sprague_turn *turn)
{
    (void)data;
    int64_t x = turn->position[0], y = turn->position[1];
    for (int64_t k = 1; k <= x; k++)
        sprague_move(turn, (int64_t[]){x - k, y}, 1);
    for (int64_t k = 1; k <= y; k++)
        sprague_move(turn, (int64_t[]){x, y - k}, 1);
    for (int64_t k = 1; k <= x && k <= y; k++)
        sprague_move(turn, (int64_t[]){x - k, y - k}, 1);
    return 0;
}

static sprague_request *ask(sprague_context *context, const char *operation)
{
    sprague_request *request = sprague_request_new(context, operation);
    sprague_define_game(request, "queen", "game.heaps = 2", NULL);
    sprague_define_function(request, "options", options, NULL);
    sprague_add_operand(request, "queen()");
    sprague_set_integer(request, "to", 50);
    return request;
}

int main(void)
{
    sprague_context *context = sprague_context_new();
    sprague_request *solve = ask(context, "solve"), *check = ask(context, "check");
    sprague_set(check, "claim", "P == (min(x, y) == floor_phi(abs(x - y)))");

    int64_t count;
    bool done = sprague_execute(solve) == SPRAGUE_OK && sprague_execute(check) == SPRAGUE_OK &&
                sprague_result_integer(solve, "p_positions", &count);
    if (done)
        printf("%s has %lld P-positions up to 50, and the formula %s\n",
               sprague_result_text(solve, "game"), (long long)count,
               sprague_result_text(check, "status"));
    else
        fprintf(stderr, "%s\n", sprague_error(context));
    sprague_request_free(solve);
    sprague_request_free(check);
    sprague_context_free(context);
    return !done;
}

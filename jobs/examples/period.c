/* The period of a game, and what to do about a failure.
 *
 *     $ ./period subtraction:2,5,7
 *     subtraction:2,5,7 has period 22 from heap 0
 *     $ ./period kayles
 *     kayles has period 12 from heap 71
 */
#include <inttypes.h>
#include <sprague.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    const char *game = argc > 1 ? argv[1] : "kayles";
    sprague_context *context = sprague_context_new();
    sprague_request *request = sprague_request_new(context, "period");
    sprague_add_operand(request, game);

    int64_t period, preperiod;
    if (sprague_execute(request) != SPRAGUE_OK)
        fprintf(stderr, "%s\n", sprague_error(context));
    else if (sprague_exit_code(request) == 0 &&
             sprague_result_integer(request, "period", &period) &&
             sprague_result_integer(request, "preperiod", &preperiod))
        printf("%s has period %" PRId64 " from heap %" PRId64 "\n", game, period, preperiod);
    else
        printf("%s has no proved period within the limit\n", game);

    int exit_code = sprague_exit_code(request);
    sprague_request_free(request);
    sprague_context_free(context);
    return exit_code;
}

/* A program that owns MPI. It splits its ranks in two, and each half solves a game of its own.
 *
 *     $ mpirun -np 4 ./communicator
 *     wythoff has 765 P-positions up to 1000
 *     nim:heaps=2 has 1001 P-positions up to 1000
 */
#include <inttypes.h>
#include <mpi.h>
#include <sprague.h>
#include <stdio.h>

/* Collective: every rank of `half` makes the same request, and gets the same answer. */
static int64_t count_p_positions(MPI_Comm half, const char *game)
{
    sprague_context *context = sprague_context_new();
    sprague_request *request = sprague_request_new(context, "solve");
    sprague_add_operand(request, game);
    sprague_set_integer(request, "to", 1000);

    int64_t count = 0;
    if (!context || sprague_context_join(context, MPI_Comm_c2f(half)) != SPRAGUE_OK ||
        sprague_execute(request) != SPRAGUE_OK ||
        !sprague_result_integer(request, "p_positions", &count)) {
        fprintf(stderr, "%s\n", sprague_error(context));
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    sprague_request_free(request);
    sprague_context_free(context);
    return count;
}

int main(int argc, char **argv)
{
    /* The library has threads, but calls MPI only from the one that calls it. */
    int provided, rank, ranks;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    const char *games[] = {"wythoff", "nim:heaps=2"};
    int64_t counts[] = {0, 0};
    MPI_Comm half;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
    counts[rank % 2] = count_p_positions(half, games[rank % 2]);
    MPI_Comm_free(&half);

    MPI_Allreduce(MPI_IN_PLACE, counts, 2, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
    for (int i = 0; rank == 0 && i < 2 && i < ranks; i++)
        printf("%s has %" PRId64 " P-positions up to 1000\n", games[i], counts[i]);
    MPI_Finalize();
    return 0;
}

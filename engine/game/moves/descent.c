#include "engine/game/moves/descent.h"

#include "engine/expression/evaluate.h"

enum { SMALL_POSITIONS = 256, OTHER_POSITIONS = 512, TURNS = 64 };
enum { MOST_SIZES = 128, LARGEST_SIZE = 1 << 20 };

typedef struct {
    sg_options options; /* first, so that a visit finds the rest */
    const sg_game *game;
    const sg_moves *moves;
    const sg_loops *loops;
    sg_rises *rises;
    int64_t position[SG_MAX_COORDINATES], largest;
    uint64_t level, visits;
    bool has_fault;
} trial;

static void visit(sg_options *options, const int64_t *option, int count)
{
    trial *t = (trial *)options;
    const sg_game *game = t->game;
    (void)count;
    if (options->status != SG_OK)
        return;
    for (int i = 0; i < game->dimensions; i++) {
        t->rises->raised |= (uint64_t)(option[i] > t->position[i]) << i;
        t->rises->raises_largest |= option[i] > t->largest;
    }
    t->has_fault = game->domain.level(game, option) >= t->level;
    if (t->has_fault) {
        SG_SCOPED_BUFFER text = {0};
        sg_game_print(game, option, &text);
        sg_error_set(options->error, "its option %.100s is not on a lower level",
                     sg_buffer_text(&text));
        sg_game_blame(game, t->position, options->error);
    }
    if (t->has_fault || ++t->visits > TURNS)
        options->status = SG_CUT_SHORT;
}

/* Any other failure is the solver's to report, if its table has the position. A script's level is 0
 * where its function fails. */
static void try_position(trial *t, const int64_t *position)
{
    const sg_game *game = t->game;
    int64_t is_terminal = 1;
    sg_position_copy(t->position, position, game->dimensions, t->moves->is_sorted);
    if (sg_tree_evaluate_integers(&t->moves->terminal, t->position, &is_terminal,
                                  t->options.error) != SG_OK ||
        is_terminal || !sg_game_has(game, t->position))
        return;
    t->level = game->domain.level(game, t->position);
    t->largest = 0;
    for (int i = 0; i < game->dimensions; i++)
        t->largest = position[i] > t->largest ? position[i] : t->largest;
    t->visits = 0;
    t->options.status = SG_OK;
    if (t->level > 0 || !t->moves->has_own_level)
        sg_loops_options(t->loops, t->position, TURNS, &t->options);
}

/* The positions of total 0, 1, 2 and so on. */
static void advance(int64_t *position, int dimensions)
{
    int i = 0;
    while (i + 1 < dimensions && position[i] == 0)
        i++;
    int64_t tokens = position[i];
    position[i] = 0;
    if (i + 1 < dimensions)
        position[i + 1]++;
    position[0] = i + 1 < dimensions ? tokens - 1 : tokens + 1;
}

static void add_sizes(const sg_tree *tree, int64_t *size, uint64_t *count)
{
    for (const sg_node *node = tree->nodes; node <= tree->root; node++) {
        uint64_t number = node->kind == SG_NODE_INTEGER ? sg_magnitude(node->value) : 0;
        if (number < 2 || number > LARGEST_SIZE || *count + 4 > MOST_SIZES)
            continue;
        for (uint64_t near = number - 1; near <= number + 1; near++)
            size[(*count)++] = (int64_t)near;
        size[(*count)++] = 4 * (int64_t)number;
    }
}

sg_status sg_move_check_descent(const sg_game *game, const sg_moves *moves, const sg_move *move,
                                const sg_loops *loops, sg_rises *rises, sg_error *error)
{
    trial t = {{visit, .error = error}, game, moves, loops, .rises = rises};
    int64_t position[SG_MAX_COORDINATES] = {0}, size[MOST_SIZES] = {0, 1, 2, 3, 7, 12, 40};
    for (int i = 0; i < SMALL_POSITIONS && !t.has_fault; i++) {
        try_position(&t, position);
        advance(position, game->dimensions);
    }
    uint64_t sizes = 7, seed = 0;
    add_sizes(&move->condition, size, &sizes);
    for (int i = 0; i < game->dimensions; i++)
        add_sizes(&move->target[i], size, &sizes);
    bool is_usual = !moves->has_own_level && !game->domain.exists;
    for (int i = 0; i < OTHER_POSITIONS && is_usual && !t.has_fault; i++) {
        for (int heap = 0; heap < game->dimensions; heap++)
            position[heap] = size[sg_random_below(&seed, sizes)];
        try_position(&t, position);
    }
    return t.has_fault ? SG_BAD_INPUT : SG_OK;
}

/* Prints a corner of Wythoff's game from a table in memory, and again from the file corner.h5.
 *
 *     $ ./table
 *     grundy, 1001 x 1001, in memory
 *     0 1 2 3 4 5 6 7
 *     1 2 0 4 5 3 7 8
 *     2 0 1 5 3 4 8 6
 *     grundy, 1001 x 1001, in a file
 *     0 1 2 3 4 5 6 7
 *     1 2 0 4 5 3 7 8
 *     2 0 1 5 3 4 8 6
 */
#include <sprague.h>
#include <stdio.h>

enum { ROWS = 3, COLUMNS = 8 };

static sprague_table *solve(sprague_context *context, const char *output)
{
    sprague_request *request = sprague_request_new(context, "solve");
    sprague_add_operand(request, "wythoff");
    sprague_set_integer(request, "to", 1000);
    if (output)
        sprague_set(request, "output", output);
    else
        sprague_keep_table(request, SPRAGUE_ANY_SIZE);

    sprague_table *table = NULL;
    if (sprague_execute(request) != SPRAGUE_OK ||
        sprague_result_table(request, &table) != SPRAGUE_OK)
        fprintf(stderr, "%s\n", sprague_error(context));
    sprague_request_free(request);
    return table;
}

static bool print_corner(sprague_table *table)
{
    union { /* the width depends on how large the values are */
        uint8_t of_1[ROWS * COLUMNS];
        uint16_t of_2[ROWS * COLUMNS];
        uint32_t of_4[ROWS * COLUMNS];
        uint64_t of_8[ROWS * COLUMNS];
    } box;
    if (sprague_table_read(table, "grundy", (int64_t[]){0, 0}, (int64_t[]){ROWS, COLUMNS}, &box) !=
        SPRAGUE_OK) {
        fprintf(stderr, "%s\n", sprague_table_error(table));
        return false;
    }
    const sprague_column *column = sprague_column_at(table, 0);
    printf("%s, %lld x %lld, %s\n", column->name, (long long)column->shape[0],
           (long long)column->shape[1], column->values ? "in memory" : "in a file");
    for (int i = 0, width = column->width; i < ROWS * COLUMNS; i++) {
        unsigned long long value = width == 1   ? box.of_1[i]
                                   : width == 2 ? box.of_2[i]
                                   : width == 4 ? box.of_4[i]
                                                : box.of_8[i];
        printf("%llu%c", value, (i + 1) % COLUMNS ? ' ' : '\n');
    }
    return true;
}

int main(void)
{
    sprague_context *context = sprague_context_new();
    sprague_table *kept = solve(context, NULL), *stored = solve(context, "corner.h5");
    sprague_context_free(context);

    bool done = kept && stored && print_corner(kept) && print_corner(stored);
    sprague_table_free(kept);
    sprague_table_free(stored);
    return !done;
}

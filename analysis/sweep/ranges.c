#include "analysis/sweep/ranges.h"

#include "analysis/sweep/ends.h"
#include "engine/base/integer.h"
#include "engine/base/quota.h"

#include <inttypes.h>

/* Counting takes a few seconds at this limit. */
enum { MOST_WALKED_BITS = 28, LONGEST_NAME = 32 };

enum { MOST_WAYPOINTS = 4096, BOXES_TO_A_WAYPOINT = 256, NEARBY_GAMES = 256 };

int sg_ranges_members(const sg_ranges *ranges, const sg_choice *choice, int place, int64_t *members)
{
    const sg_variable *variable = &ranges->variable[place];
    uint64_t rank = (uint64_t)choice->value[place];
    if (variable->kind == SG_SUBSET)
        return sg_subset_members(ranges->binomials, &choice->subsets[place], rank, members);
    for (int digit = ranges->digits.places - 1; digit >= 0; digit--) {
        members[digit] = (int64_t)(rank % ranges->digits.radix);
        rank /= ranges->digits.radix;
    }
    return ranges->digits.places;
}

void sg_ranges_blame(const sg_ranges *ranges, const sg_choice *choice, int count, sg_error *error)
{
    SG_SCOPED_BUFFER text = {0};
    for (int i = 0; i < count; i++) {
        sg_buffer_print(&text, "%s%s=", i == 0 ? "with " : ", ", ranges->scope.name[i]);
        if (ranges->variable[i].kind == SG_INTEGER) {
            sg_buffer_print(&text, "%" PRId64, choice->value[i]);
            continue;
        }
        int64_t members[SG_MOST_MEMBERS];
        int size = sg_ranges_members(ranges, choice, i, members);
        sg_buffer_print(&text, "{");
        for (int m = 0; m < size; m++)
            sg_buffer_print(&text, "%s%" PRId64, m > 0 ? "," : "", members[m]);
        sg_buffer_print(&text, "}");
    }
    if (count > 0)
        sg_error_prefix(error, "%.250s: ", sg_buffer_text(&text));
}

static uint64_t extent(const sg_cursor *cursor, int level)
{
    int64_t first = cursor->first[level], last = cursor->last[level];
    return first > last ? 0 : sg_size_add((uint64_t)last - (uint64_t)first, 1);
}

static sg_status evaluate(sg_cursor *cursor, int level, sg_error *error)
{
    const sg_variable *variable = &cursor->ranges->variable[level];
    int64_t bound[3] = {0};
    for (int i = 0; i < variable->bounds; i++)
        SG_TRY(sg_arithmetic_value(&variable->bound[i], cursor->at.value, &bound[i], error));
    cursor->first[level] = bound[0];
    cursor->last[level] = variable->listed ? variable->length - 1 : bound[1];
    if (variable->kind == SG_DIGITS)
        cursor->last[level] = variable->most;
    if (variable->kind != SG_SUBSET)
        return SG_OK;
    uint64_t count;
    SG_TRY(sg_subsets_of(cursor->ranges->binomials, bound[0], bound[1],
                         variable->bounds == 3 ? &bound[2] : NULL, &cursor->at.subsets[level],
                         &count, error));
    cursor->first[level] = 0;
    cursor->last[level] = (int64_t)count - 1;
    return SG_OK;
}

/* Evaluates a variable's range, and gives it its first value. */
static sg_status enter(sg_cursor *cursor, int level, sg_error *error)
{
    const sg_ranges *ranges = cursor->ranges;
    if (evaluate(cursor, level, error) != SG_OK) {
        sg_ranges_blame(ranges, &cursor->at, level, error);
        return SG_BAD_INPUT;
    }
    sg_cursor_set(cursor, level, cursor->first[level]);
    if (level < ranges->outer)
        cursor->walked = sg_size_add(cursor->walked, extent(cursor, level));
    if (cursor->walked > UINT64_C(1) << MOST_WALKED_BITS)
        return sg_fail(error, SG_BAD_INPUT,
                       "the variables up to %s take more than 2^%d values together; narrow their "
                       "ranges",
                       ranges->scope.name[ranges->outer - 1], MOST_WALKED_BITS);
    return SG_OK;
}

/* Moves to the next choice of the outer variables and measures its box, which may be empty. */
static sg_status next_box(sg_cursor *cursor, bool *ended, sg_error *error)
{
    const sg_ranges *ranges = cursor->ranges;
    bool descending = !cursor->begun;
    int level = descending ? 0 : ranges->outer;
    cursor->begun = true;
    cursor->box_start = sg_size_add(cursor->box_start, cursor->box_size);
    while (descending ? level < ranges->outer : level > 0) {
        if (descending) {
            SG_TRY(enter(cursor, level, error));
            descending = extent(cursor, level) > 0;
        } else {
            level--;
            descending = cursor->counter[level] < cursor->last[level];
            sg_cursor_set(cursor, level, cursor->counter[level] + descending);
        }
        level += descending;
    }
    *ended = !descending;
    for (cursor->box_size = descending; level < ranges->scope.count && cursor->box_size > 0;
         level++) {
        SG_TRY(enter(cursor, level, error));
        cursor->box_size = sg_size_mul(cursor->box_size, extent(cursor, level));
    }
    return SG_OK;
}

static const int64_t *waypoint_at(const sg_ranges *ranges, uint64_t number)
{
    return ranges->waypoints + number * (1 + (uint64_t)ranges->outer);
}

/* Jumps to the last waypoint up to the game, unless the cursor is between the two already. */
static void approach(sg_cursor *cursor, uint64_t game)
{
    const sg_ranges *ranges = cursor->ranges;
    uint64_t last = 0;
    for (uint64_t left = ranges->waypoint_count; left > 1; left -= left / 2)
        last += (uint64_t)*waypoint_at(ranges, last + left / 2) <= game ? left / 2 : 0;
    const int64_t *waypoint = ranges->waypoint_count > 0 ? waypoint_at(ranges, last) : NULL;
    if (game < cursor->box_start)
        *cursor = (sg_cursor){.ranges = ranges};
    if (!waypoint || (uint64_t)*waypoint > game || (uint64_t)*waypoint <= cursor->box_start)
        return;
    *cursor = (sg_cursor){ranges, .box_start = (uint64_t)*waypoint, .box_size = 1, .begun = true};
    for (int level = 0; level < ranges->scope.count; level++) {
        evaluate(cursor, level, &(sg_error){0});
        sg_cursor_set(cursor, level,
                      level < ranges->outer ? waypoint[1 + level] : cursor->first[level]);
        cursor->box_size *= level < ranges->outer ? 1 : extent(cursor, level);
    }
}

void sg_cursor_seek(sg_cursor *cursor, uint64_t game)
{
    const sg_ranges *ranges = cursor->ranges;
    sg_error unused;
    if (game - cursor->box_start >= cursor->box_size + NEARBY_GAMES)
        approach(cursor, game);
    cursor->game = game;
    for (bool ended = false; !ended && game - cursor->box_start >= cursor->box_size;)
        next_box(cursor, &ended, &unused);
    uint64_t offset = game - cursor->box_start;
    for (int level = ranges->scope.count - 1; level >= ranges->outer; level--) {
        uint64_t values = sg_max(extent(cursor, level), 1);
        sg_cursor_set(cursor, level, cursor->first[level] + (int64_t)(offset % values));
        offset /= values;
    }
}

/* The counter that gives a variable its value in the choice, within the cursor's present range. */
static bool find_counter(const sg_cursor *cursor, int level, const sg_ranges *other,
                         const sg_choice *choice, int64_t *counter)
{
    const sg_variable *variable = &cursor->ranges->variable[level];
    *counter = choice->value[level];
    if (variable->kind == SG_SUBSET) {
        int64_t members[SG_MOST_MEMBERS];
        int size = sg_ranges_members(other, choice, level, members);
        *counter =
            sg_subset_rank(cursor->ranges->binomials, &cursor->at.subsets[level], members, size);
    } else if (variable->listed) {
        for (*counter = 0; *counter < variable->length; ++*counter)
            if (variable->listed[*counter] == choice->value[level])
                break;
    }
    return cursor->first[level] <= *counter && *counter <= cursor->last[level];
}

static int compare_boxes(const sg_cursor *a, const sg_cursor *b)
{
    for (int level = 0; level < a->ranges->outer; level++)
        if (a->counter[level] != b->counter[level])
            return a->counter[level] < b->counter[level] ? -1 : 1;
    return 0;
}

/* Walks to the box of the choice, but only if that is a game of the cursor's ranges. */
static bool find_box(sg_cursor *cursor, const sg_ranges *other, const sg_choice *choice)
{
    const sg_ranges *ranges = cursor->ranges;
    sg_cursor wanted = {.ranges = ranges};
    sg_error unused;
    for (int level = 0; level < ranges->scope.count; level++) {
        int64_t counter;
        if (evaluate(&wanted, level, &unused) != SG_OK ||
            !find_counter(&wanted, level, other, choice, &counter))
            return false;
        sg_cursor_set(&wanted, level, counter);
    }
    if (compare_boxes(&wanted, cursor) < 0)
        *cursor = (sg_cursor){.ranges = ranges};
    bool ended = false;
    while (!ended && (!cursor->begun || compare_boxes(cursor, &wanted) != 0))
        next_box(cursor, &ended, &unused);
    return !ended;
}

bool sg_cursor_find(sg_cursor *cursor, const sg_ranges *other, const sg_choice *choice,
                    uint64_t *game)
{
    const sg_ranges *ranges = cursor->ranges;
    int64_t counter;
    for (int level = 0; level < ranges->scope.count; level++) {
        const sg_variable *variable = &ranges->variable[level];
        if (variable->kind == SG_INTEGER &&
            (choice->value[level] < variable->least || choice->value[level] > variable->most))
            return false;
    }
    bool is_in_box = cursor->begun;
    for (int level = 0; is_in_box && level < ranges->outer; level++)
        is_in_box = find_counter(cursor, level, other, choice, &counter) &&
                    counter == cursor->counter[level];
    if (!is_in_box && !find_box(cursor, other, choice))
        return false;
    uint64_t offset = 0;
    for (int level = ranges->outer; level < ranges->scope.count; level++) {
        if (!find_counter(cursor, level, other, choice, &counter))
            return false;
        offset =
            offset * extent(cursor, level) + ((uint64_t)counter - (uint64_t)cursor->first[level]);
    }
    *game = cursor->box_start + offset;
    return true;
}

/* Widens each variable's extremes to take in a box that is not empty. */
static void note_extremes(sg_ranges *ranges, const sg_cursor *cursor)
{
    for (int i = 0; i < ranges->scope.count; i++) {
        sg_variable *variable = &ranges->variable[i];
        int64_t least = cursor->first[i], most = cursor->last[i];
        if (variable->listed)
            continue;
        if (variable->kind == SG_SUBSET) {
            const sg_subsets *subsets = &cursor->at.subsets[i];
            if (subsets->elements == 0)
                continue;
            least = subsets->least;
            most = least + (subsets->elements - 1);
        }
        variable->least = least < variable->least ? least : variable->least;
        variable->most = most > variable->most ? most : variable->most;
    }
}

/* When they have become too many, every other one goes. */
static sg_status add_waypoint(sg_ranges *ranges, const sg_cursor *cursor, sg_buffer *list,
                              uint64_t *spacing, sg_error *error)
{
    uint64_t size = (1 + (uint64_t)ranges->outer) * sizeof(int64_t);
    sg_buffer_append(list, &cursor->box_start, sizeof cursor->box_start);
    SG_TRY(sg_buffer_put(list, cursor->counter, size - sizeof cursor->box_start, error));
    if (list->size == MOST_WAYPOINTS * size) {
        list->size /= 2;
        *spacing *= 2;
        for (uint64_t at = 0; at < list->size; at += size)
            memcpy((char *)list->data + at, (char *)list->data + 2 * at + size, size);
    }
    ranges->waypoints = list->data;
    ranges->waypoint_count = list->size / size;
    return SG_OK;
}

static sg_status count_games(sg_ranges *ranges, sg_arena *arena, sg_error *error)
{
    sg_cursor cursor = {.ranges = ranges};
    sg_buffer *waypoints;
    enum { BOXES_TO_A_CHECK = 1 << 14 };
    uint64_t walked = 0, boxes = 0, spacing = BOXES_TO_A_WAYPOINT;
    SG_TRY(sg_buffers_new(&waypoints, 1, arena, error));
    for (bool ended = false; !ended && cursor.box_start <= INT64_MAX;) {
        SG_TRY(next_box(&cursor, &ended, error));
        if (++walked % BOXES_TO_A_CHECK == 0)
            SG_TRY(sg_show_progress((sg_progress){cursor.box_start, 0, "games counted", false},
                                    error));
        if (cursor.box_size > 0)
            note_extremes(ranges, &cursor);
        if (cursor.box_size > 0 && (++boxes & (spacing - 1)) == 0)
            SG_TRY(add_waypoint(ranges, &cursor, waypoints, &spacing, error));
    }
    if (cursor.box_start > INT64_MAX)
        return sg_fail(error, SG_BAD_INPUT, "these ranges hold 2^63 games or more; narrow them");
    ranges->games = cursor.box_start;
    for (int i = 0; i < ranges->scope.count; i++)
        if (ranges->variable[i].kind == SG_SUBSET &&
            sg_variable_span(&ranges->variable[i]) > SG_MOST_ELEMENTS)
            return sg_fail(error, SG_BAD_INPUT, "the elements of %s must lie within %d integers",
                           ranges->scope.name[i], SG_MOST_ELEMENTS);
    return SG_OK;
}

static sg_status check_name(const sg_vocabulary *scope, const char *word, size_t length,
                            sg_error *error)
{
    static const sg_vocabulary results = {
        .name = {"period", "preperiod", "saltus", "grundy", "outcome", "p_positions", "cop_number",
                 "capture_time", "games", "proved", "undecided", "records"},
        .count = 12};
    if (length == 0 || word[length] != '=')
        return sg_fail(error, SG_BAD_INPUT, "write a variable and its range, as in n=1..10");
    if (length > LONGEST_NAME)
        return sg_fail(error, SG_BAD_INPUT, "a name has at most %d characters", LONGEST_NAME);
    if (sg_vocabulary_find(&results, word, length) >= 0)
        return sg_fail(error, SG_BAD_INPUT, "that is the name of a result; choose another");
    if (sg_vocabulary_find(scope, word, length) >= 0)
        return sg_fail(error, SG_BAD_INPUT, "this variable already has a range");
    if (scope->count == SG_MAX_VARIABLES)
        return sg_fail(error, SG_BAD_INPUT, "a sweep has at most %d variables", SG_MAX_VARIABLES);
    return SG_OK;
}

static sg_status add_bound(sg_ranges *ranges, const char *text, sg_arena *arena, sg_error *error)
{
    sg_variable *variable = &ranges->variable[ranges->scope.count];
    sg_arithmetic *bound = &variable->bound[variable->bounds++];
    SG_TRY(sg_arithmetic_parse(text, &ranges->scope, arena, bound, error));
    while (bound->uses >> ranges->outer != 0)
        ranges->outer++;
    return SG_OK;
}

static sg_status add_span(sg_ranges *ranges, const char *text, sg_arena *arena, sg_error *error)
{
    sg_ends span;
    SG_TRY(sg_ends_split(text, arena, &span, error));
    if (span.ends == 1 && ranges->variable[ranges->scope.count].kind == SG_SUBSET)
        return sg_fail(error, SG_BAD_INPUT,
                       "write subsets(FIRST..LAST) or subsets(FIRST..LAST,SIZE)");
    SG_TRY(add_bound(ranges, span.end[0], arena, error));
    return add_bound(ranges, span.end[1], arena, error);
}

/* The text is what follows "subsets(". */
static sg_status add_subsets(sg_ranges *ranges, const char *text, sg_arena *arena, sg_error *error)
{
    char *inner;
    SG_NEW_TEXT(arena, inner, error, "%s", text);
    char *comma = inner + sg_argument_length(inner), *end = comma;
    if (*comma == ',')
        end += 1 + sg_argument_length(comma + 1);
    if (strcmp(end, ")") != 0)
        return sg_fail(error, SG_BAD_INPUT,
                       "write subsets(FIRST..LAST) or subsets(FIRST..LAST,SIZE)");
    *comma = *end = '\0';
    ranges->variable[ranges->scope.count].kind = SG_SUBSET;
    SG_TRY(add_span(ranges, inner, arena, error));
    if (comma != end && !ranges->binomials)
        SG_TRY(sg_binomials_open(arena, &ranges->binomials, error));
    return comma == end ? SG_OK : add_bound(ranges, comma + 1, arena, error);
}

static sg_status read_constant(const char *text, size_t length, const sg_vocabulary *scope,
                               int64_t *value, sg_error *error)
{
    SG_SCOPED_ARENA arena = {0};
    sg_arithmetic number;
    const char *item;
    SG_NEW_TEXT(&arena, item, error, "%.*s", (int)length, text);
    if (strstr(item, "..") || sg_vocabulary_search(scope, item))
        return sg_fail(error, SG_BAD_INPUT, "a list has only numbers, as in 2,3,5,8");
    SG_TRY(sg_arithmetic_parse(item, scope, &arena, &number, error));
    return sg_arithmetic_value(&number, (int64_t[SG_MAX_VARIABLES]){0}, value, error);
}

static sg_status add_list(sg_ranges *ranges, const char *text, sg_arena *arena, sg_error *error)
{
    sg_variable *variable = &ranges->variable[ranges->scope.count];
    int64_t *value;
    SG_NEW(arena, value, strlen(text) / 2 + 1, error);
    variable->listed = value;
    for (bool more = true; more; value++, variable->length++) {
        size_t length = sg_argument_length(text);
        length += text[length] == ')'; /* unmatched, for the parser to refuse */
        SG_TRY(read_constant(text, length, &ranges->scope, value, error));
        variable->least = *value < variable->least ? *value : variable->least;
        variable->most = *value > variable->most ? *value : variable->most;
        more = text[length] == ',';
        text += length + more;
    }
    return SG_OK;
}

static void enter_scope(sg_ranges *ranges, const char *name)
{
    sg_vocabulary *scope = &ranges->scope;
    scope->lists |= (uint32_t)(ranges->variable[scope->count].kind != SG_INTEGER) << scope->count;
    scope->name[scope->count++] = name;
}

static sg_status add_variable(sg_ranges *ranges, const char *word, sg_arena *arena, sg_error *error)
{
    static const char subsets[] = "subsets(";
    size_t length = sg_name_length(word);
    SG_TRY(check_name(&ranges->scope, word, length, error));
    const char *range = word + length + 1;
    const char *name;
    SG_NEW_TEXT(arena, name, error, "%.*s", (int)length, word);
    ranges->variable[ranges->scope.count] = (sg_variable){.least = INT64_MAX, .most = INT64_MIN};
    if (strncmp(range, subsets, strlen(subsets)) == 0)
        SG_TRY(add_subsets(ranges, range + strlen(subsets), arena, error));
    else if (range[sg_argument_length(range)] == ',')
        SG_TRY(add_list(ranges, range, arena, error));
    else
        SG_TRY(add_span(ranges, range, arena, error));
    enter_scope(ranges, name);
    return SG_OK;
}

static sg_status add_digits(sg_ranges *ranges, sg_error *error)
{
    uint64_t codes = 1;
    for (int place = 0; place < ranges->digits.places; place++)
        codes = sg_size_mul(codes, ranges->digits.radix);
    SG_TRY(sg_prefixed(check_name(&ranges->scope, "code=", strlen("code"), error), error,
                       "the ? digits are the variable code: "));
    ranges->variable[ranges->scope.count] =
        (sg_variable){.kind = SG_DIGITS, .most = (int64_t)sg_min(codes - 1, INT64_MAX)};
    enter_scope(ranges, "code");
    return SG_OK;
}

sg_status sg_ranges_open(const char *const *words, int count, sg_digits digits, sg_arena *arena,
                         sg_ranges *ranges, sg_error *error)
{
    *ranges = (sg_ranges){.digits = digits};
    for (int i = 0; i < count; i++)
        SG_TRY(
            sg_prefixed(add_variable(ranges, words[i], arena, error), error, "%.60s: ", words[i]));
    if (digits.places > 0)
        SG_TRY(add_digits(ranges, error));
    return count_games(ranges, arena, error);
}

#include "engine/base/number.h"

#include "engine/base/integer.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef struct {
    const char *at, *end;
} cursor;

static bool skip(cursor *text, const char *any_of)
{
    if (text->at == text->end || *text->at == '\0' || !strchr(any_of, *text->at))
        return false;
    text->at++;
    return true;
}

/* Appends the digits at the cursor to `value`, and returns how many there were. */
static uint64_t read_digits(cursor *text, uint64_t *value)
{
    uint64_t count = 0;
    for (; text->at < text->end && isdigit((unsigned char)*text->at); text->at++, count++)
        *value = sg_size_add(sg_size_mul(*value, 10), (uint64_t)(*text->at - '0'));
    return count;
}

static uint64_t power(uint64_t base, uint64_t exponent)
{
    uint64_t result = 1;
    for (uint64_t i = 0; i < sg_min(exponent, 64); i++)
        result = sg_size_mul(result, base);
    return result;
}

static bool read_magnitude(cursor *text, uint64_t *value)
{
    uint64_t exponent = 0, decimals = 0;
    if (read_digits(text, value) == 0)
        return false;
    if (skip(text, "^")) {
        bool found = read_digits(text, &exponent) > 0;
        *value = power(*value, exponent);
        return found;
    }
    if (skip(text, ".") && (decimals = read_digits(text, value)) == 0)
        return false;
    if (skip(text, "eE")) {
        skip(text, "+");
        if (read_digits(text, &exponent) == 0)
            return false;
    }
    if (decimals > exponent)
        return false;
    *value = sg_size_mul(*value, power(10, exponent - decimals));
    return true;
}

sg_status sg_parse_integer(const char *text, size_t length, int64_t *value, sg_error *error)
{
    cursor rest = {text, text + length};
    uint64_t magnitude = 0;
    int shown = (int)sg_min(length, 60);
    while (skip(&rest, " \t"))
        continue;
    bool negative = skip(&rest, "-");
    bool valid = read_magnitude(&rest, &magnitude);
    while (skip(&rest, " \t"))
        continue;
    if (!valid || rest.at != rest.end)
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.*s' is not a whole number; write it like 1000000, 1e6 or 2^20", shown,
                       text);
    if (magnitude > INT64_MAX)
        return sg_fail(error, SG_BAD_INPUT, "%.*s is too large; numbers must be below 2^63", shown,
                       text);
    *value = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return SG_OK;
}

sg_status sg_parse_within(const char *what, const char *text, int64_t least, int64_t most,
                          int64_t *value, sg_error *error)
{
    SG_TRY(sg_prefixed(sg_parse_integer(text, strlen(text), value, error), error, "%s: ", what));
    if (*value < least)
        return sg_fail(error, SG_BAD_INPUT, "%s must be at least %" PRId64 ", not %" PRId64, what,
                       least, *value);
    if (*value > most)
        return sg_fail(error, SG_BAD_INPUT, "%s must be at most %" PRId64 ", not %" PRId64, what,
                       most, *value);
    return SG_OK;
}

sg_status sg_parse_list(const char *text, int capacity, int64_t *values, int *count,
                        sg_error *error)
{
    const char *at = text, *end = text + strlen(text);
    if (*at == '(' && end[-1] == ')') {
        at++;
        end--;
    }
    for (*count = 0; *count < capacity;) {
        const char *comma = memchr(at, ',', (size_t)(end - at));
        size_t length = (size_t)((comma ? comma : end) - at);
        if (*count > 0 && length == 3 && *at == '0' && strspn(at, "0123456789") == length)
            return sg_fail(error, SG_BAD_INPUT,
                           "in '%.60s' a comma separates numbers; write thousands without one",
                           text);
        SG_TRY(sg_parse_integer(at, length, &values[(*count)++], error));
        if (!comma)
            return SG_OK;
        at = comma + 1;
    }
    return sg_fail(error, SG_BAD_INPUT, "'%.60s' has too many numbers; give at most %d", text,
                   capacity);
}

static bool read_decimal(cursor *text, double *value)
{
    uint64_t digits = 0;
    if (read_digits(text, &digits) == 0)
        return false;
    uint64_t decimals = skip(text, ".") ? read_digits(text, &digits) : 0;
    *value = (double)digits / (double)power(10, decimals);
    return true;
}

/* [DAYS-]HOURS:MINUTES:SECONDS, MINUTES:SECONDS, or after days also HOURS[:MINUTES]. */
static bool read_clock(cursor *text, double first, double *seconds)
{
    double days = 0, field[3] = {first};
    bool has_days = skip(text, "-");
    if (has_days) {
        days = first;
        if (!read_decimal(text, &field[0]))
            return false;
    }
    int fields = 1;
    while (fields < 3 && skip(text, ":"))
        if (!read_decimal(text, &field[fields++]))
            return false;
    *seconds = 86400 * days + 3600 * field[0] + 60 * field[1] + field[2];
    if (!has_days && fields == 2)
        *seconds /= 60;
    return has_days || fields > 1;
}

sg_status sg_parse_duration(const char *text, double *seconds, sg_error *error)
{
    cursor rest = {text, text + strlen(text)};
    double amount = 0;
    bool valid = read_decimal(&rest, &amount);
    if (valid && skip(&rest, "smhd")) {
        char unit = rest.at[-1];
        *seconds = amount * (unit == 's' ? 1 : unit == 'm' ? 60 : unit == 'h' ? 3600 : 86400);
    } else {
        valid = valid && read_clock(&rest, amount, seconds);
    }
    if (!valid || rest.at != rest.end)
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.60s' is not a duration; write it like 90s, 15m, 2h or 1-12:00:00", text);
    return SG_OK;
}

sg_status sg_parse_size(const char *what, const char *text, uint64_t *bytes, sg_error *error)
{
    static const char units[] = "KMGTkmgt";
    cursor rest = {text, text + strlen(text)};
    double amount = 0;
    int64_t count;
    bool valid = read_decimal(&rest, &amount);
    skip(&rest, " ");
    if (valid && skip(&rest, units)) {
        amount *= (double)power(1024, 1 + (uint64_t)(strchr(units, rest.at[-1]) - units) % 4);
        skip(&rest, "i");
        skip(&rest, "Bb");
    } else if (sg_parse_integer(text, strlen(text), &count, error) == SG_OK) {
        amount = (double)count;
        rest.at = rest.end;
    }
    if (!valid || rest.at != rest.end || amount >= 0x1p63)
        return sg_fail(error, SG_BAD_INPUT, "%s: '%.60s' is not a size; write it like 500M or 16G",
                       what, text);
    *bytes = (uint64_t)amount;
    return SG_OK;
}

sg_short_text sg_size_text(uint64_t bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    sg_short_text result;
    double amount = (double)bytes;
    int unit = 0;
    for (; amount >= 1024; unit++)
        amount /= 1024;
    snprintf(result.text, sizeof result.text, "%s%.*f %s", bytes == SG_TOO_LARGE ? "over " : "",
             unit > 0, amount, units[unit]);
    return result;
}

sg_short_text sg_duration_text(double seconds)
{
    sg_short_text result;
    int64_t whole = seconds < 1e15 ? (int64_t)seconds : INT64_C(1000000000000000);
    if (whole < 60)
        snprintf(result.text, sizeof result.text, "%.*f s", whole < 10 ? 2 : 0, seconds);
    else if (whole < 3600)
        snprintf(result.text, sizeof result.text, "%" PRId64 " min %d s", whole / 60,
                 (int)(whole % 60));
    else
        snprintf(result.text, sizeof result.text, "%" PRId64 " h %d min", whole / 3600,
                 (int)(whole % 3600 / 60));
    return result;
}

double sg_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#include "engine/expression/tokens.h"

#include <ctype.h>
#include <string.h>

bool sg_token_is(sg_token token, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == (size_t)token.length && memcmp(words, token.text, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

/* The end of [[...]] or [=[...]=], or NULL if none starts here. */
static const char *past_long_brackets(const char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return at;
}

static const char *past_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (strncmp(at, "--", 2) != 0)
            return at;
        const char *end = at[2] == ' ' ? at + strcspn(at, "\r\n") : past_long_brackets(at + 2);
        if (!end)
            return at;
        at = end;
    }
}

static const char *past_quotes(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote)
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

static const char *past_word(const char *at, bool is_number)
{
    const char *exponent = !is_number ? "" : *at == '0' && (at[1] | ' ') == 'x' ? "pP" : "eE";
    while (isalnum((unsigned char)*at) || *at == '_' || (is_number && *at == '.'))
        at += strchr(exponent, *at) && (at[1] == '-' || at[1] == '+') ? 2 : 1;
    return at;
}

/* Lua's symbols, those that other languages put into people's fingers, and UTF-8 characters. */
static const char *past_symbol(const char *at)
{
    for (int length = (int)strnlen(at, 3); length > 1; length--)
        if (sg_token_is((sg_token){SG_TOKEN_SYMBOL, at, length},
                        "... .. == ~= <= >= << >> // :: -- != && || ** <> =< => === <=> -> <->"))
            return at + length;
    do
        at++;
    while (((unsigned char)*at & 0xc0) == 0x80);
    return at;
}

sg_token sg_token_at(const char *text)
{
    const char *at = past_blanks(text), *end = past_long_brackets(at);
    sg_token_kind kind = SG_TOKEN_STRING;
    if (!*at) {
        kind = SG_TOKEN_END;
        end = at;
    } else if (*at == '"' || *at == '\'') {
        end = past_quotes(at);
    } else if (isdigit((unsigned char)at[*at == '.'])) {
        kind = SG_TOKEN_NUMBER;
        end = past_word(at, true);
    } else if (isalpha((unsigned char)*at) || *at == '_') {
        kind = SG_TOKEN_WORD;
        end = past_word(at, false);
    } else if (!end) {
        kind = SG_TOKEN_SYMBOL;
        end = past_symbol(at);
    }
    return (sg_token){kind, at, (int)(end - at)};
}

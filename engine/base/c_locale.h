/* A host may have called setlocale, which changes how numbers are read and printed, which bytes are
 * letters, and how Lua orders strings. So our threads work in the C locale. */
#pragma once

#include <locale.h>

typedef struct {
    locale_t before, during;
} sg_locale_change;

static inline sg_locale_change sg_locale_enter(void)
{
    locale_t c = newlocale(LC_ALL_MASK, "C", (locale_t)0); /* which takes no memory */
    return (sg_locale_change){uselocale(c), c};
}

static inline void sg_locale_leave(const sg_locale_change *change)
{
    uselocale(change->before);
    freelocale(change->during);
}

/* For this thread, until the end of the block. */
#define SG_USE_C_LOCALE()                                                              \
    sg_locale_change locale_change __attribute__((cleanup(sg_locale_leave), unused)) = \
        sg_locale_enter()

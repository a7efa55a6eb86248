/* In nauty's graph6, sparse6 and digraph6 (McKay, formats.txt) a graph is one line, in which
 * each byte is 63 plus six bits, the highest first, and the number of vertices leads. */
#pragma once

#include "engine/graph/formats/format.h"

enum { SG_SIX_BIAS = 63, SG_SIX_MOST_SHORT = 62 /* vertices that one byte can count */ };

/* Takes the next graph's line, less any ">>graph6<<" before it. */
bool sg_six_next(sg_lines *lines, sg_span *record);

bool sg_six_valid(sg_span bytes);

/* Results on standard output. */
#pragma once

#include <sprague.h>

/* As JSON if the request asks for that, and else for reading. */
void report_result(const sprague_request *request);

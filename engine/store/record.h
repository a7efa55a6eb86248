/* /record, the JSON object from which the program reads all that a file says of itself:
 *
 *   request    what decides the result        result, exit_code   what the command gave
 *   made       how and when it was computed   columns, graph      what the datasets hold */
#pragma once

#include "engine/base/json.h"
#include "engine/game/request.h"

enum { SG_FORMAT_VERSION = 1 };

/* Adds the bounds, the switches and the digest of the game's graph to a record's `request`. */
void sg_record_set_request(json_t *object, const sg_request *request);

/* The reverse, but for the game and the kernel. */
bool sg_record_get_request(json_t *object, sg_request *request);

/* `list` names the dataset of a list's cells, or is NULL. */
json_t *sg_record_of_column(const sg_column *column, const char *list, uint64_t listed);

/* The strings stay the object's. */
bool sg_record_get_column(json_t *object, sg_column *column, const char **list, uint64_t *listed);

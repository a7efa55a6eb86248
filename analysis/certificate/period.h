/* The certificate of a proved period. */
#pragma once

#include "engine/game/request.h"

#include <jansson.h>

typedef struct {
    const char *checker;    /* NULL if no theorem applies, so that no period will be proved */
    const char *definition; /* the rules in the checker's notation, unless the name gives them */
} sg_period_certificate;

/* Fails if a period might be proved that no checker could confirm. The name of a game that the
 * user has defined says nothing of its rules. */
sg_status sg_period_certificate_plan(const sg_request *request, bool is_users, sg_arena *arena,
                                     sg_period_certificate *certificate, sg_error *error);

/* Adds the text of each file to `files`, under its name. `result` reports a proved period. */
sg_status sg_period_certificate_files(const sg_period_certificate *certificate, json_t *result,
                                      json_t *files, sg_arena *arena, sg_error *error);

/* The files of a certificate, and their texts for a proved period or a misère quotient, where the
 * claim is a part of the result. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/game/request.h"

#include <jansson.h>

/* A certificate is a buffer for each, which stays empty if it lacks that file. */
typedef enum {
    SG_CLAIM_FILE,
    SG_README_FILE,
    SG_CHECK_FILE,
    SG_DOT_FILE,
    SG_WALNUT_FILE,
    SG_SEAL_FILE, /* says that the claim was proved */
    SG_CERTIFICATE_FILES
} sg_certificate_file;

typedef struct {
    const char *checker;    /* NULL if no theorem applies, so that no period will be proved */
    const char *definition; /* the rules in the checker's notation, unless the name gives them */
} sg_period_certificate;

/* Fails if a period might be proved that no checker could confirm. The name of a game that the
 * user has defined says nothing of its rules. */
sg_status sg_period_certificate_plan(const sg_request *request, bool is_users, sg_arena *arena,
                                     sg_period_certificate *certificate, sg_error *error);

/* `result` reports a proved period. */
void sg_period_certificate_files(const sg_period_certificate *certificate, json_t *result,
                                 sg_buffer *files);

void sg_quotient_certificate_files(json_t *result, sg_buffer *files);

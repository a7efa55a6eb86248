/* The sequences that operations ask about: a table's, a game's or a file of terms. Every function
 * here is collective and returns a status on which all ranks agree. */
#pragma once

#include "analysis/select.h"
#include "analysis/terms.h"
#include "jobs/api/input/subject.h"

extern const sprague_parameter sg_select_parameters[];

/* Reads --select and --outcomes. */
sg_status sg_call_selection(const sg_call *call, sg_selection *selection, sg_error *error);

/* Plans the solving of a game for that selection. */
sg_status sg_subject_plan_sequence(sg_subject *subject, sg_call *call,
                                   const sg_selection *selection, sg_error *error);

/* Selects from the subject's table, solving a game for it first. A stored sequence ends at --to. */
sg_status sg_subject_sequence(sg_subject *subject, sg_call *call, const sg_selection *selection,
                              sg_selected *terms, sg_error *error);

/* The same, and what those terms establish. A proof needs a one-heap game's whole sequence, or a
 * file that states one for the selected row. */
sg_status sg_subject_period(sg_subject *subject, sg_call *call, const sg_selection *selection,
                            sg_selected *terms, sg_period *period, sg_error *error);

/* Whether an operand names a file of terms, and not a game or a result file. */
bool sg_names_terms(const sg_call *call, const char *operand);

/* Rank 0 reads the file, which may be "-" or gzipped. A list such as "0,1,2" stands for itself. */
sg_status sg_call_terms(sg_call *call, const char *path, sg_terms *terms, sg_error *error);

/* Whether the selection's period is sought by a search on the game, and not read off a table. */
sg_status sg_subject_is_searched(const sg_subject *subject, sg_call *call,
                                 const sg_selection *selection, bool *is_searched, sg_error *error);

/* The search for a game's period. sg_compute runs the plan, which sets `period`. */
typedef struct {
    sg_plan plan; /* its request has the bound, even if none was given */
    sg_period period;
} sg_search;

sg_status sg_search_plan(sg_search *search, sg_call *call, const sg_request *request,
                         sg_error *error);

/* The last heap that --to allows, from `first` on; without it INT64_MAX. Not collective. */
sg_status sg_call_last_heap(const sg_call *call, int64_t first, int64_t *last, sg_error *error);

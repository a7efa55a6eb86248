/* `solve` on graphs: for a game whose players choose the start, and for a census. All collective.
 */
#pragma once

#include "analysis/placement.h"
#include "jobs/api/input/graph_input.h"

sg_status sg_solve_placement_prepare(sg_call *call, const sg_game *game,
                                     sg_placement_run **placement_run, sg_error *error);
sg_status sg_solve_placement(sg_call *call, const sg_placement_run *placement_run, sg_error *error);

typedef struct sg_census_job sg_census_job;

sg_status sg_solve_census_prepare(sg_call *call, sg_graph_stream *stream, sg_census_job **made,
                                  sg_error *error);
sg_status sg_solve_census(sg_call *call, sg_census_job *job, sg_error *error);

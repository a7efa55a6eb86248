/* Finding that declared moves are Nim on a hypergraph. */
#pragma once

#include "engine/game/moves.h"
#include "engine/solvers/lattice/hypergraph/hypergraph.h"

/* SG_CUT_SHORT if they are not evidently so. */
sg_status sg_moves_as_hypergraph(const sg_moves *moves, sg_hypergraph *hypergraph, sg_error *error);

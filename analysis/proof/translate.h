/* From the language of claims to formulas about the integers, which never wrap round.
 *
 * A term becomes a linear form. Whatever is not linear in it is a new natural number, or the
 * difference of two, with a formula that defines it. */
#pragma once

#include "analysis/proof/ws1s.h"
#include "engine/expression/tree.h"

/* The names of a claim about positions, in the order that its tree must have them. */
enum {
    SG_NAME_X,
    SG_NAME_Y,
    SG_NAME_Z,
    SG_NAME_N,
    SG_NAME_G,
    SG_NAME_H,
    SG_NAME_P,
    SG_NAME_OUTCOME,
    SG_NAME_GRUNDY,
    SG_NAME_IS_P,
    SG_NAME_DEPTH,
    SG_NAME_S,
    SG_CLAIM_NAMES
};

/* As the `value` of a look-up. */
enum { SG_ASK_IS_P = -1, SG_ASK_IS_POSITION = -2 };

typedef struct sg_meaning {
    sg_ws1s *w;
    const int *variable; /* for each name of the tree; in a claim about positions, for each heap */
    /* The rest is for such a claim. */
    int dimensions;
    sg_linear value;
    sg_wff is_p;
    /* That the position has the Grundy value of this variable, or else the answer to the above. */
    sg_wff (*look_up)(const void *context, const int *position, int value);
    const void *context;
} sg_meaning;

/* Where an operation is undefined, as v2(0) is, `holds` means nothing. */
typedef struct {
    sg_wff holds, is_defined;
} sg_condition_wff;

sg_condition_wff sg_translate_condition(const sg_meaning *meaning, const sg_node *node);

/* That the term is defined, and equals the form. */
sg_condition_wff sg_translate_equality(const sg_meaning *meaning, const sg_node *node,
                                       sg_linear form);

/* For rules, which must be defined everywhere. */
sg_wff sg_total(sg_ws1s *w, const sg_node *node, sg_condition_wff condition);

/* The numeration that some part of the tree needs, or NULL. */
const char *sg_numeration_needed(const sg_tree *tree);

#include "analysis/formulas.h"

static sg_status blaming(const sg_formulas *formulas, int place, sg_status status, sg_error *error)
{
    if (place < 0 || formulas->are_claims)
        return sg_prefixed(status, error, "%s: ", place < 0 ? "--where" : "--claim");
    return sg_prefixed(status, error, "--expr '%.60s': ", formulas->texts[place]);
}

sg_status sg_formulas_compile(sg_formulas *formulas, const sg_name *names, int count,
                              sg_arena *arena, sg_error *error)
{
    sg_script *script;
    if (!sg_formulas_are_given(formulas))
        return SG_OK;
    SG_TRY(sg_script_open(arena, &script, error));
    SG_NEW(arena, formulas->formula, (uint64_t)formulas->count + 1, error);
    SG_NEW(arena, formulas->results, (uint64_t)formulas->count + 1, error);
    for (int place = formulas->where ? -1 : 0; place < formulas->count; place++) {
        struct sg_compiled_formula *f = place < 0 ? &formulas->filter : &formulas->formula[place];
        const char *text = place < 0 ? formulas->where : formulas->texts[place];
        f->type = place < 0 || formulas->are_claims ? SG_TYPE_BOOLEAN : SG_TYPE_INTEGER;
        sg_status status =
            sg_expression_compile(script, text, f->type, names, count, &f->expression, error);
        if (status == SG_BAD_INPUT && f->type == SG_TYPE_INTEGER &&
            sg_expression_compile(script, text, SG_TYPE_BOOLEAN, names, count, &f->expression,
                                  &(sg_error){0}) == SG_OK) {
            f->type = SG_TYPE_BOOLEAN;
            status = SG_OK;
        }
        SG_TRY(blaming(formulas, place, status, error));
        for (int name = 0; name < count; name++)
            f->uses |= (uint64_t)sg_expression_uses(f->expression, name) << name;
        formulas->uses |= f->uses;
    }
    return SG_OK;
}

static sg_status evaluate(const struct sg_compiled_formula *formula, const sg_value *values,
                          uint64_t unknown, sg_value *result, sg_error *error)
{
    *result = (sg_value){.is_nil = (formula->uses & unknown) != 0};
    return result->is_nil
               ? SG_OK
               : sg_expression_evaluate(formula->expression, values, &result->integer, error);
}

sg_status sg_formulas_evaluate(sg_formulas *formulas, const sg_value *values, uint64_t unknown,
                               bool *kept, sg_error *error)
{
    sg_value truth = {.integer = true};
    if (formulas->where)
        SG_TRY(blaming(formulas, -1, evaluate(&formulas->filter, values, unknown, &truth, error),
                       error));
    *kept = truth.integer != 0;
    for (int i = 0; *kept && i < formulas->count; i++)
        SG_TRY(blaming(
            formulas, i,
            evaluate(&formulas->formula[i], values, unknown, &formulas->results[i], error), error));
    return SG_OK;
}

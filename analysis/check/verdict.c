#include "analysis/check/verdict.h"

const char *sg_finding_name(sg_finding finding)
{
    static const char *const names[] = {"proved", "holds", "refuted", "undecided"};
    return names[finding];
}

void sg_report_counterexamples(json_t *found, uint64_t wanted, json_t *result)
{
    json_t *first = json_array_get(found, 0);
    json_object_set(result, "counterexample", first ? first : json_null());
    if (wanted > 0)
        json_object_set(result, "failures", found);
    json_decref(found);
}

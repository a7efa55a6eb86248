#include "engine/parallel/node.h"
#include "tests/support/check.h"

#include <stdint.h>

/* Eight CPUs. As on Linux, the hardware threads of core c are c, c + cores, and so on. Each rank
 * has a mask, the list ends with 0, and the node is as the first rank sees it. */
static const sg_node *fill(sg_node *node, int cores, const unsigned *masks)
{
    for (int cpu = 0; cpu < SG_MOST_CPUS; cpu++) {
        node->core[cpu] = cpu < 8 ? cpu % cores : cpu;
        node->own[cpu] = cpu < 8 && masks[0] >> cpu & 1;
        node->sharers[cpu] = 0;
        for (const unsigned *mask = masks; cpu < 8 && *mask; mask++)
            node->sharers[cpu] += (int)(*mask >> cpu & 1);
    }
    return node;
}

#define NODE(cores, ...) fill(&node, cores, (const unsigned[]){__VA_ARGS__, 0})

static void ranks_divide_the_cpus_that_they_have_in_common(void **state)
{
    (void)state;
    sg_node node;
    assert_int_equal(sg_node_share(NODE(8, 0xff)), 8);
    assert_int_equal(sg_node_share(NODE(8, 0xff, 0xff)), 4);
    assert_int_equal(sg_node_share(NODE(8, 0xff, 0xff, 0xff)), 2);
    assert_int_equal(sg_node_share(NODE(8, 0x3f, 0x3f, 0x3f)), 2);
    assert_int_equal(sg_node_share(NODE(8, 0x0f, 0x0f, 0xf0, 0xf0)), 2);
    assert_int_equal(sg_node_share(NODE(8, 0xff, 0x0f)), 6);
    assert_int_equal(sg_node_share(NODE(8, 0x0f, 0xff)), 2);
    assert_int_equal(sg_node_share(NODE(8, 0x03, 0x03, 0x03)), 1);
}

static void ranks_on_disjoint_cpus_keep_all_of_theirs(void **state)
{
    (void)state;
    sg_node node;
    assert_int_equal(sg_node_share(NODE(8, 0x3f, 0xc0)), 6);
    assert_int_equal(sg_node_share(NODE(4, 0x11, 0x22)), 2);
}

static void a_rank_on_one_core_is_pinned_while_other_cores_idle(void **state)
{
    (void)state;
    sg_node node;
    assert_true(sg_node_is_pinned(NODE(8, 0x01, 0x02), 8, 0));
    assert_true(sg_node_is_pinned(NODE(4, 0x11, 0x22), 8, 0));
    assert_true(sg_node_is_pinned(NODE(4, 0x11), 8, 2));
    assert_false(sg_node_is_pinned(NODE(4, 0x11), 8, 1));
    assert_false(sg_node_is_pinned(NODE(4, 0x03), 8, 0));
    assert_false(sg_node_is_pinned(NODE(4, 0xff, 0xff), 8, 16));
}

static void ranks_that_cover_the_job_s_cores_are_not_pinned(void **state)
{
    (void)state;
    sg_node node;
    assert_false(sg_node_is_pinned(NODE(4, 0x11, 0x22, 0x44, 0x88), 8, 0));
    assert_false(sg_node_is_pinned(NODE(4, 0x01, 0x02, 0x04, 0x08), 8, 0));
    assert_false(sg_node_is_pinned(NODE(4, 0x11, 0x22), 4, 2));
    assert_false(sg_node_is_pinned(NODE(8, 0x01, 0xfe), 8, 0));
    assert_true(sg_node_is_pinned(NODE(4, 0x11, 0x22), 4, 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_divide_the_cpus_that_they_have_in_common),
        cmocka_unit_test(ranks_on_disjoint_cpus_keep_all_of_theirs),
        cmocka_unit_test(a_rank_on_one_core_is_pinned_while_other_cores_idle),
        cmocka_unit_test(ranks_that_cover_the_job_s_cores_are_not_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "analysis/guess/algebraic.h"
#include "engine/base/integer.h"
#include "tests/support/check.h"

#include <math.h>

static void a_root_gets_its_minimal_polynomial(void **state)
{
    (void)state;
    const sg_algebraic roots[] = {{1, {-2, 3}, 2.0 / 3},
                                  {2, {-1, 1, 1}, (sqrt(5) - 1) / 2},
                                  {2, {-1, 0, 2}, sqrt(0.5)},
                                  {2, {-1, 7, 1}, (sqrt(53) - 7) / 2},
                                  {3, {-1, 0, 0, 2}, cbrt(0.5)}};
    for (size_t i = 0; i < SG_COUNT_OF(roots); i++) {
        sg_algebraic found;
        assert_true(sg_algebraic_recognise(roots[i].root + 5e-10, 1e-9, &found));
        assert_int_equal(found.degree, roots[i].degree);
        assert_memory_equal(found.coefficient, roots[i].coefficient, sizeof found.coefficient);
        assert_true(fabs(found.root - roots[i].root) < 1e-14);
        assert_false(sg_algebraic_recognise(roots[i].root, 1e-2, &found));
    }
}

static void fewer_than_one_random_number_in_a_hundred_is_taken_for_a_root(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int digits = 3; digits <= 6; digits++) {
        int recognised = 0;
        for (int trial = 0; trial < 1000; trial++) {
            sg_algebraic found;
            double number = (double)sg_random_below(&seed, UINT64_C(1) << 50) * 0x1p-50;
            recognised += sg_algebraic_recognise(number, pow(10, -digits), &found);
        }
        assert_in_range(recognised, 0, 9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_root_gets_its_minimal_polynomial),
        cmocka_unit_test(fewer_than_one_random_number_in_a_hundred_is_taken_for_a_root)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

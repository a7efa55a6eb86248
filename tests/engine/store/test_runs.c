#include "engine/base/integer.h"
#include "engine/store/runs.h"
#include "tests/support/check.h"

#include <libdeflate.h>
#include <string.h>

enum { SIZE = 3000 };

static void a_library_inflates_the_runs_or_they_are_declined(void **state)
{
    (void)state;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t bytes[SIZE], deflated[SIZE], inflated[SIZE];
    uint64_t declined = 0;
    for (uint64_t trial = 0, seed = 1; trial < 2000; trial++) {
        uint64_t size = sg_random_below(&seed, SIZE), room = sg_random_below(&seed, SIZE / 4);
        for (uint64_t done = 0, length; done < size; done += length) {
            length = sg_min(size - done, 1 + sg_random_below(&seed, 1 + trial % 600));
            memset(bytes + done, (int)sg_random_below(&seed, 256), length);
        }
        deflated[room] = 77;
        uint64_t written = sg_deflate_runs(bytes, size, deflated, room);
        assert_int_equal(deflated[room], 77);
        declined += written == 0;
        size_t read = 0;
        if (written == 0)
            continue;
        assert_int_equal(libdeflate_deflate_decompress_ex(inflater, deflated, written, inflated,
                                                          size, &read, NULL),
                         LIBDEFLATE_SUCCESS);
        assert_int_equal(read, written);
        assert_memory_equal(inflated, bytes, size);
    }
    assert_in_range(declined, 50, 1000);
    libdeflate_free_decompressor(inflater);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_inflates_the_runs_or_they_are_declined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

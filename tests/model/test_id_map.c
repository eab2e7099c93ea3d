#include "model/base/id_map.h"
#include "model/base/memory.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

enum { KEYS = 3000, STEPS = 20000 };

/* Small keys start out hashed and later lie within the array. Huge ones are always hashed. */
static uint64_t key_at(uint32_t index) {
    return index % 3 ? index : id_pair(index + 1, 7);
}

TEST(it_agrees_with_a_plain_array) {
    Random random = {.seed = 1};
    IdMap map = {0};
    uint32_t *expected = ids_new(KEYS);
    for (int step = 0; step < STEPS; step++) {
        uint32_t index = random_below(&random, KEYS);
        assert_int_equal(id_map_get(&map, key_at(index)), expected[index]);
        expected[index] = random_below(&random, 5) ? random_below(&random, 1000) : NO_ID;
        id_map_set(&map, key_at(index), expected[index]);
    }
    free(expected);
    id_map_free(&map);
}

TEST(new_keys_are_numbered_in_order) {
    IdMap map = {0};
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t number = 0; number < KEYS; number++)
            assert_int_equal(id_map_number(&map, key_at(KEYS - number)), number);
    assert_int_equal(map.count, KEYS);
    id_map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_a_plain_array),
        cmocka_unit_test(new_keys_are_numbered_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

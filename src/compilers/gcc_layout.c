#include "src/compilers/gcc_layout.h"

#include "model/base/memory.h"

#define NARROW_LOCATIONS 0x70000000, 0x7fffffff, 4
#define WIDE_LOCATIONS 0x3800000000000000, 0x3fffffffffffffff, 8

// clang-format off
static const GccLayout LAYOUTS[] = {
    /*                        table                           map                        macro     level     declaration */
    {9,  10, NARROW_LOCATIONS, {12, 24, 36, 56, 96, 104, 24},  {24, 4, 5, 6, 8, 16, 20},   {32, 24}, {24, 30}, {32, 40}},
    {11, 12, NARROW_LOCATIONS, {12, 24, 36, 56, 96, 104, 24},  {24, 4, 5, 6, 8, 16, 20},   {32, 24}, {40, 46}, {32, 40}},
    {13, 14, NARROW_LOCATIONS, {12, 24, 36, 56, 96, 104, 32},  {24, 4, 5, 6, 8, 16, 20},   {32, 24}, {40, 46}, {32, 40}},
    {15, 16, WIDE_LOCATIONS,   {16, 32, 48, 72, 120, 136, 40}, {32, 8, 9, 10, 24, 12, 16}, {40, 32}, {40, 50}, {40, 48}},
};
// clang-format on

const GccLayout *gcc_layout_of(int64_t version) {
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++)
        if (LAYOUTS[i].oldest <= version && version <= LAYOUTS[i].newest)
            return &LAYOUTS[i];
    return NULL;
}

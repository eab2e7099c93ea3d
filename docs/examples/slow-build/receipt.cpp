#include "common.h"

#include <cstdio>

void print_line(const char *label, int cents) {
    std::printf("%-12s %4d.%02d\n", label, cents / 100, cents % 100);
}

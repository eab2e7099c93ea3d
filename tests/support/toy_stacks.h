/* Small random profiles of whole stacks, kept as plain lists too. */
#pragma once

#include "model/profile/builder.h"
#include "tests/support/random.h"

/* Function n is called "fn", is in module "m(n % 3)" and file "sn.c", and has lines 1 to 3.
 * Sample n is taken at second n. */
enum { TOY_FUNCTIONS = 6, TOY_LINES = 3, TOY_DEPTH = 9, TOY_SAMPLES = 30 };

typedef struct {
    struct {
        uint32_t function, line;
    } frames[TOY_DEPTH];
    size_t depth;
    uint32_t thread; /* "t0" or "t1", with that tid */
    int64_t cost;
} ToySample;

typedef struct {
    ToySample samples[TOY_SAMPLES];
} Toy;

Toy toy_create(Random *random);
Profile *toy_profile(const Toy *toy);

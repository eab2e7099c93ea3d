/* Versions of C++, as the values of __cplusplus, which library headers test before many includes.
 */
#pragma once

#include "model/base/text.h"

enum { CXX_14 = 201402, CXX_17 = 201703, CXX_20 = 202002 };

/* From `least` up to, but without, `limit`. All zeroes is every version. */
typedef struct {
    uint32_t least, limit;
} Standards;

/* Those under which the expression of an #if can hold, and those under which it can fail. */
typedef struct {
    Standards taken, skipped;
} StandardTest;

StandardTest standards_tested(Text expression);
Standards standards_common(Standards a, Standards b);

/* What the last -std in the command asks for, or else `usual`. Each word ends in NUL. */
uint32_t standard_of_command(Text words, uint32_t usual);

/* A standard of 0 is not known, and so may be any. */
static inline bool standards_hold(Standards standards, uint32_t standard) {
    return !standard ||
           (standard >= standards.least && (!standards.limit || standard < standards.limit));
}

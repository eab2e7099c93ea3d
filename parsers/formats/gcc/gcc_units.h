/* Which translation unit each table belongs to, judged from the whole build log around them. */
#pragma once

#include "parsers/formats/gcc/gcc_report.h"

/* Something that happened in the log. */
typedef struct {
    enum { STEP_COMPILE, STEP_TABLE, STEP_DRAIN, STEP_END } kind;
    StringId name;
    size_t compiles;
    bool is_c, is_scan;
} BuildStep;

/* Set the builder, and leave the rest zero. */
typedef struct {
    Builder *builder;
    ARRAY(BuildStep) steps;
    size_t tables;
    bool follows_description;
    bool has_failed, ends_midway;
} GccUnits;

/* Looks at a line that is no part of a table. */
void gcc_units_read(GccUnits *units, Text line);
/* Records that a table starts here, and returns its number. */
size_t gcc_units_add_table(GccUnits *units);
/* Sets each table's unit where it can be determined, and frees `units`' memory. */
void gcc_units_finish(GccUnits *units, GccReport *report);

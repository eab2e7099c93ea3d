/* The lines above a perf report's table. */
#pragma once

#include "parsers/formats/perf/report_table.h"

/* Whether the line is "Samples: 7K of event 'cycles'", which opens a table. */
bool header_opens_table(Text line);
void header_read_samples(ReportTable *table, Builder *builder, Text line);
/* The column that a line such as "# dso: libc.so.6" stands in for, or COLUMN_KINDS. */
ColumnKind header_take_elided(Text *line);
/* Reads the event count and the facts of --header. False for any other line. */
bool header_read_fact(ReportTable *table, Builder *builder, Text line);
/* 0 unless the line counts them. */
int64_t header_lost_samples(Text line);

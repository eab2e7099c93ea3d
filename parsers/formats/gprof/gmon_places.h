/* Where in each function gmon.out's samples fell. `gprof -l` says the same, but it looks up every
 * address of the program first. Addresses are turned into lines only when those are asked for. */
#pragma once

#include "parsers/shared/format.h"

typedef struct GmonPlaces GmonPlaces;

/* `recording` is all of gmon.out. A program without debug information gives no places. */
GmonPlaces *gmon_places_create(Builder *builder, const char *program, Text recording);
/* Gives the profile its locator, and frees the rest. */
void gmon_places_finish(GmonPlaces *places);

/* These accept NULL for no places. The frame at the function's first instruction, or NO_ID. */
FrameId gmon_places_start(GmonPlaces *places, FunctionId function);
/* Adds a row that stands on such a frame, with its self time shared out among the addresses. */
void gmon_places_add_row(GmonPlaces *places, Builder *builder, MetricId metric, ReportRow row);

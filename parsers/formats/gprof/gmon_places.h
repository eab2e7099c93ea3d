/* Where in each function gmon.out's samples fell. `gprof -l` says the same, but it looks up every
 * address of the program first. Addresses are turned into lines only when those are asked for. */
#pragma once

#include "parsers/shared/format.h"

typedef struct GmonPlaces GmonPlaces;

/* `recording` is all of gmon.out. A program without debug information gives no places. */
GmonPlaces *gmon_places_create(Builder *builder, const char *program, Text recording);
/* Gives the profile its locator, and frees `places`. */
void gmon_places_finish(GmonPlaces *places);

/* The frame at the function's first instruction, or NO_ID. This and the next accept NULL
 * `places`. */
FrameId gmon_places_start(GmonPlaces *places, FunctionId function);
/* Adds a row whose frame is from gmon_places_start, dividing its self time among the addresses. */
void gmon_places_add_row(GmonPlaces *places, Builder *builder, MetricId metric, ReportRow row);

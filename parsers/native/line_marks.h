/* The lines of one unit that have code, by which a line is recognised in another build. */
#pragma once

#include "model/profile/locator.h"

#include <elfutils/libdw.h>

/* All zeroes is a unit that has not been read. */
typedef ARRAY(struct CodeLine) CodeLines;

/* `file` is as libdw names it, and the line's function starts at `first_line`. */
LineMark line_mark(CodeLines *lines, Dwarf_Die *unit, const char *file, uint32_t first_line,
                   uint32_t line);
void code_lines_free(CodeLines *lines);

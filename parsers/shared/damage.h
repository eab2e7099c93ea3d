/* Telling the user what pasting did to a printed table. */
#pragma once

#include "parsers/shared/format.h"

/* Adds the current line, which is no row of the table. */
void gap_widen(Gap *gap, Parse *parse);

/* The name that ends the current row, without a remark that someone typed after it. Notes that it
 * may be cut short if the input ends there. */
Text damage_final_name(Parse *parse, Text name);
/* Notes that reading stops at the current line, where another run's report starts. */
void damage_note_second_run(Parse *parse);
/* Notes that the lines between two call graph entries were dropped, for want of a separator. */
void damage_note_missing_rules(Parse *parse);

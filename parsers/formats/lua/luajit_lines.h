/* The lines that LuaJIT's -jp prints. */
#pragma once

#include "model/base/text.h"

/* How a row stands to the last unindented one, of which it is then a share. */
typedef enum {
    LUAJIT_TOP,
    LUAJIT_CALLER, /* `<-`: a caller, a VM state or a zone */
    LUAJIT_CALLEE, /* `->`: a callee, a VM state or a zone */
    LUAJIT_PART,   /* `--`: a line of a function, or a function in a VM state or zone */
} LuajitLevel;

/* How sure it is that LuaJIT printed a row, and not the program that it ran. */
typedef enum { LUAJIT_ANY_TEXT, LUAJIT_ONE_WORD, LUAJIT_SPACED, LUAJIT_OWN_NAME } LuajitEvidence;

typedef struct {
    LuajitLevel level;
    LuajitEvidence evidence;
    int64_t amount;
    bool is_percent; /* or else a count of samples */
    Text label;
} LuajitRow;

bool luajit_row(Text line, LuajitRow *row);
bool luajit_is_state(Text label);
/* Takes the innermost frame of `callee < caller` or `caller > callee`. */
Text luajit_take_frame(Text *label);

/* `====== file ======`, which starts annotated source. */
bool luajit_source_title(Text line, Text *file);
/* ` 12% | source`. The amount is -1 where none is printed. */
bool luajit_source_line(Text line, LuajitRow *row);

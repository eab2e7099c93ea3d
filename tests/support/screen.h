/* The interface without a terminal: feed it keys and look at its canvas. */
#pragma once

#include "src/job.h"
#include "tests/support/process.h"
#include "ui/views/view_table.h"
#include "ui/widgets/layout.h"

#define EXAMPLE "../../docs/examples/gprof.out"
#define TOY "../../docs/examples/toy.folded"

typedef struct {
    Options options;
    Job job;
    App *app;
    Canvas canvas;
    Buffer text;
    int width, height;
} Screen;

/* Opens at 80x24 with the command line's arguments. */
Screen *screen_open(const char *const *arguments);
void screen_close(Screen *screen);

/* Appends the rows as lines, without trailing spaces. */
void canvas_to_text(const Canvas *canvas, Buffer *out);

/* Each returns what is then on the screen, which lasts until the next call. */
const char *screen_text(Screen *screen);
const char *screen_press(Screen *screen, const char *keys); /* names, with spaces between */
const char *screen_type(Screen *screen, const char *text);
const char *screen_send(Screen *screen, Gesture gesture);
const char *screen_resize(Screen *screen, int width, int height);
/* The name on the cursor's row, which is bold, without spaces around it. */
const char *screen_cursor(Screen *screen);

/* Compares with tests/golden/NAME.txt. With PROFTUI_UPDATE_GOLDEN set, it writes that file. */
void assert_golden(const char *name, const char *actual);

/* Writes a file that is removed when the test program ends, and returns its path. */
const char *scratch_file(const char *name, Text content);

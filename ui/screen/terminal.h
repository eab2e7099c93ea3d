/* The real terminal: it turns input into gestures and copies a canvas to the screen. */
#pragma once

#include "ui/screen/canvas.h"
#include "ui/screen/gesture.h"

typedef struct Terminal Terminal;

/* Uses the controlling terminal, so standard input may be a pipe. NULL when there is none, or it
 * cannot move its cursor. */
Terminal *terminal_open(bool colour, bool mouse);
void terminal_close(Terminal *terminal);
/* Gives the screen back from any thread or a signal handler, when the process is about to die. */
void terminal_rescue(void);

/* For poll(). Read gestures until there are none before waiting on it. */
int terminal_descriptor(const Terminal *terminal);
/* Never waits. */
bool terminal_read(Terminal *terminal, Gesture *gesture);

/* Blanks the canvas at the terminal's present size. */
void terminal_prepare(Terminal *terminal, Canvas *canvas, bool unicode);
void terminal_show(Terminal *terminal, const Canvas *canvas);
/* Makes the next terminal_show paint every cell. */
void terminal_invalidate(Terminal *terminal);
/* Lends the screen to another program until the next terminal_show. */
void terminal_leave(Terminal *terminal);
/* Asks the terminal to set the clipboard (OSC 52). Nothing confirms that it did. */
void terminal_copy(Terminal *terminal, Text text);

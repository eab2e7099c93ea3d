/* The program on a real terminal, in a private tmux server that ends with the test program.
 * Every wait is bounded, and fails the test with a copy of the screen. */
#pragma once

#include "tests/support/process.h"

typedef struct Terminal Terminal;

typedef struct {
    /* For sh, in the current directory, such as "cat a.out | proftui". `proftui` is the program
     * under test, and $HOME is a temporary directory. */
    const char *command;
    int columns, rows; /* 80x24 by default */
    /* WORDS("NAME=value", ...), added to TERM=tmux-256color and LANG=C.UTF-8. Nothing else is
     * inherited but PATH. */
    const char *const *environment;
} TerminalOptions;

Terminal *terminal_start(TerminalOptions options);
void terminal_close(Terminal *terminal);
/* The command's $HOME, which is removed on closing. */
const char *terminal_home(const Terminal *terminal);

/* tmux's key names, between spaces: "Down Enter C-c q". After Escape, wait for its effect, or the
 * program reads it together with the next key. */
void terminal_press(Terminal *terminal, const char *keys);
/* Sends the bytes as they are: text, or a sequence such as a mouse report. */
void terminal_type(Terminal *terminal, const char *bytes);
void terminal_resize(Terminal *terminal, int columns, int rows);
/* Signals the `proftui` that the command started last. */
void terminal_signal(Terminal *terminal, int number);

/* These return the screen, a line for each row. It lasts until the next of these calls. */
const char *terminal_screen(Terminal *terminal);
const char *terminal_styled_screen(Terminal *terminal); /* with colour codes */
const char *terminal_wait_for(Terminal *terminal, const char *text);
const char *terminal_wait_until_gone(Terminal *terminal, const char *text);

/* Waits for the command to end. 128 + N after signal N, and 99 after a sanitizer's report. */
int terminal_exit_status(Terminal *terminal);
/* Waits for the command to end. True if the alternate screen and the mouse are off, the cursor is
 * on and stty's settings are as they were; otherwise it prints what differs. */
bool terminal_was_restored(Terminal *terminal);

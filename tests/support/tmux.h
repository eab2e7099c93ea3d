/* The program on a real terminal, in a private tmux server that ends with the test program.
 * Every wait is bounded, and fails the test with a copy of the screen. */
#pragma once

#include "tests/support/process.h"

typedef struct Tmux Tmux;

typedef struct {
    /* For sh, in the current directory, such as "cat a.out | proftui". `proftui` is the program
     * under test, and $HOME is a temporary directory. */
    const char *command;
    int columns, rows; /* 80x24 by default */
    /* WORDS("NAME=value", ...), added to TERM=tmux-256color and LANG=C.UTF-8. Nothing else is
     * inherited but PATH. */
    const char *const *environment;
} TmuxOptions;

/* Calls require_tool("tmux"). */
Tmux *tmux_start(TmuxOptions options);
void tmux_close(Tmux *terminal);
/* The command's $HOME, which is removed on closing. */
const char *tmux_home(const Tmux *terminal);
/* These take the name of a file there. */
void tmux_write_file(const Tmux *terminal, const char *name, const char *text);
void tmux_wait_for_removal(Tmux *terminal, const char *name);

/* tmux's key names, between spaces: "Down Enter C-c q". After Escape, wait for its effect, or the
 * program reads it together with the next key. */
void tmux_press(Tmux *terminal, const char *keys);
/* Sends the bytes as they are: text, or a sequence such as a mouse report. */
void tmux_type(Tmux *terminal, const char *bytes);
void tmux_resize(Tmux *terminal, int columns, int rows);
/* Signals the `proftui` that the command started last. */
void tmux_signal(Tmux *terminal, int number);

/* These return the screen, a line for each row. It lasts until the next of these calls. */
const char *tmux_screen(Tmux *terminal);
const char *tmux_styled_screen(Tmux *terminal); /* with colour codes */
const char *tmux_wait_for(Tmux *terminal, const char *text);
const char *tmux_wait_until_gone(Tmux *terminal, const char *text);
/* Whether the program has asked for the mouse's events. */
bool tmux_reports_mouse(Tmux *terminal);

/* Waits for the command to end. 128 + N after signal N, and 99 after a sanitizer's report. */
int tmux_exit_status(Tmux *terminal);
/* Waits for the command to end. True if the alternate screen and the mouse are off, the cursor is
 * on and stty's settings are as they were; otherwise it prints what differs. */
bool tmux_was_restored(Tmux *terminal);

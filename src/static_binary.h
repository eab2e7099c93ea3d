/* Linked into the static binary alone, whose libraries come from another machine than the one that
 * runs it. */
#pragma once

/* ncurses searches only where the distribution that built it keeps terminfo. This sets a variable,
 * so call it only once a recorded command has been given its environment. */
void search_every_terminfo_directory(void);

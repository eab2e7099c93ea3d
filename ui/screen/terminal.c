/* The only file that uses curses. */
#include "ui/screen/terminal.h"

#include "model/base/memory.h"
#include "ui/screen/palette.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

enum { ESCAPE_DELAY_MILLISECONDS = 50, LONGEST_SCREEN_STRING = 750 };

struct Terminal {
    FILE *device;
    SCREEN *screen;
    attr_t looks[PALETTE_SIZE];
    ARRAY(Gesture) mouse; /* unread, the oldest last */
};

/* Pairs are numbered as they are needed. A terminal that runs out of them goes without colour. */
static attr_t make_look(Ink ink, bool has_colour, short *pairs) {
    bool is_coloured = has_colour && ink.front != DEFAULT_INK &&
                       init_pair((short)(*pairs + 1), ink.front, ink.behind) == OK;
    if (is_coloured)
        return (attr_t)COLOR_PAIR(++*pairs);
    return (ink.is_dim ? A_DIM : 0) | (ink.is_underlined ? A_UNDERLINE : 0) |
           (ink.is_reversed ? A_REVERSE : 0);
}

static void set_up_colours(Terminal *terminal, bool wanted) {
    bool has_colour = wanted && has_colors() && start_color() == OK && use_default_colors() == OK;
    /* A terminal with direct colour takes colour numbers as RGB values. */
    bool has_256 = has_colour && COLORS >= 256 && COLORS < 1000;
    short pairs = 0;
    for (int look = 0; look < PALETTE_SIZE; look++)
        terminal->looks[look] = make_look(palette_ink(look, has_256), has_colour, &pairs);
}

typedef enum { TYPE_UNKNOWN, TYPE_CANNOT_DRAW, TYPE_DRAWS } TypeCheck;

static TypeCheck check_type(const char *name, FILE *device) {
    enum { HARDCOPY = 1 };
    int status = 0;
    if (setupterm(name, fileno(device), &status) != OK)
        return status == HARDCOPY ? TYPE_CANNOT_DRAW : TYPE_UNKNOWN;
    bool moves_cursor = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    return moves_cursor ? TYPE_DRAWS : TYPE_CANNOT_DRAW;
}

static SCREEN *start_curses(FILE *device) {
    /* Exported LINES and COLUMNS would freeze the size. */
    use_env(FALSE);
    use_tioctl(TRUE);
    const char *name = getenv("TERM");
    if (!name || !*name || strcmp(name, "dumb") == 0)
        return NULL;
    /* A name that this machine does not know is nearly always a newer relative of xterm. */
    const char *const names[] = {name, "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        TypeCheck type = check_type(names[i], device);
        if (type != TYPE_UNKNOWN)
            return type == TYPE_DRAWS ? newterm(names[i], device, device) : NULL;
    }
    return NULL;
}

Terminal *terminal_open(bool colour, bool mouse) {
    FILE *device = fopen("/dev/tty", "r+e");
    if (!device && isatty(STDOUT_FILENO))
        device = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "r+");
    SCREEN *screen = device ? start_curses(device) : NULL;
    if (!screen) {
        if (device)
            fclose(device);
        return NULL;
    }
    Terminal *terminal = NEW(Terminal, 1);
    *terminal = (Terminal){.device = device, .screen = screen};
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    idlok(stdscr, TRUE);
    typeahead(-1);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MILLISECONDS);
    if (mouse) {
        mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
        mouseinterval(0);
    }
    set_up_colours(terminal, colour);
    return terminal;
}

void terminal_rescue(void) {
    if (stdscr && !isendwin())
        endwin();
}

void terminal_leave(Terminal *terminal) {
    set_term(terminal->screen);
    terminal_rescue();
}

void terminal_close(Terminal *terminal) {
    if (!terminal)
        return;
    terminal_leave(terminal);
    delscreen(terminal->screen);
    fclose(terminal->device);
    ARRAY_FREE(terminal->mouse);
    free(terminal);
}

int terminal_descriptor(const Terminal *terminal) {
    return fileno(terminal->device);
}

/* Events that arrive together are announced once, and curses gives the newest first. */
static void read_mouse(Terminal *terminal) {
    static const struct {
        mmask_t state;
        int key;
    } BUTTONS[] = {{BUTTON1_PRESSED, MOUSE_CLICK},
                   {BUTTON1_RELEASED, MOUSE_RELEASE},
                   {BUTTON4_PRESSED, MOUSE_WHEEL_UP},
                   {BUTTON5_PRESSED, MOUSE_WHEEL_DOWN}};
    for (MEVENT mouse; getmouse(&mouse) == OK;)
        for (size_t i = 0; i < COUNT_OF(BUTTONS); i++)
            if (mouse.bstate & BUTTONS[i].state)
                ARRAY_PUSH(terminal->mouse, (Gesture){BUTTONS[i].key, mouse.x, mouse.y});
}

static int translate(int code) {
    static const int KEYS[][2] = {
        {KEY_UP, PRESS_UP},         {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},     {KEY_RIGHT, PRESS_RIGHT},
        {KEY_PPAGE, PRESS_PAGE_UP}, {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},     {KEY_END, PRESS_END},
        {KEY_DC, PRESS_DELETE},     {KEY_BTAB, PRESS_SHIFT_TAB},
        {KEY_F(1), PRESS_F1},       {KEY_ENTER, PRESS_ENTER},
        {'\r', PRESS_ENTER},        {KEY_BACKSPACE, PRESS_BACKSPACE},
        {'\b', PRESS_BACKSPACE},
    };
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i][0] == code)
            return KEYS[i][1];
    return code < 256 ? code : 0;
}

/* An escape sequence that terminfo lacks must not act as Esc followed by letters. */
static bool skip_unknown_sequence(void) {
    int next = getch();
    if (next != '[' && next != 'O') {
        if (next != ERR)
            ungetch(next);
        return false;
    }
    do
        next = getch();
    while (next >= ' ' && next < '@');
    return true;
}

bool terminal_read(Terminal *terminal, Gesture *gesture) {
    set_term(terminal->screen);
    for (int code; !terminal->mouse.count && (code = getch()) != ERR;) {
        if (code == PRESS_ESCAPE && skip_unknown_sequence())
            continue;
        *gesture = (Gesture){.key = translate(code)};
        if (code == KEY_MOUSE)
            read_mouse(terminal);
        else if (gesture->key)
            return true;
    }
    if (!terminal->mouse.count)
        return false;
    *gesture = terminal->mouse.items[--terminal->mouse.count];
    return true;
}

void terminal_prepare(Terminal *terminal, Canvas *canvas, bool unicode) {
    struct winsize size;
    if (ioctl(terminal_descriptor(terminal), TIOCGWINSZ, &size) == 0 && size.ws_row &&
        size.ws_col && is_term_resized(size.ws_row, size.ws_col)) {
        resizeterm(size.ws_row, size.ws_col);
        terminal_invalidate(terminal);
    }
    canvas_reset(canvas, COLS, LINES, unicode);
}

static void show_cell(const Terminal *terminal, const Cell *cell, int x, int y) {
    attr_t attributes = terminal->looks[palette_index(cell->style)];
    attributes |= cell->style.attributes & BOLD ? A_BOLD : 0;
    attributes |= cell->style.attributes & UNDERLINE ? A_UNDERLINE : 0;
    wchar_t characters[CCHARW_MAX + 1] = {0};
    cchar_t wide;
    if (mbstowcs(characters, cell->bytes, CCHARW_MAX) != (size_t)-1 &&
        setcchar(&wide, characters, attributes & ~A_COLOR, (short)PAIR_NUMBER(attributes), NULL) ==
            OK)
        mvadd_wch(y, x, &wide);
}

void terminal_show(Terminal *terminal, const Canvas *canvas) {
    erase();
    const Cell *cell = canvas->cells;
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++, cell++)
            if (cell->bytes[0])
                show_cell(terminal, cell, x, y);
    bool typing = canvas->caret_y >= 0;
    leaveok(stdscr, !typing);
    if (typing)
        move(canvas->caret_y, canvas->caret_x);
    curs_set(typing);
    refresh();
}

void terminal_invalidate(Terminal *terminal) {
    set_term(terminal->screen);
    clearok(curscr, TRUE);
}

/* GNU screen passes a request on only if it is wrapped, and shows as text what a control string has
 * past 768 bytes. Over ssh only TERM tells of it, and tmux may go by the same name. */
static bool needs_wrapping(size_t length) {
    bool may_be_screen = text_starts_with(text_of(getenv("TERM")), "screen");
    if (getenv("STY"))
        return may_be_screen && (!getenv("TMUX") || length > LONGEST_SCREEN_STRING);
    return may_be_screen && !getenv("TMUX") && length > LONGEST_SCREEN_STRING;
}

void terminal_copy(Terminal *terminal, Text text) {
    static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Buffer request = {0};
    buffer_add_string(&request, "\033]52;c;");
    for (; text.length; text = text_from(text, 3)) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < text.length ? (unsigned char)text.start[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            buffer_add_byte(&request,
                            (char)(i <= text.length ? BASE64[bits >> (18 - 6 * i) & 63] : '='));
    }
    buffer_add_byte(&request, '\a');
    bool wraps = needs_wrapping(request.length);
    size_t step = wraps ? LONGEST_SCREEN_STRING : request.length;
    for (Text rest = buffer_text(&request); rest.length; rest = text_from(rest, step))
        dprintf(terminal_descriptor(terminal), wraps ? "\033P%.*s\033\\" : "%.*s",
                TEXT_ARGS(text_before(rest, step)));
    buffer_free(&request);
}

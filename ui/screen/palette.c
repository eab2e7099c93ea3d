/* Nothing tells whether the terminal is dark or light. So text is in mid-tones, which read on both,
 * and whatever has a background sets its foreground too. */
#include "ui/screen/palette.h"

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };
enum { TRUE_BLACK = 16, TRUE_WHITE = 231, CURSOR_BAND = 24 };

static const struct {
    short plain, under_cursor, basic;
} TEXT[TEXT_COLOURS] = {
    [COLOUR_DEFAULT] = {DEFAULT_INK, TRUE_WHITE, DEFAULT_INK},
    [COLOUR_ACCENT] = {32, 117, CYAN},
    [COLOUR_MUTED] = {244, 251, DEFAULT_INK},
    [COLOUR_HOT] = {167, 210, RED},
    [COLOUR_WARM] = {172, 215, MAGENTA},
    [COLOUR_COOL] = {71, 114, GREEN},
    [COLOUR_VIOLET] = {134, 183, BLUE},
};

/* A box's first two shades alternate along one row, and the last two along the next. */
static const struct {
    short shades[BOX_SHADES], basic;
} BOXES[COLOUR_COUNT] = {
    [COLOUR_QUIET_BOX] = {{246, 250, 248, 252}, WHITE},
    [COLOUR_MATCH_BOX] = {{170, 213, 207, 219}, MAGENTA},
    [COLOUR_KERNEL_BOX] = {{167, 210, 174, 203}, RED},
    [COLOUR_GREW_BOX] = {{210, 203, 217, 174}, RED},
    [COLOUR_SHRANK_BOX] = {{114, 71, 151, 108}, GREEN},
    [COLOUR_FIRST_MODULE_BOX] = {{215, 222, 216, 223}, YELLOW},
    {{114, 157, 150, 151}, GREEN},
    {{110, 153, 111, 189}, CYAN},
    {{182, 225, 183, 146}, YELLOW},
    {{73, 159, 116, 152}, CYAN},
    {{143, 229, 186, 187}, GREEN},
};

int palette_index(Style style) {
    if (style.colour < TEXT_COLOURS)
        return style.colour + (style.attributes & CURSOR ? TEXT_COLOURS : 0);
    return 2 * TEXT_COLOURS + (style.colour - TEXT_COLOURS) * BOX_SHADES + style.shade;
}

static Ink box_ink(Colour colour, int shade, bool has_256) {
    Ink ink = {TRUE_BLACK, BOXES[colour].shades[shade],
               .is_underlined = colour == COLOUR_MATCH_BOX};
    if (!has_256) {
        ink.behind = BOXES[colour].basic;
        ink.front = ink.behind == RED || ink.behind == MAGENTA ? WHITE : BLACK;
    }
    return ink;
}

Ink palette_ink(int index, bool has_256) {
    if (index < TEXT_COLOURS)
        return (Ink){(short)(has_256 ? TEXT[index].plain : TEXT[index].basic), DEFAULT_INK,
                     .is_dim = index == COLOUR_MUTED};
    index -= TEXT_COLOURS;
    if (index < TEXT_COLOURS)
        return (Ink){(short)(has_256 ? TEXT[index].under_cursor : DEFAULT_INK), CURSOR_BAND,
                     .is_reversed = true};
    index -= TEXT_COLOURS;
    return box_ink((Colour)(TEXT_COLOURS + index / BOX_SHADES), index % BOX_SHADES, has_256);
}

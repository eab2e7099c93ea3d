/* What the user did with a key or the mouse, apart from any terminal. */
#pragma once

#include "model/base/text.h"

#define CONTROL(letter) ((letter)&0x1f)

/* Below 256, a key is the byte that was typed. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 0x1b,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = 256,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_SHIFT_TAB,
    PRESS_F1,
    MOUSE_CLICK,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN,
    MOUSE_RELEASE, /* of the button, which ends a drag */
};

typedef struct {
    int key;
    int x, y; /* for the mouse */
} Gesture;

/* From a name such as "x", "PgDn" or "Ctrl-D". 0 if there is no such key. */
int key_named(Text name);

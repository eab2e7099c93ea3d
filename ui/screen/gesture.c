#include "ui/screen/gesture.h"

int key_named(Text name) {
    static const struct {
        const char *name;
        int key;
    } KEYS[] = {
        {"Tab", PRESS_TAB},       {"Enter", PRESS_ENTER},         {"Esc", PRESS_ESCAPE},
        {"Space", ' '},           {"Backspace", PRESS_BACKSPACE}, {"Up", PRESS_UP},
        {"Down", PRESS_DOWN},     {"Left", PRESS_LEFT},           {"Right", PRESS_RIGHT},
        {"PgUp", PRESS_PAGE_UP},  {"PgDn", PRESS_PAGE_DOWN},      {"Home", PRESS_HOME},
        {"End", PRESS_END},       {"Shift-Tab", PRESS_SHIFT_TAB}, {"F1", PRESS_F1},
        {"Delete", PRESS_DELETE},
    };
    if (name.length == 1)
        return (unsigned char)name.start[0];
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++)
        if (text_is(name, KEYS[i].name))
            return KEYS[i].key;
    return text_take_prefix(&name, "Ctrl-") && name.length == 1 ? CONTROL(name.start[0]) : 0;
}

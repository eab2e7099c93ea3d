#include "ui/app/state.h"

enum { FAR = 1 << 28, SHIFT_STEP = 16 };

void overlay_close(Overlay *overlay) {
    ARRAY_FREE(overlay->items);
    arena_free(&overlay->strings);
    *overlay = (Overlay){0};
}

void overlay_open(Overlay *overlay, const char *title, bool is_menu) {
    overlay_close(overlay);
    overlay->title = arena_copy(&overlay->strings, text_of(title));
    overlay->is_menu = is_menu;
}

void overlay_add(Overlay *overlay, OverlayItem item) {
    item.term = item.term ? arena_copy(&overlay->strings, text_of(item.term)) : NULL;
    item.text = arena_copy(&overlay->strings, text_of(item.text));
    if (item.is_current)
        overlay->cursor = overlay->items.count;
    ARRAY_PUSH(overlay->items, item);
}

static void choose(App *app, size_t index) {
    OverlayItem item = app->overlay.items.items[index];
    item.term = item.text = NULL;
    overlay_close(&app->overlay);
    item.choose(app, &item);
}

static void confirm(App *app) {
    app->overlay.confirm(app);
    overlay_close(&app->overlay);
}

static size_t item_for(const Overlay *overlay, Gesture gesture) {
    if (gesture.key == PRESS_ENTER)
        return overlay->cursor;
    if (gesture.key == MOUSE_CLICK && rect_contains(overlay->area, gesture.x, gesture.y))
        return (size_t)(overlay->scroll + gesture.y - overlay->area.y);
    size_t index = 0;
    while (index < overlay->items.count &&
           key_named(text_of(overlay->items.items[index].term)) != gesture.key)
        index++;
    return index;
}

static int rows_to_move(const Overlay *overlay, int key) {
    int page = MAX(overlay->area.height - 1, 1);
    const int moves[][2] = {
        {PRESS_UP, -1},
        {PRESS_DOWN, 1},
        {'k', -1},
        {'j', 1},
        {PRESS_PAGE_UP, -page},
        {PRESS_PAGE_DOWN, page},
        {CONTROL('U'), -page},
        {CONTROL('D'), page},
        {' ', page},
        {PRESS_HOME, -FAR},
        {PRESS_END, FAR},
        {MOUSE_WHEEL_UP, -3},
        {MOUSE_WHEEL_DOWN, 3},
    };
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        if (moves[i][0] == key)
            return moves[i][1];
    return 0;
}

void overlay_handle(App *app, Gesture gesture) {
    Overlay *overlay = &app->overlay;
    size_t index = overlay->is_menu ? item_for(overlay, gesture) : SIZE_MAX;
    int rows = rows_to_move(overlay, gesture.key);
    if (index < overlay->items.count)
        choose(app, index);
    else if (gesture.key == PRESS_ENTER && overlay->confirm)
        confirm(app);
    else if (gesture.key == overlay->passes_on)
        app_press(app, gesture.key);
    else if (rows && overlay->is_menu)
        overlay->cursor =
            (size_t)MAX(0, MIN((long)overlay->cursor + rows, (long)overlay->items.count - 1));
    else if (rows)
        overlay->scroll = MAX(0, MIN(overlay->scroll + rows, FAR));
    else if (gesture.key == PRESS_LEFT || gesture.key == PRESS_RIGHT)
        overlay->shift =
            MAX(0, overlay->shift + (gesture.key == PRESS_LEFT ? -SHIFT_STEP : SHIFT_STEP));
    else if (gesture.key == PRESS_ESCAPE || gesture.key == 'q' || gesture.key == PRESS_ENTER ||
             gesture.key == PRESS_BACKSPACE || gesture.key == MOUSE_CLICK)
        overlay_close(overlay);
}

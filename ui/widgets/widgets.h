/* Private to the interface: the parts that app_render and the views put together. */
#pragma once

#include "ui/app/state.h"

static inline Notation app_notation(const App *app, const Canvas *canvas) {
    Notation notation = notation_for(&app->settings, app_summary(app));
    notation.glyphs = canvas->glyphs;
    return notation;
}

/* The least height of the screen at which it has room for more than a table. */
enum { HEIGHT_FOR_EXTRAS = 16 };
/* The same for warnings in words. */
enum { HEIGHT_FOR_WARNINGS = 8 };

/* The current view's rows, under column headers unless they are hidden or there is no room. */
void draw_main_table(App *app, Canvas *canvas, Rect area);
/* A pane's rows, under column headers if `titles` has a row. */
void draw_table(App *app, Canvas *canvas, Pane *pane, Rect titles, Rect rows);
/* Replaces `out` with the row's name as it fits in `width` columns. */
void fit_label(const Label *label, int width, const Glyphs *glyphs, Buffer *out);
/* The same, but a long Java package is abbreviated even if it fits, so that all rows look alike. */
void fit_label_briefly(const Label *label, int width, const Glyphs *glyphs, Buffer *out);
/* The same below its family's row, which leaves the template arguments to show. */
void fit_instance(const Label *label, int width, const Glyphs *glyphs, Buffer *out);

enum { LEAST_NAME_WIDTH = 24 };

typedef struct {
    int half, most, all; /* what it takes for so many names, with their indentation and remarks */
    int places;          /* for most of those, with the gap before them */
} NameWidths;

/* How much of `room` the first rows would use. */
NameWidths measure_names(App *app, const Notation *notation, Pane *pane, Nodes rows, int room);
/* Whether any of the first rows is too long with its Java package spelled out. */
bool names_need_abbreviating(const Pane *pane, int room);
Style name_style(App *app, Pane *pane, Node *node);
/* A row's name and what follows it. `emphasis` has the name's attributes, or 0. */
void draw_name(App *app, Pen pen, Pane *pane, Node *node, uint8_t emphasis);
void draw_detail(App *app, Pen pen);

/* The start of the rule above a pane. */
void draw_pane_title(Pen *pen, const char *title, bool has_focus);

void draw_header(App *app, Pen pen);
/* Takes the rows that it needs from the top of the area. */
void draw_warnings(App *app, Canvas *canvas, Rect *area);
void draw_view_bar(App *app, Pen pen);
/* The tabs within the current view. */
void draw_tab_bar(App *app, Pen pen);
void draw_footer(App *app, Pen pen);
void draw_overlay(Overlay *overlay, Canvas *canvas, Rect area);
/* Text wrapped at spaces, from row `row` of the area, which may be above it. Returns the rows. */
int draw_wrapped(Canvas *canvas, Rect area, int row, Text text, Style style);

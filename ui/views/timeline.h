/* The parts of the timeline that have files of their own. */
#pragma once

#include "ui/views/views.h"

/* timeline_chart.c */
/* How parallel the build was, and what held it up. */
void timeline_describe(const Summary *summary, Buffer *out);
void timeline_draw_span(Pen pen, DrawnCell cell);
/* Above a table that has been drawn, and in line with its spans. */
void timeline_draw_chart(App *app, Canvas *canvas, Rect area);

/* timeline_range.c. What the chart shows is the query's range, so every view follows it. */
void timeline_zoom_in(App *app);
void timeline_zoom_out(App *app);
void timeline_pan_left(App *app);
void timeline_pan_right(App *app);
void timeline_zoom_to_row(App *app);
bool timeline_use_mouse(App *app, Gesture gesture);

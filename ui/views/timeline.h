/* What the timelines of builds and of samples share. */
#pragma once

#include "ui/views/views.h"

/* timeline_chart.c */
typedef struct {
    int width;
    double *loads; /* by column */
    Colour *colours;
    double top;          /* the load that fills it */
    Buffer scale, words; /* for its left and its right */
    Style words_style;
} Chart;

/* With no load yet. */
Chart chart_create(int width);
void chart_free(Chart *chart);

/* Draws the table, and above its drawn column a chart that `measure` fills. */
void timeline_draw_with_chart(App *app, Canvas *canvas, Rect area,
                              void (*measure)(App *app, Chart *chart));
/* The highest load as a whole number, and at least 1. */
double timeline_peak(const Chart *chart);

/* timeline_range.c. What the chart shows is the query's range, so every view follows it. */
extern const ActionSection TIMELINE_KEYS;
bool timeline_use_mouse(App *app, Gesture gesture);

/* timeline_steps.c, for builds. */
/* How parallel the build was, and what held it up. */
void timeline_describe(const Summary *summary, Buffer *out);
void timeline_draw_span(Pen pen, DrawnCell cell);
void timeline_measure_build(App *app, Chart *chart);

/* What only the Build view draws. */
#include "ui/views/views.h"

#include "ui/build_tabs.h"
#include "ui/describe.h"

#include <math.h>

void draw_build_tabs(App *app, Pen pen) {
    BuildKind kind = app_summary(app)->build;
    BuildTabs tabs = build_tabs(kind);
    for (size_t i = 0; i < tabs.count; i++) {
        bool current = i == build_tab_index(&app->settings, kind);
        int start = pen.x;
        pen_printf(&pen, current ? STRONG : PLAIN, current ? "[%s]" : " %s ", tabs.items[i].name);
        app->build_tabs[i] = (Rect){start, pen.y, pen.x - start, 1};
        pen_string(&pen, " ", PLAIN);
    }
}

void draw_ends_legend(Pen pen) {
    pen_string(&pen, "front", ACCENT);
    pen_string(&pen, " + ", MUTED);
    pen_string(&pen, "back", STYLE(COLOUR_WARM, 0));
}

/* The cost of one part of a unit, on the unit's row or on that part's own. */
static double percent_in(Tree *tree, Node *node, RowKind part) {
    Nodes children = tree_children(tree, node, UNSORTED);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i]->kind == part)
            return children.items[i]->costs.total.percent;
    return node->kind == part ? node->costs.total.percent : 0;
}

void draw_ends_bar(Pen pen, Tree *tree, Node *node, double cells_per_percent) {
    const Glyphs *glyphs = pen.canvas->glyphs;
    const struct {
        RowKind kind;
        const char *glyph;
        Style style;
    } parts[] = {{ROW_FRONT_END, glyphs->eighths[8], ACCENT},
                 {ROW_BACK_END, glyphs->shade, STYLE(COLOUR_WARM, 0)},
                 {ROW_NEITHER_END, glyphs->horizontal, MUTED}};
    double reached = pen.x;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        reached += fmin(percent_in(tree, node, parts[i].kind) * cells_per_percent, pen.end);
        pen_fill_to(&pen, (int)lround(reached), parts[i].glyph, parts[i].style);
    }
}

void draw_span(Pen pen, const Node *node, int width) {
    double start = node_named_figure(node, "start").figure.percent;
    int origin = pen.x;
    double end = (start + node->costs.total.percent) / 100 * width;
    pen.x += MIN((int)lround(start / 100 * width), width - 1);
    pen_fill_to(&pen, MAX(origin + (int)lround(end), pen.x + 1), pen.canvas->glyphs->span, ACCENT);
}

static void draw_chart(App *app, Canvas *canvas, Rect area) {
    const Summary *summary = app_summary(app);
    double *slices = NEW(double, (size_t)area.width);
    timeline_parallelism(summary->profile, slices, (size_t)area.width);
    double peak = (double)MAX(summary->overview.timeline.most_at_once, 1);
    for (int row = 0; row < area.height; row++) {
        Pen pen = canvas_pen(canvas, area, area.height - 1 - row);
        for (int x = 0; x < area.width; x++) {
            long eighths = lround(slices[x] / peak * area.height * 8) - 8L * row;
            bool collapsed = peak > 1 && slices[x] < peak * 0.55;
            pen_string(&pen, canvas->glyphs->rising[MAX(0, MIN(eighths, 8))],
                       STYLE(collapsed ? COLOUR_HOT : COLOUR_COOL, 0));
        }
    }
    free(slices);
}

void draw_parallelism(App *app, Canvas *canvas, Rect area) {
    const Columns *columns = &app_main_pane(app)->columns;
    const Timeline *timeline = &app_summary(app)->overview.timeline;
    Rect chart = {area.x + 1, area.y, 0, area.height};
    for (size_t i = 0; i < columns->count && !chart.width; i++) {
        if (columns->items[i].kind == COLUMN_SPAN)
            chart.width = columns->items[i].width;
        else
            chart.x += columns->items[i].width + 1;
    }
    draw_chart(app, canvas, chart);
    Pen pen = canvas_pen(canvas, (Rect){area.x, area.y, chart.x - 1, area.height}, 0);
    Buffer text = {0};
    buffer_printf(&text, "%zu at once", timeline->most_at_once);
    pen_write_at_end(&pen, buffer_text(&text), MUTED);
    buffer_clear(&text);
    describe_parallelism(app_summary(app), &text);
    int left = chart.x + chart.width + 2;
    if (area.width - left > 10)
        draw_wrapped(canvas, (Rect){left, area.y, area.width - left - 1, area.height}, 0,
                     buffer_text(&text), PLAIN);
    buffer_free(&text);
}

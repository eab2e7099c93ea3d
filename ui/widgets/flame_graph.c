#include "ui/widgets/flame_graph.h"

#include "model/base/hash.h"
#include "ui/text/changes.h"
#include "ui/text/display.h"
#include "ui/widgets/widgets.h"

#include <math.h>

typedef struct {
    Node *node;
    double left, width; /* in columns */
} Span;

typedef ARRAY(Span) Spans;

/* Modules take colours in the order in which they are first drawn, so that the first few differ.
 * Where the profile names none, a source directory stands for one. */
static Colour box_colour(Pane *pane, const Label *label) {
    if (label->flags & FUNCTION_KERNEL)
        return COLOUR_KERNEL_BOX;
    if (label->is_placeholder)
        return COLOUR_QUIET_BOX;
    Text module = label->module ? text_of(label->module) : text_directory(text_of(label->file));
    return (Colour)(COLOUR_FIRST_MODULE_BOX +
                    id_map_number(&pane->modules_drawn, hash_text(module)) % MODULE_COLOURS);
}

static Style dress_box(App *app, Node *node, const Notation *notation, const char **edge) {
    if (app_summary(app)->filtered) {
        bool matches = tree_match(app_main_pane(app)->outline.tree, node) == MATCH_HERE;
        *edge = matches ? "*" : *edge;
        return matches ? STYLE(COLOUR_MATCH_BOX, BOLD) : STYLE(COLOUR_QUIET_BOX, 0);
    }
    if (!node->change)
        return STYLE(box_colour(app_main_pane(app), node->label), 0);
    int direction = change_direction(&node->change->total, notation->by_share);
    if (!direction)
        return STYLE(COLOUR_QUIET_BOX, 0);
    *edge = direction > 0 ? notation->glyphs->grew : notation->glyphs->shrank;
    return STYLE(direction > 0 ? COLOUR_GREW_BOX : COLOUR_SHRANK_BOX, 0);
}

static void draw_box(App *app, Canvas *canvas, NodeBox box, uint8_t shade) {
    Pane *pane = app_main_pane(app);
    Node *node = box.node;
    Notation notation = app_notation(app, canvas);
    Pen pen = canvas_pen(canvas, box.area, 0);
    Buffer name = {0};
    const char *edge = canvas->glyphs->box_edge;
    Style style = node->depth ? dress_box(app, node, &notation, &edge) : STYLE(COLOUR_QUIET_BOX, 0);
    style.shade = shade;
    if (!node->depth)
        buffer_add_string(&name, pane->zoom_depth ? "all (zoomed in; Esc zooms out)" : "all");
    else if (box.area.width > 2)
        (display_fits(text_of(node->label->name), box.area.width - 1)
             ? fit_label
             : fit_label_briefly)(node->label, box.area.width - 1, canvas->glyphs, &name);
    if (node == pane->chosen)
        style = STYLE(COLOUR_DEFAULT, CURSOR | BOLD);
    pen_string(&pen, edge, style);
    pen_write(&pen, buffer_text(&name), style);
    /* Widths are relative to the zoom, so a box that has room also shows its true cost. */
    TableColumn column = {.kind = notation.absolute ? COLUMN_AMOUNT : COLUMN_PERCENT,
                          .figure = SORT_TOTAL};
    if (node->change)
        column.kind = COLUMN_CHANGE;
    Phrase cost = node->depth ? column_text(&column, node, &notation) : (Phrase){""};
    if ((int)strlen(cost.text) + 3 <= pen_room(&pen))
        pen_printf(&pen, style, "  %s", cost.text);
    pen_fill_to(&pen, pen.end, " ", style);
    buffer_free(&name);
}

/* Estimated children can add up to more than their parent, and are then squeezed. */
static double full_weight(Tree *tree, Node *node) {
    Nodes children = tree_children(tree, node, FLAME_ORDER);
    double sum = 0;
    for (size_t i = 0; i < children.count; i++)
        sum += flame_weight(children.items[i]);
    return fmax(sum, flame_weight(node));
}

/* Zooms in just far enough for the cursor to be a column wide. */
static void keep_cursor_visible(Pane *pane, int columns) {
    double share = 1;
    for (Node *node = pane->chosen; node && node->depth > pane->zoom_depth; node = node->parent) {
        share *= flame_weight(node) / full_weight(pane->outline.tree, node->parent);
        if (!(share * columns >= 1))
            pane->zoom_depth = node->depth;
    }
}

static void add_children(Tree *tree, Span span, Spans *level) {
    double scale = span.width / full_weight(tree, span.node);
    Nodes children = tree_children(tree, span.node, FLAME_ORDER);
    for (size_t i = 0; i < children.count && isfinite(scale); i++) {
        double width = flame_weight(children.items[i]) * scale;
        if (width >= 0.5 && lround(span.left + width) > lround(span.left))
            ARRAY_PUSH(*level, (Span){children.items[i], span.left, width});
        span.left += width;
    }
}

static void place(Pane *pane, Span span, Rect area) {
    size_t top = pane->top;
    int left = (int)lround(span.left);
    if (span.node->depth >= top && span.node->depth - top < (size_t)area.height)
        ARRAY_PUSH(pane->boxes, (NodeBox){span.node,
                                          {area.x + left, area.y + (int)(span.node->depth - top),
                                           (int)lround(span.left + span.width) - left, 1}});
}

static void lay_out(Pane *pane, Rect area) {
    Node *zoomed = pane->chosen;
    while (zoomed->depth > pane->zoom_depth)
        zoomed = zoomed->parent;
    for (Node *above = zoomed->parent; above && above->depth >= pane->top; above = above->parent)
        place(pane, (Span){above, 0, area.width}, area);
    Spans spans = {0};
    ARRAY_PUSH(spans, (Span){zoomed, 0, area.width});
    for (size_t next = 0; next < spans.count; next++) {
        Span span = spans.items[next];
        place(pane, span, area);
        if (span.node->depth + 1 < pane->top + (size_t)area.height)
            add_children(pane->outline.tree, span, &spans);
    }
    ARRAY_FREE(spans);
}

void draw_flame(App *app, Canvas *canvas, Rect area) {
    Pane *pane = app_main_pane(app);
    pane->area = area;
    pane->boxes.count = 0;
    if (!pane->chosen || area.height < 1) {
        Pen pen = canvas_pen(canvas, area, 0);
        pen_string(&pen, "  Nothing has any cost. Esc drops the newest transform.", MUTED);
        return;
    }
    keep_cursor_visible(pane, area.width);
    size_t depth = pane->chosen->depth;
    size_t height = (size_t)area.height;
    size_t below = height / 3;
    pane->top = MIN(pane->top, depth - MIN(depth, below));
    if (depth + below >= pane->top + height)
        pane->top = depth + below + 1 - height;
    lay_out(pane, area);
    /* Boxes come row by row, so this gives none the shade of any that it touches. */
    size_t place_in_row = 0;
    ARRAY_EACH (box, pane->boxes) {
        bool starts_row = box == pane->boxes.items || box[-1].area.y != box->area.y;
        place_in_row = starts_row ? 0 : place_in_row + 1;
        size_t first_shade = box->node->depth % 2 ? 2 : 0;
        draw_box(app, canvas, *box, (uint8_t)(first_shade + place_in_row % 2));
    }
}

/* The end of a table's row: the lines of the tree, the name, remarks and the place. */
#include "ui/widgets/widgets.h"

#include "model/query/names.h"
#include "ui/content/describe.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

#include <stdio.h>

enum { PLACE_GAP = 2, WIDEST_PLACE = 28, ROOM_TO_RESERVE_PLACES = 72, LEAST_BEFORE_REMARKS = 36 };

static bool is_line_of_file(const Node *node) {
    return node->label->group == GROUP_LINE && node->depth > 1 &&
           node->parent->label->group == GROUP_FILE;
}

/* A closed line names the function on it. */
static void describe_line(Pane *pane, Node *line, int width, const Notation *notation,
                          Buffer *out) {
    Nodes functions = tree_children(pane->outline.tree, line, pane->outline.options.order);
    if (!functions.count || outline_is_open(&pane->outline, line))
        return;
    Buffer name = {0};
    fit_label(functions.items[0]->label, width, notation->glyphs, &name);
    int digits = snprintf(NULL, 0, "%u", line->label->line);
    buffer_printf(out, "%*s%s", MAX(6 - digits, 2), "", buffer_string(&name));
    if (!line->change)
        describe_remarks(functions.items[0], &pane->outline, notation, out);
    if (functions.count > 1)
        buffer_printf(out, " +%zu", functions.count - 1);
    buffer_free(&name);
}

/* Each level takes one column. */
static int shown_levels(const Pane *pane, const Node *node, int room) {
    uint32_t levels = node->depth - 1 - MIN(node->depth - 1, pane->hidden_levels);
    return (int)MIN(levels, (uint32_t)MAX(room - LEAST_NAME_WIDTH / 2, 0));
}

static const char *marker_of(Pane *pane, Node *node, const Glyphs *glyphs) {
    if (!node->expandable)
        return node->recursive ? glyphs->recursive : NULL;
    if (!outline_is_open(&pane->outline, node))
        return glyphs->closed;
    return outline_left_out(&pane->outline, node) ? glyphs->partly_open : glyphs->open;
}

static void draw_branches(Pen *pen, Pane *pane, Node *node) {
    const Glyphs *glyphs = pen->canvas->glyphs;
    int levels = shown_levels(pane, node, pen_room(pen));
    pen->x++;
    for (const Node *above = node; above->depth > pane->hidden_levels + 1; above = above->parent) {
        uint32_t column = above->depth - pane->hidden_levels - 2;
        Pen line = {pen->canvas, pen->x + (int)MIN(column, (uint32_t)levels), pen->y,
                    MIN(pen->x + levels, pen->end)};
        if (above == node)
            pen_string(&line, node->has_sibling_below ? glyphs->branch : glyphs->last_branch,
                       MUTED);
        else if (above->has_sibling_below)
            pen_string(&line, glyphs->vertical, MUTED);
    }
    pen->x += levels;
    const char *marker = marker_of(pane, node, glyphs);
    pen_string(pen, marker ? marker : levels ? glyphs->leaf : " ", marker ? PLAIN : MUTED);
}

typedef struct {
    Buffer name, remarks, place;
    int width; /* from the start of the cell to the end of the remarks */
} NameParts;

static void parts_free(NameParts *parts) {
    buffer_free(&parts->name);
    buffer_free(&parts->remarks);
    buffer_free(&parts->place);
}

static void fit_name(const App *app, const Pane *pane, const Node *node, int width,
                     const Glyphs *glyphs, Buffer *out) {
    Text whole = text_of(node->label->name);
    if (app->full_names || pane->shift || node->kind == ROW_CHAIN || node->kind == ROW_SENTENCE)
        shorten_end(display_skip(whole, pane->shift), width, glyphs->ellipsis, out);
    else if (is_line_of_file(node))
        shorten_end(text_base_name(whole), width, glyphs->ellipsis, out);
    else if (node->depth > 1 && node->parent->label->group == GROUP_TEMPLATE)
        fit_instance(node->label, width, glyphs, out);
    else if (pane->abbreviates || !display_fits(name_bare(whole), width))
        fit_label_briefly(node->label, width, glyphs, out);
    else
        fit_label(node->label, width, glyphs, out);
}

static void describe_row_place(const Node *node, Buffer *out) {
    /* Two targets can compile one source. */
    if (label_is_named_by_object(node->label))
        buffer_add(out, name_target(text_of(node->label->name)));
    else if (!node->label->include &&
             (node->depth == 1 || node->parent->label->group != GROUP_LINE))
        describe_place(node->label, true, out);
}

static NameParts compose(App *app, const Notation *notation, Pane *pane, Node *node, int room) {
    const Glyphs *glyphs = notation->glyphs;
    bool is_main = pane == app_main_pane(app);
    NameParts parts = {.width =
                           pane->outline.tree->nested ? shown_levels(pane, node, room) + 3 : 1};
    /* The main table keeps clear of the edge of the screen. */
    int width = room - parts.width - is_main;
    if (is_main && !app_screen(app)->describe_aside)
        describe_row_place(node, &parts.place);
    int for_place = MIN(display_width(buffer_text(&parts.place)), WIDEST_PLACE);
    if (for_place && width >= ROOM_TO_RESERVE_PLACES && !app->full_names)
        width -= for_place + PLACE_GAP;
    describe_remarks(node, &pane->outline, notation, &parts.remarks);
    int for_remarks = display_width(buffer_text(&parts.remarks));
    /* If the remarks do not fit, the number of rows that are left out still must. */
    char left_out[32] = "";
    size_t left_out_count = outline_left_out(&pane->outline, node);
    if (left_out_count)
        snprintf(left_out, sizeof left_out, " +%zu", left_out_count);
    bool has_room = width - for_remarks >= (node->change ? LEAST_NAME_WIDTH : LEAST_BEFORE_REMARKS);
    width -= has_room ? for_remarks : (int)strlen(left_out);
    fit_name(app, pane, node, width, glyphs, &parts.name);
    parts.width += display_width(buffer_text(&parts.name));
    if (is_line_of_file(node))
        describe_line(pane, node, width - (int)parts.name.length - 5, notation, &parts.remarks);
    if (!display_fits(buffer_text(&parts.remarks), room - parts.width)) {
        buffer_clear(&parts.remarks);
        buffer_add_string(&parts.remarks, left_out);
    }
    parts.width += display_width(buffer_text(&parts.remarks));
    if (is_main && app_screen(app)->describe_aside)
        app_screen(app)->describe_aside(pane, node, room - parts.width - PLACE_GAP - 1, glyphs,
                                        &parts.place);
    return parts;
}

bool names_need_abbreviating(const Pane *pane, int room) {
    for (size_t row = 0; row < MIN(pane->outline.rows.count, GAUGED_ROWS); row++) {
        const Node *node = pane->outline.rows.items[row];
        Text name = text_of(node->label->name);
        if (name_java_package(name).length &&
            !display_fits(name_bare(name), room - shown_levels(pane, node, room) - 4))
            return true;
    }
    return false;
}

static int compare_widths(const void *a, const void *b) {
    return COMPARE(*(const int *)a, *(const int *)b);
}

NameWidths measure_names(App *app, const Notation *notation, Pane *pane, Nodes rows, int room) {
    int names[GAUGED_ROWS] = {0};
    int places[GAUGED_ROWS] = {0};
    size_t count = MIN(rows.count, GAUGED_ROWS);
    for (size_t i = 0; i < count; i++) {
        NameParts parts = compose(app, notation, pane, rows.items[i], room);
        names[i] = parts.width;
        places[i] = parts.place.length ? display_width(buffer_text(&parts.place)) + PLACE_GAP : 0;
        parts_free(&parts);
    }
    qsort(names, count, sizeof *names, compare_widths);
    qsort(places, count, sizeof *places, compare_widths);
    size_t most = count * 9 / 10;
    return (NameWidths){names[count / 2], names[most], names[count - (count > 0)], places[most]};
}

Style name_style(App *app, Pane *pane, Node *node) {
    Tree *tree = pane->outline.tree;
    if (tree->nested && pane == app_main_pane(app) && app_summary(app)->filtered &&
        tree_match(tree, node) == MATCH_HERE)
        return STYLE(COLOUR_ACCENT, BOLD);
    return node_is_profiled(node) || node->kind == ROW_CHAIN || node->kind == ROW_SENTENCE ? PLAIN
                                                                                           : MUTED;
}

void draw_name(App *app, Pen pen, Pane *pane, Node *node, uint8_t emphasis) {
    if (app_screen(app)->draw_name && app_screen(app)->draw_name(app, pen, node, emphasis))
        return;
    Notation notation = app_notation(app, pen.canvas);
    NameParts parts = compose(app, &notation, pane, node, pen_room(&pen));
    Pen place = {pen.canvas, pen.x + MAX(parts.width, pane->places_after) + PLACE_GAP, pen.y,
                 pen.end};
    /* In a wide table a long name pushes its file or module to the right. In a narrow one that
     * would look ragged, so it is left out. */
    bool has_place = parts.width <= pane->places_after || pen_room(&pen) > ROOM_TO_RESERVE_PLACES;
    if (pane->outline.tree->nested)
        draw_branches(&pen, pane, node);
    pen.x++;
    pen_write(&pen, buffer_text(&parts.name),
              emphasis ? STYLE(COLOUR_DEFAULT, emphasis) : name_style(app, pane, node));
    pen_write(&pen, buffer_text(&parts.remarks), is_line_of_file(node) ? PLAIN : MUTED);
    if (has_place && display_fits(buffer_text(&parts.place), pen_room(&place)))
        pen_write(&place, buffer_text(&parts.place), node->label->file ? ACCENT : MUTED);
    parts_free(&parts);
}

/* The end of a table's row: indentation, the name, remarks and the place. */
#include "ui/widgets/widgets.h"

#include "ui/content/describe.h"
#include "ui/content/source_file.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

#include <stdio.h>

enum { LEAST_NAME_WIDTH = 24 };

static bool names_a_path(const Label *label) {
    return group_is_by_location(label->group) || label->group == GROUP_UNIT ||
           label->group == GROUP_SOURCE_DIR ||
           (label->file && text_ends_with(text_of(label->name), label->file));
}

/* What the line says matters more than the folders of its file. */
static void fit_include(const Label *label, int width, const Glyphs *glyphs, Buffer *out) {
    int for_file = MAX(width - display_width(text_of(label->include->spelled)) - 2,
                       MIN(width, display_width(text_base_name(text_of(label->name)))));
    Buffer both = {0};
    shorten_path(text_of(label->name), for_file, glyphs->ellipsis, &both);
    buffer_printf(&both, "  %s", label->include->spelled);
    shorten_end(buffer_text(&both), width, glyphs->ellipsis, out);
    buffer_free(&both);
}

/* A build event keeps its phase while that leaves its detail half of the room. */
void fit_label(const Label *label, int width, const Glyphs *glyphs, Buffer *out) {
    if (label->include) {
        fit_include(label, width, glyphs, out);
        return;
    }
    if (label->flags & FUNCTION_COMMAND && !label->file) {
        shorten_end(text_of(label->name), width, glyphs->ellipsis, out);
        return;
    }
    Buffer phase = {0};
    if (label->detail_at && width >= LEAST_NAME_WIDTH) {
        shorten_end((Text){label->name, label->detail_at - 2}, width / 2, glyphs->ellipsis, &phase);
        buffer_add_string(&phase, ": ");
    }
    (names_a_path(label) ? shorten_path : shorten_name)(text_of(label->name + label->detail_at),
                                                        width - display_width(buffer_text(&phase)),
                                                        glyphs->ellipsis, out);
    buffer_add(&phase, buffer_text(out));
    buffer_free(out);
    *out = phase;
}

/* The family above it gives the name, so what matters is the template arguments. */
static void fit_instance(const Label *label, int width, const Glyphs *glyphs, Buffer *out) {
    Text name = text_of(label->name + label->detail_at);
    Text arguments = text_from(name, text_find_byte(name, '<'));
    Buffer rest = {0};
    if (!display_fits(name, width) && arguments.length) {
        buffer_printf(&rest, "%s%s", glyphs->ellipsis, arguments.start);
        name = buffer_text(&rest);
    }
    shorten_end(name, width, glyphs->ellipsis, out);
    buffer_free(&rest);
}

static void draw_marker(Pen *pen, Pane *pane, Node *node) {
    const Glyphs *glyphs = pen->canvas->glyphs;
    int levels = (int)MIN(node->depth - 1 - MIN(node->depth - 1, pane->hidden_levels), 1000);
    pen->x += MIN(2 * levels, MAX(pen_room(pen) - LEAST_NAME_WIDTH / 2, 0)) + 1;
    const char *marker = node->recursive ? glyphs->recursive : " ";
    if (node->expandable)
        marker = outline_is_open(&pane->outline, node) ? glyphs->open : glyphs->closed;
    pen_string(pen, marker, PLAIN);
}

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

static Style name_style(App *app, Pane *pane, Node *node, uint8_t cursor) {
    Tree *tree = pane->outline.tree;
    if (cursor)
        return STYLE(COLOUR_DEFAULT, cursor);
    if (tree->nested && pane == app_main_pane(app) && app_summary(app)->filtered &&
        tree_match(tree, node) == MATCH_HERE)
        return STYLE(COLOUR_ACCENT, BOLD);
    return node_is_profiled(node) || node->kind == ROW_CHAIN || node->kind == ROW_SENTENCE ? PLAIN
                                                                                           : MUTED;
}

static void draw_place(App *app, Pen pen, Pane *pane, Node *node) {
    Buffer place = {0};
    if (app_screen(app)->describe_aside)
        app_screen(app)->describe_aside(pane, node, pen_room(&pen) - 3, pen.canvas->glyphs, &place);
    else if (!node->label->include &&
             (node->depth == 1 || node->parent->label->group != GROUP_LINE))
        describe_place(node->label, true, &place);
    pen.end--;
    if (display_fits(buffer_text(&place), pen_room(&pen) - 1))
        pen_write_at_end(&pen, buffer_text(&place), node->label->file ? ACCENT : MUTED);
    buffer_free(&place);
}

static void draw_source_line(App *app, Pen pen, Pane *pane, Node *node, uint8_t cursor) {
    Tree *tree = pane->outline.tree;
    const Glyphs *glyphs = pen.canvas->glyphs;
    Style style = name_style(app, pane, node, cursor);
    pen_printf(&pen, cursor ? style : MUTED, node->label->line ? "%5u " : "      ",
               node->label->line);
    pen_string(&pen, " ", PLAIN);
    style = name_style(app, pane, node, 0);
    pen_write_fitted(&pen, display_skip(text_of(listing_text(node)), pane->shift),
                     cursor ? STRONG : style);
    Nodes callees = tree_children(tree, node, UNSORTED);
    if (!callees.count || outline_is_open(&pane->outline, node) ||
        pen_room(&pen) < LEAST_NAME_WIDTH / 2)
        return;
    Buffer name = {0};
    fit_label(callees.items[0]->label, pen_room(&pen) - 5, glyphs, &name);
    buffer_add_string(&name, callees.count > 1 ? "+" : " ");
    pen_write_at_end(&pen, buffer_text(&name), ACCENT);
    pen_write_at_end(&pen, text_trim_start(text_of(glyphs->crumb)), ACCENT);
    buffer_free(&name);
}

void draw_name(App *app, Pen pen, Pane *pane, Node *node, uint8_t cursor) {
    const Glyphs *glyphs = pen.canvas->glyphs;
    if (app_screen(app)->draw_name && app_screen(app)->draw_name(app, pen, node, cursor))
        return;
    if (listing_text(node)) {
        draw_source_line(app, pen, pane, node, cursor);
        return;
    }
    if (pane->outline.tree->nested)
        draw_marker(&pen, pane, node);
    Buffer name = {0};
    Buffer remarks = {0};
    Notation notation = app_notation(app, pen.canvas);
    describe_remarks(node, &pane->outline, &notation, &remarks);
    int width = pen_room(&pen) - 1;
    if (width - (int)remarks.length >= LEAST_NAME_WIDTH)
        width -= display_width(buffer_text(&remarks));
    Text whole = text_of(node->label->name);
    if (app->full_names || pane->shift || node->kind == ROW_CHAIN || node->kind == ROW_SENTENCE)
        shorten_end(display_skip(whole, pane->shift), width, glyphs->ellipsis, &name);
    else if (is_line_of_file(node))
        shorten_end(text_base_name(whole), width, glyphs->ellipsis, &name);
    else if (node->depth > 1 && node->parent->label->group == GROUP_TEMPLATE)
        fit_instance(node->label, width, glyphs, &name);
    else
        fit_label(node->label, width, glyphs, &name);
    if (is_line_of_file(node))
        describe_line(pane, node, width - (int)name.length - 5, &notation, &remarks);
    Style style = name_style(app, pane, node, cursor);
    pen_string(&pen, " ", cursor == REVERSE ? style : PLAIN);
    pen_write(&pen, buffer_text(&name), style);
    Pen after = pen;
    bool is_main = pane == app_main_pane(app);
    /* Each change of colour costs bytes on the link, so panes and spaces have none. */
    if (display_fits(buffer_text(&remarks), pen_room(&pen)))
        pen_write(&pen, buffer_text(&remarks), is_main && !is_line_of_file(node) ? MUTED : PLAIN);
    pen_string(&after, " ", cursor == REVERSE ? style : PLAIN);
    if (is_main)
        draw_place(app, pen, pane, node);
    buffer_free(&remarks);
    buffer_free(&name);
}

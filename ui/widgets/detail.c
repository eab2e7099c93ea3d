/* The line that spells out the cursor's row. */
#include "ui/widgets/widgets.h"

#include "model/build/include_trees.h"
#include "model/query/names.h"
#include "model/trees/instruction_tree.h"
#include "model/trees/row_notes.h"
#include "ui/content/describe.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

enum { NEIGHBOURS = 50, CONTEXT_BYTES = 8 };

static void describe_units(const Node *node, const char *separator, Buffer *out) {
    Figure units = node_named_figure(node, FIGURE_UNITS).figure;
    Figure sole = node_named_figure(node, FIGURE_SOLE_UNITS).figure;
    Figure rebuild = node_named_figure(node, FIGURE_REBUILD).figure;
    if (figure_known(sole))
        buffer_printf(out, "%sonly way in %s of %s", separator, number_in_full(sole).text,
                      number_in_full(units).text);
    else if (figure_known(rebuild))
        buffer_printf(out, "%srebuilds %s", separator, number_amount(rebuild, UNIT_SECONDS).text);
}

static void describe_figures(const Node *node, const Notation *notation, const char *separator,
                             Buffer *out) {
    const Costs costs = node_costs(node);
    bool is_beside_lines = notation->group == GROUP_INCLUDE &&
                           !figure_known(node_named_figure(node, FIGURE_SAVING).figure);
    for (SortKey key = SORT_SELF; key <= SORT_TOTAL && strcmp(notation->unit, UNIT_PERCENT) != 0;
         key++) {
        Figure figure = notation_amount(notation, costs_figure(&costs, key));
        /* Of two equal figures, one is enough. */
        bool repeats = key == (notation->rows->judged_by_total ? SORT_SELF : SORT_TOTAL) &&
                       figure_known(costs.self) && figure_known(costs.total) &&
                       costs.total.value == costs.self.value;
        if (figure_known(figure) && !repeats)
            buffer_printf(out, "%s%s %s", separator,
                          is_beside_lines ? "time" : notation_word(notation, key),
                          number_with_unit(figure, notation->unit).text);
    }
    if (row_notes_of(node) && row_notes_of(node)->inlined_share >= LEAST_INLINED_SHARE)
        buffer_printf(out, "%sU unfolds its inlined code", separator);
    if (node->kind == ROW_ACTIVITY) {
        double start = node_named_figure(node, FIGURE_START).figure.value;
        buffer_printf(out, "%s%.3f to %.3f s", separator, start,
                      start + node_named_figure(node, FIGURE_WALL).figure.value);
    }
    NamedFigure cpu = node_named_figure(node, FIGURE_TOTAL_CPU);
    if (figure_known(cpu.figure))
        buffer_printf(out, "%sCPU %s", separator, number_amount(cpu.figure, UNIT_SECONDS).text);
    Figure memory = node_sorted_figure(node, SORT_MEMORY);
    if (figure_known(memory))
        buffer_printf(out, "%speak %s", separator, number_amount(memory, UNIT_BYTES).text);
    describe_units(node, separator, out);
    if (!figure_known(costs.calls) || strcmp(notation->unit, "calls") == 0)
        return;
    buffer_printf(out, "%s%s %s%s", separator, number_in_full(costs.calls).text,
                  notation->wording.count_noun, PLURAL(costs.calls.value));
    Figure cost = costs_weight(&costs);
    if (costs.calls.value > 1 && cost.value > 0 && notation->has_averages)
        buffer_printf(out, "%s%s%s", separator,
                      number_amount(figure_scale(cost, 1 / costs.calls.value), notation->unit).text,
                      notation->wording.per_count);
}

static void describe_changes(const Node *node, const Notation *notation, SortKey lead,
                             Buffer *out) {
    const SortKey keys[] = {lead, SORT_CALLS, lead == SORT_SELF ? SORT_TOTAL : SORT_SELF};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Figure before = costs_figure(&node->change->before, keys[i]);
        Figure after = node_figure(node, keys[i]);
        bool counts = keys[i] == SORT_CALLS;
        if (!figure_known(before) && !figure_known(after))
            continue;
        Phrase old = counts ? number_in_full(before)
                            : column_text(&(TableColumn){.kind = COLUMN_BEFORE, .figure = keys[i]},
                                          node, notation);
        Phrase young = counts ? number_in_full(after)
                              : column_text(&(TableColumn){.kind = COLUMN_AFTER, .figure = keys[i]},
                                            node, notation);
        buffer_printf(out, "%s%s %s %s %s", notation->glyphs->separator,
                      notation_word(notation, keys[i]), old.text, notation->glyphs->becomes,
                      young.text);
    }
}

static Text own_name(const Label *label, Buffer *scratch) {
    buffer_clear(scratch);
    name_empty_templates(name_bare(text_of(label->name)), "", scratch);
    return buffer_text(scratch);
}

/* Where the name starts to differ from the nearby rows that shorten to the same thing. */
static size_t distinguishing_offset(const Pane *pane) {
    const NodeList *rows = &pane->outline.rows;
    const Label *label = pane_node(pane)->label;
    Buffer ours = {0};
    Buffer theirs = {0};
    Text short_name = own_name(label, &ours);
    size_t offset = 0;
    size_t end = MIN(pane->cursor + NEIGHBOURS, rows->count);
    for (size_t row = pane->cursor - MIN(pane->cursor, NEIGHBOURS); row < end; row++) {
        const char *other = rows->items[row]->label->name;
        size_t shared = 0;
        while (other[shared] && other[shared] == label->name[shared])
            shared++;
        if (shared > offset && other[shared] != label->name[shared] &&
            text_equal(own_name(rows->items[row]->label, &theirs), short_name))
            offset = shared;
    }
    buffer_free(&ours);
    buffer_free(&theirs);
    return offset;
}

static void describe_name(const Pane *pane, int width, const Glyphs *glyphs, Buffer *out) {
    const Label *label = pane_node(pane)->label;
    Text name = text_of(label->name);
    size_t offset = display_fits(name, width) ? 0 : distinguishing_offset(pane);
    if (pane_node(pane)->kind == ROW_CHAIN || pane_node(pane)->kind == ROW_INSTRUCTION) {
        shorten_end(name, width, glyphs->ellipsis, out);
        return;
    }
    if (!offset) {
        fit_label(label, width, glyphs, out);
        return;
    }
    while (offset > 0 && !strchr("<(, ", name.start[offset - 1]))
        offset--;
    offset -= MIN(offset, CONTEXT_BYTES);
    Buffer rest = {0};
    buffer_printf(&rest, "%s%s", offset ? glyphs->ellipsis : "", name.start + offset);
    shorten_end(buffer_text(&rest), width, glyphs->ellipsis, out);
    buffer_free(&rest);
}

/* A caller's row holds the part of another row's cost that came through it. NULL on other rows. */
static const Label *owner_of_figures(const App *app, const Node *node) {
    if (app->focus != FOCUS_MAIN && app_side_pane(app, app->focus).shape != TREE_CALLEES)
        return app->sides_subject;
    if (app->focus != FOCUS_MAIN || !settings_show_inverted(&app->settings) || node->depth < 2)
        return NULL;
    while (node->depth > 1)
        node = node->parent;
    return node->label;
}

/* Two targets can compile one source. */
static void name_as_target(const Label *unit, Buffer *out) {
    Text target = name_target(text_of(unit->name));
    if (target.length)
        buffer_printf(out, "for %.*s", TEXT_ARGS(target));
}

static void draw_owner(Pen *pen, const Label *owner) {
    Buffer name = {0};
    fit_label(owner, pen_room(pen) / 4, pen->canvas->glyphs, &name);
    pen_write(pen, buffer_text(&name), STRONG);
    pen_string(pen, " via ", PLAIN);
    buffer_free(&name);
}

void draw_detail(App *app, Pen pen) {
    const Pane *pane = app_focused_pane(app);
    const Node *node = pane_node(pane);
    const Glyphs *glyphs = pen.canvas->glyphs;
    if (!node || !pen_room(&pen))
        return;
    if (app_screen(app)->draw_detail) {
        app_screen(app)->draw_detail(pen, node);
        return;
    }
    const Label *owner = owner_of_figures(app, node);
    if (owner)
        draw_owner(&pen, owner);
    Buffer parts = {0};
    Buffer name = {0};
    Notation notation = app_notation(app, pen.canvas);
    if (pane->picture && !node->change)
        buffer_printf(&parts, "%s%s", glyphs->separator,
                      column_text(&(TableColumn){.kind = COLUMN_PERCENT, .figure = SORT_TOTAL},
                                  node, &notation)
                          .text);
    if (node->change)
        describe_changes(node, &notation,
                         columns_lead(pane->outline.tree, pane->outline.options.order), &parts);
    else
        describe_figures(node, &notation, glyphs->separator, &parts);
    if (instruction_of(node) && node->label->line)
        buffer_printf(&name, "%s:%u", node->label->file, node->label->line);
    else if (node->kind == ROW_ACTIVITY && node->label->task)
        buffer_add_string(&name, text_of(node->label->file).start);
    else if (label_is_named_by_object(node->label))
        name_as_target(node->label, &name);
    else if (!node->label->include)
        describe_place(node->label, false, &name);
    int name_width = display_width(display_clip(text_of(node->label->name), pen_room(&pen)));
    if (node->label->include)
        name_width += display_width(text_of(node->label->include->spelled)) + 2;
    if (name.length) {
        Buffer place = {0};
        int room = pen_room(&pen) - name_width - display_width(buffer_text(&parts)) - 3;
        shorten_path(buffer_text(&name), MAX(room, (int)text_base_name(buffer_text(&name)).length),
                     glyphs->ellipsis, &place);
        buffer_printf(&parts, "%s%s", glyphs->separator, buffer_string(&place));
        buffer_free(&place);
    }
    Text shown = shorten_to_whole_parts(buffer_text(&parts),
                                        pen_room(&pen) - MIN(name_width, pen_room(&pen) / 2),
                                        glyphs->separator);
    describe_name(pane, pen_room(&pen) - display_width(shown), glyphs, &name);
    pen_write(&pen, buffer_text(&name), STRONG);
    pen_write(&pen, shown, PLAIN);
    buffer_free(&name);
    buffer_free(&parts);
}

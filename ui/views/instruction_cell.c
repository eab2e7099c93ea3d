/* A row of machine code: its address, the arrow of the cursor's jump, its text and its origin. */
#include "ui/views/listing.h"

#include "model/trees/instruction_tree.h"
#include "ui/content/source_file.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

enum { LEAST_ASIDE_WIDTH = 10, LEAST_MARGIN_WIDTH = 5 };

size_t instruction_target_row(const Pane *pane, const Node *node) {
    const Instruction *jump = instruction_of(node) ? instruction_of(node)->instruction : NULL;
    if (!jump || jump->flow != FLOW_JUMP || !jump->target || jump->callee)
        return SIZE_MAX;
    for (size_t row = 0; row < pane->outline.rows.count; row++) {
        const InstructionRow *other = instruction_of(pane->outline.rows.items[row]);
        if (other && other->instruction->address == jump->target)
            return row;
    }
    return SIZE_MAX;
}

/* All rows use the width of the highest address. */
static int margin_width(const Pane *pane) {
    for (size_t row = pane->outline.rows.count; row-- > 0;)
        if (instruction_of(pane->outline.rows.items[row]))
            return MAX((int)strlen(listing_margin(pane->outline.rows.items[row]).text),
                       LEAST_MARGIN_WIDTH);
    return LEAST_MARGIN_WIDTH;
}

static const char *flow_mark(const Instruction *instruction, const Glyphs *glyphs) {
    if (instruction->flow == FLOW_RETURN)
        return glyphs->left;
    if (instruction->flow == FLOW_ON)
        return " ";
    if (instruction->flow == FLOW_CALL || instruction->callee || !instruction->target)
        return glyphs->right;
    return instruction->target > instruction->address ? glyphs->down : glyphs->up;
}

static void draw_gutter(App *app, Pen *pen, const Node *node) {
    enum { TOP_LEFT, BOTTOM_LEFT = 2 };
    const Pane *pane = app_main_pane(app);
    const Glyphs *glyphs = pen->canvas->glyphs;
    size_t row = pane->top + (size_t)(pen->y - pane->area.y);
    size_t from = pane->cursor;
    size_t to =
        app->code_style.hides_arrows ? SIZE_MAX : instruction_target_row(pane, pane_node(pane));
    bool is_spanned = to != SIZE_MAX && row >= MIN(from, to) && row <= MAX(from, to);
    Style arrow = STYLE(COLOUR_WARM, 0);
    if (is_spanned && (row == from || row == to)) {
        pen_string(pen, glyphs->corners[row == MIN(from, to) ? TOP_LEFT : BOTTOM_LEFT], arrow);
        pen_string(pen, row == to ? glyphs->right : glyphs->horizontal, arrow);
        return;
    }
    pen_string(pen, is_spanned ? glyphs->vertical : " ", is_spanned ? arrow : PLAIN);
    pen_string(pen,
               instruction_of(node) ? flow_mark(instruction_of(node)->instruction, glyphs) : " ",
               PLAIN);
}

static void draw_aside(App *app, Pen pen, Node *node) {
    const InstructionRow *row = instruction_of(node);
    const Glyphs *glyphs = pen.canvas->glyphs;
    int room = pen_room(&pen) - 3;
    bool calls_unnamed = row->instruction->flow != FLOW_ON && !row->instruction->target;
    const Node *callee =
        calls_unnamed ? listing_chief_callee(app_main_pane(app)->outline.tree, node) : NULL;
    Buffer text = {0};
    if (app->code_style.shows_places && node->label->line)
        buffer_printf(&text, "%s:%u", text_base_name(text_of(node->label->file)).start,
                      node->label->line);
    else if (room >= LEAST_ASIDE_WIDTH && callee)
        fit_label(callee->label, room, glyphs, &text);
    else if (room >= LEAST_ASIDE_WIDTH && row->inlined)
        shorten_name(text_of(row->inlined), MIN(room, pen.canvas->width / 3), glyphs->ellipsis,
                     &text);
    pen.end--;
    if (display_fits(buffer_text(&text), room))
        pen_write_at_end(&pen, buffer_text(&text), callee ? ACCENT : MUTED);
    buffer_free(&text);
}

static Style text_style(App *app, Node *node) {
    if (app_summary(app)->filtered &&
        tree_match(app_main_pane(app)->outline.tree, node) == MATCH_HERE)
        return STYLE(COLOUR_ACCENT, UNDERLINE);
    return instruction_of(node) ? PLAIN : ACCENT;
}

bool instruction_draw_row(App *app, Pen pen, Node *node, uint8_t emphasis) {
    if (!listing_text(node))
        return false;
    const Pane *pane = app_main_pane(app);
    const InstructionRow *row = instruction_of(node);
    uint32_t jumps_here = row ? row->jumps_here : 0;
    if (app->code_style.counts_jumps)
        pen_printf(&pen, PLAIN, jumps_here ? "%3u " : "    ", jumps_here);
    Style margin = jumps_here ? PLAIN : MUTED;
    pen_printf(&pen, emphasis ? STYLE(COLOUR_DEFAULT, emphasis) : margin, " %*s ",
               margin_width(pane), listing_margin(node).text);
    draw_gutter(app, &pen, node);
    pen.x += row != NULL;
    const char *text = row && app->code_style.is_raw ? row->instruction->text : listing_text(node);
    pen_write_fitted(&pen, display_skip(text_of(text), pane->shift), text_style(app, node));
    if (row)
        draw_aside(app, pen, node);
    return true;
}

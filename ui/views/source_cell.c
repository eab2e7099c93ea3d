/* A line of source: its number, its text and the function that it calls. */
#include "ui/views/listing.h"

#include "ui/content/source_file.h"
#include "ui/text/display.h"

static void draw_callee(Pen pen, Tree *tree, Node *node) {
    const Glyphs *glyphs = pen.canvas->glyphs;
    const Node *callee = listing_chief_callee(tree, node);
    if (!callee || pen_room(&pen) < LEAST_NAME_WIDTH / 2)
        return;
    Buffer name = {0};
    pen_printf(&pen, ACCENT, " %s", glyphs->crumb);
    fit_label(callee->label, pen_room(&pen) - 1, glyphs, &name);
    pen_write(&pen, buffer_text(&name), ACCENT);
    buffer_free(&name);
}

bool source_draw_row(App *app, Pen pen, Node *node, uint8_t emphasis) {
    if (!listing_text(node))
        return false;
    Pane *pane = app_main_pane(app);
    pen_printf(&pen, emphasis ? STYLE(COLOUR_DEFAULT, emphasis) : MUTED,
               node->label->line ? "%4u " : "     ", node->label->line);
    pen_write_fitted(&pen, display_skip(text_of(listing_text(node)), pane->shift),
                     emphasis ? PLAIN : name_style(app, pane, node));
    if (!outline_is_open(&pane->outline, node))
        draw_callee(pen, pane->outline.tree, node);
    return true;
}

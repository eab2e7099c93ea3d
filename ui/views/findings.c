/* What to change in a build, above the reasons for the cursor's finding. */
#include "ui/views/views.h"

#include "ui/content/finding_rows.h"
#include "ui/content/prose.h"
#include "ui/content/trial_rows.h"
#include "ui/views/timeline.h"

enum { CLOCK_WIDTH = 4, LEAST_TABLE_HEIGHT = 4, WIDEST_PROSE = 100, MARGIN = 2 };

static bool opens_first(const Settings *settings, const Study *study) {
    return !study_compares(study) && !settings->filter && !settings->query.step_count &&
           TIMELINE_VIEW.opens_first(settings, study);
}

static void offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                          ColumnUse use) {
    (void)tree, (void)notation, (void)use;
    columns_offer(offers, 0, table_column(COLUMN_AMOUNT, SORT_TOTAL, "Saves", AMOUNT_WIDTH));
    columns_offer(offers, 0, table_column(COLUMN_TEXT, SORT_NONE, "", CLOCK_WIDTH));
}

/* Returns the row after it. */
static int draw_paragraph(Canvas *canvas, Rect area, int row, const char *marked, Style style) {
    Buffer plain = {0};
    prose_unmark(marked, &plain);
    row += draw_wrapped(canvas, area, row, buffer_text(&plain), style);
    buffer_free(&plain);
    return row;
}

/* With an area of no height this only counts the rows. Once a finding has been tried, the result
 * replaces the paragraph on how sure it is. */
static int draw_reasons(App *app, Canvas *canvas, Rect area, const Node *node) {
    area = (Rect){area.x + MARGIN, area.y, MIN(area.width - 2 * MARGIN, WIDEST_PROSE), area.height};
    const Prose *prose = prose_of(node);
    const TrialResult *trial = app_trial_of(app, node->label);
    int row = draw_paragraph(canvas, area, 0, prose->paragraphs[0], PLAIN) + 1;
    if (!trial)
        return draw_paragraph(canvas, area, row, prose->paragraphs[1], STYLE(COLOUR_WARM, 0));
    Buffer outcome = {0};
    trial_write_outcome(trial, &outcome);
    bool is_clean = trial->compiles && !error_is_set(&trial->new_warning);
    row = draw_paragraph(canvas, area, row, outcome.bytes,
                         STYLE(is_clean ? COLOUR_COOL : COLOUR_HOT, BOLD));
    buffer_free(&outcome);
    return row;
}

static void draw_none(App *app, Canvas *canvas, Rect area) {
    const Summary *summary = app_summary(app);
    Buffer text = {0};
    area = (Rect){area.x + MARGIN, area.y, area.width - 2 * MARGIN, area.height};
    int row = draw_paragraph(canvas, area, area.height > 3,
                             settings_rows(&app->settings)->when_empty, STRONG);
    if (summary->wall > 0)
        timeline_describe(summary, &text);
    buffer_add_string(&text, text.length && text_last(buffer_text(&text)) != ' ' ? " " : "");
    buffer_add_string(&text, "The other tabs show where the time went.");
    if (!study_findings(app->study)->saw_inside)
        buffer_add_string(&text, " Headers and templates were not looked at: that takes a C or C++ "
                                 "compile that succeeds under 'proftui record'.");
    draw_wrapped(canvas, area, row, buffer_text(&text), PLAIN);
    buffer_free(&text);
}

/* The reasons stand close below a short list, and stay in place as the cursor moves. */
static void draw(App *app, Canvas *canvas, Rect area) {
    Pane *pane = app_main_pane(app);
    if (!study_findings(app->study)->items.count) {
        pane->area = pane->titles = (Rect){0};
        draw_none(app, canvas, area);
        return;
    }
    int needed = 0;
    ARRAY_EACH (row, pane->outline.rows)
        needed = MAX(needed, 1 + draw_reasons(app, canvas, (Rect){0, 0, area.width, 0}, *row));
    int for_table =
        MIN((int)pane->outline.rows.count + 2, MAX(area.height - needed, LEAST_TABLE_HEIGHT));
    draw_main_table(app, canvas, rect_take_top(&area, for_table));
    if (!pane_node(pane) || area.height < 2)
        return;
    Pen rule = canvas_pen(canvas, rect_take_top(&area, 1), 0);
    draw_pane_title(&rule, "Why", false);
    pen_fill_to(&rule, rule.end, canvas->glyphs->horizontal, MUTED);
    draw_reasons(app, canvas, area, pane_node(pane));
}

static void draw_command(Pen pen, const Node *node) {
    pen_string(&pen, "$ ", MUTED);
    pen_write_fitted(&pen, text_of(finding_command(node)), MUTED);
}

static int room_for_sentences(const Summary *summary, int width) {
    (void)summary;
    return width - AMOUNT_WIDTH - CLOCK_WIDTH - 2;
}

static void show_evidence(App *app) {
    const Node *node = pane_node(app_main_pane(app));
    if (!node) {
        app_turn_tab(app, false);
        return;
    }
    const Finding *finding = &study_findings(app->study)->items.items[node->row];
    if (app_visit(app, finding_evidence(finding, &app->settings, app->study)) && finding->subject)
        app_select(app, finding->subject);
}

static const Label *cursor_label(const App *app) {
    return app_label((App *)app);
}

static bool has_finding(const App *app) {
    return cursor_label(app) != NULL;
}

static bool is_on_include(const App *app) {
    return has_finding(app) && cursor_label(app)->include;
}

static bool is_on_file(const App *app) {
    return has_finding(app) && cursor_label(app)->file;
}

static const Action KEYS[] = {
    {.keys = "Enter",
     .help = "show the evidence",
     .run = show_evidence,
     .hint = "evidence",
     .hint_helps = has_finding},
    {.keys = "t",
     .help = "try the build without the #include",
     .run = action_try,
     .needs_row = true,
     .hint = "try it",
     .hint_helps = is_on_include},
    {.keys = "v",
     .help = "open the place in your editor",
     .run = action_edit,
     .needs_row = true,
     .hint = "edit",
     .hint_helps = is_on_file},
    {.keys = "y",
     .help = "copy the findings as Markdown",
     .run = action_copy_view,
     .hint = "copy",
     .hint_helps = has_finding},
};

static const ViewRows ROWS = {.open_tree = finding_rows_create,
                              .offer_columns = offer_columns,
                              .when_empty = "Nothing stands out."};

static const ViewScreen SCREEN = {
    .about = "What to change in the build, the largest saving first.",
    .keys = {"Findings", KEYS, COUNT_OF(KEYS)},
    .draw = draw,
    .draw_detail = draw_command,
    .room_for_names = room_for_sentences,
};

const View FINDINGS_VIEW = {
    .name = "findings",
    .tree = {.shape = TREE_BUILD},
    .rows = &ROWS,
    .screen = &SCREEN,
    .name_column = "Finding",
    .opens_first = opens_first,
    .tab_of = &BUILD_VIEW,
    .leads_with_amounts = true,
    .is_prose = true,
};

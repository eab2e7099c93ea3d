/* One function's machine code, with the cost of each instruction. Its keys are perf annotate's. */
#include "ui/views/listing.h"

#include "model/trees/instruction_tree.h"
#include "ui/content/instruction_listing.h"

enum { FIGURES_WIDTH = 23, WIDE_FIGURES_WIDTH = 40, WIDE_FROM = 120 };

static Tree *open_tree(const Settings *settings, Study *study) {
    TreeRequest request = settings_tree(settings);
    const Label *function = study_find_source(study, request.subject);
    request.subject.key = function ? function->key : 0;
    return instruction_listing_create(study, study_tree(study, request), settings);
}

static void offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                          ColumnUse use) {
    columns_offer_cost(offers, SORT_SELF, true, notation, use == FOR_REPORT ? use : FOR_PANE);
    if (tree->provides.total)
        columns_offer_cost(offers, SORT_TOTAL, false, notation, use);
    if (use != FOR_REPORT)
        columns_offer(offers, 3, table_column(COLUMN_BAR, SORT_SELF, "", BAR_WIDTH));
}

static int room_for_code(const Summary *summary, int width) {
    (void)summary;
    return width - (width >= WIDE_FROM ? WIDE_FIGURES_WIDTH : FIGURES_WIDTH);
}

static void follow(App *app) {
    Pane *pane = app_main_pane(app);
    const Node *node = pane_node(pane);
    if (!node)
        return;
    const Instruction *instruction =
        instruction_of(node) ? instruction_of(node)->instruction : &(Instruction){0};
    size_t target = instruction_target_row(pane, node);
    const Label *callee = instruction->callee
                              ? study_find_source(app->study, (Subject){instruction->callee, 0})
                              : NULL;
    if (!callee && (instruction->flow != FLOW_ON || node->depth > 1))
        callee = listing_callee(app);
    if (target != SIZE_MAX) {
        app_remember_visit(app);
        pane_jump(pane, target);
    } else if (instruction->flow == FLOW_RETURN) {
        listing_close(app);
    } else if (callee) {
        app_annotate(app, callee);
    } else {
        app_say(app, instruction->flow == FLOW_ON ? "Enter follows a jump, a call or a return."
                                                  : "The profile has no samples where that leads.");
    }
}

/* Closing the view also forgets the jumps that were followed in it. */
static void close_function(App *app) {
    while (app->visits.count && ARRAY_LAST(app->visits).settings.view == &INSTRUCTIONS_VIEW &&
           ARRAY_LAST(app->visits).settings.subject.key == app->settings.subject.key)
        app_forget_visit(app);
    listing_close(app);
}

static void escape(App *app) {
    (app->settings.filter ? action_widen : close_function)(app);
}

static void show_source(App *app) {
    const Node *node = pane_node(app_main_pane(app));
    const InstructionRow *row = node ? instruction_of(node) : NULL;
    uint32_t line = row ? row->line : node ? node->label->line : 0;
    const char *file = app_keep(app, text_of(row ? row->file : node ? node->label->file : NULL));
    app_show_view(app, &SOURCE_VIEW);
    Pane *pane = app_main_pane(app);
    for (size_t at = 0; line && at < pane->outline.rows.count; at++) {
        const Label *label = pane->outline.rows.items[at]->label;
        if (label->group == GROUP_LINE && label->line == line &&
            text_is(text_of(label->file), file))
            pane->cursor = at;
    }
}

static void toggle_source(App *app) {
    Settings settings = app->settings;
    settings.hides_source = !settings.hides_source;
    app_transition(app, settings);
}

static void toggle_arrows(App *app) {
    app->code_style.hides_arrows = !app->code_style.hides_arrows;
}

static void toggle_jump_counts(App *app) {
    app->code_style.counts_jumps = !app->code_style.counts_jumps;
}

static void toggle_raw_text(App *app) {
    app->code_style.is_raw = !app->code_style.is_raw;
}

static void toggle_places(App *app) {
    app->code_style.shows_places = !app->code_style.shows_places;
}

// clang-format off
static const Action KEYS[] = {
    {.keys = "Enter", .help = "follow the jump, call or return", .run = follow, .hint = "follow"},
    {.keys = "H", .help = "the hottest instruction", .run = listing_go_to_hottest},
    {.keys = "Tab", .help = "the next hottest", .run = listing_go_to_next_hot, .hint = "next hot"},
    {.keys = "Shift-Tab", .help = "the previous one", .run = listing_go_to_previous_hot},
    {.keys = "a", .help = "the source, with cost for each line", .run = show_source,
     .hint = "source"},
    {.keys = "s", .help = "hide the source lines, or show them", .run = toggle_source},
    {.keys = "j", .vi_keys = "A", .help = "hide the jump's arrow, or show it", .run = toggle_arrows},
    {.keys = "J", .help = "count the jumps to each instruction", .run = toggle_jump_counts},
    {.keys = "k", .vi_keys = "B", .help = "each instruction's file and line", .run = toggle_places},
    {.keys = "o", .help = "objdump's own text, or the simpler one", .run = toggle_raw_text},
    {.keys = "p", .help = "percentages of the function or of the whole",
     .run = action_toggle_relative},
    {.keys = "t", .help = "percentages or amounts", .run = action_toggle_absolute},
    {.keys = "Esc", .help = "leave the instructions", .run = escape},
    {.keys = "q", .help = "the same, even with a filter", .run = close_function, .hint = "close",
     .hint_scope = HINT_LAST},
};
// clang-format on

static const ViewRows ROWS = {.open_tree = open_tree, .offer_columns = offer_columns};

static const ViewScreen SCREEN = {
    .about = "One function's machine code, with the cost of each instruction.",
    .title = "Instructions",
    .keys = {"Instructions", KEYS, COUNT_OF(KEYS)},
    .draw = draw_main_table,
    .draw_name = instruction_draw_row,
    .room_for_names = room_for_code,
    .place_cursor = listing_go_to_hottest,
};

const View INSTRUCTIONS_VIEW = {
    .tree = {.shape = TREE_INSTRUCTIONS},
    .rows = &ROWS,
    .screen = &SCREEN,
    .name_column = "Instruction",
    .shows_context = true,
    .is_listing = true,
};

/* One function's source, with the cost of each line and the functions that it calls. */
#include "ui/views/listing.h"

#include "model/trees/instruction_tree.h"
#include "ui/content/source_listing.h"

enum { NARROW_FIGURES_WIDTH = 15, WIDEST_FIGURES = 44, CODE_WIDTH = 88, SAVINGS_WIDTH = 17 };

static Tree *open_tree(const Settings *settings, Study *study) {
    TreeRequest request = settings_tree(settings);
    const Label *function = settings->query.group == GROUP_INCLUDE
                                ? study_find_row(study, GROUP_INCLUDE, request.subject)
                                : study_find_source(study, request.subject);
    request.subject.key = function ? function->key : 0;
    return listing_create(study, study_tree(study, request), function, settings->sources);
}

static int room_for_code(const Summary *summary, int width) {
    if (summary->profile->includes.includes.count)
        return width - SAVINGS_WIDTH;
    return width - MAX(NARROW_FIGURES_WIDTH, MIN(width - CODE_WIDTH, WIDEST_FIGURES));
}

static void follow_call(App *app) {
    const Label *callee = listing_callee(app);
    if (callee)
        app_annotate(app, callee);
    else
        app_say(app, "The profile has no call from this line.");
}

/* The cursor goes to the hottest of the line's instructions, if it has any of its own. */
static void show_instructions(App *app) {
    const Node *node = pane_node(app_main_pane(app));
    uint32_t line = node && node->label->group == GROUP_LINE ? node->label->line : 0;
    const char *file = app_keep(app, text_of(node ? node->label->file : NULL));
    if (lists_includes(app))
        return;
    app_show_view(app, &INSTRUCTIONS_VIEW);
    Pane *pane = app_main_pane(app);
    double hottest = -1;
    for (size_t at = 0; line && at < pane->outline.rows.count; at++) {
        const Node *other = pane->outline.rows.items[at];
        const InstructionRow *row = instruction_of(other);
        if (row && row->line == line && text_is(text_of(row->file), file) &&
            costs_weight(&other->costs).value > hottest) {
            hottest = costs_weight(&other->costs).value;
            pane_jump(pane, at);
        }
    }
}

static bool has_instructions(const App *app) {
    return app_summary(app)->has_addresses && !app_summary(app)->base_runs;
}

static bool lists_code(const App *app) {
    return !lists_includes(app);
}

static const Action KEYS[] = {
    {.keys = "Enter",
     .help = "go to the function that the line calls",
     .run = follow_call,
     .hint = "callee",
     .hint_helps = lists_code},
    {.keys = "H", .help = "the hottest line", .run = listing_go_to_hottest},
    {.keys = "Tab",
     .help = "the next hottest line",
     .run = listing_go_to_next_hot,
     .hint = "next hot"},
    {.keys = "Shift-Tab", .help = "the previous one", .run = listing_go_to_previous_hot},
    {.keys = "t",
     .help = TRY_OR_ZOOM_HELP,
     .run = try_or_zoom,
     .needs_row = true,
     .hint = "try it",
     .hint_helps = lists_includes},
    {.keys = "a s",
     .help = "the instructions, with cost for each",
     .run = show_instructions,
     .hint = "instructions",
     .hint_helps = has_instructions},
    {.keys = "Esc", .help = "leave the source", .run = listing_escape},
    {.keys = "q",
     .help = "the same, even with a filter",
     .run = listing_close,
     .hint = "close",
     .hint_scope = HINT_LAST},
};

static const ViewRows ROWS = {.open_tree = open_tree};

static const ViewScreen SCREEN = {
    .about = "One function's source, with the cost of each line and what that line calls.",
    .title = "Source",
    .keys = {"Source", KEYS, COUNT_OF(KEYS)},
    .hints = "v",
    .draw = draw_main_table,
    .draw_name = source_draw_row,
    .room_for_names = room_for_code,
    .place_cursor = listing_go_to_hottest,
};

const View SOURCE_VIEW = {
    .tree = {.shape = TREE_LINES},
    .rows = &ROWS,
    .screen = &SCREEN,
    .name_column = "Line",
    .shows_context = true,
    .is_listing = true,
};

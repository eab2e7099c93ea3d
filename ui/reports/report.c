#include "ui/reports/report.h"

#include "ui/build_tabs.h"
#include "ui/describe.h"
#include "ui/reports/stack_writers.h"
#include "ui/text/display.h"

/* A graph of arcs has exponentially many paths. A tree of stacks is no larger than its input. */
enum { ARC_TREE_BUDGET = 50000, BUILD_TREE_BUDGET = 5000, ROWS_PER_TAB = 10 };
#define DEFAULT_TREE_LIMIT 0.5

const ReportForm *report_form_named(const char *name) {
    static const ReportForm FORMS[] = {
        {.name = "text", .write = report_write_text, .for_people = true},
        {.name = "markdown", .write = report_write_markdown, .for_people = true},
        {.name = "json", .write = report_write_json},
        {.name = "csv", .write = report_write_csv},
        {.name = "folded", .write_stacks = write_folded},
        {.name = "pprof", .write_stacks = write_pprof, .is_binary = true},
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        if (strcmp(FORMS[i].name, name) == 0)
            return &FORMS[i];
    return NULL;
}

static bool is_call_tree(TreeShape shape) {
    return shape == TREE_TOP_DOWN || shape == TREE_INVERTED;
}

/* A build's trees are large, and their first level is the answer, so people get no more. */
static bool open_branches(Outline *outline, const Settings *settings, const Summary *summary,
                          bool for_people) {
    TreeShape shape = settings_tree(settings).shape;
    if (!outline->tree->nested || outline->options.one_level)
        return true;
    if (shape == TREE_BUILD && (for_people || settings->top))
        return true;
    bool unbounded =
        (is_call_tree(shape) && summary->steps_only_choose_rows) || shape == TREE_BUILD;
    size_t budget = shape == TREE_BUILD ? BUILD_TREE_BUDGET : ARC_TREE_BUDGET;
    return outline_open_all(outline, &outline->tree->root, unbounded ? budget : SIZE_MAX);
}

static const char *remark_on_request(Study *study, const Settings *settings, Tree *tree) {
    const Summary *summary = study_summary(study);
    Group group = settings->query.group;
    if (group_is_for_builds(group) && !group_is_by_task(group) && !summary->build)
        return "Only a build's profile has headers, phases and optimised functions.";
    if (settings->order.key == SORT_CALLS && !tree->provides.calls)
        return "There are no call counts to sort by.";
    if (settings->list == LIST_CALLERS &&
        study_calls_itself(study, tree, study_find_row(study, group, settings->subject)))
        return "It calls itself. For the cost under its outer callers, add --fold-recursion.";
    return NULL;
}

static bool print_view(Report report, const ReportForm *form, FILE *out, Error *error) {
    Settings settings = *report.settings;
    TreeRequest request = settings_tree(&settings);
    if (form->for_people && settings.percent_limit < 0 && is_call_tree(request.shape))
        settings.percent_limit = DEFAULT_TREE_LIMIT;
    const Summary *summary = study_summary(report.study);
    Outline outline = {.options = settings_outline(&settings, summary)};
    outline_set_tree(&outline, settings_open_tree(&settings, report.study));
    const char *absence = outline.tree->absence;
    if (absence) {
        error_set(error, "%s", absence);
    } else {
        report.remark = remark_on_request(report.study, &settings, outline.tree);
        if (!open_branches(&outline, &settings, summary, form->for_people))
            report.remark =
                "The tree is too large to print whole; its lightest branches are closed.";
        outline_refresh(&outline, outline.options);
        report.settings = &settings;
        report.outline = &outline;
        form->write(&report, out);
    }
    outline_free(&outline);
    return !absence;
}

static bool print_stacks(Study *study, const ReportForm *form, FILE *out, Error *error) {
    Profile *stacks = study_export(study, form->is_binary, error);
    if (!stacks)
        return false;
    form->write_stacks(stacks, out);
    profile_free(stacks);
    return true;
}

bool report_print(Report report, const ReportForm *form, FILE *out, Error *error) {
    if (form->write_stacks)
        return print_stacks(report.study, form, out, error);
    BuildTabs tabs = build_tabs(study_summary(report.study)->build);
    if (!report.every_tab || !form->for_people || !tabs.count)
        return print_view(report, form, out, error);
    Settings settings = *report.settings;
    settings.top = settings.top ? settings.top : ROWS_PER_TAB;
    report.settings = &settings;
    for (size_t i = 0; i < tabs.count; i++) {
        build_tab_choose(&settings, &tabs.items[i]);
        if (!settings_apply(&settings, report.study, error))
            return false;
        report.is_sequel = i > 0;
        /* Only the timeline can be absent, and then a note says why. */
        print_view(report, form, out, &(Error){0});
    }
    return true;
}

NoteList report_notes(const Report *report) {
    NoteList notes = study_notes(report->study);
    if (report->outline->tree->caveat)
        ARRAY_PUSH(notes, report->outline->tree->caveat);
    if (report->remark)
        ARRAY_PUSH(notes, report->remark);
    return notes;
}

static void end_line(Buffer *line, Buffer *lines) {
    display_append(lines, buffer_text(line));
    buffer_add_string(lines, line->length ? "\n" : "");
    buffer_clear(line);
}

void report_describe(const Report *report, Buffer *lines) {
    const Summary *summary = study_summary(report->study);
    const Settings *settings = report->settings;
    const Glyphs *glyphs = glyphs_for(false);
    Buffer line = {0};
    buffer_printf(&line, "%s%s", report->title, glyphs->separator);
    describe_profile(settings, summary, glyphs, &line);
    end_line(&line, lines);
    describe_selection(settings, summary, glyphs, &line);
    end_line(&line, lines);
    if (settings->list != LIST_ROWS)
        buffer_printf(&line, "%s of %s", settings->list == LIST_CALLERS ? "Callers" : "Callees",
                      settings->subject.name);
    end_line(&line, lines);
    if (summary->build && settings->view == VIEW_FLAT && settings->query.group == GROUP_FUNCTION)
        buffer_add_string(&line, "For an overview of the build, add --view build.");
    end_line(&line, lines);
    NoteList notes = report_notes(report);
    ARRAY_EACH (note, notes) {
        buffer_printf(&line, "Note: %s", *note);
        end_line(&line, lines);
    }
    ARRAY_FREE(notes);
    buffer_free(&line);
}

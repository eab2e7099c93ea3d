#include "ui/reports/report.h"

/* A graph of arcs has exponentially many paths. A tree of stacks is no larger than its input. */
enum { ARC_TREE_BUDGET = 50000 };
#define DEFAULT_TREE_LIMIT 0.5

const ReportForm *report_form_named(const char *name) {
    static const ReportForm FORMS[] = {
        {"text", report_write_text, true},
        {"json", report_write_json, false},
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        if (strcmp(FORMS[i].name, name) == 0)
            return &FORMS[i];
    return NULL;
}

static bool is_call_tree(TreeShape shape) {
    return shape == TREE_TOP_DOWN || shape == TREE_INVERTED;
}

bool report_print(Report report, const ReportForm *form, FILE *out, Error *error) {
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
        bool unbounded = is_call_tree(request.shape) && summary->steps_only_choose_rows;
        if (outline.tree->nested && !outline.options.one_level &&
            !outline_open_all(&outline, &outline.tree->root,
                              unbounded ? ARC_TREE_BUDGET : SIZE_MAX))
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

NoteList report_notes(const Report *report) {
    NoteList notes = study_notes(report->study);
    if (report->outline->tree->caveat)
        ARRAY_PUSH(notes, report->outline->tree->caveat);
    if (report->remark)
        ARRAY_PUSH(notes, report->remark);
    return notes;
}

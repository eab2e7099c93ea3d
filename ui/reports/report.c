#include "ui/reports/report.h"

#include "ui/content/describe.h"
#include "ui/content/stages.h"
#include "ui/content/tabs.h"
#include "ui/reports/stack_writers.h"
#include "ui/text/display.h"

enum { ROWS_PER_TAB = 10 };

const ReportForm *report_form_named(const char *name) {
    static const ReportForm FORMS[] = {
        {.name = "text", .write = report_write_text, .for_people = true, .holds_notes = true},
        {.name = "markdown",
         .write = report_write_markdown,
         .for_people = true,
         .holds_notes = true},
        {.name = "json", .write = report_write_json, .holds_notes = true},
        {.name = "csv", .write = report_write_csv},
        {.name = "folded", .write_stacks = write_folded},
        {.name = "pprof", .write_stacks = write_pprof, .is_binary = true, .holds_lines = true},
        {.name = "trace", .write = report_write_trace, .view = "timeline"},
        {.name = "recording", .keeps_input = true, .is_binary = true},
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        if (strcmp(FORMS[i].name, name) == 0)
            return &FORMS[i];
    return NULL;
}

/* False if the view's limit left some of them closed. */
static bool open_branches(Outline *outline, const Settings *settings, const Summary *summary,
                          bool for_people) {
    const ViewRows *rows = settings_rows(settings);
    size_t budget =
        rows->printed_branches ? rows->printed_branches(settings, summary, for_people) : SIZE_MAX;
    if (!outline->tree->nested || outline->options.one_level || !budget)
        return true;
    if (for_people && rows->open_for_people && !outline->options.filtered) {
        rows->open_for_people(outline);
        return true;
    }
    return outline_open_all(outline, &outline->tree->root, budget);
}

static const char *remark_on_request(Study *study, const Settings *settings, Tree *tree) {
    const Summary *summary = study_summary(study);
    Group group = settings->query.group;
    if (group_is_for_builds(group) && !group_is_by_task(group) && !summary->build)
        return "Only a build's profile has headers, phases and optimised functions.";
    if (settings->shows_samples && (summary->build || summary->base_runs))
        return "Samples are counted only in a single profile of a program.";
    if (settings->order.key == SORT_CALLS && !tree->provides.calls)
        return "There are no call counts to sort by.";
    if (sort_key_is_named(settings->order.key) &&
        tree_sort_key(tree, settings->order) != settings->order.key)
        return "These rows have no such figure to sort by.";
    if (settings->list == LIST_CALLERS &&
        study_calls_itself(study, tree, study_find_row(study, group, settings->subject)))
        return "It calls itself. For the cost under its outer callers, add --fold-recursion.";
    return NULL;
}

static bool print_view(Report report, const ReportForm *form, FILE *out, Error *error) {
    Settings settings = *report.settings;
    settings.for_programs = !form->for_people;
    if (form->for_people && settings.percent_limit < 0)
        settings.percent_limit = settings_rows(&settings)->printed_from;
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
    Profile *stacks = study_export(study, form->holds_lines, error);
    if (!stacks)
        return false;
    form->write_stacks(stacks, out);
    profile_free(stacks);
    return true;
}

bool report_print(Report report, const ReportForm *form, FILE *out, Error *error) {
    if (form->write_stacks)
        return print_stacks(report.study, form, out, error);
    ViewTabs tabs = tabs_for(report.settings, report.study);
    if (!report.every_tab || !form->for_people || !tabs.count)
        return print_view(report, form, out, error);
    Settings settings = *report.settings;
    settings.top = settings.top ? settings.top : ROWS_PER_TAB;
    report.settings = &settings;
    Error absence = {0};
    for (size_t i = 0; i < tabs.count; i++) {
        tabs_choose(&settings, &tabs.items[i]);
        if (!settings_apply(&settings, report.study, error))
            return false;
        /* Where only some tabs are absent, a note says why. */
        report.is_sequel |= print_view(report, form, out, &absence);
    }
    return report.is_sequel || error_set(error, "%s", absence.message);
}

NoteList report_notes(const Report *report) {
    NoteList notes = study_notes(report->study);
    if (report->outline->tree->caveat)
        ARRAY_PUSH(notes, (StudyNote){report->outline->tree->caveat, SEVERITY_NOTE});
    if (report->remark)
        ARRAY_PUSH(notes, (StudyNote){report->remark, SEVERITY_NOTE});
    if (report->settings->remark)
        ARRAY_PUSH(notes, (StudyNote){report->settings->remark, SEVERITY_NOTE});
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
    const Profile *profile = summary->profile;
    for (size_t i = 0; settings->shows_facts && i < profile->facts.count; i++) {
        buffer_printf(&line, "%s: %s", profile_string(profile, profile->facts.items[i].name),
                      profile_string(profile, profile->facts.items[i].value));
        end_line(&line, lines);
    }
    describe_stages(summary, glyphs->separator, &line);
    end_line(&line, lines);
    describe_selection(settings, summary, glyphs, &line);
    end_line(&line, lines);
    if (settings->list != LIST_ROWS)
        buffer_printf(&line, "%s of %s", describe_list(settings->list, settings->query.group),
                      settings->subject.name);
    end_line(&line, lines);
    buffer_add_string(&line, wording_for(settings, summary).advice);
    end_line(&line, lines);
    NoteList notes = report_notes(report);
    ARRAY_EACH (note, notes) {
        buffer_printf(&line, "%s: %s", note_is_warning(note) ? "Warning" : "Note", note->text);
        end_line(&line, lines);
    }
    ARRAY_FREE(notes);
    buffer_free(&line);
}

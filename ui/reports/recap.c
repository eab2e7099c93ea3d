#include "ui/reports/recap.h"

#include "ui/content/command_line.h"
#include "ui/content/describe.h"
#include "ui/content/finding_words.h"
#include "ui/content/process_words.h"
#include "ui/content/prose.h"
#include "ui/content/view.h"
#include "ui/text/display.h"

enum { MOST_STEPS_LISTED = 3, MOST_FINDINGS_LISTED = 3 };

static void print_line(Buffer *line, FILE *out) {
    display_message(out, "", text_trim_end(buffer_text(line)), "");
    buffer_clear(line);
}

static void print_way_in(const char *purpose, const char *path, Buffer *line, FILE *out) {
    buffer_printf(line, "%s, run: proftui", purpose);
    command_add_input(line, path);
    print_line(line, out);
}

static void print_heaviest(Study *study, Buffer *line, FILE *out) {
    Tree *tree = study_tree(study, (TreeRequest){.shape = TREE_FLAT});
    Nodes rows = tree_children(tree, &tree->root, (Order){SORT_SELF, false});
    for (size_t i = 0; i < MIN(rows.count, (size_t)MOST_STEPS_LISTED); i++) {
        const Node *row = rows.items[i];
        buffer_printf(line, "%9s %7s  %s", number_amount(row->costs.self, UNIT_SECONDS).text,
                      number_percent(row->costs.self).text, row->label->name);
        if (row->costs.calls.value > 1)
            buffer_printf(line, " (%s times)", number_in_full(row->costs.calls).text);
        remark_on_processes(row, line);
        print_line(line, out);
    }
    tree_free(tree);
}

static void print_findings(Study *study, Buffer *line, FILE *out) {
    const Findings *findings = study_findings(study);
    for (size_t i = 0; i < MIN(findings->items.count, (size_t)MOST_FINDINGS_LISTED); i++) {
        const Finding *finding = &findings->items.items[i];
        FindingWords words = finding_words(finding, findings, study_summary(study)->profile);
        if (figure_known(finding->saving))
            buffer_printf(line,
                          "to save %s %s: ", number_amount(finding->saving, UNIT_SECONDS).text,
                          finding_clock(finding, study_summary(study)->profile));
        prose_unmark(buffer_string(&words.change), line);
        print_line(line, out);
        finding_words_free(&words);
    }
}

void recap_print(Study *study, const Settings *settings, const char *path, FILE *out) {
    const Summary *summary = study_summary(study);
    Buffer line = {0};
    describe_profile(settings, summary, glyphs_for(false), &line);
    print_line(&line, out);
    settings_rows(settings)->preface(summary, &line);
    print_line(&line, out);
    print_heaviest(study, &line, out);
    print_findings(study, &line, out);
    NoteList notes = study_notes(study);
    ARRAY_EACH (note, notes) {
        buffer_printf(&line, "%s%s", note_is_warning(note) ? "warning: " : "", note->text);
        print_line(&line, out);
    }
    ARRAY_FREE(notes);
    if (summary->profile->culprit) {
        buffer_add_string(&line, "that step was: ");
        describe_command_in_place((ProcessRef){summary->profile, summary->profile->culprit}, &line);
        print_line(&line, out);
    }
    print_way_in("to explore it", path, &line, out);
    buffer_free(&line);
}

void recap_print_unread(int64_t process_count, const char *path, FILE *out) {
    Buffer line = {0};
    buffer_printf(&line, "recorded %s processes", number_in_full(figure_count(process_count)).text);
    print_line(&line, out);
    print_way_in("for their times and any warnings", path, &line, out);
    buffer_free(&line);
}

#include "ui/reports/gate.h"

#include "ui/content/columns.h"
#include "ui/text/changes.h"
#include "ui/text/display.h"

#include <math.h>

enum { MOST_ROWS_BLAMED = 10 };

static void blame_rows(Study *study, const Notation *notation, Buffer *reasons) {
    Outline outline = {0};
    outline_set_tree(&outline, study_tree(study, (TreeRequest){.shape = TREE_FLAT}));
    outline_refresh(&outline, (OutlineOptions){.order = {SORT_SELF, false},
                                               .filtered = study_summary(study)->filtered});
    size_t blamed = 0;
    ARRAY_EACH (row, outline.rows) {
        const Change *change = (*row)->change;
        if (!(change_growth(change, SORT_SELF, notation->by_share) > 0) ||
            ++blamed > MOST_ROWS_BLAMED)
            continue;
        buffer_printf(reasons, "%12s %7s  ",
                      change_amount(&change->self, notation->unit, notation->by_share).text,
                      change_ratio(change, SORT_SELF, notation->by_share).text);
        display_append(reasons, text_of((*row)->label->name));
        buffer_add_string(reasons,
                          change_is_noise(&change->self, notation->by_share) ? " (noise)\n" : "\n");
    }
    if (blamed > MOST_ROWS_BLAMED)
        buffer_printf(reasons, "%20s  and %zu more\n", "", blamed - MOST_ROWS_BLAMED);
    outline_free(&outline);
}

/* An incomplete profile cannot pass, since the missing cost could be what grew. */
static bool is_whole(const Study *study, Buffer *reasons) {
    NoteList notes = study_notes(study);
    bool whole = true;
    ARRAY_EACH (note, notes) {
        if (note->severity != SEVERITY_INCOMPLETE)
            continue;
        buffer_add_string(reasons,
                          whole ? "--fail-above cannot pass what is incomplete:\n  " : "  ");
        display_append(reasons, text_of(note->text));
        buffer_add_byte(reasons, '\n');
        whole = false;
    }
    ARRAY_FREE(notes);
    return whole;
}

Verdict gate_judge(Study *study, const Settings *settings, double limit, Buffer *reasons) {
    const Summary *summary = study_summary(study);
    const Change *change = &summary->selected_change;
    Notation notation = notation_for(settings, summary);
    double growth = change_growth(change, SORT_SELF, notation.by_share);
    if (!summary->selects_rows || isnan(growth)) {
        buffer_printf(reasons, "--fail-above cannot decide: %s\n",
                      summary->selects_rows ? "one side does not give the selected rows' self cost"
                                            : "no row is selected on either side");
        return GATE_UNDECIDED;
    }
    if (growth <= limit + 1e-9)
        return is_whole(study, reasons) ? GATE_PASSED : GATE_UNDECIDED;
    buffer_printf(reasons, "self cost grew %s%s (%s), which is more than %g%%%s:\n",
                  isinf(growth) ? "from nothing" : "by ",
                  isinf(growth) ? "" : change_ratio(change, SORT_SELF, notation.by_share).text,
                  change_amount(&change->self, notation.unit, notation.by_share).text, limit,
                  change_is_noise(&change->self, notation.by_share) ? ", though within the noise"
                                                                    : "");
    blame_rows(study, &notation, reasons);
    return GATE_TRIPPED;
}

#include "ui/content/describe.h"

#include "model/trees/row_notes.h"
#include "ui/content/process_words.h"
#include "ui/content/view.h"
#include "ui/text/changes.h"
#include "ui/text/shorten.h"

#include <math.h>

enum { CRUMB_WIDTH = 32 };

static const char *describe_rows(Group group, bool plural) {
    static const char *const NOUNS[GROUP_COUNT][2] = {
        [GROUP_FUNCTION] = {"Function", "functions"},
        [GROUP_LINE] = {"Line", "lines"},
        [GROUP_FILE] = {"File", "files"},
        [GROUP_DIR] = {"Directory", "directories"},
        [GROUP_MODULE] = {"Module", "modules"},
        [GROUP_CLASS] = {"Class", "classes"},
        [GROUP_TEMPLATE] = {"Template", "templates"},
        [GROUP_PROCESS] = {"Process", "processes"},
        [GROUP_TASK] = {"Task", "tasks"},
        [GROUP_THREAD] = {"Thread", "threads"},
        [GROUP_PROGRAM] = {"Program", "programs"},
        [GROUP_UNIT] = {"Unit", "units"},
        [GROUP_TARGET] = {"Target", "targets"},
        [GROUP_SOURCE_DIR] = {"Directory", "directories"},
        [GROUP_HEADER] = {"Header", "headers"},
        [GROUP_INCLUDE] = {"Include", "includes"},
        [GROUP_INSTANCE] = {"Instance", "instances"},
        [GROUP_PASS] = {"Phase", "phases"},
        [GROUP_PHASE] = {"Phase", "phases"},
        [GROUP_OPTIMISED] = {"Function", "functions"},
        [GROUP_CAPTURE] = {"Group", "groups"},
    };
    return NOUNS[group][plural];
}

const char *describe_list(ListKind list, Group group) {
    if (list == LIST_CHAINS)
        return group == GROUP_HEADER ? "Include chains" : "Origins";
    if (group == GROUP_INCLUDE)
        return list == LIST_CALLERS ? "Other routes" : "Headers that go";
    return list == LIST_CALLERS ? "Callers" : "Callees";
}

const char *describe_name_column(const Settings *settings, const Summary *summary) {
    if (settings->list == LIST_CHAINS)
        return settings->query.group == GROUP_HEADER ? "Chain" : "Origin";
    if (settings->list == LIST_CALLEES && settings->query.group == GROUP_INCLUDE)
        return describe_rows(GROUP_HEADER, false);
    if (settings->view->name_column)
        return settings->view->name_column;
    const char *reworded = wording_for(settings, summary).name_column;
    return reworded ? reworded : describe_rows(settings->query.group, false);
}

const char *describe_rows_title(const Settings *settings, const Summary *summary) {
    return settings->view->is_listing ? settings->subject.name
                                      : describe_name_column(settings, summary);
}

static void describe_total(const Summary *summary, Buffer *out) {
    if (strcmp(summary->unit, UNIT_PERCENT) == 0)
        buffer_add_string(out, "percentages only");
    else
        buffer_add_string(out, number_with_unit(exactly(summary->total), summary->unit).text);
    if (summary->profile->metrics.count > 1 && strcmp(summary->metric, summary->unit) != 0)
        buffer_printf(out, " (%s)", summary->metric);
}

static void describe_side(double total, const char *unit, size_t runs, Buffer *out) {
    buffer_add_string(out, strcmp(unit, UNIT_PERCENT) == 0
                               ? "shares"
                               : number_with_unit(exactly(total), unit).text);
    if (runs > 1)
        buffer_printf(out, " (%zu runs)", runs);
}

static void describe_comparison(const Settings *settings, const Summary *summary,
                                const Glyphs *glyphs, Buffer *out) {
    describe_side(summary->base_total, summary->base_unit, summary->base_runs, out);
    buffer_printf(out, " %s ", glyphs->becomes);
    describe_side(summary->total, summary->unit, summary->runs_after, out);
    buffer_add_string(out, wording_for(settings, summary).after_total);
    if (summary->amounts_comparable && summary->base_total > 0)
        buffer_printf(out, "%s%+.1f%%", glyphs->separator,
                      100 * (summary->total / summary->base_total - 1));
    if (strcmp(summary->base_metric, summary->metric) != 0)
        buffer_printf(out, "%s%s %s %s", glyphs->separator, summary->base_metric, glyphs->becomes,
                      summary->metric);
    else if (summary->base_wall > 0 && summary->wall > 0)
        buffer_printf(out, "%s%s %s %s wall", glyphs->separator,
                      number_amount(exactly(summary->base_wall), UNIT_SECONDS).text,
                      glyphs->becomes, number_amount(exactly(summary->wall), UNIT_SECONDS).text);
    else if (summary->profile->metrics.count > 1)
        buffer_printf(out, "%s%s", glyphs->separator, summary->metric);
    if (settings->query.by_share)
        buffer_printf(out, "%sby share", glyphs->separator);
}

void describe_profile(const Settings *settings, const Summary *summary, const Glyphs *glyphs,
                      Buffer *out) {
    if (summary->base_runs) {
        describe_comparison(settings, summary, glyphs, out);
        return;
    }
    Wording wording = wording_for(settings, summary);
    if (wording.describe_profile) {
        wording.describe_profile(summary, glyphs->separator, out);
        return;
    }
    buffer_printf(out, "%s%s", summary->profile->format, glyphs->separator);
    describe_total(summary, out);
    if (figure_known(summary->samples) && summary->samples.value != summary->total)
        buffer_printf(out, "%s%s", glyphs->separator,
                      number_with_unit(summary->samples, "samples").text);
    const char *noun = describe_rows(settings->query.group, summary->rows != 1);
    buffer_printf(out, "%s%s %c%s", glyphs->separator,
                  number_in_full(exactly((double)summary->rows)).text, noun[0] | 0x20, noun + 1);
}

void describe_metric(const Profile *profile, const Metric *metric, Buffer *out) {
    Figure total = figure_of(metric, metric_total(metric));
    buffer_printf(out, "%s: %s", profile_string(profile, metric->name),
                  number_with_unit(total, profile_string(profile, metric->unit)).text);
}

static void start_crumb(size_t start, const Glyphs *glyphs, Buffer *out) {
    if (out->length > start)
        buffer_add_string(out, glyphs->crumb);
}

static void describe_time(const char *spelled, const Summary *summary, Buffer *out) {
    TimeRange range = {0};
    time_range_parse(spelled, &range, &(Error){0});
    if (!range.in_percent && isinf(range.to)) {
        buffer_printf(out, "time from %.10g s", range.from);
        return;
    }
    buffer_printf(out, range.in_percent ? "time %.10g%% to %.10g%%" : "time %.10g to %.10g s",
                  range.from, range.to);
    /* Each run of a comparison has a length of its own. */
    if (range.in_percent && !summary->base_runs) {
        range = time_range_within(range, summary->period);
        buffer_printf(out, " (%.3f to %.3f s)", range.from, range.to);
    }
}

static void describe_step(const Step *step, const Summary *summary, const Glyphs *glyphs,
                          Buffer *out) {
    if (step->pick == PICK_TIME) {
        describe_time(step->text, summary, out);
        return;
    }
    if (step->pick == PICK_IDS)
        buffer_add_string(out, step->group == GROUP_PROCESS ? "pid " : "tid ");
    else if (step->kind != STEP_ONLY)
        buffer_printf(out, "%s ", step_kind_name(step->kind));
    else if (step->pick != PICK_FLAG)
        buffer_printf(out, "%s ", group_name(step->group));
    Buffer name = {0};
    (step->pick == PICK_ROW ? shorten_name : shorten_end)(text_of(step->text), CRUMB_WIDTH,
                                                          glyphs->ellipsis, &name);
    buffer_add(out, buffer_text(&name));
    buffer_free(&name);
}

static void describe_selected_change(const Settings *settings, const Summary *summary,
                                     Buffer *out) {
    const Change *change = &summary->selected_change;
    bool by_share = notation_for(settings, summary).by_share;
    if (!summary->selects_rows)
        buffer_add_string(out, ": no match");
    for (SortKey key = SORT_SELF; summary->selects_rows && key <= SORT_TOTAL; key++) {
        const Delta *delta = change_delta(change, key);
        bool adds_nothing =
            !figure_known(delta->figure) || delta->figure.value == change->self.figure.value;
        if (key == SORT_SELF || !adds_nothing)
            buffer_printf(out, "%s %s %s (%s%s)", key == SORT_SELF ? ":" : ",", sort_key_name(key),
                          change_amount(delta, summary->unit, by_share).text,
                          change_ratio(change, key, by_share).text,
                          change_is_noise(delta, by_share) ? ", noise" : "");
    }
}

static void describe_matches(const Summary *summary, Buffer *out) {
    if (!summary->matched_rows) {
        buffer_add_string(out, ": no match");
        return;
    }
    const Costs *matched = &summary->matched;
    buffer_printf(out, ": %s row%s", number_in_full(exactly((double)summary->matched_rows)).text,
                  PLURAL(summary->matched_rows));
    if (figure_known(matched->self))
        buffer_printf(out, ", self %s", number_percent(matched->self).text);
    if (figure_known(matched->total))
        buffer_printf(out, ", total %s", number_percent(matched->total).text);
}

void describe_selection(const Settings *settings, const Summary *summary, const Glyphs *glyphs,
                        Buffer *out) {
    const Query *query = &settings->query;
    size_t start = out->length;
    bool transforms = false;
    bool only_hides = !summary->steps_only_choose_rows;
    for (size_t i = 0; i < query->step_count; i++) {
        start_crumb(start, glyphs, out);
        describe_step(&query->steps[i], summary, glyphs, out);
        transforms |= query->steps[i].kind != STEP_ONLY;
        only_hides &= query->steps[i].kind == STEP_HIDE;
    }
    /* Hiding moves cost, and keeps all of it. */
    if (query->step_count && !only_hides && figure_known(summary->kept) && !summary->base_runs)
        buffer_printf(out, ": %s", number_percent(summary->kept).text);
    if (transforms && summary->steps_only_choose_rows)
        buffer_add_string(out, " (rows only: no stacks)");
    if (query->fold_recursion) {
        start_crumb(start, glyphs, out);
        buffer_add_string(out, "recursion folded");
    }
    if (query->shows_inlined && summary->can_inline) {
        start_crumb(start, glyphs, out);
        buffer_add_string(out, "inlined functions shown");
    }
    if (query->shows_wrappers && summary->build == BUILD_PROCESSES) {
        start_crumb(start, glyphs, out);
        buffer_add_string(out, "wrappers shown");
    }
    if (summary->filtered) {
        start_crumb(start, glyphs, out);
        buffer_printf(out, "/%s", settings->filter);
        if (!settings->view->is_listing && settings->view->tree.shape != TREE_ACTIVITY &&
            !summary->base_runs)
            describe_matches(summary, out);
    }
    if (summary->base_runs && out->length > start && !settings->view->is_listing)
        describe_selected_change(settings, summary, out);
    if (settings->relative && settings->view == settings->views->disassembly) {
        start_crumb(start, glyphs, out);
        buffer_add_string(out, "the function shown as 100%");
    }
    if (settings->percent_limit > 0) {
        start_crumb(start, glyphs, out);
        buffer_printf(out, "rows from %g%%", settings->percent_limit);
    }
    if (settings_percent_scale(settings, summary, SORT_SELF) != 1 ||
        settings_percent_scale(settings, summary, SORT_TOTAL) != 1)
        buffer_printf(out, "%sshown as 100%%", glyphs->separator);
}

static void describe_task(const LabelTask *task, bool brief, Buffer *out) {
    bool has_times = !isnan(task->start);
    if (has_times)
        buffer_printf(out, "%.3f to %.3f s", task->start, task->end);
    if (task->parent && !brief)
        buffer_printf(out, "%sstarted by %s", has_times ? ", " : "", task->parent);
}

void describe_place(const Label *label, bool brief, Buffer *out) {
    if (label->task && label->file)
        buffer_printf(out, "%s, ",
                      brief ? text_base_name(text_of(label->file)).start : label->file);
    if (label->task)
        describe_task(label->task, brief, out);
    if (label->include)
        buffer_add_string(out, label->include->spelled);
    if ((label->group != GROUP_FUNCTION && label->group != GROUP_INSTANCE) ||
        (label->file && text_ends_with(text_of(label->name), label->file)))
        return;
    size_t start = out->length;
    Text path = text_of(label->file ? label->file : label->module);
    buffer_add(out, brief ? text_base_name(path) : path);
    if (label->file && label->line)
        buffer_printf(out, ":%u", label->line);
    if (label->line && text_is(text_from(buffer_text(out), start), label->name))
        buffer_truncate(out, start);
}

void describe_remarks(const Node *node, const Outline *outline, const Notation *notation,
                      Buffer *out) {
    const Label *label = node->label;
    if (node->change &&
        change_is_noise(columns_lead_change(outline, node, notation), notation->by_share))
        buffer_add_string(out, " (noise)");
    if (node->printed_rows > 1 && label->group == GROUP_FUNCTION)
        buffer_printf(out, " %s%u", notation->glyphs->times, node->printed_rows);
    if (node->recursive)
        buffer_add_string(out, " (recursive)");
    else if (label->cycle)
        buffer_printf(out, " (cycle %u)", label->cycle);
    if (label->is_outdated)
        buffer_add_string(out, " (of the earlier version)");
    if (label->flags & FUNCTION_INLINED)
        buffer_add_string(out, " (inlined)");
    if (row_notes_of(node) && row_notes_of(node)->inlined_share >= LEAST_INLINED_SHARE)
        buffer_printf(out, " (%.0f%% inlined)", 100 * row_notes_of(node)->inlined_share);
    if (label->flags & FUNCTION_OVERHEAD)
        buffer_add_string(out, " (profiler overhead)");
    remark_on_processes(node, out);
    size_t left_out = outline_left_out(outline, node);
    if (left_out)
        buffer_printf(out, " (+%zu more)", left_out);
}

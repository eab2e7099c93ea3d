#include "ui/reports/fields.h"

#include "ui/content/process_words.h"
#include "ui/text/changes.h"

#include <math.h>
#include <stdio.h>

Phrase field_number(double value) {
    Phrase phrase;
    /* Twelve digits hide the rounding of sums, and keep nanoseconds for a quarter of an hour. */
    snprintf(phrase.text, sizeof phrase.text,
             value == floor(value) && fabs(value) < 1e19 ? "%.0f" : "%.12g", value + 0.0);
    return phrase;
}

static void add_string(Fields *fields, const char *name, const char *string) {
    fields->items[fields->count++] =
        (Field){.name = name, .type = string ? FIELD_STRING : FIELD_NULL, .string = string};
}

static void add_number(Fields *fields, const char *name, bool known, double value) {
    fields->items[fields->count++] = (Field){
        .name = name, .type = known ? FIELD_LITERAL : FIELD_NULL, .literal = field_number(value)};
}

static void add_flag(Fields *fields, const char *name, bool flag) {
    fields->items[fields->count++] =
        (Field){.name = name,
                .type = FIELD_LITERAL,
                .literal = flag ? (Phrase){"true"} : (Phrase){"false"}};
}

static void add_value(Fields *fields, const char *name, Figure figure) {
    add_number(fields, name, figure_known(figure), figure.value);
}

static void add_percent(Fields *fields, const char *name, Figure figure, double scale) {
    add_number(fields, name, figure_known(figure), round(figure.percent * scale * 1e8) / 1e8);
}

static bool any_figure_is(const Costs *costs, Certainty certainty) {
    return costs->self.certainty == certainty || costs->total.certainty == certainty ||
           costs->calls.certainty == certainty;
}

static void add_change(Fields *fields, const Change *change, const Notation *notation) {
    static const char *const PRESENCES[] = {[IS_NEW] = "new", [IS_GONE] = "gone"};
    add_value(fields, "base_self", change->before.self);
    add_percent(fields, "base_self_pct", change->before.self, notation->self_scale);
    add_value(fields, "base_total", change->before.total);
    add_percent(fields, "base_total_pct", change->before.total, notation->total_scale);
    add_value(fields, "base_calls", change->before.calls);
    add_value(fields, "delta_self",
              notation->amounts_comparable ? change->self.figure : (Figure){0});
    add_percent(fields, "delta_self_pct", change->self.figure, notation->self_scale);
    add_value(fields, "delta_total",
              notation->amounts_comparable ? change->total.figure : (Figure){0});
    add_percent(fields, "delta_total_pct", change->total.figure, notation->total_scale);
    add_flag(fields, "self_noise", change_is_noise(&change->self, notation->by_share));
    add_flag(fields, "total_noise", change_is_noise(&change->total, notation->by_share));
    add_string(fields, "status", PRESENCES[change->presence]);
}

void fields_add_process(Fields *fields, const ProcessRef *process) {
    const RecordedProcess *facts =
        process ? facts_of(*process) : &(RecordedProcess){.status = NO_STATUS};
    add_value(fields, "pid",
              figure_count(process ? process->profile->tasks.items[process->task].pid : ABSENT));
    fields->items[fields->count++] = (Field){.name = "command",
                                             .type = facts->word_count ? FIELD_COMMAND : FIELD_NULL,
                                             .process = process};
    add_string(fields, "directory",
               process && facts->directory ? profile_string(process->profile, facts->directory)
                                           : NULL);
    /* As a shell gives it. */
    add_number(fields, "exit", facts->status != NO_STATUS,
               facts->status < 0 ? 128.0 - facts->status : facts->status);
    add_flag(fields, "ccache_hit", facts->flags & FUNCTION_CACHED);
}

void fields_add_named(Fields *fields, const Node *node, const char *name) {
    NamedFigure named = node_named_figure(node, name);
    if (strcmp(named.name->unit, UNIT_FLAG) == 0)
        add_flag(fields, name, named.figure.value != 0);
    else
        add_value(fields, name, named.figure);
}

void fields_of(const Tree *tree, const Node *node, const Notation *notation, Fields *fields) {
    const Label *label = node->label;
    const Costs costs = node_costs(node);
    fields->count = 0;
    add_string(fields, "name", label->name);
    add_string(fields, "symbol", label->symbol);
    add_string(fields, "module", label->module);
    add_string(fields, "file", label->file);
    add_number(fields, "line", label->line > 0, label->line);
    add_value(fields, "self", costs.self);
    add_percent(fields, "self_pct", costs.self, notation->self_scale);
    add_value(fields, "total", costs.total);
    add_percent(fields, "total_pct", costs.total, notation->total_scale);
    add_value(fields, "calls", costs.calls);
    add_flag(fields, "estimated",
             any_figure_is(&costs, ESTIMATED) || any_figure_is(&costs, AT_MOST) ||
                 (notation->amounts_estimated && figure_known(costs_weight(&costs))));
    add_flag(fields, "lower_bound", any_figure_is(&costs, AT_LEAST));
    if (notation->compares)
        add_change(fields, node->change ? node->change : &(Change){0}, notation);
    if (notation->group == GROUP_PROCESS || notation->group == GROUP_TASK || tree->lists_tasks)
        add_value(fields, "pid", figure_count(label->task ? label->task->pid : ABSENT));
    if (notation->group == GROUP_TASK || tree->lists_tasks)
        add_value(fields, "tid", figure_count(label->task ? label->task->tid : ABSENT));
    if (notation->group == GROUP_INCLUDE) {
        add_string(fields, "header", label->include ? label->include->header : NULL);
        add_string(fields, "spelled", label->include ? label->include->spelled : NULL);
    }
    if (tree->lists_processes)
        fields_add_process(fields, node->process);
    for (size_t i = 0; i < tree->figure_count; i++) {
        const FigureName *named = &tree->figure_names[i];
        if (!named->answers_for_self)
            fields_add_named(fields, node, named->name);
    }
    for (size_t i = 0; i < tree->text_count; i++)
        add_string(fields, tree->text_names[i], node->texts ? node->texts[i] : NULL);
}

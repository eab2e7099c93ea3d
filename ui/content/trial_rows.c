#include "ui/content/trial_rows.h"

#include "model/build/include_trees.h"
#include "ui/content/prose.h"

#include <math.h>

/* Two identical compiles differ by about this part of their time, or else by these seconds. */
#define NOISE 0.015
#define LEAST_NOISE 0.005

#define SECONDS(value) number_amount(exactly(value), UNIT_SECONDS).text
#define COUNT(value) number_in_full(exactly((double)(value))).text

static Figure saving_of(const TrialResult *result) {
    double saving = result->before - result->after;
    return result->compiles
               ? (Figure){saving, result->before > 0 ? 100 * saving / result->before : 0, EXACT}
               : (Figure){0};
}

void trial_write_outcome(const TrialResult *result, Buffer *out) {
    Figure saving = saving_of(result);
    prose_write(out, "Without @ at @: ", result->line->include->spelled, result->line->name);
    if (!result->compiles) {
        prose_write(out, "does not compile");
        return;
    }
    prose_write(out, error_is_set(&result->new_warning) ? "compiles with a new warning, "
                                                        : "compiles, ");
    if (fabs(saving.value) <= fmax(NOISE * result->before, LEAST_NOISE * (double)result->units))
        prose_write(out, "saves nothing beyond noise");
    else
        prose_write(out, "$ $ CPU", saving.value > 0 ? "saves" : "costs a further",
                    SECONDS(fabs(saving.value)));
}

void trial_write_detail(const TrialResult *result, Buffer *out) {
    if (!result->compiles) {
        prose_write(out, "@", result->first_error.message);
        return;
    }
    if (error_is_set(&result->new_warning))
        prose_write(out, "@. ", result->new_warning.message);
    prose_write(out,
                "The compiler took $ with the line and $ without it, in $ unit$; $ was predicted. ",
                SECONDS(result->before), SECONDS(result->after), COUNT(result->units),
                PLURAL(result->units), SECONDS(result->predicted));
    if (result->unseen_units)
        prose_write(out, "The includes of $ other unit$ are not known. ",
                    COUNT(result->unseen_units), PLURAL(result->unseen_units));
    prose_write(out, "Nothing was linked or run, and other configurations may need the line.");
}

void trial_write_purpose(const TrialPlan *plan, Buffer *out) {
    double cpu = 0;
    ARRAY_EACH (unit, plan->units)
        cpu += 2 * (double)profile_process(plan->profile, unit->unit->task)->cpu / NANOSECONDS;
    prose_write(out,
                "This compiles $ unit$ with and without @ at @, in about $ of CPU time, and writes "
                "no file.",
                COUNT(plan->units.count), PLURAL(plan->units.count), plan->line->include->spelled,
                plan->line->name, SECONDS(cpu));
}

static void load_result(Tree *tree, Node *root) {
    (void)root;
    const TrialResult *result = *(const TrialResult **)tree->state;
    Buffer outcome = {0};
    Buffer detail = {0};
    trial_write_outcome(result, &outcome);
    trial_write_detail(result, &detail);
    Prose prose = {outcome.bytes, {detail.bytes}, {""}};
    Node *node = prose_add_row(tree, prose, *result->line, saving_of(result));
    tree_add_figures(tree, node,
                     (Figure[]){figure_count(result->compiles), saving_of(result),
                                exactly(result->predicted), figure_count((int64_t)result->units)});
    tree_add_texts(
        tree, node,
        (const char *[]){result->compiles ? NULL : result->first_error.message,
                         error_is_set(&result->new_warning) ? result->new_warning.message : NULL});
    buffer_free(&outcome);
    buffer_free(&detail);
}

static Match match(Tree *tree, Node *node) {
    (void)tree, (void)node;
    return MATCH_HERE;
}

Tree *trial_rows_create(const TrialResult *result) {
    static const TreeKind KIND = {load_result, match, NULL};
    static const FigureName FIGURES[] = {{.name = "compiles", .unit = UNIT_FLAG},
                                         {.name = FIGURE_SAVING, .unit = UNIT_SECONDS},
                                         {.name = "predicted", .unit = UNIT_SECONDS},
                                         {.name = FIGURE_UNITS, .unit = "units"}};
    static const char *const TEXTS[] = {"error", "warning"};
    Tree *tree = tree_create(&KIND, sizeof result);
    *(const TrialResult **)tree->state = result;
    tree->provides.total = true;
    tree->figure_names = FIGURES;
    tree->figure_count = COUNT_OF(FIGURES);
    tree->text_names = TEXTS;
    tree->text_count = COUNT_OF(TEXTS);
    return tree;
}

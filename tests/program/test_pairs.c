/* Every two kinds of input, merged and compared, through every view of every metric. Each gives a
 * report or a refusal, and the figures are those that the inputs have by themselves. */
#include "tests/program/input_kinds.h"
#include "tests/support/inquiry.h"
#include "ui/text/display.h"

#define assert_same_cost(actual, expected)                                                         \
    assert_near(actual, expected, 1e-6 * fabs(expected) + 1e-9)

/* An input by itself. */
typedef struct {
    const char *path;
    ARRAY(yajl_val) reports; /* the flat view of each metric, the default first */
} Side;

static ARRAY(Side) sides;

static const char *metric_of(yajl_val report) {
    return member_string(member_of(report, "metric"), "name");
}

/* NULL if the input lacks that metric. */
static yajl_val report_of(const Side *side, const char *metric) {
    ARRAY_EACH (report, side->reports)
        if (strcmp(metric_of(*report), metric) == 0)
            return *report;
    return NULL;
}

static double or_zero(double figure) {
    return isnan(figure) ? 0 : figure;
}

/* Over the rows with this name, or with NULL over all. The report may be NULL. */
static double sum_of(yajl_val report, const char *field, const char *name) {
    double sum = 0;
    yajl_val row = NULL;
    for (size_t i = 0; (row = member_item(report, "rows", i)); i++)
        if (!name || strcmp(member_string(row, "name"), name) == 0)
            sum += or_zero(member_number(row, field));
    return sum;
}

static yajl_val ask_flat(Inquiry *inquiry, const char *metric) {
    yajl_val report =
        inquiry_ask(inquiry, WORDS("--view=flat", metric ? "--metric" : NULL, metric));
    assert_string_equal(inquiry->refusal.message, "");
    return report;
}

static Text view_choices(void) {
    size_t index = 0;
    while (strcmp(option_at(index)->name, "view") != 0)
        index++;
    return text_of(option_at(index)->argument);
}

/* Here and below, a NULL metric is the default. */
static void ask_every_view(Inquiry *inquiry, const char *metric) {
    for (Text rest = view_choices(); rest.length;) {
        Text name = text_take_until(&rest, '|');
        char view[64];
        snprintf(view, sizeof view, "--view=%.*s", TEXT_ARGS(name));
        yajl_tree_free(inquiry_ask(inquiry, WORDS(view, metric ? "--metric" : NULL, metric)));
        inquiry_draw(inquiry);
    }
}

static void ask_about_row(Inquiry *inquiry, const char *metric, yajl_val row) {
    static const char *const QUESTIONS[] = {"--callers", "--callees", "--annotate"};
    for (size_t i = 0; i < COUNT_OF(QUESTIONS); i++)
        yajl_tree_free(
            inquiry_ask(inquiry, WORDS("--view=flat", QUESTIONS[i], member_string(row, "name"),
                                       metric ? "--metric" : NULL, metric)));
}

static void ask_about_every_row(Inquiry *inquiry, const char *metric, const Side *side) {
    yajl_val row = NULL;
    for (size_t i = 0; (row = member_item(side->reports.items[0], "rows", i)); i++)
        ask_about_row(inquiry, metric, row);
}

/* The one that spends most in its callees, since it has the most to show. */
static yajl_val chief_caller(const Side *side) {
    yajl_val chief = NULL, row = NULL;
    double most = -1;
    for (size_t i = 0; (row = member_item(side->reports.items[0], "rows", i)); i++) {
        double below = or_zero(member_number(row, "total") - member_number(row, "self"));
        if (below > most) {
            most = below;
            chief = row;
        }
    }
    return chief;
}

static bool has_note(yajl_val report, const char *words) {
    yajl_val note = NULL;
    for (size_t i = 0; (note = member_item(report, "notes", i)); i++)
        if (YAJL_IS_STRING(note) && strstr(note->u.string, words))
            return true;
    return false;
}

/* Default metrics of one unit are added together under the first one's name. */
static yajl_val second_part(yajl_val merged, const Side *first, const Side *second) {
    yajl_val part = report_of(second, metric_of(merged));
    if (!has_note(merged, "have one unit and were added together"))
        return part;
    if (report_of(first, metric_of(merged)) == first->reports.items[0])
        return second->reports.items[0];
    return part == second->reports.items[0] ? NULL : part;
}

static void assert_adds_up(yajl_val merged, const Side *first, const Side *second) {
    yajl_val parts[] = {report_of(first, metric_of(merged)), second_part(merged, first, second)};
    double total =
        or_zero(member_number(parts[0], "total")) + or_zero(member_number(parts[1], "total"));
    assert_same_cost(member_number(merged, "total"), total);
    yajl_val reports[] = {parts[0], parts[1], merged}, row = NULL;
    for (size_t report = 0; report < COUNT_OF(reports); report++) {
        for (size_t i = 0; (row = member_item(reports[report], "rows", i)); i++) {
            const char *name = member_string(row, "name");
            double self = sum_of(parts[0], "self", name) + sum_of(parts[1], "self", name);
            assert_same_cost(sum_of(merged, "self", name), self);
        }
    }
}

static void ask_merged(Inquiry *inquiry, const Side *first, const Side *second) {
    const Profile *profile = study_summary(inquiry->job.study)->profile;
    ARRAY_EACH (each, profile->metrics) {
        const char *metric = profile_string(profile, each->name);
        yajl_val flat = ask_flat(inquiry, metric);
        assert_adds_up(flat, first, second);
        yajl_tree_free(flat);
        ask_every_view(inquiry, metric);
        ask_about_every_row(inquiry, metric, first);
        if (second != first)
            ask_about_every_row(inquiry, metric, second);
    }
}

static void merge(const Side *first, const Side *second) {
    Inquiry inquiry;
    const char *const *inputs = WORDS(first->path, second->path);
    if (inquiry_open(&inquiry, inputs) || first == second) {
        assert_string_equal(inquiry.refusal.message, "");
        ask_merged(&inquiry, first, second);
    } else {
        assert_contains(inquiry.refusal.message, second->path);
        assert_contains(inquiry.refusal.message, "; open them separately");
    }
    inquiry_close(&inquiry);
}

static void ask_compared(Inquiry *inquiry, const char *metric, const Side *base, const Side *side) {
    yajl_val flat = ask_flat(inquiry, metric);
    yajl_val after = metric ? report_of(side, metric) : side->reports.items[0];
    yajl_val before = report_of(base, metric_of(after));
    before = before ? before : base->reports.items[0];
    assert_same_cost(member_number(flat, "total"), member_number(after, "total"));
    assert_same_cost(member_number(flat, "base_total"), member_number(before, "total"));
    assert_same_cost(sum_of(flat, "self", NULL), sum_of(after, "self", NULL));
    assert_same_cost(sum_of(flat, "base_self", NULL), sum_of(before, "self", NULL));
    yajl_tree_free(flat);
    ask_every_view(inquiry, metric);
    ask_about_row(inquiry, metric, chief_caller(base));
    ask_about_row(inquiry, metric, chief_caller(side));
}

static void compare(const Side *base, const Side *side) {
    Inquiry inquiry;
    const char *const *inputs = WORDS("--shares", "--base", base->path, side->path);
    inquiry_open(&inquiry, inputs);
    assert_string_equal(inquiry.refusal.message, "");
    ask_compared(&inquiry, NULL, base, side);
    /* The default is done. */
    for (size_t i = 1; i < side->reports.count; i++) {
        const char *metric = metric_of(side->reports.items[i]);
        if (report_of(base, metric)) {
            ask_compared(&inquiry, metric, base, side);
            continue;
        }
        /* Or it is short for one of the base's, as "cycles" is for "cycles:u". */
        yajl_val report = inquiry_ask(&inquiry, WORDS("--view=flat", "--metric", metric));
        if (!report)
            assert_contains(inquiry.refusal.message, "no metric");
        yajl_tree_free(report);
    }
    inquiry_close(&inquiry);
}

static void load_side(const InputKind *kind, const char *path) {
    Inquiry inquiry;
    const char *const *inputs = WORDS(path);
    inquiry_open(&inquiry, inputs);
    assert_string_equal(inquiry.refusal.message, "");
    Side side = {.path = path};
    ARRAY_PUSH(side.reports, ask_flat(&inquiry, NULL));
    const Profile *profile = study_summary(inquiry.job.study)->profile;
    /* A gmon.out is read as the text that gprof makes of it. */
    assert_string_equal(profile->format, kind->path ? kind->format : "gprof");
    ARRAY_EACH (metric, profile->metrics)
        if (!report_of(&side, profile_string(profile, metric->name)))
            ARRAY_PUSH(side.reports, ask_flat(&inquiry, profile_string(profile, metric->name)));
    ARRAY_PUSH(sides, side);
    inquiry_close(&inquiry);
}

static int load_sides(void **state __attribute__((unused))) {
    display_init();
    const InputKind *kind = NULL;
    for (size_t i = 0; (kind = input_kind_at(i)); i++) {
        const char *path = input_kind_path(kind);
        if (path)
            load_side(kind, path);
    }
    return 0;
}

static int free_sides(void **state) {
    ARRAY_EACH (side, sides) {
        ARRAY_EACH (report, side->reports)
            yajl_tree_free(*report);
        ARRAY_FREE(side->reports);
    }
    ARRAY_FREE(sides);
    return inquiry_name_unfinished(state);
}

TEST(every_format_has_an_input) {
    const Format *format = NULL;
    for (size_t i = 0; (format = format_at(i)); i++) {
        size_t at = 0;
        while (input_kind_at(at) && strcmp(input_kind_at(at)->format, format->name) != 0)
            at++;
        if (!input_kind_at(at))
            fail_msg("add an input of %s to tests/program/input_kinds.c", format->name);
    }
}

TEST(merged_inputs_add_up_or_are_refused) {
    ARRAY_EACH (first, sides)
        ARRAY_EACH (second, sides)
            merge(first, second);
}

TEST(compared_inputs_keep_their_figures) {
    ARRAY_EACH (base, sides)
        ARRAY_EACH (side, sides)
            compare(base, side);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_has_an_input),
        cmocka_unit_test_teardown(merged_inputs_add_up_or_are_refused, inquiry_name_unfinished),
        cmocka_unit_test_teardown(compared_inputs_keep_their_figures, inquiry_name_unfinished),
    };
    return cmocka_run_group_tests(tests, load_sides, free_sides);
}

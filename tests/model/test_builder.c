#include "model/profile/builder.h"
#include "model/profile/limits.h"
#include "tests/support/testing.h"

/* A builder with one metric, one function and one sample of it. */
typedef struct {
    Error error;
    Builder *builder;
    Profile *profile;
    MetricId metric;
    FunctionId function;
    FrameId frame;
    SampleId sample;
} Scene;

static void begin(Scene *scene, const char *unit) {
    *scene = (Scene){0};
    Builder *builder = scene->builder = builder_create(&scene->error);
    scene->profile = builder_profile(builder);
    scene->metric = builder_metric(builder, text_of("cost"), text_of(unit), SHAPE_FLAT);
    scene->function =
        builder_function(builder, &(Function){.name = builder_string(builder, text_of("f"))});
    scene->frame = builder_entry(builder, scene->function);
    scene->sample = builder_sample(builder, builder_stack(builder, ROOT_STACK, scene->frame), 0);
}

static Metric *metric_of(Scene *scene) {
    return builder_metric_at(scene->builder, scene->metric);
}

static void add_cost(Scene *scene, int64_t self) {
    builder_add_cost(scene->builder, scene->sample, scene->metric, self);
}

static void assert_accepted(Scene *scene) {
    Profile *profile = builder_finish(scene->builder);
    assert_string_equal(scene->error.message, "");
    assert_non_null(profile);
    profile_free(profile);
}

static void assert_failed(Scene *scene, const char *cause) {
    assert_null(builder_finish(scene->builder));
    assert_contains(scene->error.message, cause);
}

TEST(functions_differ_by_place_and_variant_but_not_flags) {
    Scene scene;
    begin(&scene, "samples");
    StringId f = builder_string(scene.builder, text_of("f"));
    const Function others[] = {{.name = f, .module = f},
                               {.name = f, .file = f},
                               {.name = f, .line = 1},
                               {.name = f, .variant = 1}};
    for (size_t i = 0; i < 2 * COUNT_OF(others); i++)
        assert_int_equal(builder_function(scene.builder, &others[i % COUNT_OF(others)]),
                         1 + i % COUNT_OF(others));
    assert_int_equal(
        builder_function(scene.builder, &(Function){.name = f, .flags = FUNCTION_KERNEL}),
        scene.function);
    assert_int_equal(scene.profile->functions.items[scene.function].flags, FUNCTION_KERNEL);
    assert_accepted(&scene);
}

TEST(items_are_found_again_after_their_tables_grow) {
    enum { COUNT = 3000 };
    Scene scene;
    begin(&scene, "samples");
    Builder *builder = scene.builder;
    for (uint32_t i = 0; i < 2 * COUNT; i++) {
        uint32_t line = i % COUNT;
        FrameId frame = builder_frame(builder, scene.function, 0, line);
        assert_int_equal(frame, line);
        StackId stack = builder_stack(builder, ROOT_STACK, frame);
        assert_int_equal(stack, line + 1);
        assert_int_equal(builder_arc(builder, frame, scene.function, 0), line);
        assert_int_equal(builder_sample(builder, stack, 0), 2 * line);
        assert_int_equal(builder_sample(builder, stack, 1), 2 * line + 1);
    }
    assert_accepted(&scene);
}

TEST(unknown_is_not_zero) {
    Scene scene;
    begin(&scene, "samples");
    add_cost(&scene, ABSENT);
    assert_int_equal(column_get(&metric_of(&scene)->self, scene.sample), ABSENT);
    SampleId later = builder_new_sample(scene.builder, ROOT_STACK, 0);
    builder_add_cost(scene.builder, later, scene.metric, 0);
    assert_int_equal(column_get(&metric_of(&scene)->self, later), 0);
    assert_int_equal(column_get(&metric_of(&scene)->self, scene.sample), ABSENT);
    assert_int_equal(builder_sum(scene.builder, ABSENT, ABSENT), ABSENT);
    assert_int_equal(builder_sum(scene.builder, 5, ABSENT), 5);
    assert_accepted(&scene);
}

TEST(repeated_rows_add_up) {
    Scene scene;
    begin(&scene, "samples");
    builder_add_row(scene.builder, scene.metric, &(ReportRow){scene.frame, 0, 1, 10, 3, 1.5, 15});
    builder_add_row(scene.builder, scene.metric, &(ReportRow){scene.frame, 0, 2, 20, 4, 3, NAN});
    const Printed *printed = metric_printed(metric_of(&scene), scene.sample);
    assert_int_equal(metric_total(metric_of(&scene)), 3);
    assert_int_equal(column_get(&scene.profile->calls, scene.sample), 7);
    assert_int_equal(printed->total, 30);
    assert_int_equal(printed->rows, 2);
    assert_near(printed->self_percent, 4.5, 0);
    assert_true(isnan(printed->total_percent));
    assert_accepted(&scene);
}

TEST(only_a_remainder_beyond_rounding_gets_a_row) {
    Scene scene;
    begin(&scene, "samples");
    add_cost(&scene, 90);
    metric_of(&scene)->stated_total = 100;
    builder_add_remainder(scene.builder, scene.metric, 10);
    assert_int_equal(scene.profile->samples.count, 1);
    builder_add_remainder(scene.builder, scene.metric, 9);
    assert_int_equal(column_get(&metric_of(&scene)->self, 1), 10);
    assert_int_equal(
        profile_function_of(scene.profile, profile_sample_frame(scene.profile, 1))->flags,
        FUNCTION_UNLISTED);
    assert_true(metric_of(&scene)->omits_rows);
    assert_accepted(&scene);
}

TEST(refining_scales_the_known_figures) {
    Scene scene;
    begin(&scene, "samples");
    ArcId arc = builder_arc(scene.builder, scene.frame, scene.function, 0);
    add_cost(&scene, 2);
    builder_add_arc_cost(scene.builder, arc, scene.metric, ABSENT, 3);
    builder_refine_metric(scene.builder, scene.metric, 1000);
    add_cost(&scene, builder_amount(scene.builder, scene.metric, 0.25));
    assert_int_equal(column_get(&metric_of(&scene)->self, scene.sample), 2250);
    assert_int_equal(metric_total(metric_of(&scene)), 2250);
    assert_int_equal(column_get(&metric_of(&scene)->arc_total, arc), 3000);
    assert_int_equal(column_get(&metric_of(&scene)->arc_self, arc), ABSENT);
    assert_accepted(&scene);
}

TEST(costs_overflow_even_when_they_cancel) {
    for (int extra = -1; extra <= 1; extra += 2) {
        Scene scene;
        begin(&scene, "samples");
        add_cost(&scene, INT64_MAX);
        assert_false(error_is_set(&scene.error));
        add_cost(&scene, extra);
        assert_failed(&scene, "2^63");
    }
}

TEST(calls_arcs_and_refinement_overflow) {
    Scene scene;
    begin(&scene, "samples");
    builder_add_calls(scene.builder, scene.sample, INT64_MAX);
    builder_add_calls(scene.builder, scene.sample, 1);
    assert_failed(&scene, "2^63");

    begin(&scene, "samples");
    ArcId arc = builder_arc(scene.builder, scene.frame, scene.function, 0);
    builder_add_arc_cost(scene.builder, arc, scene.metric, 0, -INT64_MAX);
    builder_add_arc_cost(scene.builder, arc, scene.metric, 0, -1); /* would become ABSENT */
    assert_failed(&scene, "2^63");

    begin(&scene, "samples");
    add_cost(&scene, INT64_MAX / 999);
    builder_refine_metric(scene.builder, scene.metric, 1000);
    assert_failed(&scene, "2^63");
}

TEST(amounts_must_fit) {
    const double amounts[] = {1e10, -1e10, INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        Scene scene;
        begin(&scene, UNIT_SECONDS);
        assert_int_equal(builder_amount(scene.builder, scene.metric, 0.29), 290000000);
        builder_amount(scene.builder, scene.metric, amounts[i]);
        assert_failed(&scene, "2^63");
    }
}

TEST(stack_depth_is_limited) {
    Scene scene;
    begin(&scene, "samples");
    StackId stack = ROOT_STACK;
    for (int depth = 0; depth < LIMIT_STACK_DEPTH; depth++)
        stack = builder_stack(scene.builder, stack, scene.frame);
    assert_false(error_is_set(&scene.error));
    assert_true(builder_stack(scene.builder, stack, scene.frame) < scene.profile->stacks.count);
    assert_failed(&scene, "frames deep");
}

TEST(metrics_are_limited) {
    Scene scene;
    begin(&scene, "samples");
    for (int count = 1; count <= LIMIT_METRICS; count++) {
        assert_false(error_is_set(&scene.error));
        Buffer name = {0};
        buffer_printf(&name, "event %d", count);
        MetricId id = builder_metric(scene.builder, buffer_text(&name), text_of("x"), SHAPE_FLAT);
        assert_true(id < scene.profile->metrics.count);
        buffer_free(&name);
    }
    assert_failed(&scene, "events or metrics");
}

TEST(notes_and_facts_are_kept_once_and_notes_are_limited) {
    Scene scene;
    begin(&scene, "samples");
    builder_fact(scene.builder, "Command", text_of(" make "));
    builder_fact(scene.builder, "Command", text_of("make"));
    builder_fact(scene.builder, "Host", text_of(" "));
    assert_int_equal(scene.profile->facts.count, 1);
    for (int i = 0; i < 4 * LIMIT_NOTES; i++)
        builder_note(scene.builder, "Note %d.", i / 2);
    assert_int_equal(scene.profile->notes.count, LIMIT_NOTES + 1);
    assert_string_equal(profile_string(scene.profile, scene.profile->notes.items[1].text),
                        "Note 1.");
    assert_contains(profile_string(scene.profile, ARRAY_LAST(scene.profile->notes).text),
                    "left out");
    assert_accepted(&scene);
}

TEST(counts_are_limited) {
    Scene scene;
    begin(&scene, "samples");
    /* Really adding that many would take gigabytes. */
    scene.profile->samples.count = LIMIT_ITEMS;
    assert_int_equal(builder_new_sample(scene.builder, ROOT_STACK, 0), scene.sample);
    assert_failed(&scene, "more than 100000000 distinct samples");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_differ_by_place_and_variant_but_not_flags),
        cmocka_unit_test(items_are_found_again_after_their_tables_grow),
        cmocka_unit_test(unknown_is_not_zero),
        cmocka_unit_test(repeated_rows_add_up),
        cmocka_unit_test(only_a_remainder_beyond_rounding_gets_a_row),
        cmocka_unit_test(refining_scales_the_known_figures),
        cmocka_unit_test(costs_overflow_even_when_they_cancel),
        cmocka_unit_test(calls_arcs_and_refinement_overflow),
        cmocka_unit_test(amounts_must_fit),
        cmocka_unit_test(stack_depth_is_limited),
        cmocka_unit_test(metrics_are_limited),
        cmocka_unit_test(notes_and_facts_are_kept_once_and_notes_are_limited),
        cmocka_unit_test(counts_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/profiles.h"

#define CLANG "trace/oven.cpp.json"
#define VECTOR "Source: /usr/include/c++/12/vector"
#define assert_microseconds(actual, expected) assert_near((actual)*1e6, expected, 1e-4)

static Profile *trace_of(const char *events) {
    return profile_from_json("trace", events);
}

static uint32_t flags(const Profile *profile, const char *name) {
    return stored(profile, NULL, name).function->flags;
}

TEST(events_nest_by_time_in_any_order) {
    Profile *profile = trace_of("[{'ph':'X','ts':70,'dur':30,'name':'cool'},"
                                "{'ph':'X','ts':0,'dur':100,'name':'bake'},"
                                "{'ph':'E','ts':100},{'ph':'B','ts':40,'name':'rest'},"
                                "{'ph':'i','ts':50,'name':'ping'},"
                                "{'ph':'X','ts':500,'dur':10,'name':'Total bill'}]");
    assert_microseconds(stored_total(profile, NULL), 110);
    assert_microseconds(stored(profile, NULL, "bake").self, 40);
    assert_microseconds(stored(profile, NULL, "rest").self, 30);
    assert_int_equal(profile->metrics.items[0].build, BUILD_NONE);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(threads_are_apart_and_named) {
    Profile *profile =
        trace_of("[{'ph':'X','pid':1,'tid':1,'ts':0,'dur':10,'name':'bake'},"
                 "{'ph':'X','pid':1,'ts':0,'dur':10,'name':'bake'},"
                 "{'ph':'X','pid':2,'tid':'io','ts':0,'dur':10,'name':'bake'},"
                 "{'ph':'M','pid':1,'tid':1,'name':'thread_name','args':{'name':'cook'}}]");
    assert_microseconds(stored(profile, NULL, "bake").total, 30);
    assert_near(stored(profile, NULL, "bake").calls, 3, 0);
    assert_string_equal(profile_string(profile, profile_sample_task(profile, 0)->name), "cook");
    assert_string_equal(profile_string(profile, profile_sample_task(profile, 2)->name), "2/io");
    profile_free(profile);
}

TEST(dates_keep_their_nanoseconds) {
    Profile *profile = trace_of("[{'ph':'B','ts':1700000000000000.001,'name':'bake'},"
                                "{'ph':'E','ts':1700000000000001.126},\n");
    assert_microseconds(stored_total(profile, NULL), 1.125);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(repairs_are_noted) {
    Profile *profile = trace_of("[{'ph':'E','ts':0},{'ph':'B','ts':10,'name':'bake'},"
                                "{'ph':'X','ts':20,'dur':30,'name':'mix'},"
                                "{'ph':'X','ts':40,'dur':60,'name':'rest'},"
                                "{'ph':'X','ts':1e30,'dur':1,'name':'late'},{'ph':'X','ts':1");
    assert_microseconds(stored(profile, NULL, "bake").total, 90);
    assert_microseconds(stored(profile, NULL, "mix").total, 20);
    const char *notes[] = {"never end", "never begin", "overlap", "usable time", "cut off"};
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        assert_true(has_note(profile, notes[i]));
    profile_free(profile);
}

TEST(clang_is_a_build_without_its_totals) {
    Profile *profile = profile_from_fixture("trace", CLANG);
    assert_int_equal(profile->metrics.items[0].build, BUILD_TRACE);
    assert_microseconds(stored_total(profile, NULL), 10000);
    assert_microseconds(stored(profile, NULL, "Frontend").total, 6000);
    assert_int_equal(flags(profile, "Frontend"), FUNCTION_CONTAINER | FUNCTION_FRONT_END);
    assert_int_equal(flags(profile, "Backend"), FUNCTION_CONTAINER | FUNCTION_BACK_END);
    assert_int_equal(flags(profile, "InstantiateClass: std::vector<int>"), FUNCTION_TEMPLATE);
    assert_true(has_note(profile, "lower bounds"));
    assert_int_equal(profile->notes.count, 1);
    profile_free(profile);
}

TEST(headers_keep_their_time_when_they_miss_nesting) {
    Profile *profile = profile_from_fixture("trace", CLANG);
    Stored oven = stored(profile, NULL, "Source: src/oven.h");
    assert_microseconds(oven.total, 2000);
    assert_microseconds(oven.self, 100);
    assert_microseconds(stored(profile, NULL, "ParseClass: Tray").total, 500);
    assert_string_equal(profile_string(profile, oven.function->file), "src/oven.h");
    assert_string_equal(profile_string(profile, oven.function->phase), "Source");
    assert_int_equal(oven.function->flags, FUNCTION_HEADER);
    assert_int_equal(flags(profile, VECTOR), FUNCTION_HEADER | FUNCTION_SYSTEM);
    assert_true(flags(profile, "Source: C:/Program Files (x86)/Windows Kits/10/Include/stdio.h") &
                FUNCTION_SYSTEM);
    profile_free(profile);
}

TEST(only_passes_on_one_function_optimise_it) {
    Profile *profile = profile_from_fixture("trace", CLANG);
    const Function *gvn = stored(profile, NULL, "GVNPass: bake(int)").function;
    assert_string_equal(profile_string(profile, gvn->symbol), "GVNPass: _Z4bakei");
    assert_int_equal(gvn->flags, FUNCTION_OPTIMISED);
    assert_int_equal(flags(profile, "InlinerPass: bake(int)"), FUNCTION_OPTIMISED);
    assert_int_equal(flags(profile, "OptFunction: main"), FUNCTION_OPTIMISED);
    assert_int_equal(flags(profile, "InlinerPass: (bake(int), main)"), 0);
    assert_int_equal(flags(profile, "GlobalOptPass: oven.cpp"), 0);
    assert_int_equal(flags(profile, "LICMPass: <unnamed loop>"), 0);
    assert_int_equal(flags(profile, "RunPass: Verifier"), 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("trace", CLANG, "");
}

TEST(other_json_is_refused) {
    assert_refused(text_of("[{\"name\":\"vinegar\",\"ph\":2,\"ts\":1}]"), "no known");
    assert_refused(text_of("{\"traceEvents\":[]}"), "no samples");
}

TEST(a_trace_without_time_says_why) {
    assert_refused(text_of("[{\"ph\":\"X\",\"ts\":NaN,\"dur\":1}]"), "NaN or Infinity");
    assert_refused(
        text_of("{\"traceEvents\":[{\"pid\":NaN},{\"ph\":\"X\",\"ts\":1,\"dur\":1,\"pid\":1}]}"),
        "NaN or Infinity");
    assert_refused(text_of("[{\"ph\":\"X\",\"ts\":\"NaN\",\"dur\":1}]"), "no usable times");
    assert_refused(text_of("[{\"ph\":\"X\",\"ts\":1,\"dur\":null}]"), "no usable times");
    assert_refused(text_of("[{\"ph\":\"i\",\"ts\":1},{\"ph\":\"C\",\"ts\":2}]"), "hold no time");
}

#define SLICE "{'ph':'X','ts':0,'dur':5,'name':'bake'}"

TEST(events_with_time_that_is_not_read_get_a_warning) {
    static const char *const CASES[][2] = {
        {"[" SLICE ",{'ph':'P','ts':1,'name':'tick'}]", "none of the stackFrames are not read: 1"},
        {"{'traceEvents':[" SLICE "],'samples':[{'ts':1,'sf':2,'weight':7}]}",
         "weights are not read"},
        {"{'traceEvents':[" SLICE "],'samples':[{'ts':1,'sf':2}]}", "under (unknown)"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = trace_of(CASES[i][0]);
        assert_microseconds(stored_total(profile, NULL), 5);
        assert_int_equal(severity_of(profile, CASES[i][1]), SEVERITY_DOUBT);
        profile_free(profile);
    }
    Profile *profile =
        trace_of("[" SLICE ",{'ph':'i','ts':1,'name':'a'},{'ph':'C','ts':1,'name':'b'}]");
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(llvms_other_tools_get_their_details) {
    Profile *profile =
        trace_of("[{'ph':'X','ts':0,'dur':5,'name':'OptFunction','args':{'detail':'_Z3mixv'}},"
                 "{'ph':'X','ts':5,'dur':2,'name':'OptFunction','args':{'detail':'main'}}]");
    assert_microseconds(stored(profile, NULL, "OptFunction: mix()").self, 5);
    assert_int_equal(profile->metrics.items[0].build, BUILD_TRACE);
    profile_free(profile);
    profile = trace_of("{'traceEvents':[{'ph':'X','ts':0,'dur':5,'name':'Parse input files',"
                       "'args':{'detail':'a.o'}}],'beginningOfTime':17}");
    assert_microseconds(stored(profile, NULL, "Parse input files: a.o").self, 5);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_nest_by_time_in_any_order),
        cmocka_unit_test(threads_are_apart_and_named),
        cmocka_unit_test(dates_keep_their_nanoseconds),
        cmocka_unit_test(repairs_are_noted),
        cmocka_unit_test(clang_is_a_build_without_its_totals),
        cmocka_unit_test(headers_keep_their_time_when_they_miss_nesting),
        cmocka_unit_test(only_passes_on_one_function_optimise_it),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(other_json_is_refused),
        cmocka_unit_test(a_trace_without_time_says_why),
        cmocka_unit_test(events_with_time_that_is_not_read_get_a_warning),
        cmocka_unit_test(llvms_other_tools_get_their_details),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

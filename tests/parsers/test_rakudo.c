/* The fixtures' figures are sqlite3's sums over the same rows. */
#include "tests/support/profiles.h"

#define SQL "moarvm-sql/bakery.sql"
#define JSON "moarvm-json/bakery.json"

/* Without the columns that later versions added. */
#define TABLES                                                                                     \
    "CREATE TABLE routines(id INTEGER PRIMARY KEY ASC, name TEXT, line INT, file TEXT);\n"         \
    "CREATE TABLE calls(id INT, parent_id INT, routine_id INT, entries INT, exclusive_time INT, "  \
    "FOREIGN KEY(routine_id) REFERENCES routines(id));\n"
#define SCRIPT                                                                                     \
    TABLES "INSERT INTO routines VALUES ('1','bake','3','a.raku'), ('2','','4','a.raku');\n"

TEST(sql_has_times_calls_allocations_and_collections) {
    Profile *profile = profile_from_fixture("moarvm-sql", SQL);
    Stored knead = stored(profile, NULL, "knead");
    assert_near(knead.self, 0.009086, 1e-12);
    assert_near(knead.calls, 3, 0);
    assert_string_equal(profile_string(profile, knead.function->file), "bakery.nqp");
    assert_int_equal(stored(profile, NULL, "slice'd").function->line, 9);
    assert_near(stored_total(profile, NULL), 0.01196, 1e-12);
    assert_near(stored(profile, "allocations", "knead").self, 179937, 0);
    assert_near(stored(profile, "types", "new NQPArray").self, 60003, 0);
    assert_near(stored(profile, "types", "slice'd").total, 6, 0);
    assert_near(stored(profile, "interpreted", "prove").self, 4, 0);
    assert_near(stored(profile, "gc", "(nursery collection)").self, 0.010273, 1e-12);
    assert_near(stored(profile, "gc", "(nursery collection)").calls, 2, 0);
    assert_int_equal(profile_sample_task(profile, 0)->tid, 1);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(json_has_the_same) {
    Profile *profile = profile_from_fixture("moarvm-json", JSON);
    assert_near(stored_total(profile, NULL), 0.011899, 1e-12);
    assert_near(stored(profile, NULL, "prove").calls, 4, 0);
    assert_int_equal(stored(profile, NULL, "prove").function->line, 6);
    assert_near(stored(profile, "types", "new NQPArray").self, 60003, 0);
    assert_near(stored(profile, "gc", "(nursery collection)").calls, 2, 0);
    assert_int_equal(profile_sample_task(profile, 0)->tid, 1);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(json_keys_may_follow_the_callees_and_numbers_may_be_strings) {
    Profile *profile = profile_from_json(
        "moarvm-json",
        "[{'0':{'file':'a','line':1,'name':'bake'},'1':{'file':'a','line':2,'name':'mix'},'2':'Int'"
        "},"
        "{'call_graph':{'allocations':[{'count':'5','id':'2'}],'callees':[{'deopt_all':1,'deopt_"
        "one':2,"
        "'entries':9,'exclusive_time':'30','id':'1','jit_entries':3,'spesh_entries':2}],"
        "'entries':1,'exclusive_time':10,'id':'0'},'gcs':[{'full':1,'time':4}],'thread':3},"
        "{'call_graph':{'entries':1,'exclusive_time':7,'id':1},'thread':4}]");
    assert_near(stored(profile, NULL, "bake").total, 40e-6, 1e-12);
    assert_near(stored(profile, NULL, "mix").self, 37e-6, 1e-12);
    assert_near(stored(profile, "allocations", "bake").self, 5, 0);
    assert_near(stored(profile, "deopts", "mix").self, 3, 0);
    assert_near(stored(profile, "interpreted", "mix").self, 5, 0);
    assert_near(stored(profile, "gc", "(full collection)").self, 4e-6, 1e-12);
    assert_int_equal(profile_sample_task(profile, 0)->tid, 3);
    assert_true(has_note(profile, "threads count while they wait"));
    profile_free(profile);
}

TEST(the_web_page_opens) {
    Profile *profile = profile_from_text(
        "moarvm-json",
        "<html><script>var before = [{\"a\": 1}];\nvar rawData = JSON.parse('[{\"0\":{\"name\":"
        "\"sym<\\'\\\\\"\\\\\\\\>\",\"line\":1,\"file\":\"a\"}},{\"thread\":1,\"call_graph\":{"
        "\"id\":0,"
        "\"exclusive_time\":5}}]');\nvar after = [{\"value\": 1}];</script></html>\n");
    assert_near(stored(profile, NULL, "sym<'\"\\>").self, 5e-6, 1e-12);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(columns_go_by_name_and_rows_may_be_wrapped) {
    Profile *profile =
        profile_from_text("moarvm-sql", TABLES
                          "INSERT INTO routines VALUES ('1','sym<'')>','3','it's.raku');\n"
                          "DROP TABLE calls;\nINSERT INTO calls VALUES(0,0,1,2,1\n50);\nCOMMIT;\n");
    Stored row = stored(profile, NULL, "sym<')>");
    assert_near(row.self, 150e-6, 1e-12);
    assert_near(row.calls, 2, 0);
    assert_string_equal(profile_string(profile, row.function->file), "it's.raku");
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(a_line_may_be_longer_than_any_limit) {
    enum { CALLS = 200000, PADDING = 80 };
    Buffer script = {0};
    buffer_add_string(&script, SCRIPT "INSERT INTO calls VALUES (0,0,1,1,1)");
    for (int id = 1; id < CALLS; id++)
        buffer_printf(&script, ", (%d,0,2,1,%*d)", id, PADDING, 1);
    buffer_add_string(&script, ";\nEND;\n");
    Profile *profile = profile_from_bytes("moarvm-sql", buffer_text(&script));
    assert_near(stored(profile, NULL, "bake").total, CALLS * 1e-6, 1e-12);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
    buffer_free(&script);
}

TEST(faults_get_a_warning) {
    static const char *const CASES[][2] = {
        {SCRIPT "INSERT INTO calls VALUES (0,0,1,1,5), (1,0,2,1);\nEND;\n", "were skipped: 1"},
        {SCRIPT "INSERT INTO calls VALUES (0,0,1,1,5), (0,0,1,1,5);\nEND;\n", "were skipped: 1"},
        {SCRIPT "INSERT INTO calls VALUES (0,0,1,1,4), (2,1,2,1,1);\nEND;\n", "whose caller"},
        {SCRIPT "INSERT INTO calls VALUES (0,0,9,1,5);\nEND;\n", "(unknown)"},
        {SCRIPT "INSERT INTO calls VALUES (0,0,1,1,5), (1,0,2,1,18446744073709551);\nEND;\n",
         "impossible time"},
        {SCRIPT "INSERT INTO calls VALUES (0,0,1,1,5);\nEND;\n" SCRIPT, "Another profile"},
        {TABLES "INSERT INTO routines VALUES ('1','add_uint32','3','QAST.nqp');\n"
                "INSERT INTO calls VALUES (0,0,1,1,2), (1,0,1,1,3);\nEND;\n",
         "missed some returns, so"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = profile_from_text("moarvm-sql", CASES[i][0]);
        assert_near(stored_total(profile, NULL), 5e-6, 1e-12);
        assert_true(has_note(profile, CASES[i][1]));
        assert_int_equal(warning_count(profile), 1);
        profile_free(profile);
    }
    assert_refused(text_of("CREATE TABLE routines(id INTEGER, exercise TEXT);\n"), "no known");
    assert_refused(text_of("INSERT INTO routines VALUES ('1','a','3','b');\nEND;\n"),
                   "CREATE TABLE");
}

TEST(very_deep_stacks_are_doubted) {
    Buffer script = {0};
    buffer_add_string(&script, SCRIPT "INSERT INTO calls VALUES (0,0,1,1,1)");
    for (int id = 1; id < 3000; id++)
        buffer_printf(&script, ", (%d,%d,2,1,1)", id, id - 1);
    buffer_add_string(&script, ";\nEND;\n");
    Profile *profile = profile_from_bytes("moarvm-sql", buffer_text(&script));
    assert_int_equal(severity_of(profile, "up to 3000 deep"), SEVERITY_DOUBT);
    profile_free(profile);
    buffer_free(&script);
}

TEST(stages_have_their_own_name_and_advice) {
    Profile *profile = profile_from_fixture("stagestats", "stagestats/bakery.txt");
    assert_near(stored(profile, "stages", "parse").self, 0.186, 1e-12);
    assert_contains(profile->advice, "--profile-compile");
    profile_free(profile);
}

#define STAGES(parse) "Stage parse : " #parse "\nStage mast : 0.100\n"

TEST(a_precompiled_module_is_inside_its_users_parse) {
    Profile *profile = profile_from_text(
        "stagestats", "Stage start : 0.000\nprecomp A.rakumod\nprecomp B.rakumod\n" STAGES(0.200)
                          STAGES(0.500) "precomp C.rakumod\n" STAGES(0.200) STAGES(1.500));
    assert_near(stored(profile, NULL, "parse").self, 1.5, 0);
    assert_near(stored_total(profile, NULL), 1.6, 1e-12);
    assert_true(has_note(profile, "part of 'parse'"));
    profile_free(profile);
}

TEST(survives_pasting_and_cuts) {
    assert_survives_pasting("moarvm-sql", SQL, NULL);
    assert_survives_pasting("moarvm-json", JSON, "cat-n grep-n");
    assert_survives_pasting("stagestats", "stagestats/bakery.txt", NULL);
    assert_cuts_are_noticed(SQL);
    assert_cuts_are_noticed(JSON);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sql_has_times_calls_allocations_and_collections),
        cmocka_unit_test(json_has_the_same),
        cmocka_unit_test(json_keys_may_follow_the_callees_and_numbers_may_be_strings),
        cmocka_unit_test(the_web_page_opens),
        cmocka_unit_test(columns_go_by_name_and_rows_may_be_wrapped),
        cmocka_unit_test(a_line_may_be_longer_than_any_limit),
        cmocka_unit_test(faults_get_a_warning),
        cmocka_unit_test(very_deep_stacks_are_doubted),
        cmocka_unit_test(stages_have_their_own_name_and_advice),
        cmocka_unit_test(a_precompiled_module_is_inside_its_users_parse),
        cmocka_unit_test(survives_pasting_and_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/report.h"

#include "model/base/memory.h"
#include "tests/support/json_rows.h"

#include <stdio.h>

const char *json_report(const char *const *arguments) {
    static Process process;
    const char *words[64] = {"--output", "json"};
    for (size_t i = 0; arguments[i]; i++)
        words[i + 2] = arguments[i];
    process_free(&process);
    process = process_run(words);
    assert_string_equal(buffer_string(&process.err), "");
    assert_int_equal(process.status, 0);
    return buffer_string(&process.out);
}

static Text after(Text text, const char *format, const char *word) {
    char wanted[512];
    snprintf(wanted, sizeof wanted, format, word);
    if (!text_contains(text, wanted))
        fail_msg("%s is not in:\n%.*s", wanted, TEXT_ARGS(text));
    return text_from(text, text_find(text, wanted) + strlen(wanted));
}

double json_field(const char *json, const char *name, const char *field) {
    Text row = after(text_of(json), "  {\"name\": \"%s\",", name);
    Text value = after(text_take_until(&row, '\n'), "\"%s\": ", field);
    double number = NAN;
    if (text_starts_with(value, "true") || text_starts_with(value, "false"))
        return text_first(value) == 't';
    assert_true(text_take_decimal(&value, &number) || text_starts_with(value, "null"));
    return number;
}

size_t json_row_count(const char *json) {
    size_t count = 0;
    for (Text rest = text_of(json); rest.length;)
        count += text_starts_with(text_take_until(&rest, '\n'), "  {\"name\"");
    return count;
}

void assert_rows(const char *const *arguments, const char *expected) {
    yajl_val report = json_parse_report(json_report(arguments));
    Buffer rows = {0};
    json_describe_rows(report, &rows);
    assert_string_equal(buffer_string(&rows), expected);
    buffer_free(&rows);
    yajl_tree_free(report);
}

void assert_fails(const char *const *arguments, int status, const char *cause) {
    Process process = process_run(arguments);
    assert_contains(buffer_string(&process.err), cause);
    assert_int_equal(text_find_byte(buffer_text(&process.err), '\n'), process.err.length - 1);
    assert_string_equal(buffer_string(&process.out), "");
    assert_int_equal(process.status, status);
    process_free(&process);
}

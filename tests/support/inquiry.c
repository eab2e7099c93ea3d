#include "tests/support/inquiry.h"

#include "tests/support/exercise.h"
#include "tests/support/screen.h"

static Buffer command;

int inquiry_name_unfinished(void **state __attribute__((unused))) {
    if (command.length)
        fprintf(stderr, "It happened in tests/fixtures, during:%s\n", buffer_string(&command));
    buffer_free(&command);
    return 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers call these
void __asan_on_error(void) {
    inquiry_name_unfinished(NULL);
}

void __ubsan_on_report(void) {
    inquiry_name_unfinished(NULL);
}
// NOLINTEND(bugprone-reserved-identifier)

static Options *parse(Inquiry *inquiry, const char *const *more) {
    ARRAY(const char *) words = {0};
    ARRAY_PUSH(words, "proftui");
    for (const char *const *word = inquiry->inputs; *word; word++)
        ARRAY_PUSH(words, *word);
    for (; more && *more; more++)
        ARRAY_PUSH(words, *more);
    buffer_clear(&command);
    ARRAY_EACH (word, words)
        buffer_printf(&command, strchr(*word, ' ') ? " '%s'" : " %s", *word);
    Options *options = NEW(Options, 1);
    ARRAY_PUSH(inquiry->asked, options);
    Error error = {0};
    options_parse(options, (int)words.count, (char **)words.items, NULL, &error);
    assert_string_equal(error.message, "");
    ARRAY_FREE(words);
    return options;
}

static void assert_answered_or_refused(bool answered, const Error *refusal) {
    assert_int_equal(error_is_set(refusal), !answered);
    assert_lacks(refusal->message, "\n");
    assert_lacks(refusal->message, "(null)");
}

bool inquiry_open(Inquiry *inquiry, const char *const *inputs) {
    *inquiry = (Inquiry){.inputs = inputs};
    inquiry->job.options = parse(inquiry, NULL);
    job_run(&inquiry->job);
    inquiry->refusal = inquiry->job.error;
    assert_answered_or_refused(inquiry->job.study, &inquiry->refusal);
    return inquiry->job.study;
}

void inquiry_close(Inquiry *inquiry) {
    job_free(&inquiry->job);
    ARRAY_EACH (options, inquiry->asked) {
        options_free(*options);
        free(*options);
    }
    ARRAY_FREE(inquiry->asked);
    buffer_free(&command);
}

static yajl_val print_json(Inquiry *inquiry) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    Report report = {.title = "input", .study = inquiry->job.study, .settings = inquiry->settings};
    bool printed = report_print(report, report_form_named("json"), out, &inquiry->refusal);
    fclose(out);
    yajl_val json = printed ? json_parse_report(text) : NULL;
    assert_int_equal(length > 0, printed);
    free(text);
    return json;
}

yajl_val inquiry_ask(Inquiry *inquiry, const char *const *options) {
    Settings *settings = &parse(inquiry, options)->settings;
    inquiry->refusal = (Error){0};
    bool applied = settings_apply(settings, inquiry->job.study, &inquiry->refusal);
    inquiry->settings = applied ? settings : NULL;
    yajl_val report = applied ? print_json(inquiry) : NULL;
    assert_answered_or_refused(report, &inquiry->refusal);
    return report;
}

void inquiry_draw(Inquiry *inquiry) {
    if (!inquiry->settings)
        return;
    App *app = app_create(inquiry->job.study, inquiry->settings, (AppOptions){.title = "input"});
    Canvas canvas = {0};
    canvas_reset(&canvas, 70, 12, true);
    app_render(app, &canvas);
    Buffer text = {0};
    canvas_to_text(&canvas, &text);
    assert_contains(buffer_string(&text), "q quit");
    assert_harmless(buffer_text(&text));
    buffer_free(&text);
    canvas_free(&canvas);
    app_free(app);
}

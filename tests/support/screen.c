#include "tests/support/screen.h"

#include "tests/support/profiles.h"
#include "ui/text/display.h"

#include <ftw.h>

Screen *screen_open(const char *const *arguments) {
    display_init();
    Screen *screen = NEW(Screen, 1);
    ARRAY(char *) words = {0};
    ARRAY_PUSH(words, "proftui");
    for (; *arguments; arguments++)
        ARRAY_PUSH(words, (char *)*arguments);
    Error error = {0};
    options_parse(&screen->options, (int)words.count, words.items, NULL, &error);
    ARRAY_FREE(words);
    assert_string_equal(error.message, "");
    screen->job.options = &screen->options;
    screen->job.interactive = true;
    job_run(&screen->job);
    assert_string_equal(screen->job.error.message, "");
    screen->app = job_create_app(
        &screen->job, text_base_name(text_of(screen->options.inputs.items[0])).start, NULL);
    screen_resize(screen, 80, 24);
    return screen;
}

void screen_close(Screen *screen) {
    app_free(screen->app);
    job_free(&screen->job);
    options_free(&screen->options);
    canvas_free(&screen->canvas);
    buffer_free(&screen->text);
    free(screen);
}

void canvas_to_text(const Canvas *canvas, Buffer *out) {
    const Cell *cell = canvas->cells;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            buffer_add_string(out, cell++->bytes);
        buffer_truncate(out, text_trim_end(buffer_text(out)).length);
        buffer_add_byte(out, '\n');
    }
}

const char *screen_text(Screen *screen) {
    canvas_reset(&screen->canvas, screen->width, screen->height, !screen->options.ascii);
    app_render(screen->app, &screen->canvas);
    buffer_clear(&screen->text);
    canvas_to_text(&screen->canvas, &screen->text);
    return buffer_string(&screen->text);
}

const char *screen_send(Screen *screen, Gesture gesture) {
    app_handle(screen->app, gesture);
    return screen_text(screen);
}

const char *screen_press(Screen *screen, const char *keys) {
    for (Text rest = text_of(keys); rest.length;) {
        int key = key_named(text_take_word(&rest));
        assert_int_not_equal(key, 0);
        screen_send(screen, (Gesture){.key = key});
    }
    return screen_text(screen);
}

const char *screen_type(Screen *screen, const char *text) {
    for (; *text; text++)
        screen_send(screen, (Gesture){.key = (unsigned char)*text});
    return screen_text(screen);
}

const char *screen_resize(Screen *screen, int width, int height) {
    screen->width = width;
    screen->height = height;
    return screen_text(screen);
}

const char *screen_cursor(Screen *screen) {
    screen_text(screen);
    buffer_clear(&screen->text);
    for (int i = 0; i < screen->width * screen->height; i++)
        if (screen->canvas.cells[i].style.attributes == (CURSOR | BOLD))
            buffer_add_string(&screen->text, screen->canvas.cells[i].bytes);
    buffer_truncate(&screen->text, text_trim_end(buffer_text(&screen->text)).length);
    return text_trim_start(buffer_text(&screen->text)).start;
}

static void write_file(const char *path, Text content) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content.start, 1, content.length, file), content.length);
    assert_int_equal(fclose(file), 0);
}

void assert_golden(const char *name, const char *actual) {
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/golden/%s.txt", SOURCE_DIR, name);
    if (getenv("PROFTUI_UPDATE_GOLDEN"))
        write_file(path, text_of(actual));
    Buffer expected = {0};
    read_whole_file(path, &expected);
    if (strcmp(actual, buffer_string(&expected)) != 0) {
        fprintf(stderr, "expected:\n%s\nactual:\n%s\n", buffer_string(&expected), actual);
        fail_msg("the screen differs from %s", path);
    }
    buffer_free(&expected);
}

static char scratch_directory[] = "/tmp/proftui-test-XXXXXX";
static Arena scratch_paths;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(&scratch_paths);
}

const char *scratch_file(const char *name, Text content) {
    if (!scratch_paths.newest) {
        assert_non_null(mkdtemp(scratch_directory));
        atexit(remove_scratch);
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", scratch_directory, name);
    for (char *slash = path + sizeof scratch_directory; (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    write_file(path, content);
    return arena_copy(&scratch_paths, text_of(path));
}

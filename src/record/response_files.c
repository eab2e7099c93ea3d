#include "src/record/response_files.h"

#include "parsers/formats/recording/programs.h"
#include "parsers/native/files.h"
#include "src/system/procfs.h"

#include <sys/stat.h>

#define HAVE_DECL_BASENAME 1
#include <libiberty.h>

enum { MOST_BYTES = 2 << 20, MOST_NESTING = 4 };

static bool read_file(pid_t process, Text path, Buffer *content) {
    Buffer place = {0};
    if (text_first(path) != '/')
        buffer_printf(&place, "%s/", proc_path(process, "cwd").text);
    buffer_add(&place, path);
    struct stat status;
    bool is_read = stat(buffer_string(&place), &status) == 0 && status.st_size > 0 &&
                   status.st_size <= MOST_BYTES &&
                   regular_file_read(buffer_string(&place), content);
    buffer_free(&place);
    return is_read;
}

static void add_word(Text word, Buffer *out) {
    buffer_add(out, word);
    buffer_add_byte(out, '\0');
}

/* rustc takes a line for each argument. The others quote them as GCC does. */
static void add_content(Role role, const Buffer *content, Buffer *out) {
    if (role == ROLE_RUSTC) {
        for (Text rest = text_of(buffer_string(content)); rest.length;)
            add_word(text_take_until(&rest, '\n'), out);
        return;
    }
    char **words = buildargv(buffer_string(content));
    for (char **word = words; *word; word++)
        add_word(text_of(*word), out);
    freeargv(words);
}

static bool expand_once(pid_t process, Role role, Text words, Buffer *out) {
    bool has_changed = false;
    Buffer content = {0};
    buffer_clear(out);
    while (words.length) {
        Text word = text_take_until(&words, '\0');
        if (text_first(word) == '@' && out->length < MOST_BYTES &&
            read_file(process, text_from(word, 1), &content)) {
            add_content(role, &content, out);
            has_changed = true;
        } else {
            add_word(word, out);
        }
    }
    buffer_free(&content);
    return has_changed;
}

bool response_files_expand(pid_t process, Text words, Buffer *out) {
    if (!memmem(words.start, words.length, "\0@", 2))
        return false;
    Role role = program_role(text_of(words.start));
    if (!role_is_in_toolchain(role) || !expand_once(process, role, words, out))
        return false;
    Buffer deeper = {0};
    for (int level = 1;
         level < MOST_NESTING && expand_once(process, role, buffer_text(out), &deeper); level++) {
        buffer_clear(out);
        buffer_add(out, buffer_text(&deeper));
    }
    buffer_free(&deeper);
    return true;
}

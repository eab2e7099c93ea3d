#include "model/query/names.h"

#include "model/profile/profile.h"

#include "model/base/memory.h"

static bool is_word_byte(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (signed char)c < 0;
}

/* The length of "operator<<", "operator()", "->" and others whose brackets do not nest. */
static size_t operator_length(Text rest) {
    if (text_starts_with(rest, "->") || text_starts_with(rest, "=>"))
        return 2;
    Text symbol = rest;
    if (text_first(rest) != 'o' || !text_take_prefix(&symbol, "operator") ||
        is_word_byte(text_first(symbol)))
        return 0;
    if (!text_take_prefix(&symbol, "()") && !text_take_prefix(&symbol, "[]") &&
        !text_take_prefix(&symbol, " "))
        while (text_first(symbol) && strchr("<>=!+-*/%&|^~,", text_first(symbol)))
            symbol = text_from(symbol, 1);
    return rest.length - symbol.length;
}

static bool opens(char c) {
    return c == '<' || c == '(' || c == '{' || c == '[';
}

static bool closes(char c) {
    return c == '>' || c == ')' || c == '}' || c == ']';
}

/* The end of the piece that starts at `at`: a word, a byte, an operator, or a whole bracketed
 * group. A group that never closes, as in Ruby's Array#<<, runs to the end. */
static size_t piece_end(Text name, size_t at) {
    size_t depth = 0;
    if (is_word_byte(name.start[at]) && !operator_length(text_from(name, at))) {
        while (at < name.length && is_word_byte(name.start[at]))
            at++;
        return at;
    }
    do {
        char c = name.start[at];
        size_t length = c == 'o' || c == '-' || c == '=' ? operator_length(text_from(name, at)) : 0;
        if (!length && opens(c))
            depth++;
        else if (!length && closes(c) && depth)
            depth--;
        at += MAX(length, 1);
    } while (depth && at < name.length);
    return at;
}

static size_t separator_length(Text name, size_t at) {
    Text rest = text_from(name, at);
    if (text_starts_with(rest, "::") || text_starts_with(rest, "->"))
        return 2;
    if (text_first(rest) == ':') /* Lua's Class:method, but not Raku's term:sym<x> */
        return rest.length > 1 && is_letter(rest.start[1]) && !text_starts_with(rest, ":sym<");
    return text_first(rest) == '.' || text_first(rest) == '#';
}

/* Not Java's <init>, Python's <module>, Rust's <T as Trait> or Raku's term:sym<x>. */
static bool opens_template(Text name, size_t at) {
    Text before = text_before(name, at);
    if (name.start[at] != '<' || text_ends_with(before, ":sym"))
        return false;
    return is_word_byte(text_last(before)) || text_last(before) == ']' ||
           text_last(before) == ')' || text_ends_with(before, "< ");
}

/* Not "(anonymous namespace)", Go's pkg.(*T).f, or the "(global)" of "parser (global)". */
static bool opens_parameters(Text name, size_t at) {
    return name.start[at] == '(' && at > 0 && !strchr(" .:", name.start[at - 1]);
}

Text name_bare(Text name) {
    size_t end = name.length;
    size_t last_word = 0;
    bool ends_in_template = false;
    for (size_t at = 0; at < name.length; at = piece_end(name, at)) {
        Text rest = text_from(name, at);
        if (text_starts_with(rest, "::") || (text_first(rest) == '.' && at > end))
            end = name.length; /* those were the parameters of an enclosing function */
        if (end != name.length)
            continue;
        if (opens_parameters(name, at)) {
            end = at;
            continue;
        }
        ends_in_template = opens_template(name, at);
        if (text_first(rest) == ' ' && !text_starts_with(rest, " <") &&
            !text_starts_with(rest, " const::"))
            last_word = at + 1;
    }
    /* Demanglers print a return type for function templates only. */
    return text_from(text_before(name, end), ends_in_template ? last_word : 0);
}

static bool take_clone_suffix(Text *name) {
    static const char *const KINDS[] = {".isra",   ".constprop",  ".part",
                                        ".cold",   ".llvm",       ".lto_priv",
                                        ".__uniq", ".localalias", ".specialized"};
    Text rest = *name;
    if (text_last(rest) == ']' && text_contains(rest, " [clone .")) {
        *name = text_before(rest, text_find(rest, " [clone ."));
        return true;
    }
    while (is_digit(text_last(rest)))
        rest.length--;
    if (rest.length != name->length && !text_take_suffix(&rest, "."))
        return false;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (text_take_suffix(&rest, KINDS[i]) && rest.length) {
            *name = rest;
            return true;
        }
    }
    return false;
}

Text name_without_clone_suffix(Text name) {
    while (take_clone_suffix(&name))
        continue;
    return name;
}

size_t name_empty_templates(Text name, const char *filler, Buffer *out) {
    size_t emptied = 0;
    size_t copied = 0;
    for (size_t at = 0; at < name.length;) {
        if (!opens_template(name, at)) {
            at = opens(name.start[at]) ? at + 1 : piece_end(name, at);
            continue;
        }
        size_t end = piece_end(name, at);
        if (name.start[end - 1] == '>') {
            buffer_add(out, text_from(text_before(name, at + 1), copied));
            buffer_add_string(out, filler);
            copied = end - 1;
            emptied++;
        }
        at = end;
    }
    buffer_add(out, text_from(name, copied));
    return emptied;
}

void name_drop_inner_paths(Text name, Buffer *out) {
    static const char ANONYMOUS[] = "(anonymous namespace)::";
    size_t depth = 0;
    for (size_t at = 0; at < name.length;) {
        if (text_starts_with(text_from(name, at), ANONYMOUS)) {
            at += strlen(ANONYMOUS);
            continue;
        }
        bool is_bracket = name.start[at] == '<' || name.start[at] == '>';
        size_t end = opens(name.start[at]) ? at + 1 : piece_end(name, at);
        if (is_bracket)
            depth = name.start[at] == '<' ? depth + 1 : depth - (depth > 0);
        bool is_path =
            depth && is_word_byte(name.start[at]) && text_starts_with(text_from(name, end), "::");
        if (!is_path)
            buffer_add(out, text_from(text_before(name, end), at));
        at = end + (is_path ? strlen("::") : 0);
    }
}

Text name_java_package(Text bare) {
    size_t packages = 0;
    size_t at = 0;
    for (; at < bare.length && bare.start[at] >= 'a' && bare.start[at] <= 'z'; packages++) {
        at = piece_end(bare, at);
        if (text_first(text_from(bare, at++)) != '.')
            return text_of("");
    }
    return text_before(bare,
                       packages >= 2 && is_letter(text_first(text_from(bare, at))) ? at - 1 : 0);
}

/* The next separator outside brackets that has text on both sides. */
static size_t find_separator(Text bare, size_t at) {
    for (; at < bare.length; at = piece_end(bare, at)) {
        size_t length = separator_length(bare, at);
        if (length && at > 0 && at + length < bare.length)
            return at;
    }
    return TEXT_NOT_FOUND;
}

/* As in "parse package.module:12", whose dots are no scopes of the name. */
static Text without_place(Text bare) {
    Text rest = bare;
    while (is_digit(text_last(rest)))
        rest.length--;
    if (rest.length == bare.length || !text_take_suffix(&rest, ":"))
        return bare;
    return text_before(bare, text_find_last_byte(rest, ' '));
}

static Text without_decorations(Text bare) {
    bare = without_place(bare);
    return name_without_clone_suffix(text_before(bare, text_find_byte(bare, '@')));
}

Text name_scope(Text bare) {
    bare = without_decorations(bare);
    size_t last = 0;
    for (size_t at = 0; (at = find_separator(bare, at)) != TEXT_NOT_FOUND;) {
        last = at;
        at += separator_length(bare, at);
    }
    return text_before(bare, last);
}

Text name_without_outer_scope(Text bare) {
    return text_from(bare, find_separator(without_decorations(bare), separator_length(bare, 0)));
}

Text name_target_folder(Text object) {
    size_t cmake = text_find(object, ".dir/");
    size_t meson = text_find(object, ".p/");
    if (cmake != TEXT_NOT_FOUND)
        return text_before(object, cmake + strlen(".dir"));
    return text_before(object, meson != TEXT_NOT_FOUND ? meson + strlen(".p") : 0);
}

Text name_target(Text object) {
    Text folder = text_base_name(name_target_folder(object));
    return text_before(folder, text_find_last_byte(folder, '.'));
}

bool name_is_of_probe(Text unit) {
    static const char *const FOLDERS[] = {"/CompilerIdC/",
                                          "/CompilerIdCXX/",
                                          "/CompilerIdCUDA/",
                                          "/CompilerIdHIP/",
                                          "/CompilerIdOBJC/",
                                          "/CompilerIdOBJCXX/",
                                          "CMakeFiles/CMakeScratch/",
                                          "CMakeFiles/CMakeTmp/",
                                          "meson-private/"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        if (text_contains(unit, FOLDERS[i]))
            return true;
    Text name = text_base_name(unit);
    name = text_before(name, text_find_byte(name, '.'));
    return text_is(name, "conftest") || text_ends_with(name, "-conftest");
}

bool name_is_of_library_source(Text path) {
    static const char *const FOLDERS[] = {"/usr/include/", "/include/c++/",    "/lib/gcc/",
                                          "/lib/clang/",   "/rustc/",          "/rust/deps/",
                                          "/rustlib/",     "/.cargo/registry/"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        if (text_contains(path, FOLDERS[i]))
            return true;
    return false;
}

bool name_is_only_an_address(Text name) {
    return text_starts_with(name, UNKNOWN_SYMBOL) && text_contains(name, " 0x");
}

bool name_is_of_interrupt(Text name) {
    return text_starts_with(name, "asm_sysvec_") || text_ends_with(name, "_interrupt") ||
           text_ends_with(name, "_irq");
}

/* What follows the target's folder, less the object's ending; or empty, if that names no source. */
static Text source_below(Text folder, Text object) {
    Text source = text_from(object, folder.length + (folder.length > 0));
    text_take_object_ending(&source);
    bool is_source = text_contains(text_base_name(source), ".") && source.length != object.length;
    return is_source ? source : text_of("");
}

bool name_gives_source(Text object) {
    return source_below(name_target_folder(object), object).length > 0;
}

bool name_source_of_object(Text object, Buffer *out) {
    Text folder = name_target_folder(object);
    Text source = source_below(folder, object);
    if (!source.length)
        return false;
    Text above = text_directory(folder);
    if (text_is(text_base_name(above), "CMakeFiles"))
        above = text_directory(above);
    /* CMake spells .. as __. */
    while (text_take_prefix(&source, "__/")) {
        buffer_add_string(out, above.length ? "" : "../");
        above = text_directory(above);
    }
    buffer_printf(out, "%.*s%s%.*s", TEXT_ARGS(above), above.length ? "/" : "", TEXT_ARGS(source));
    return true;
}

#include "parsers/includes/directives.h"

#include "model/base/hash.h"

typedef struct {
    Condition condition;
    uint64_t needs;
    Standards standards;
    Standards of_else; /* under which the next branch can be reached */
} Branch;

typedef struct {
    Text rest;
    uint32_t line;
    Buffer *code;
    IdMap *macros;
    Directives found;
    ARRAY(Branch) open; /* each includes those around it */
    size_t directive_count;
    Text guard; /* what the file's first #ifndef tests, until a #define confirms it */
} Finder;

static bool is_word_byte(char byte) {
    return is_letter(byte) || is_digit(byte) || byte == '_';
}

static Text take(Finder *finder, size_t length) {
    Text taken = text_before(finder->rest, length);
    finder->rest = text_from(finder->rest, length);
    return taken;
}

static void skip_past(Finder *finder, size_t length) {
    Text skipped = take(finder, length);
    for (size_t i = 0; i < skipped.length; i++)
        finder->line += skipped.start[i] == '\n';
}

static void skip_through(Finder *finder, size_t from, const char *ending) {
    size_t at = text_find(text_from(finder->rest, from), ending);
    skip_past(finder, at == TEXT_NOT_FOUND ? at : from + at + strlen(ending));
}

/* Stops before the line's end, since an apostrophe in #error opens nothing. */
static void skip_in_line(Finder *finder, char closer) {
    Text rest = finder->rest;
    size_t at = 1;
    for (; at < rest.length && rest.start[at] != closer && rest.start[at] != '\n'; at++)
        if (rest.start[at] == '\\')
            at += text_starts_with(text_from(rest, at + 1), "\r\n") ? 2 : 1;
    skip_past(finder, at + (text_first(text_from(rest, at)) != '\n'));
}

static void skip_raw_string(Finder *finder) {
    enum { LONGEST_DELIMITER = 16 };
    size_t open = text_find_byte(text_before(finder->rest, LONGEST_DELIMITER + 2), '(');
    char ending[LONGEST_DELIMITER + 3] = ")";
    if (open == TEXT_NOT_FOUND) {
        skip_in_line(finder, '"');
        return;
    }
    memcpy(ending + 1, finder->rest.start + 1, open - 1);
    ending[open] = '"';
    skip_through(finder, open, ending);
}

static Text take_word(Finder *finder) {
    finder->rest = text_trim_start(finder->rest);
    size_t length = 0;
    while (length < finder->rest.length && is_word_byte(finder->rest.start[length]))
        length++;
    return take(finder, length);
}

static Text add_code(Finder *finder, Text token) {
    if (finder->code && token.length) {
        buffer_add(finder->code, token);
        buffer_add_byte(finder->code, ' ');
    }
    return token;
}

static Branch branch_here(const Finder *finder) {
    return finder->open.count ? ARRAY_LAST(finder->open) : (Branch){0};
}

static void open_branch(Finder *finder, Condition condition) {
    Branch outer = branch_here(finder);
    ARRAY_PUSH(finder->open, (Branch){MAX(outer.condition, condition), outer.needs, outer.standards,
                                      outer.standards});
}

/* Macros that the compiler may define itself, which no file would show. */
static bool may_be_predefined(Text macro) {
    static const char *const STARTS[] = {
        "__cpp_",     "__cplusplus",  "__STDC",       "__GCC_",      "__GNUC",
        "__GXX_",     "__has_",       "__clang",      "__linux",     "__unix",
        "__x86_64",   "__amd64",      "__i386",       "__ARM",       "__arm",
        "__riscv",    "__EXCEPTIONS", "__DEPRECATED", "_GNU_SOURCE", "_OPENMP",
        "_REENTRANT", "_LP64",        "_FORTIFY",     "linux",       "unix"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (text_starts_with(macro, STARTS[i]))
            return true;
    return text_ends_with(macro, "__");
}

static void open_ifdef(Finder *finder, Text macro) {
    open_branch(finder, CONDITION_OPT_IN);
    if (!may_be_predefined(macro))
        ARRAY_LAST(finder->open).needs = hash_text(macro);
}

static void add_include(Finder *finder, const char *hash, bool is_next) {
    finder->rest = text_trim_start(finder->rest);
    if (text_take_prefix(&finder->rest, "\\\n") || text_take_prefix(&finder->rest, "\\\r\n"))
        finder->line++;
    finder->rest = text_trim_start(finder->rest);
    char opener = text_first(finder->rest);
    Text line = text_before(finder->rest, text_find_byte(finder->rest, '\n'));
    size_t length = text_find_byte(text_from(line, 1), opener == '<' ? '>' : '"');
    if ((opener != '<' && opener != '"') || length == TEXT_NOT_FOUND || !length)
        return;
    Text spelled = take(finder, length + 2);
    Branch branch = branch_here(finder);
    Text whole = {hash, (size_t)(finder->rest.start - hash)};
    bool is_wanted =
        text_contains(line, "IWYU pragma: keep") || text_contains(line, "IWYU pragma: export");
    ARRAY_PUSH(finder->found, (Directive){whole, spelled, finder->line, branch.condition,
                                          branch.needs, branch.standards, is_next, is_wanted});
}

static bool ends_line(Text rest) {
    return strchr("\r\n/", text_first(text_trim_start(rest))) != NULL;
}

/* Takes "defined X" or "defined(X)", and returns X. */
static Text take_defined(Finder *finder) {
    if (!text_is(add_code(finder, take_word(finder)), "defined"))
        return text_of("");
    finder->rest = text_trim_start(finder->rest);
    text_take_prefix(&finder->rest, "(");
    Text macro = add_code(finder, take_word(finder));
    finder->rest = text_trim_start(finder->rest);
    text_take_prefix(&finder->rest, ")");
    return macro;
}

static void read_if(Finder *finder, bool is_first) {
    finder->rest = text_trim_start(finder->rest);
    Text rest = finder->rest;
    bool is_never = text_take_prefix(&rest, "0") && ends_line(rest);
    bool is_negated = text_take_prefix(&finder->rest, "!");
    Text macro = take_defined(finder);
    finder->guard = is_first && is_negated ? macro : (Text){0};
    if (macro.length && !is_negated && ends_line(finder->rest))
        open_ifdef(finder, macro);
    else
        open_branch(finder, is_never ? CONDITION_NEVER : CONDITION_SOME);
}

static void test_standard(Finder *finder, Text rest) {
    Branch *branch = &ARRAY_LAST(finder->open);
    StandardTest test = standards_tested(text_before(rest, text_find_byte(rest, '\n')));
    branch->of_else = standards_common(branch->standards, test.skipped);
    branch->standards = standards_common(branch->standards, test.taken);
}

static void read_else(Finder *finder, Text keyword) {
    Standards left = finder->open.items[--finder->open.count].of_else;
    open_branch(finder, CONDITION_SOME);
    ARRAY_LAST(finder->open).standards = left;
    test_standard(finder, text_is(keyword, "elif") ? finder->rest : text_of(""));
}

static void read_define(Finder *finder, Text guard) {
    add_code(finder, text_of("#"));
    Text macro = add_code(finder, take_word(finder));
    if (guard.length && text_equal(macro, guard))
        ARRAY_LAST(finder->open).condition = CONDITION_NONE;
    if (finder->macros)
        id_map_set(finder->macros, hash_text(macro), 0);
}

static void read_directive(Finder *finder) {
    const char *hash = take(finder, 1).start;
    Text keyword = take_word(finder);
    if (text_is(keyword, "pragma"))
        return;
    bool is_first = !finder->directive_count++;
    Text guard = finder->guard;
    finder->guard = (Text){0};
    if (text_is(keyword, "include") || text_is(keyword, "import") ||
        text_is(keyword, "include_next")) {
        add_include(finder, hash, text_is(keyword, "include_next"));
    } else if (text_is(keyword, "if")) {
        Text expression = finder->rest;
        read_if(finder, is_first);
        test_standard(finder, expression);
    } else if (text_is(keyword, "ifdef")) {
        open_ifdef(finder, add_code(finder, take_word(finder)));
    } else if (text_is(keyword, "ifndef")) {
        Text macro = add_code(finder, take_word(finder));
        finder->guard = is_first ? macro : (Text){0};
        open_branch(finder, CONDITION_SOME);
    } else if (text_is(keyword, "define")) {
        read_define(finder, guard);
    } else if (finder->open.count && text_starts_with(keyword, "el")) {
        read_else(finder, keyword);
    } else if (finder->open.count && text_is(keyword, "endif")) {
        finder->open.count--;
    }
}

/* A word takes in the quotes of a raw string, and those that group a number's digits. */
static void read_word(Finder *finder) {
    Text word = add_code(finder, take_word(finder));
    char next = text_first(finder->rest);
    if (next == '"' && text_last(word) == 'R' && word.length <= strlen("u8R"))
        skip_raw_string(finder);
    else if (next == '\'' && is_digit(text_first(word)))
        take(finder, 1);
}

Directives directives_find(Text content, Buffer *code, IdMap *macros) {
    Finder finder = {.rest = content, .line = 1, .code = code, .macros = macros};
    text_take_prefix(&finder.rest, "\xef\xbb\xbf");
    for (bool starts_line = true; finder.rest.length;) {
        char byte = finder.rest.start[0];
        bool is_space = is_blank(byte) || byte == '\n' || byte == '\f' ||
                        (byte == '/' && text_starts_with(finder.rest, "/*"));
        if (is_space && byte == '/')
            skip_through(&finder, 2, "*/");
        else if (is_word_byte(byte))
            read_word(&finder);
        else if (byte == '#' && starts_line)
            read_directive(&finder);
        else if (byte == '"' || byte == '\'')
            skip_in_line(&finder, byte);
        else if (byte == '/' && text_starts_with(finder.rest, "//"))
            skip_in_line(&finder, '\n');
        else if (byte == '\\')
            skip_past(&finder, text_starts_with(finder.rest, "\\\r\n") ? 3 : 2);
        else if (code && byte && strchr("(){}[;=:,", byte))
            add_code(&finder, take(&finder, text_starts_with(finder.rest, "::") ? 2 : 1));
        else
            skip_past(&finder, 1);
        starts_line = byte == '\n' || (starts_line && is_space);
    }
    ARRAY_FREE(finder.open);
    return finder.found;
}

#include "parsers/includes/usage.h"

#include "model/base/buffer.h"
#include "model/base/memory.h"

/* The costly standard headers whose contents are not named after them. */
static const struct {
    const char *header, *words;
} CONTENTS[] = {
    {"algorithm", "sort find min max copy count remove reverse transform fill _of _bound unique "
                  "equal for_each replace swap _heap clamp"},
    {"atomic", "memory_order"},
    {"charconv", "_chars"},
    {"cmath", "sqrt pow abs floor ceil round log exp sin cos tan isnan isinf isfinite fmod"},
    {"cstdio", "printf FILE fopen puts"},
    {"cstdlib", "alloc free exit abort getenv strto ato size_t"},
    {"functional", "function bind hash less greater ref invoke"},
    {"iomanip", "setw setfill setprecision quoted put_time"},
    {"iostream", "cout cin cerr clog stream"},
    {"iterator", "inserter distance advance begin next prev"},
    {"memory", "_ptr make_ allocator"},
    {"mutex", "lock once"},
    {"numeric", "accumulate iota reduce gcd inner_product"},
    {"random", "mt19937 _distribution _engine"},
    {"ranges", "views"},
    {"sstream", "stringstream stringbuf"},
    {"stdexcept", "_error out_of_range invalid_argument"},
    {"type_traits", "is_ enable_if remove_ decay conditional _type"},
    {"utility", "pair move forward swap exchange declval"},
};

static Text stem_of(Text path) {
    Text name = text_base_name(path);
    return text_before(name, text_find_byte(name, '.'));
}

static bool mentions(Text code, Text word, Buffer *scratch) {
    buffer_clear(scratch);
    buffer_add(scratch, word);
    return strcasestr(code.start, buffer_string(scratch)) != NULL;
}

/* A header called token_list.h may well declare TokenList, or just Token. */
static bool mentions_any(Text code, Text words, char separator, Buffer *scratch) {
    while (words.length)
        if (mentions(code, text_take_until(&words, separator), scratch))
            return true;
    return false;
}

bool header_looks_unused(Text header, Text file, Text code) {
    /* A header with little code of its own is there to include others. */
    enum { LEAST_CODE = 40 };
    Text stem = stem_of(header);
    if (code.length < LEAST_CODE || text_equal(stem, stem_of(file)))
        return false;
    Buffer scratch = {0};
    bool is_standard = stem.length == header.length;
    bool is_named =
        is_standard ? mentions(code, stem, &scratch) : mentions_any(code, stem, '_', &scratch);
    for (size_t i = 0; !is_named && i < COUNT_OF(CONTENTS); i++)
        is_named = text_is(header, CONTENTS[i].header) &&
                   mentions_any(code, text_of(CONTENTS[i].words), ' ', &scratch);
    buffer_free(&scratch);
    return !is_named;
}

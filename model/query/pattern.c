#include "model/query/pattern.h"

#include "model/base/hash.h"
#include "model/base/memory.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <wchar.h>
#include <wctype.h>

/* The step limit grows with the subject, since even `.*x` takes a step for each byte. */
enum {
    BASE_STEP_LIMIT = 100000,
    STEPS_PER_BYTE = 200,
    HEAP_LIMIT_KIB = 1 << 16,
    CACHE_SIZE = 4096
};

struct Pattern {
    char *source;
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    bool ran_away;
    struct {
        const char *subject;
        bool matches;
    } cache[CACHE_SIZE];
};

/* The letter in an escape such as \S, or in (?P<name>), is not one that the user wants to find. */
static bool has_capital(const char *source) {
    for (Text rest = text_of(source); rest.length;) {
        wchar_t letter = 0;
        bool escaped = text_take_prefix(&rest, "\\") || text_take_prefix(&rest, "(?");
        size_t length = mbrtowc(&letter, rest.start, rest.length, &(mbstate_t){0});
        if (!escaped && iswupper((wint_t)letter))
            return true;
        rest = text_from(rest, length <= rest.length ? length : 1);
    }
    return false;
}

Pattern *pattern_compile(const char *source, Error *error) {
    /* UCP makes \w a letter of any script. Without it, the JIT of PCRE2 10.42 also fails to match
     * \S, \D and \W outside ASCII. */
    uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF |
                       (has_capital(source) ? 0 : PCRE2_CASELESS);
    int status = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, options, &status, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR cause[256];
        pcre2_get_error_message(status, cause, sizeof cause);
        error_set(error, "bad pattern '%.200s': %s", source, (const char *)cause);
        return NULL;
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* without JIT, matching is only slower */
    Pattern *pattern = NEW(Pattern, 1);
    pattern->source = memory_copy_string(source);
    pattern->code = code;
    pattern->match = pcre2_match_data_create_from_pattern(code, NULL);
    pattern->limits = pcre2_match_context_create(NULL);
    if (!pattern->match || !pattern->limits)
        memory_exhausted();
    pcre2_set_heap_limit(pattern->limits, HEAP_LIMIT_KIB);
    return pattern;
}

void pattern_free(Pattern *pattern) {
    if (!pattern)
        return;
    pcre2_match_context_free(pattern->limits);
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern->source);
    free(pattern);
}

const char *pattern_source(const Pattern *pattern) {
    return pattern->source;
}

/* One more than the highest group that matched, or 0. */
static int run(Pattern *pattern, Text subject) {
    if (pattern->ran_away)
        return 0;
    size_t limit = BASE_STEP_LIMIT + STEPS_PER_BYTE * subject.length;
    pcre2_set_match_limit(pattern->limits, (uint32_t)MIN(limit, UINT32_MAX));
    PCRE2_SPTR bytes = (PCRE2_SPTR)subject.start;
    int status =
        pcre2_match(pattern->code, bytes, subject.length, 0, 0, pattern->match, pattern->limits);
    if (status == PCRE2_ERROR_JIT_STACKLIMIT)
        status = pcre2_match(pattern->code, bytes, subject.length, 0, PCRE2_NO_JIT, pattern->match,
                             pattern->limits);
    pattern->ran_away = status < 0 && status != PCRE2_ERROR_NOMATCH;
    return status >= 0 ? MAX(status, 1) : 0;
}

bool pattern_matches(Pattern *pattern, Text subject) {
    return run(pattern, subject) > 0;
}

bool pattern_matches_interned(Pattern *pattern, const char *subject) {
    size_t slot = hash_pair(0, (uintptr_t)subject) % CACHE_SIZE;
    if (pattern->cache[slot].subject != subject) {
        pattern->cache[slot].subject = subject;
        pattern->cache[slot].matches = pattern_matches(pattern, text_of(subject));
    }
    return pattern->cache[slot].matches;
}

bool pattern_capture(Pattern *pattern, Text subject, Text *capture) {
    size_t groups = (size_t)run(pattern, subject);
    if (!groups)
        return false;
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(pattern->match);
    size_t group = groups > 1;
    while (bounds[2 * group] == PCRE2_UNSET)
        group++;
    *capture = text_from(text_before(subject, bounds[2 * group + 1]), bounds[2 * group]);
    return true;
}

bool pattern_stayed_in_bounds(const Pattern *pattern, Error *error) {
    return !pattern->ran_away ||
           error_set(error, "pattern '%.200s' takes too long; avoid nested repeats such as (a+)+",
                     pattern->source);
}

void pattern_quote(Text text, Buffer *out) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] && strchr("\\^$.|?*+()[]{}", text.start[i]))
            buffer_add_byte(out, '\\');
        buffer_add_byte(out, text.start[i]);
    }
}

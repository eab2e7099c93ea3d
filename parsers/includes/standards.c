#include "parsers/includes/standards.h"

#include "model/base/memory.h"

static bool take_token(Text *rest, const char *token) {
    *rest = text_trim_start(*rest);
    return text_take_prefix(rest, token);
}

/* Only "__cplusplus OP NUMBER" is understood, alone or before &&. */
StandardTest standards_tested(Text expression) {
    if (text_contains(expression, "||") || text_last(text_trim_end(expression)) == '\\' ||
        !take_token(&expression, "__cplusplus"))
        return (StandardTest){0};
    bool is_above = take_token(&expression, ">");
    bool is_below = !is_above && take_token(&expression, "<");
    bool or_equal = text_take_prefix(&expression, "=");
    int64_t number = 0;
    expression = text_trim_start(expression);
    if (is_above == is_below || !text_take_digits(&expression, &number) || number >= UINT32_MAX)
        return (StandardTest){0};
    text_take_prefix(&expression, "L");
    uint32_t boundary = (uint32_t)number + (is_above != or_equal);
    Standards above = {.least = boundary};
    Standards below = {.limit = boundary};
    StandardTest test = is_above ? (StandardTest){above, below} : (StandardTest){below, above};
    if (take_token(&expression, "&&"))
        return (StandardTest){.taken = test.taken};
    bool is_alone = !text_trim_end(expression).length || text_starts_with(expression, "//") ||
                    text_starts_with(expression, "/*");
    return is_alone ? test : (StandardTest){0};
}

Standards standards_common(Standards a, Standards b) {
    return (Standards){MAX(a.least, b.least),
                       a.limit && b.limit ? MIN(a.limit, b.limit) : MAX(a.limit, b.limit)};
}

uint32_t standard_of_command(Text words, uint32_t usual) {
    /* The values of later ones differ between compilers. */
    static const struct {
        const char *names;
        uint32_t value;
    } KNOWN[] = {{"98 03", 199711},
                 {"11 0x", 201103},
                 {"14 1y", CXX_14},
                 {"17 1z", CXX_17},
                 {"20 2a", CXX_20}};
    uint32_t standard = usual;
    while (words.length) {
        Text word = text_take_until(&words, '\0');
        if (!text_is(word, "-ansi") && !text_starts_with(word, "-std=") &&
            !text_starts_with(word, "--std"))
            continue;
        standard = 0;
        for (size_t i = 0; text_contains(word, "++") && i < COUNT_OF(KNOWN); i++)
            if (word_is_among(text_from(word, text_find(word, "++") + 2), KNOWN[i].names))
                standard = KNOWN[i].value;
    }
    return standard;
}

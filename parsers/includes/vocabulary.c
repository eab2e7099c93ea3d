#include "parsers/includes/vocabulary.h"

#include "model/base/hash.h"
#include "model/base/memory.h"

/* Shorter names are mostly template parameters. */
enum { SHORTEST_NAME = 3 };

typedef ARRAY(uint32_t) Hashes;

typedef struct {
    Hashes declared;
    size_t depth;      /* of the brackets whose contents are not visible outside */
    Text name, before; /* the last word if it could be declared, and the token before it */
    Text opener;       /* the statement's "namespace", "extern" or "enum" */
    bool is_in_enum;
} Reader;

static int compare_hashes(const void *left, const void *right) {
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

static Vocabulary keep_distinct(Hashes *hashes, Arena *arena) {
    ARRAY_SORT(*hashes, compare_hashes);
    size_t count = 0;
    ARRAY_EACH (hash, *hashes)
        if (!count || *hash != hashes->items[count - 1])
            hashes->items[count++] = *hash;
    uint32_t *items = ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        items[i] = hashes->items[i];
    ARRAY_FREE(*hashes);
    return (Vocabulary){items, count};
}

static bool is_word(Text token) {
    return is_letter(text_first(token)) || text_first(token) == '_';
}

static void read_word(Reader *reader, Text word, Text previous) {
    if (word_is_among(word, "namespace extern enum"))
        reader->opener = word;
    if (word_is_among(word, "const final noexcept override"))
        return;
    bool is_keyword =
        text_starts_with(word, "__") ||
        word_is_among(word, "operator decltype sizeof static_assert alignas throw "
                            "struct union enum class typename namespace extern int unsigned "
                            "true false nullptr NULL defined");
    reader->name = is_keyword || text_is(previous, "::") ? (Text){0} : word;
    reader->before = previous;
}

/* A name is declared by what follows it. Any file may open a namespace, or announce a class. */
static void read_mark(Reader *reader, Text mark) {
    bool is_announced = text_is(mark, ";") && word_is_among(reader->before, "class struct union");
    bool declares = word_is_among(mark, reader->is_in_enum ? ", } =" : "( { [ ; = :");
    if (declares && !is_announced && !text_is(reader->before, "namespace") &&
        reader->name.length >= SHORTEST_NAME)
        ARRAY_PUSH(reader->declared, (uint32_t)hash_text(reader->name));
    reader->name = (Text){0};
    reader->depth = text_is(mark, "(") || (text_is(mark, "{") && !reader->opener.length);
    if (!word_is_among(mark, "( { } ;"))
        return;
    reader->is_in_enum = text_is(mark, "{") ? text_is(reader->opener, "enum")
                                            : reader->is_in_enum && text_is(mark, "(");
    reader->opener = (Text){0};
}

Vocabulary vocabulary_declared(Text code, Arena *arena) {
    Reader reader = {0};
    for (Text previous = {0}; code.length;) {
        Text token = text_take_until(&code, ' ');
        char first = text_first(token);
        if (text_first(previous) == '#')
            ARRAY_PUSH(reader.declared, (uint32_t)hash_text(token));
        else if (reader.depth && (first == '(' || first == '{'))
            reader.depth++;
        else if (reader.depth)
            reader.depth -= first == ')' || first == '}';
        else if (is_word(token))
            read_word(&reader, token, previous);
        else
            read_mark(&reader, token);
        previous = token;
    }
    return keep_distinct(&reader.declared, arena);
}

Vocabulary vocabulary_mentioned(Text code, Arena *arena) {
    Hashes hashes = {0};
    while (code.length) {
        Text token = text_take_until(&code, ' ');
        if (is_word(token))
            ARRAY_PUSH(hashes, (uint32_t)hash_text(token));
    }
    return keep_distinct(&hashes, arena);
}

bool vocabularies_meet(Vocabulary few, Vocabulary many) {
    for (size_t i = 0; many.count && i < few.count; i++)
        if (bsearch(&few.items[i], many.items, many.count, sizeof *many.items, compare_hashes))
            return true;
    return false;
}

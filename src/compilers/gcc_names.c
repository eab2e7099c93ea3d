#include "src/compilers/gcc_names.h"

#include "model/base/memory.h"

enum { MOST_SCOPES = 16, LONGEST_NAME = 256 };

static const char UNNAMED[] = "(unnamed)";

static uint64_t code_of(Remote *remote, uint64_t tree) {
    return tree ? remote_number(remote, tree, sizeof(uint16_t)) : 0;
}

static uint64_t class_of(const GccProgram *program, Remote *remote, uint64_t tree) {
    uint64_t code = code_of(remote, tree);
    uint64_t entry = program->addresses[GCC_CODE_CLASSES] + code * sizeof(uint32_t);
    return code < GCC_CODE_LIMIT ? remote_number(remote, entry, sizeof(uint32_t)) : 0;
}

static Text read_text(Remote *remote, uint64_t address, Buffer *out) {
    bool is_text = remote_string(remote, address, LONGEST_NAME, out) && out->length;
    for (size_t i = 0; is_text && i < out->length; i++)
        is_text = (unsigned char)out->bytes[i] >= ' ';
    return is_text ? text_trim(buffer_text(out)) : text_of(UNNAMED);
}

/* Lists the identifiers from the innermost outward, and returns how many. */
static size_t find_scopes(const GccProgram *program, Remote *remote, uint64_t tree,
                          uint64_t *identifiers) {
    size_t count = 0;
    while (count < MOST_SCOPES) {
        if (class_of(program, remote, tree) == GCC_TYPE_CLASS)
            tree = remote_pointer(remote, tree + GCC_TYPE_NAME);
        if (class_of(program, remote, tree) != GCC_DECLARATION_CLASS)
            break;
        uint64_t name = remote_pointer(remote, tree + program->layout->declaration.name);
        tree = remote_pointer(remote, tree + program->layout->declaration.context);
        /* The outermost scope is the translation unit. */
        if (tree || !count)
            identifiers[count++] = name;
    }
    return count;
}

static void add_scope(Text name, Buffer *out) {
    Text outer = buffer_text(out);
    size_t start = text_find_last(outer, "::");
    Buffer type = {0};
    buffer_add(&type, start == TEXT_NOT_FOUND ? outer : text_from(outer, start + 2));
    buffer_add_string(out, out->length ? "::" : "");
    if (text_starts_with(name, "__ct") || text_starts_with(name, "__dt"))
        buffer_printf(out, "%s%s", name.start[2] == 'd' ? "~" : "", buffer_string(&type));
    else if (text_is(name, "__conv_op"))
        buffer_add_string(out, "operator");
    else
        buffer_add(out, text_first(name) == '.' ? text_of(UNNAMED) : name);
    buffer_free(&type);
}

bool gcc_name_of(const GccProgram *program, Remote *remote, uint64_t tree, Buffer *out) {
    if (code_of(remote, tree) == GCC_LIST_CODE)
        tree = remote_pointer(remote, tree + GCC_LIST_PURPOSE);
    uint64_t identifiers[MOST_SCOPES];
    Buffer scratch = {0};
    buffer_clear(out);
    for (size_t i = find_scopes(program, remote, tree, identifiers); i-- > 0;) {
        uint64_t text = code_of(remote, identifiers[i]) == GCC_IDENTIFIER_CODE
                            ? remote_pointer(remote, identifiers[i] + GCC_IDENTIFIER_TEXT)
                            : 0;
        Text name = read_text(remote, text, &scratch);
        if (!text_is(name, "__cxx11") && !text_is(name, "::"))
            add_scope(name, out);
    }
    buffer_add_string(out, out->length ? "" : UNNAMED);
    buffer_free(&scratch);
    return class_of(program, remote, tree) == GCC_TYPE_CLASS;
}

void gcc_name_of_pass(Remote *remote, uint64_t pass, Buffer *out) {
    Buffer scratch = {0};
    Text name = read_text(remote, remote_pointer(remote, pass + GCC_PASS_NAME), &scratch);
    /* GCC puts a star before the name of a pass that has no dump file. */
    text_take_prefix(&name, "*");
    buffer_clear(out);
    buffer_add(out, name);
    buffer_free(&scratch);
}

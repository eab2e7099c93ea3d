#include "src/compilers/clang_precompiled.h"

#include "model/base/hash.h"
#include "parsers/formats/recording/arguments.h"

/* "-include a.h" loads a.h.pch or a.h.gch, so the ending is no part of the key. */
static uint64_t key_of(const Compile *compile, Text path) {
    Buffer resolved = {0};
    if (!text_take_suffix(&path, ".pch"))
        text_take_suffix(&path, ".gch");
    path_resolve(buffer_text(&compile->directory), path, &resolved);
    uint64_t key = hash_text(buffer_text(&resolved));
    buffer_free(&resolved);
    return key;
}

void precompiled_note(PrecompiledHeaders *known, const Compile *compile, const CompiledUnit *unit) {
    Text output = arguments_value(buffer_text(&compile->words), "-o");
    if (!text_ends_with(output, ".pch") && !text_ends_with(output, ".gch"))
        return;
    FileIds files = {0};
    for (uint32_t i = 0; i < unit->read_count; i++)
        ARRAY_PUSH(files, unit->reads[i].file);
    id_map_set(&known->of_path, key_of(compile, output), (uint32_t)known->contents.count);
    ARRAY_PUSH(known->contents, files);
}

void precompiled_recall(const PrecompiledHeaders *known, const Compile *compile, UnitClues *clues) {
    Text previous = text_of("");
    for (Text words = buffer_text(&compile->words); known->contents.count && words.length;) {
        Text word = take_argument(&words);
        if (text_is(word, "-Xclang"))
            continue;
        uint32_t index = word_is_among(previous, "-include -include-pch")
                             ? id_map_get(&known->of_path, key_of(compile, word))
                             : NO_ID;
        if (index != NO_ID) {
            clues->precompiled = known->contents.items[index].items;
            clues->precompiled_count = known->contents.items[index].count;
        }
        previous = word;
    }
}

void precompiled_free(PrecompiledHeaders *known) {
    ARRAY_EACH (files, known->contents)
        ARRAY_FREE(*files);
    ARRAY_FREE(known->contents);
    id_map_free(&known->of_path);
}

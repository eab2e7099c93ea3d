#include "parsers/native/kallsyms.h"

#include "model/base/hash.h"
#include "parsers/native/files.h"

enum { PAGE = 4096 };

static SymbolTable *table_of(Kallsyms *kallsyms, Text module) {
    if (!text_take_prefix(&module, "[") || !text_take_suffix(&module, "]"))
        return &kallsyms->kernel;
    size_t index = id_map_number(&kallsyms->module_by_name, hash_text(module));
    ARRAY_FILL_TO(kallsyms->modules, index + 1, (SymbolTable){0});
    return &kallsyms->modules.items[index];
}

/* "ADDRESS TYPE NAME", and after a tab "[MODULE]". */
static void read_line(Kallsyms *kallsyms, Text line, Text reference_symbol) {
    uint64_t address;
    if (!text_to_hex(text_take_word(&line), &address) || !address)
        return;
    char type = text_first(text_take_word(&line));
    Text name = text_take_word(&line);
    if (!line.length && text_equal(name, reference_symbol))
        kallsyms->reference = address;
    if (!name.length || name.start[0] == '$' || !type || !strchr("TtWw", type))
        return;
    Buffer *text = &kallsyms->text;
    text->bytes[(size_t)(name.start - text->bytes) + name.length] = 0;
    symbol_table_add(
        table_of(kallsyms, line),
        (Symbol){.start = address, .end = UINT64_MAX, .name = name.start, .is_unsized = true});
}

/* Nothing says where the last symbol ends: like perf, allow it the page after its own. */
static void finish(SymbolTable *table) {
    symbol_table_finish(table);
    if (table->count)
        ARRAY_LAST(*table).end = (ARRAY_LAST(*table).start + PAGE - 1) / PAGE * PAGE + PAGE;
}

static KallsymsStatus read_file(Kallsyms *kallsyms, const char *path, Text reference_symbol) {
    kallsyms_free(kallsyms);
    if (!regular_file_read(path, &kallsyms->text))
        return KALLSYMS_MISSING;
    for (Text rest = buffer_text(&kallsyms->text); rest.length;)
        read_line(kallsyms, text_take_until(&rest, '\n'), reference_symbol);
    finish(&kallsyms->kernel);
    ARRAY_EACH (module, kallsyms->modules)
        finish(module);
    return kallsyms->kernel.count ? KALLSYMS_READ : KALLSYMS_RESTRICTED;
}

static KallsymsStatus read_cached(Kallsyms *kallsyms, const BuildId *recorded,
                                  Text reference_symbol) {
    Buffer path = {0};
    KallsymsStatus status = KALLSYMS_MISSING;
    if (build_id_cache_path(recorded, "kallsyms", &path))
        status = read_file(kallsyms, buffer_string(&path), reference_symbol);
    buffer_free(&path);
    return status;
}

/* A copied root may have kallsyms but no build id, and is then trusted without a check. */
static KallsymsStatus read_under(Kallsyms *kallsyms, const char *root, const BuildId *recorded,
                                 Text reference_symbol) {
    Buffer notes = {0}, path = {0};
    buffer_printf(&notes, "%s/sys/kernel/notes", root);
    buffer_printf(&path, "%s/proc/kallsyms", root);
    BuildId id = build_id_in_notes_file(buffer_string(&notes));
    KallsymsStatus status = KALLSYMS_OTHER_KERNEL;
    if (build_id_accepts(recorded, &id) || (root[0] && !build_id_is_known(&id)))
        status = read_file(kallsyms, buffer_string(&path), reference_symbol);
    kallsyms->is_live = !root[0] && status == KALLSYMS_READ;
    buffer_free(&notes);
    buffer_free(&path);
    return status;
}

KallsymsStatus kallsyms_load(Kallsyms *kallsyms, const char *root, const BuildId *recorded,
                             Text reference_symbol) {
    KallsymsStatus status = read_under(kallsyms, root, recorded, reference_symbol);
    /* A root implies another machine, so use the running kernel only if the build id matches. */
    if (status == KALLSYMS_MISSING && root[0] && build_id_is_known(recorded))
        status = read_under(kallsyms, "", recorded, reference_symbol);
    if (status != KALLSYMS_READ &&
        read_cached(kallsyms, recorded, reference_symbol) == KALLSYMS_READ)
        return KALLSYMS_READ;
    return status;
}

void kallsyms_free(Kallsyms *kallsyms) {
    buffer_free(&kallsyms->text);
    ARRAY_FREE(kallsyms->kernel);
    ARRAY_EACH (module, kallsyms->modules)
        ARRAY_FREE(*module);
    ARRAY_FREE(kallsyms->modules);
    id_map_free(&kallsyms->module_by_name);
    *kallsyms = (Kallsyms){0};
}

static void add_module_name(Buffer *name, Text path) {
    Text base = text_base_name(path);
    if (text_take_prefix(&base, "["))
        text_take_suffix(&base, "]");
    base = text_before(base, text_find(base, ".ko"));
    for (size_t i = 0; i < base.length; i++)
        buffer_add_byte(name, (char)(base.start[i] == '-' ? '_' : base.start[i]));
}

static bool is_loaded_build(const char *name, const BuildId *recorded) {
    Buffer path = {0};
    buffer_printf(&path, "/sys/module/%s/notes/.note.gnu.build-id", name);
    BuildId loaded = build_id_in_notes_file(buffer_string(&path));
    buffer_free(&path);
    return !build_id_is_known(&loaded) || build_id_accepts(recorded, &loaded);
}

const SymbolTable *kallsyms_module(const Kallsyms *kallsyms, Text path, const BuildId *recorded) {
    Buffer name = {0};
    add_module_name(&name, path);
    uint32_t index = id_map_get(&kallsyms->module_by_name, hash_text(buffer_text(&name)));
    bool usable =
        index != NO_ID && (!kallsyms->is_live || is_loaded_build(buffer_string(&name), recorded));
    buffer_free(&name);
    return usable ? &kallsyms->modules.items[index] : NULL;
}

uint64_t kallsyms_module_start(const SymbolTable *module) {
    return module->items[0].start / PAGE * PAGE;
}

/* Keeps the recording's binaries, opens each when it is first sampled, and reports their problems.
 */
#include "parsers/native/binaries_state.h"

#include "parsers/native/files.h"
#include "parsers/native/image_locator.h"
#include "parsers/native/jit_map.h"
#include "parsers/shared/unnamed.h"

#include <inttypes.h>

Binaries *binaries_create(Parse *parse) {
    Binaries *binaries = NEW(Binaries, 1);
    binaries->parse = parse;
    binaries->root = parse->options.symfs ? parse->options.symfs : "";
    binaries->nowhere = NO_ID;
    return binaries;
}

static void free_binary(Binary *binary) {
    unwinder_free(binary->unwinder);
    jit_dump_free(&binary->dump);
    image_free(&binary->image);
    buffer_free(&binary->jit_names);
    ARRAY_FREE(binary->jit_symbols);
    id_map_free(&binary->frames[0]);
    id_map_free(&binary->frames[1]);
    id_map_free(&binary->functions);
    free(binary);
}

static void blame(Binaries *binaries, Binary *binary, Problem problem, Text culprit) {
    binary->problem = problem;
    binary->culprit = builder_string(binaries->parse->builder, culprit);
}

/* Most system libraries are stripped, and the vDSO always is. Report it only above 1% of use. */
static bool misses_its_symbols(const Binaries *binaries, const Binary *binary,
                               double unnamed_percent) {
    bool has_unnamed_callers =
        binary->uses[1] * 100 > binaries->uses[1] && binary->unnamed_places > binary->named_places;
    return (unnamed_percent > 1 || has_unnamed_callers) && binary->image.is_stripped &&
           text_first(text_at(binaries, binary->module)) != '[';
}

bool binaries_finish(Binaries *binaries) {
    Problems problems = {0};
    double *unnamed = unnamed_percents(builder_profile(binaries->parse->builder));
    ARRAY_EACH (each, binaries->all) {
        Binary *binary = *each;
        Wanted wanted = {.root = binaries->root, .path = text_at(binaries, binary->module)};
        double percent = 100 * (double)binary->uses[0] / (double)MAX(binaries->uses[0], 1);
        if (misses_its_symbols(binaries, binary, unnamed[binary->module])) {
            blame(binaries, binary, PROBLEM_STRIPPED, wanted.path);
            percent = unnamed[binary->module];
        } else if (image_line_source(&binary->image) == LINES_UNREADABLE) {
            blame(binaries, binary, PROBLEM_DWARF_UNREADABLE, wanted.path);
        }
        if (binary->culprit && binary->is_loaded)
            problems_add(&problems, binary->problem, text_at(binaries, binary->culprit), percent);
        unwinder_free(binary->unwinder);
        binary->unwinder = NULL;
        if (binary->kind == KIND_FILE && binary->is_loaded)
            image_give_to_module(
                &binary->image, &wanted,
                &builder_profile(binaries->parse->builder)->modules.items[binary->module_id]);
    }
    free(unnamed);
    return problems_finish(&problems, binaries->parse->builder);
}

void binaries_free(Binaries *binaries) {
    ARRAY_EACH (binary, binaries->all)
        free_binary(*binary);
    ARRAY_FREE(binaries->all);
    ARRAY_FREE(binaries->expected);
    id_map_free(&binaries->by_identity);
    id_map_free(&binaries->dumps);
    id_map_free(&binaries->expected_by_module);
    kallsyms_free(&binaries->kernel.kallsyms);
    buffer_free(&binaries->scratch);
    free(binaries);
}

/* perf names the kernel after its vmlinux file when it finds one. */
static bool is_kernel_path(Text path) {
    return text_starts_with(path, KERNEL_PATH) || text_starts_with(text_base_name(path), "vmlinux");
}

void binaries_expect(Binaries *binaries, Text path, Text build_id) {
    if (is_kernel_path(path))
        binaries->kernel.build_id = build_id_of(build_id);
    id_map_set(&binaries->expected_by_module, builder_string(binaries->parse->builder, path),
               (uint32_t)binaries->expected.count);
    ARRAY_PUSH(binaries->expected, build_id_of(build_id));
}

static Kind kind_of(const MappedFile *file) {
    static const char *const ANONYMOUS[] = {"//anon", "/dev/zero", "/anon_hugepage", "/SYSV",
                                            "[heap]", "[stack",    "[anon:"};
    if (file->is_kernel && text_starts_with(file->path, "bpf_"))
        return KIND_BPF;
    if (file->is_kernel)
        return is_kernel_path(file->path) ? KIND_KERNEL : KIND_KERNEL_MODULE;
    for (size_t i = 0; i < COUNT_OF(ANONYMOUS); i++)
        if (text_starts_with(file->path, ANONYMOUS[i]))
            return KIND_JIT;
    return KIND_FILE;
}

static StringId module_of(Binaries *binaries, const MappedFile *file, Kind kind) {
    Builder *builder = binaries->parse->builder;
    if (kind != KIND_JIT)
        return builder_string(builder, kind == KIND_KERNEL ? text_of(KERNEL_PATH) : file->path);
    buffer_clear(&binaries->scratch);
    buffer_printf(&binaries->scratch, "[JIT] tid %" PRIu32, file->pid);
    return builder_string(builder, buffer_text(&binaries->scratch));
}

static void describe_kernel(Binaries *binaries, const MappedFile *file, const BuildId *id) {
    Text symbol = file->path;
    if (!text_take_prefix(&symbol, KERNEL_PATH) || !symbol.length)
        symbol = text_of("_text");
    binaries->kernel.reference_symbol = builder_string(binaries->parse->builder, symbol);
    binaries->kernel.reference_address = file->offset;
    if (build_id_is_known(id))
        binaries->kernel.build_id = *id;
}

static uint32_t index_of(Binaries *binaries, const MappedFile *file, Kind kind) {
    StringId module = module_of(binaries, file, kind);
    BuildId id = build_id_of(file->build_id);
    uint64_t identity = id_pair(module, builder_string(binaries->parse->builder, text_of(id.hex)));
    uint32_t index = id_map_number(&binaries->by_identity, identity);
    if (index == binaries->all.count) {
        Binary *binary = NEW(Binary, 1);
        *binary = (Binary){
            .kind = kind, .module = module, .build_id = id, .pid = file->pid, .unknown = NO_ID};
        ARRAY_PUSH(binaries->all, binary);
        if (kind == KIND_KERNEL)
            describe_kernel(binaries, file, &id);
    }
    return index;
}

Binary *binaries_open(Binaries *binaries, const MappedFile *file) {
    uint32_t index = index_of(binaries, file, kind_of(file));
    return binaries->all.items[index];
}

void binaries_add_dump(Binaries *binaries, const MappedFile *file) {
    uint32_t index = index_of(binaries, &(MappedFile){.pid = file->pid}, KIND_JIT);
    Binary *binary = binaries->all.items[index];
    if (id_map_get(&binaries->dumps, file->pid) != NO_ID)
        return;
    id_map_set(&binaries->dumps, file->pid, index);
    buffer_clear(&binaries->scratch);
    buffer_printf(&binaries->scratch, "%s%.*s", binaries->root, TEXT_ARGS(file->path));
    if (!jit_dump_read(&binary->dump, buffer_string(&binaries->scratch)))
        blame(binaries, binary, PROBLEM_JIT_DUMP_DAMAGED, file->path);
}

bool binaries_pass_time(Binaries *binaries, uint32_t pid, int64_t time) {
    uint32_t index = binaries->dumps.count ? id_map_get(&binaries->dumps, pid) : NO_ID;
    return index != NO_ID && jit_dump_advance(&binaries->all.items[index]->dump, time);
}

static BuildId recorded_build_id(const Binaries *binaries, const Binary *binary) {
    uint32_t index = id_map_get(&binaries->expected_by_module, binary->module);
    bool from_header = !build_id_is_known(&binary->build_id) && index != NO_ID;
    return from_header ? binaries->expected.items[index] : binary->build_id;
}

static void load_file(Binaries *binaries, Binary *binary) {
    Wanted wanted = {binaries->root, text_at(binaries, binary->module),
                     recorded_build_id(binaries, binary), NULL};
    binary->module_id = builder_new_module(binaries->parse->builder, binary->module);
    image_open(&binary->image, wanted);
    if (binary->image.elf) {
        image_read_symbols(&binary->image);
        binary->symbols = &binary->image.symbols;
    } else if (text_first(wanted.path) != '[' || text_is(wanted.path, "[vdso]")) {
        blame(binaries, binary, binary->image.is_changed ? PROBLEM_CHANGED : PROBLEM_MISSING,
              wanted.path);
    }
}

static void load_jit_map(Binaries *binaries, Binary *binary) {
    Buffer *rooted = &binaries->scratch, *names = &binary->jit_names;
    buffer_clear(rooted);
    buffer_printf(rooted, "%s/tmp/perf-%" PRIu32 ".map", binaries->root, binary->pid);
    Text path = text_from(buffer_text(rooted), strlen(binaries->root));
    if (!regular_file_read(buffer_string(rooted), names) && !regular_file_read(path.start, names)) {
        if (!binary->culprit)
            blame(binaries, binary, PROBLEM_JIT_MAP_MISSING, path);
        return;
    }
    binary->culprit = 0; /* it makes up for a missing dump */
    bool is_cut = names->length && text_last(buffer_text(names)) != '\n';
    if (jit_map_parse(names, &binary->jit_symbols) || is_cut)
        blame(binaries, binary, PROBLEM_JIT_MAP_DAMAGED, path);
    binary->symbols = &binary->jit_symbols;
}

static const Kallsyms *load_kallsyms(Binaries *binaries, Binary *binary) {
    static const Problem PROBLEMS[] = {[KALLSYMS_MISSING] = PROBLEM_KERNEL_MISSING,
                                       [KALLSYMS_RESTRICTED] = PROBLEM_KERNEL_RESTRICTED,
                                       [KALLSYMS_OTHER_KERNEL] = PROBLEM_OTHER_KERNEL};
    if (!binaries->kernel.is_loaded) {
        binaries->kernel.status =
            kallsyms_load(&binaries->kernel.kallsyms, binaries->root, &binaries->kernel.build_id,
                          text_at(binaries, binaries->kernel.reference_symbol));
        binaries->kernel.is_loaded = true;
    }
    if (binaries->kernel.status == KALLSYMS_READ)
        return &binaries->kernel.kallsyms;
    blame(binaries, binary, PROBLEMS[binaries->kernel.status], text_of(KERNEL_PATH));
    return NULL;
}

static void load_kernel(Binaries *binaries, Binary *binary) {
    const Kallsyms *kallsyms = load_kallsyms(binaries, binary);
    if (!kallsyms)
        return;
    binary->symbols = &kallsyms->kernel;
    if (kallsyms->reference && binaries->kernel.reference_address)
        binary->bias = kallsyms->reference - binaries->kernel.reference_address;
    else
        blame(binaries, binary, PROBLEM_KERNEL_UNPLACED, text_of(KERNEL_PATH));
}

static void load_kernel_module(Binaries *binaries, Binary *binary) {
    const Kallsyms *kallsyms = load_kallsyms(binaries, binary);
    if (!kallsyms)
        return;
    Text path = text_at(binaries, binary->module);
    BuildId id = recorded_build_id(binaries, binary);
    binary->symbols = kallsyms_module(kallsyms, path, &id);
    if (binary->symbols)
        binary->bias = kallsyms_module_start(binary->symbols);
    else
        blame(binaries, binary, PROBLEM_MODULE_MISSING, path);
}

void binary_load(Binaries *binaries, Binary *binary) {
    binary->is_loaded = true;
    if (binary->kind == KIND_FILE)
        load_file(binaries, binary);
    else if (binary->kind == KIND_JIT && !binary->dump.code.count)
        load_jit_map(binaries, binary);
    else if (binary->kind == KIND_KERNEL)
        load_kernel(binaries, binary);
    else if (binary->kind == KIND_KERNEL_MODULE)
        load_kernel_module(binaries, binary);
}

#include "parsers/formats/perf/data/binaries.h"

#include "parsers/native/dwarf_locator.h"
#include "parsers/native/files.h"
#include "parsers/native/jit_map.h"
#include "parsers/native/kallsyms.h"
#include "parsers/native/problems.h"

#include <inttypes.h>

typedef enum { KIND_FILE, KIND_JIT, KIND_KERNEL, KIND_KERNEL_MODULE, KIND_BPF } Kind;

/* A place in a binary is the same in every mapping of it: an offset in a file or a kernel module,
 * and otherwise the address itself. */
struct Binary {
    Kind kind;
    StringId module;
    BuildId build_id; /* from its own record */
    uint32_t pid;
    bool is_loaded;
    Image image;
    ModuleId module_id; /* of a file */
    Buffer jit_names;
    SymbolTable jit_symbols;
    const SymbolTable *symbols; /* NULL when there are none */
    uint64_t bias;              /* from a place to a symbol's address, unless it is a file */
    IdMap frames[2];            /* by place; the second for a file's return addresses */
    IdMap functions;            /* by the symbol's start */
    FunctionId unknown;
    size_t named_places, unnamed_places;
    uint64_t uses[2]; /* as a sampled address, and as a return address */
    StringId culprit; /* the file that its problem is with; 0 when it has none */
    Problem problem;
};

struct Binaries {
    Parse *parse;
    const char *root;
    ARRAY(Binary *) all;
    IdMap by_identity; /* indexes of `all`, by module and build id */
    ARRAY(BuildId) expected;
    IdMap expected_by_module;
    struct {
        Kallsyms kallsyms;
        bool is_loaded;
        KallsymsStatus status;
        BuildId build_id;
        StringId reference_symbol;
        uint64_t reference_address;
    } kernel;
    uint64_t uses[2]; /* of all binaries */
    FrameId nowhere;
    Buffer scratch;
};

static Text text_at(const Binaries *binaries, StringId id) {
    return profile_text(builder_profile(binaries->parse->builder), id);
}

Binaries *binaries_create(Parse *parse) {
    Binaries *binaries = NEW(Binaries, 1);
    binaries->parse = parse;
    binaries->root = parse->options.symfs ? parse->options.symfs : "";
    binaries->nowhere = NO_ID;
    return binaries;
}

static void free_binary(Binary *binary) {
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

/* Most system libraries are stripped, and the vDSO always is: it matters only from 1% of use. */
static bool misses_its_symbols(const Binaries *binaries, const Binary *binary) {
    bool matters =
        binary->uses[0] * 100 > binaries->uses[0] || binary->uses[1] * 100 > binaries->uses[1];
    return matters && binary->image.is_stripped && binary->unnamed_places > binary->named_places &&
           text_first(text_at(binaries, binary->module)) != '[';
}

bool binaries_finish(Binaries *binaries) {
    Problems problems = {0};
    ARRAY_EACH (each, binaries->all) {
        Binary *binary = *each;
        Wanted wanted = {.root = binaries->root, .path = text_at(binaries, binary->module)};
        if (misses_its_symbols(binaries, binary))
            blame(binaries, binary, PROBLEM_STRIPPED, wanted.path);
        double percent = 100 * (double)binary->uses[0] / (double)MAX(binaries->uses[0], 1);
        if (binary->culprit)
            problems_add(&problems, binary->problem, text_at(binaries, binary->culprit), percent);
        if (binary->image.elf)
            builder_profile(binaries->parse->builder)->modules.items[binary->module_id].locator =
                dwarf_locator_create(&binary->image, &wanted);
    }
    return problems_finish(&problems, binaries->parse->builder);
}

void binaries_free(Binaries *binaries) {
    ARRAY_EACH (binary, binaries->all)
        free_binary(*binary);
    ARRAY_FREE(binaries->all);
    ARRAY_FREE(binaries->expected);
    id_map_free(&binaries->by_identity);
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

Binary *binaries_open(Binaries *binaries, const MappedFile *file) {
    Kind kind = kind_of(file);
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
    return binaries->all.items[index];
}

static BuildId recorded_build_id(const Binaries *binaries, const Binary *binary) {
    uint32_t index = id_map_get(&binaries->expected_by_module, binary->module);
    bool from_header = !build_id_is_known(&binary->build_id) && index != NO_ID;
    return from_header ? binaries->expected.items[index] : binary->build_id;
}

static void load_file(Binaries *binaries, Binary *binary) {
    Wanted wanted = {binaries->root, text_at(binaries, binary->module),
                     recorded_build_id(binaries, binary), NULL};
    binary->module_id = builder_new_module(binaries->parse->builder, binary->module, NULL);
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
        blame(binaries, binary, PROBLEM_JIT_MAP_MISSING, path);
        return;
    }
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

static void load(Binaries *binaries, Binary *binary) {
    binary->is_loaded = true;
    if (binary->kind == KIND_FILE)
        load_file(binaries, binary);
    else if (binary->kind == KIND_JIT)
        load_jit_map(binaries, binary);
    else if (binary->kind == KIND_KERNEL)
        load_kernel(binaries, binary);
    else if (binary->kind == KIND_KERNEL_MODULE)
        load_kernel_module(binaries, binary);
}

static FunctionId add_function(Binaries *binaries, const Binary *binary, Function function) {
    if (binary->kind != KIND_FILE && binary->kind != KIND_JIT)
        function.flags |= FUNCTION_KERNEL;
    return builder_function(binaries->parse->builder, &function);
}

static Function describe(Binaries *binaries, const Binary *binary, const Symbol *symbol) {
    Parse *parse = binaries->parse;
    Buffer raw = {0};
    buffer_printf(&raw, "%s%s", symbol->name, symbol->is_plt ? "@plt" : "");
    Function function = symbols_describe(parse->symbols, buffer_text(&raw), binary->module);
    buffer_clear(&binaries->scratch);
    if (symbol_demangle(buffer_text(&raw), false, &binaries->scratch)) {
        function.full_name = function.name;
        function.name = builder_string(parse->builder, buffer_text(&binaries->scratch));
    }
    /* A runtime compiles one function many times over. */
    if (binary->kind != KIND_JIT)
        function.variant += symbol->namesakes;
    buffer_free(&raw);
    return function;
}

static FunctionId named_function(Binaries *binaries, Binary *binary, const Symbol *symbol) {
    FunctionId id = id_map_get(&binary->functions, symbol->start);
    if (id == NO_ID) {
        id = add_function(binaries, binary, describe(binaries, binary, symbol));
        id_map_set(&binary->functions, symbol->start, id);
    }
    return id;
}

/* A BPF program has no symbols, but its mapping bears its name. */
static FunctionId unnamed_function(Binaries *binaries, Binary *binary) {
    if (binary->unknown != NO_ID)
        return binary->unknown;
    Function function = {.name = binary->module, .module = binary->module};
    if (binary->kind != KIND_BPF) {
        FunctionId id = symbols_unknown(binaries->parse->symbols, binary->module);
        function = builder_profile(binaries->parse->builder)->functions.items[id];
    }
    binary->unknown = add_function(binaries, binary, function);
    return binary->unknown;
}

static FrameId resolve(Binaries *binaries, Binary *binary, uint64_t place, bool is_return_address) {
    Builder *builder = binaries->parse->builder;
    uint64_t address = place + binary->bias;
    bool is_placed = binary->symbols && (binary->kind != KIND_FILE ||
                                         elf_file_address(binary->image.elf, place, &address));
    const Symbol *symbol = is_placed ? symbol_table_find(binary->symbols, address) : NULL;
    *(symbol ? &binary->named_places : &binary->unnamed_places) += 1;
    FunctionId function =
        symbol ? named_function(binaries, binary, symbol) : unnamed_function(binaries, binary);
    if (!symbol || binary->kind != KIND_FILE)
        return builder_entry(builder, function);
    bool follows_call = is_return_address && address > symbol->start;
    return builder_new_address(builder, function,
                               (Address){place, binary->module_id, NO_ID, follows_call});
}

FrameId binaries_frame(Binaries *binaries, Binary *binary, uint64_t start, uint64_t offset,
                       uint64_t address, bool is_return_address) {
    if (!binary) {
        if (binaries->nowhere == NO_ID)
            binaries->nowhere = builder_entry(binaries->parse->builder,
                                              symbols_unknown(binaries->parse->symbols, 0));
        return binaries->nowhere;
    }
    if (!binary->is_loaded)
        load(binaries, binary);
    binary->uses[is_return_address]++;
    binaries->uses[is_return_address]++;
    uint64_t place = binary->kind == KIND_FILE            ? address - start + offset
                     : binary->kind == KIND_KERNEL_MODULE ? address - start
                                                          : address;
    IdMap *frames = &binary->frames[is_return_address && binary->image.elf];
    FrameId frame = id_map_get(frames, place);
    if (frame == NO_ID) {
        frame = resolve(binaries, binary, place, is_return_address);
        id_map_set(frames, place, frame);
    }
    return frame;
}

/* Private to the files that implement binaries.h. */
#pragma once

#include "parsers/native/binaries.h"
#include "parsers/native/jit_dump.h"
#include "parsers/native/kallsyms.h"
#include "parsers/native/problems.h"
#include "parsers/native/unwinder.h"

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
    JitDump dump; /* takes the place of those two, if it has any code */
    Unwinder *unwinder;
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
    IdMap dumps; /* indexes of `all`, by pid */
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

static inline Text text_at(const Binaries *binaries, StringId id) {
    return profile_text(builder_profile(binaries->parse->builder), id);
}

/* Opens it and reads its symbols. */
void binary_load(Binaries *binaries, Binary *binary);

/* The symbols of a kernel and its modules. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/native/build_id.h"
#include "parsers/native/table.h"

typedef enum {
    KALLSYMS_READ,
    KALLSYMS_MISSING,
    KALLSYMS_RESTRICTED,   /* every address reads as zero */
    KALLSYMS_OTHER_KERNEL, /* the recorded kernel is not the one that runs */
} KallsymsStatus;

typedef struct {
    Buffer text; /* holds the names */
    SymbolTable kernel;
    ARRAY(SymbolTable) modules;
    IdMap module_by_name;
    uint64_t reference; /* where the reference symbol is; 0 if it is not listed */
    bool is_live;       /* read from the running kernel */
} Kallsyms;

/* Fills a zeroed `kallsyms` from the running kernel, perf's cache, or proc/kallsyms in `root`. */
KallsymsStatus kallsyms_load(Kallsyms *kallsyms, const char *root, const BuildId *recorded,
                             Text reference_symbol);
void kallsyms_free(Kallsyms *kallsyms);

/* `path` is a module's file or "[name]". NULL if it is not listed, or is another build. */
const SymbolTable *kallsyms_module(const Kallsyms *kallsyms, Text path, const BuildId *recorded);
/* Where the listed module was loaded, which differs from one boot to the next. */
uint64_t kallsyms_module_start(const SymbolTable *module);

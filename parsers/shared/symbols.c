#include "parsers/shared/symbols.h"

#include "model/base/hash.h"
#include "model/base/id_map.h"
#include "parsers/shared/symbol_location.h"

#include <demangle.h>
#include <setjmp.h>

/* Back-references let a short symbol expand exponentially. */
enum { LONGEST_DEMANGLED = 1 << 16 };
/* Left to itself, libiberty refuses C++ symbols over 1 kB, which templates often pass. Up to this
 * length, the deepest nesting still fits in 1 MiB of stack. */
enum { LONGEST_MANGLED = 4 << 10 };

struct Symbols {
    Builder *builder;
    IdMap functions; /* by symbol and module */
    Buffer scratch;
};

Symbols *symbols_create(Builder *builder) {
    Symbols *symbols = NEW(Symbols, 1);
    symbols->builder = builder;
    return symbols;
}

void symbols_free(Symbols *symbols) {
    id_map_free(&symbols->functions);
    buffer_free(&symbols->scratch);
    free(symbols);
}

typedef struct {
    Buffer name;
    jmp_buf too_long;
} Demangling;

static void collect(const char *piece, size_t length, void *context) {
    Demangling *demangling = context;
    if (demangling->name.length + length > LONGEST_DEMANGLED)
        longjmp(demangling->too_long, 1);
    buffer_add(&demangling->name, (Text){piece, length});
}

/* The callback interfaces allocate nothing, so it is safe to jump out of them. */
static bool run_demanglers(const char *mangled, int options, Demangling *demangling) {
    if (setjmp(demangling->too_long))
        return false;
    /* Older Rust symbols are also valid C++ ones, so Rust goes first. */
    if (rust_demangle_callback(mangled, options, collect, demangling))
        return true;
    buffer_clear(&demangling->name);
    return strlen(mangled) <= LONGEST_MANGLED &&
           cplus_demangle_v3_callback(mangled, options | DMGL_NO_RECURSE_LIMIT, collect,
                                      demangling);
}

bool symbol_demangle(Text symbol, bool with_parameters, Buffer *out) {
    /* Mach-O adds an underscore and AIX a dot. */
    if (text_starts_with(symbol, "__Z") || text_starts_with(symbol, "._Z"))
        symbol = text_from(symbol, 1);
    if (!text_starts_with(symbol, "_Z") && !text_starts_with(symbol, "_R"))
        return false;
    Text mangled = text_before(symbol, text_find_byte(symbol, '@'));
    Buffer terminated = {0};
    buffer_add(&terminated, mangled);
    Demangling demangling = {0};
    bool demangled = run_demanglers(buffer_string(&terminated),
                                    with_parameters ? DMGL_PARAMS | DMGL_ANSI : 0, &demangling);
    if (demangled) {
        buffer_add(out, buffer_text(&demangling.name));
        buffer_add(out, text_from(symbol, mangled.length));
    }
    buffer_free(&demangling.name);
    buffer_free(&terminated);
    return demangled;
}

static bool is_profiler_overhead(Text name) {
    static const char *const NAMES[] = {"mcount",   "mcount_private", "mcount_internal",
                                        "moncount", "fentry__",       "gnu_mcount_nc"};
    while (text_first(name) == '_' || text_first(name) == '.')
        name = text_from(name, 1);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_is(name, NAMES[i]))
            return true;
    return false;
}

static bool is_kernel(Text module) {
    Text base = text_base_name(module);
    return text_starts_with(module, "[kernel") || text_starts_with(module, "[guest.kernel") ||
           text_starts_with(base, "vmlinux") || text_ends_with(base, ".ko") ||
           text_contains(base, ".ko.");
}

Function symbols_describe(Symbols *symbols, Text symbol, StringId module) {
    Builder *builder = symbols->builder;
    Function function = {.symbol = builder_string(builder, symbol), .module = module};
    SymbolLocation location;
    buffer_clear(&symbols->scratch);
    if (symbol_demangle(symbol, true, &symbols->scratch)) {
        function.name = builder_string(builder, buffer_text(&symbols->scratch));
        /* Constructors and Rust's generic instances demangle to equal names. */
        function.variant = (uint32_t)hash_text(symbol);
    } else if (symbol_split_location(symbol, &location)) {
        Text name = location.name.length ? location.name : text_of("(anonymous)");
        function.name = builder_string(builder, name);
        function.file = builder_string(builder, location.file);
        function.line = location.line;
    } else {
        function.name = function.symbol;
    }
    if (is_profiler_overhead(symbol))
        function.flags |= FUNCTION_OVERHEAD;
    if (is_kernel(profile_text(builder_profile(builder), module)))
        function.flags |= FUNCTION_KERNEL;
    return function;
}

FunctionId symbols_function(Symbols *symbols, Text symbol, StringId module) {
    uint64_t key = id_pair(builder_string(symbols->builder, symbol), module);
    FunctionId id = id_map_get(&symbols->functions, key);
    if (id == NO_ID) {
        Function function = symbols_describe(symbols, symbol, module);
        id = builder_function(symbols->builder, &function);
        id_map_set(&symbols->functions, key, id);
    }
    return id;
}

FunctionId symbols_unknown(Symbols *symbols, StringId module) {
    Text path = profile_text(builder_profile(symbols->builder), module);
    Buffer name = {0};
    buffer_add_string(&name, UNKNOWN_SYMBOL);
    if (path.length)
        buffer_printf(&name, " (%.*s)", TEXT_ARGS(text_base_name(path)));
    Function function = symbols_describe(symbols, text_of(UNKNOWN_SYMBOL), module);
    function.name = function.symbol = builder_string(symbols->builder, buffer_text(&name));
    buffer_free(&name);
    return builder_function(symbols->builder, &function);
}

StringId symbols_file_of_url(Symbols *symbols, Text url) {
    if (!text_take_prefix(&url, "file://"))
        return builder_string(symbols->builder, url);
    if (url.length > 2 && url.start[0] == '/' && is_letter(url.start[1]) && url.start[2] == ':')
        url = text_from(url, 1);
    buffer_clear(&symbols->scratch);
    for (size_t at; (at = text_find_byte(url, '%')) != TEXT_NOT_FOUND;) {
        buffer_add(&symbols->scratch, text_before(url, at));
        Text digits = text_before(text_from(url, at + 1), 2);
        uint64_t byte = 0;
        bool escaped = digits.length == 2 && text_to_hex(digits, &byte) && byte;
        buffer_add_byte(&symbols->scratch, (char)(escaped ? byte : '%'));
        url = text_from(url, at + (escaped ? 3 : 1));
    }
    buffer_add(&symbols->scratch, url);
    return builder_string(symbols->builder, buffer_text(&symbols->scratch));
}

#include "parsers/formats/trace/trace_clang.h"

#include "model/base/id_map.h"
#include "parsers/shared/paths.h"

static const struct {
    const char *name;
    uint32_t flags;
} KINDS[] = {
    {"InstantiateFunction", FUNCTION_TEMPLATE},
    {"InstantiateClass", FUNCTION_TEMPLATE},
    {"Source", FUNCTION_HEADER},
    {"OptFunction", FUNCTION_OPTIMISED},
    {"ExecuteCompiler", FUNCTION_CONTAINER},
    {"ExecuteLinker", FUNCTION_CONTAINER},
    {"Frontend", FUNCTION_CONTAINER | FUNCTION_FRONT_END},
    {"Backend", FUNCTION_CONTAINER | FUNCTION_BACK_END},
    {"PerformPendingInstantiations", FUNCTION_CONTAINER},
    {"Optimizer", FUNCTION_CONTAINER},
    {"OptModule", FUNCTION_CONTAINER},
    {"CodeGenPasses", FUNCTION_CONTAINER},
    {"PerFunctionPasses", FUNCTION_CONTAINER},
    {"PerModulePasses", FUNCTION_CONTAINER},
};

static uint32_t flags_of(Text name) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (text_is(name, KINDS[i].name))
            return KINDS[i].flags;
    return 0;
}

/* Any program could call an event Frontend. A trace that is cut off lacks ExecuteCompiler. */
bool clang_writes(Text name, Text detail) {
    if (!detail.length)
        return text_is(name, "ExecuteCompiler") || text_is(name, "ExecuteLinker");
    return (flags_of(name) & (FUNCTION_HEADER | FUNCTION_TEMPLATE | FUNCTION_OPTIMISED)) ||
           text_is(name, "RunPass") || text_is(name, "ParseClass") ||
           text_is(name, "CodeGen Function");
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static Text take_component(Text *path) {
    size_t length = 0;
    while (length < path->length && !is_slash(path->start[length]))
        length++;
    Text component = text_before(*path, length);
    *path = text_from(*path, length + 1);
    return component;
}

/* By spelling alone: the trace may come from another machine. */
static void add_normal_path(Buffer *out, Text path) {
    if (is_slash(text_first(path)))
        buffer_add_byte(out, '/');
    if (text_starts_with(path, "\\\\"))
        buffer_add_byte(out, '/');
    size_t root = out->length;
    size_t removable = 0;
    while (path.length) {
        Text component = take_component(&path);
        bool climbs = text_is(component, "..");
        if (climbs && removable) {
            size_t slash = text_find_last_byte(text_from(buffer_text(out), root), '/');
            buffer_truncate(out, slash == TEXT_NOT_FOUND ? root : root + slash);
            removable--;
        } else if (component.length && !text_is(component, ".")) {
            if (out->length > root)
                buffer_add_byte(out, '/');
            buffer_add(out, component);
            removable += !climbs;
        }
    }
}

/* The new pass manager names an event after the pass's class, and its detail is what the pass ran
 * on. The old one's RunPass has the pass as its detail. */
static bool is_pass_class(Text name) {
    name = text_before(name, text_find_byte(name, '<'));
    return !text_starts_with(name, "Run") &&
           (text_ends_with(name, "Pass") || text_ends_with(name, "PassManager") ||
            text_ends_with(name, "Adaptor") || text_ends_with(name, "Analysis"));
}

/* Passes also run on modules, which are named as files, and on loops, such as "for.cond". */
static bool names_function(Text detail) {
    static const char *const PREFIXES[] = {"_Z", "?", "_GLOBAL__", "__cxx_", "\1", "-[", "+["};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (text_starts_with(detail, PREFIXES[i]))
            return true;
    for (size_t i = 0; i < detail.length; i++) {
        char c = detail.start[i];
        if (!is_letter(c) && !is_digit(c) && c != '_' && c != '$')
            return false;
    }
    return detail.length > 0;
}

typedef struct {
    Builder *builder;
    Buffer name;
    IdMap kinds; /* flags, by the id of the event's name */
    /* Many passes run on one function, and demangling is slow. */
    StringPool symbols;
    ARRAY(StringId) demangled; /* by symbol: its id among the symbols too, or NO_ID */
} Namer;

static void add_demangled(Namer *namer, Text symbol) {
    if (text_first(symbol) != '_') {
        buffer_add(&namer->name, symbol);
        return;
    }
    StringId id = string_pool_intern(&namer->symbols, symbol);
    ARRAY_FILL_TO(namer->demangled, (size_t)id + 1, NO_ID);
    if (namer->demangled.items[id] != NO_ID) {
        buffer_add(&namer->name, string_pool_text(&namer->symbols, namer->demangled.items[id]));
        return;
    }
    size_t start = namer->name.length;
    if (!symbol_demangle(symbol, true, &namer->name))
        buffer_add(&namer->name, symbol);
    namer->demangled.items[id] =
        string_pool_intern(&namer->symbols, text_from(buffer_text(&namer->name), start));
}

/* Functions that call each other are optimised together, as "(a, b)". True for a lone function. */
static bool add_pass_subject(Namer *namer, Text detail) {
    Text members = detail;
    if (!text_take_prefix(&members, "(") || !text_take_suffix(&members, ")"))
        members = detail;
    if (members.length == detail.length || !text_contains(members, ", ")) {
        add_demangled(namer, members);
        return names_function(members);
    }
    for (const char *separator = "("; members.length; separator = ", ") {
        buffer_add_string(&namer->name, separator);
        add_demangled(namer, text_trim(text_take_until(&members, ',')));
    }
    buffer_add_byte(&namer->name, ')');
    return false;
}

/* A pass is FUNCTION_OPTIMISED here, which its detail has yet to confirm. */
static uint32_t kind_of(Namer *namer, StringId phase) {
    uint32_t flags = id_map_get(&namer->kinds, phase);
    if (flags == NO_ID) {
        Text name = profile_text(builder_profile(namer->builder), phase);
        flags = is_pass_class(name) ? FUNCTION_OPTIMISED : flags_of(name);
        id_map_set(&namer->kinds, phase, flags);
    }
    return flags;
}

static FunctionId add_function(Namer *namer, TraceLabel label) {
    const Profile *profile = builder_profile(namer->builder);
    Text phase = profile_text(profile, label.name);
    Text spelled = profile_text(profile, label.spelled);
    Text detail = text_from(spelled, phase.length + 2);
    Function function = {.name = label.spelled, .symbol = label.spelled, .phase = label.name};
    function.flags = kind_of(namer, label.name);
    if (!detail.length) {
        function.flags &= ~(uint32_t)(FUNCTION_HEADER | FUNCTION_TEMPLATE | FUNCTION_OPTIMISED);
        return builder_function(namer->builder, &function);
    }
    buffer_clear(&namer->name);
    buffer_add(&namer->name, text_before(spelled, phase.length + 2));
    if (function.flags & FUNCTION_HEADER) {
        add_normal_path(&namer->name, detail);
        Text path = text_from(buffer_text(&namer->name), phase.length + 2);
        function.file = builder_string(namer->builder, path);
        function.flags |= path_is_system_header(path) ? FUNCTION_SYSTEM : 0;
    } else if (function.flags == FUNCTION_OPTIMISED && !text_is(phase, "OptFunction")) {
        function.flags = add_pass_subject(namer, detail) ? FUNCTION_OPTIMISED : 0;
    } else {
        add_demangled(namer, detail);
    }
    if (!text_equal(buffer_text(&namer->name), spelled))
        function.name = builder_string(namer->builder, buffer_text(&namer->name));
    return builder_function(namer->builder, &function);
}

void clang_add_functions(const Trace *trace, FunctionId *functions) {
    Namer namer = {.builder = trace->parse->builder};
    string_pool_init(&namer.symbols);
    for (size_t i = 0; i < trace->labels.count; i++)
        functions[i] = add_function(&namer, trace->labels.items[i]);
    string_pool_free(&namer.symbols);
    ARRAY_FREE(namer.demangled);
    id_map_free(&namer.kinds);
    buffer_free(&namer.name);
}

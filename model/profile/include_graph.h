/* The files that each unit of a build read, and every #include line that leads to them. */
#pragma once

#include "model/base/id_map.h"
#include "model/base/string_pool.h"

typedef uint32_t FileId, IncludeId;

typedef struct {
    StringId name;  /* as rows show it */
    StringId path;  /* from the root of the machine that built it */
    int64_t digest; /* of its content; 0 if it was not read */
    bool is_system;
    bool is_source; /* it could be compiled by itself, as the parts of a unity build can */
} GraphFile;

/* Why a repeated #include of a header may not be a true second route to the header's cost. */
typedef enum {
    ROUTE_SURE,
    ROUTE_CONDITIONAL, /* an #if in the project may skip the line */
    ROUTE_REREAD,      /* the header has no guard, so each line pays for it */
    ROUTE_DOUBT_COUNT,
} RouteDoubt;

/* An #include line under one set of compiler options. */
typedef struct {
    FileId from, to;
    uint32_t line;     /* 0 if it is not known */
    StringId spelled;  /* with its quotes or brackets */
    bool looks_unused; /* `from` uses no name that the line brings in */
    RouteDoubt doubt;
} Include;

typedef struct {
    FileId file;
    /* The line that first included it, which is in an earlier read. It is NO_ID for the source, and
     * for a header that is forced on it. */
    IncludeId via;
    uint32_t parsing, instantiation; /* its own cost, in microseconds */
    bool is_precompiled;
} FileRead;

typedef struct {
    const FileRead *reads;    /* the source first, and then the headers in their order */
    const IncludeId *repeats; /* the lines whose headers had been read already */
    uint32_t read_count, repeat_count;
    uint32_t task; /* the TaskId of what the compiler did, or 0 */
    uint32_t step; /* that of its step in a build log, or 0 */
    /* In a recording. */
    StringId program; /* the compiler's file */
    StringId seal;    /* proves who recorded the command (see seal.h), or 0 */
    int64_t step_cpu; /* in nanoseconds, with the driver and the assembler; or 0 */
} CompiledUnit;

/* All zeroes is an empty graph. */
typedef struct {
    StringPool strings;
    StringId base; /* the directory that relative names start from, or 0 */
    ARRAY(GraphFile) files;
    ARRAY(Include) includes;
    /* The lines that an #if skipped in some unit. They are not in any unit's `repeats`. */
    ARRAY(IncludeId) inactive;
    ARRAY(CompiledUnit) units;
    Arena arena;
} IncludeGraph;

StringId include_graph_intern(IncludeGraph *graph, Text text);
/* Copies the unit's reads and repeats. */
void include_graph_add_unit(IncludeGraph *graph, CompiledUnit unit);
/* `tasks` gives the TaskId in `whole` for each one in `part`. */
void include_graph_merge(IncludeGraph *whole, const IncludeGraph *part, const uint32_t *tasks);
void include_graph_free(IncludeGraph *graph);

static inline Text include_graph_text(const IncludeGraph *graph, StringId id) {
    return id ? string_pool_text(&graph->strings, id) : text_of("");
}

static inline Text include_graph_name(const IncludeGraph *graph, FileId file) {
    return include_graph_text(graph, graph->files.items[file].name);
}

/* Whether it is a line that the user could remove. */
static inline bool include_is_own(const IncludeGraph *graph, const Include *include) {
    return include->line && !graph->files.items[include->from].is_system;
}

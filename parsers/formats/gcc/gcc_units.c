#include "parsers/formats/gcc/gcc_units.h"

#include "model/base/id_map.h"
#include "parsers/formats/gcc/gcc_log.h"

static Text name_of(const GccUnits *units, const BuildStep *step) {
    return profile_text(builder_profile(units->builder), step->name);
}

static void add_compile(GccUnits *units, const LogLine *line) {
    ARRAY_PUSH(units->steps, (BuildStep){STEP_COMPILE, builder_string(units->builder, line->name),
                                         line->compiles, line->is_c, line->is_scan});
}

static void read_command(GccUnits *units, const LogLine *line) {
    bool repeats = units->follows_description && ARRAY_LAST(units->steps).kind == STEP_COMPILE &&
                   text_equal(text_base_name(name_of(units, &ARRAY_LAST(units->steps))),
                              text_base_name(line->output));
    if (repeats && !line->reports)
        ARRAY_LAST(units->steps).compiles = 0;
    else if (!repeats && line->reports)
        add_compile(units, line);
}

static void warn_of_failure(GccUnits *units, Text target) {
    if (!units->has_failed)
        builder_warn_incomplete(units->builder,
                                "The build failed%s%.*s, so units may be missing. Mend it, "
                                "and build from clean.",
                                target.length ? " at " : "", TEXT_ARGS(text_base_name(target)));
    units->has_failed = true;
}

void gcc_units_read(GccUnits *units, Text text) {
    LogLine line = gcc_read_log_line(text);
    if (line.from_ninja)
        ARRAY_PUSH(units->steps, (BuildStep){.kind = STEP_DRAIN});
    if (line.kind == LOG_DESCRIPTION || line.kind == LOG_LINK)
        add_compile(units, &line);
    else if (line.kind == LOG_COMMAND)
        read_command(units, &line);
    else if (line.kind == LOG_END)
        ARRAY_PUSH(units->steps, (BuildStep){.kind = STEP_END});
    else if (line.kind == LOG_FAILURE)
        warn_of_failure(units, line.name);
    /* Only a compile counts: a finished log may end on another step, such as ninja's install, with
     * the progress count still short. */
    if (line.has_progress)
        units->ends_midway =
            line.is_midway && (line.kind == LOG_DESCRIPTION || line.kind == LOG_COMMAND);
    if (line.kind != LOG_OTHER)
        units->follows_description = line.kind == LOG_DESCRIPTION;
}

size_t gcc_units_add_table(GccUnits *units) {
    ARRAY_PUSH(units->steps, (BuildStep){.kind = STEP_TABLE});
    return units->tables++;
}

/* -ftime-report is often set for only C or only C++. If the number of tables matches one language's
 * compiles, the other's are ignored. */
static void drop_silent_language(GccUnits *units) {
    size_t compiles[2] = {0};
    ARRAY_EACH (step, units->steps)
        compiles[step->is_c] += step->compiles;
    if (compiles[0] == compiles[1] ||
        (compiles[0] != units->tables && compiles[1] != units->tables))
        return;
    ARRAY_EACH (step, units->steps)
        if (compiles[step->is_c] != units->tables)
            step->compiles = 0;
}

/* Whether each table belongs to the compile line just before it. Parallel compiles would end with
 * several tables in a row, so a finished log without such a run is sequential, and a compile with
 * no table after it printed none. */
static bool is_in_sequence(const GccUnits *units) {
    bool awaits_table = false;
    bool has_ended = false;
    ARRAY_EACH (step, units->steps) {
        if (step->kind == STEP_TABLE && !awaits_table)
            return false;
        if (step->kind == STEP_TABLE || step->compiles) {
            awaits_table = step->compiles == 1;
            has_ended = false;
        }
        has_ended |= step->kind == STEP_END;
    }
    return has_ended && !units->has_failed;
}

/* By table: the step that printed it, or NULL. */
static const BuildStep **find_owners(const GccUnits *units) {
    const BuildStep **owners = NEW(const BuildStep *, units->tables);
    bool in_sequence = is_in_sequence(units);
    const BuildStep *latest = NULL;
    size_t running = 0;
    size_t table = 0;
    bool overlapped = false;
    ARRAY_EACH (step, units->steps) {
        if (step->kind == STEP_DRAIN) {
            running = 0;
        } else if (step->compiles) {
            overlapped = running + step->compiles > 1;
            running += step->compiles;
            latest = step;
        } else if (step->kind == STEP_TABLE) {
            owners[table++] = running && (!overlapped || in_sequence) ? latest : NULL;
            if (running && overlapped)
                builder_note(units->builder, "%s",
                             in_sequence
                                 ? "Some compiles printed no table. Each table is named "
                                   "after the compile just before it."
                                 : "Several compiles started before a table was printed, so "
                                   "those units are numbered. To name them, build with "
                                   "make -O, make -j1 or ninja.");
            running -= running > 0;
        }
    }
    return owners;
}

/* CMake names an object after its source's path: CMakeFiles/app.dir/__/lib/a.cpp.o. */
static Text source_of_object(Text object) {
    object = text_from(object, text_find(object, ".dir/"));
    text_take_prefix(&object, ".dir/");
    while (text_take_prefix(&object, "__/")) {
    }
    return text_take_object_ending(&object) ? object : text_of("");
}

/* The log names a module scan by its source and the compile by its object. This renames each scan
 * to that object. */
static void give_scans_to_objects(GccUnits *units) {
    IdMap objects = {0};
    ARRAY_EACH (step, units->steps)
        if (step->name && !step->is_scan)
            id_map_set(&objects,
                       builder_string(units->builder, source_of_object(name_of(units, step))),
                       step->name);
    const StringPool *strings = &builder_profile(units->builder)->strings;
    ARRAY_EACH (step, units->steps) {
        StringId object = NO_ID;
        for (Text path = name_of(units, step); step->is_scan && path.length && object == NO_ID;
             text_take_until(&path, '/'))
            object = id_map_get(&objects, string_pool_find(strings, path));
        step->name = object == NO_ID ? step->name : object;
    }
    id_map_free(&objects);
}

void gcc_units_finish(GccUnits *units, GccReport *report) {
    if (units->ends_midway && !units->has_failed)
        builder_warn_incomplete(units->builder, "The log ends before the build does, so units are "
                                                "missing. Save the log of a whole build.");
    drop_silent_language(units);
    give_scans_to_objects(units);
    const BuildStep **owners = find_owners(units);
    ARRAY_EACH (table, report->tables) {
        const BuildStep *owner = owners[table->number];
        table->unit = owner ? owner->name : 0;
        table->is_scan = owner && owner->is_scan;
    }
    free(owners);
    ARRAY_FREE(units->steps);
}

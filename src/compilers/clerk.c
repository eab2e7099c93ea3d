#include "src/compilers/clerk.h"

#include "parsers/formats/recording/programs.h"
#include "src/compilers/clang_precompiled.h"
#include "src/compilers/clang_profile.h"
#include "src/compilers/estimate.h"
#include "src/system/seal.h"

#include <pthread.h>

/* A waiting compile may keep its trace open, and descriptors are limited. */
enum { MOST_WAITING = 256 };
/* Shorter compiles, such as configure's probes, are not estimated: it is not worth a warning. */
enum { LEAST_WORTH_GUESSING = NANOSECONDS / 25 };

struct Clerk {
    pthread_t thread;
    bool has_thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    ARRAY(Compile *) waiting;
    bool is_closing;
    RecordingWriter *ready;

    /* Used only by the clerk's thread. */
    IncludeGraph graph;
    Scanner *scanner;
    PrecompiledHeaders precompiled;
    UnitWriter units;
    Buffer key;
};

static CompiledUnit scan(Clerk *clerk, Compile *compile) {
    UnitClues clues = {.profile = compile->profile,
                       .showing = compile->basis == BASIS_SAMPLED ? SHOWS_ALL : SHOWS_SLOW,
                       .source = buffer_text(&compile->source),
                       .directory = buffer_text(&compile->directory),
                       .words = buffer_text(&compile->words),
                       .program = buffer_text(&compile->program),
                       .standard = compile->standard};
    clues.showing = compile->profile ? clues.showing : SHOWS_NONE;
    bool is_clang = program_is_clang(clues.program);
    if (is_clang)
        precompiled_recall(&clerk->precompiled, compile, &clues);
    CompiledUnit unit = {0};
    if (!compile->source.length || !scanner_scan(clerk->scanner, &clues, &unit))
        unit = (CompiledUnit){0};
    if (is_clang)
        precompiled_note(&clerk->precompiled, compile, &unit);
    if (!compile->profile)
        estimate_by_bytes(compile, scanner_files(clerk->scanner), (FileRead *)unit.reads,
                          unit.read_count);
    return unit;
}

/* By function. A header is looked for as it was spelled, since ".." may follow a link. */
static FileId *find_files(Clerk *clerk, const Compile *compile) {
    const Profile *profile = compile->profile;
    SourceFiles *known = scanner_files(clerk->scanner);
    FileId *files = ids_new(profile->functions.count);
    for (FunctionId id = 0; id < profile->functions.count; id++) {
        const Function *function = &profile->functions.items[id];
        Text path = function->flags & FUNCTION_HEADER ? header_as_spelled(profile, function)
                                                      : profile_text(profile, function->file);
        if (!function->file)
            continue;
        files[id] = source_files_enter(known, buffer_text(&compile->directory), path);
        /* A file is written only once, so it needs its digest now, even if the scan failed. */
        source_files_content(known, files[id]);
    }
    return files;
}

static void write_up(Clerk *clerk, Compile *compile) {
    if (compile->trace >= 0)
        clang_profile_make(compile);
    if (!compile->profile && compile->cpu < LEAST_WORTH_GUESSING)
        return;
    UnitRecord record = {.process = compile->process,
                         .unit = scan(clerk, compile),
                         .basis = compile->basis,
                         .program = buffer_text(&compile->program)};
    if (!(record.profile = compile->profile))
        return;
    if (!clerk->key.length)
        seal_find_key(&clerk->key);
    Seal seal = seal_command(buffer_text(&clerk->key), record.program,
                             buffer_text(&compile->directory), buffer_text(&compile->words));
    record.seal = text_of(seal.text);
    FileId *files = find_files(clerk, compile);
    record.file_of_function = files;
    unit_write(&clerk->units, &record);
    free(files);
}

/* It is called, and returns, with the lock held. */
static void take_next(Clerk *clerk) {
    Compile *compile = clerk->waiting.items[0];
    memmove(clerk->waiting.items, clerk->waiting.items + 1,
            --clerk->waiting.count * sizeof(Compile *));
    pthread_cond_broadcast(&clerk->changed);
    pthread_mutex_unlock(&clerk->lock);
    write_up(clerk, compile);
    compile_free(compile);
    pthread_mutex_lock(&clerk->lock);
    writer_take_lines(clerk->ready, clerk->units.graph.writer);
}

static void *work(void *context) {
    Clerk *clerk = context;
    pthread_mutex_lock(&clerk->lock);
    while (clerk->waiting.count || !clerk->is_closing) {
        if (clerk->waiting.count)
            take_next(clerk);
        else
            pthread_cond_wait(&clerk->changed, &clerk->lock);
    }
    pthread_mutex_unlock(&clerk->lock);
    return NULL;
}

Clerk *clerk_create(void) {
    Clerk *clerk = NEW(Clerk, 1);
    pthread_mutex_init(&clerk->lock, NULL);
    pthread_cond_init(&clerk->changed, NULL);
    clerk->ready = writer_create_draft();
    clerk->scanner = scanner_create(&clerk->graph);
    scanner_files(clerk->scanner)->may_change = true;
    clerk->units.graph = (GraphWriter){.writer = writer_create_draft(), .graph = &clerk->graph};
    return clerk;
}

void clerk_submit(Clerk *clerk, Compile *compile) {
    pthread_mutex_lock(&clerk->lock);
    if (!clerk->has_thread)
        clerk->has_thread = pthread_create(&clerk->thread, NULL, work, clerk) == 0;
    while (clerk->waiting.count >= MOST_WAITING)
        pthread_cond_wait(&clerk->changed, &clerk->lock);
    ARRAY_PUSH(clerk->waiting, compile);
    pthread_cond_broadcast(&clerk->changed);
    if (!clerk->has_thread)
        take_next(clerk);
    pthread_mutex_unlock(&clerk->lock);
}

void clerk_deliver(Clerk *clerk, RecordingWriter *writer) {
    pthread_mutex_lock(&clerk->lock);
    writer_take_lines(writer, clerk->ready);
    pthread_mutex_unlock(&clerk->lock);
}

void clerk_finish(Clerk *clerk, RecordingWriter *writer) {
    pthread_mutex_lock(&clerk->lock);
    clerk->is_closing = true;
    pthread_cond_broadcast(&clerk->changed);
    pthread_mutex_unlock(&clerk->lock);
    if (clerk->has_thread)
        pthread_join(clerk->thread, NULL);
    writer_take_lines(writer, clerk->ready);
    writer_free_draft(clerk->ready);
    writer_free_draft(clerk->units.graph.writer);
    unit_writer_free(&clerk->units);
    precompiled_free(&clerk->precompiled);
    scanner_free(clerk->scanner);
    include_graph_free(&clerk->graph);
    buffer_free(&clerk->key);
    ARRAY_FREE(clerk->waiting);
    free(clerk);
}

#include "parsers/formats/perf/data/processes.h"

#include "parsers/formats/perf/data/sources.h"
#include "parsers/native/build_id.h"
#include "parsers/native/jit_dump.h"
#include "parsers/shared/paths.h"

static Thread *thread_of(Processes *processes, uint32_t id) {
    uint32_t index = id_map_number(&processes->index_of_id, id);
    ARRAY_FILL_TO(processes->threads, (size_t)index + 1, (Thread){0});
    return &processes->threads.items[index];
}

static void set_maps(Thread *process, Maps *maps, Maps *before_exec) {
    maps_free(process->maps);
    maps_free(process->before_exec);
    process->maps = maps;
    process->before_exec = before_exec;
}

static StringId name_of(Processes *processes, uint32_t tid) {
    Thread *thread = thread_of(processes, tid);
    if (!thread->name) {
        Buffer name = {0};
        if (tid)
            buffer_printf(&name, ":%d", (int)tid);
        else
            buffer_add_string(&name, "swapper");
        thread->name = builder_string(processes->builder, buffer_text(&name));
        buffer_free(&name);
    }
    return thread->name;
}

static int64_t known_id(uint32_t id) {
    return id == UINT32_MAX ? ABSENT : id;
}

static TaskId add_task(Processes *processes, uint32_t pid, uint32_t tid) {
    Task task = task_named(name_of(processes, tid));
    task.pid = known_id(pid);
    task.tid = known_id(tid);
    task.parent = thread_of(processes, pid)->parent;
    task.variant = thread_of(processes, pid)->life;
    return thread_of(processes, tid)->task = builder_task(processes->builder, &task);
}

TaskId processes_task(Processes *processes, uint32_t pid, uint32_t tid) {
    TaskId known = thread_of(processes, tid)->task;
    if (known && builder_profile(processes->builder)->tasks.items[known].pid == known_id(pid))
        return known;
    /* The main thread names the process, even if it only waits. */
    if (tid != pid && thread_of(processes, pid)->name)
        add_task(processes, pid, pid);
    return add_task(processes, pid, tid);
}

static void rename_thread(Processes *processes, uint32_t tid, StringId name) {
    Thread *thread = thread_of(processes, tid);
    thread->name = name;
    thread->task = 0;
}

/* The build id shares its place with the device and inode. */
static Text take_build_id(Fields *fields, const Record *record) {
    Text size = fields_bytes(fields, sizeof(uint32_t));
    Text id = fields_bytes(fields, BUILD_ID_BYTES);
    return text_before(id, record->misc & MISC_MMAP_BUILD_ID ? (unsigned char)text_first(size) : 0);
}

/* Clang maps source files of a few pages or more. The first one mapped is the one being
 * compiled. */
static void note_source(Processes *processes, uint32_t pid, Text path) {
    TaskId id = processes_task(processes, pid, pid);
    const Profile *profile = builder_profile(processes->builder);
    Task *task = &profile->tasks.items[id];
    if (!task->source && works_on_source(profile_text(profile, task->name)))
        task->source = builder_string(processes->builder, path);
}

static bool apply_mmap(Processes *processes, const Record *record) {
    Fields fields = fields_of(record->body);
    MappedFile file = {.build_id = text_of(""), .is_kernel = record_mode(record) == MODE_KERNEL};
    file.pid = fields_u32(&fields);
    fields_u32(&fields); /* the thread */
    file.start = fields_u64(&fields);
    uint64_t length = fields_u64(&fields);
    file.offset = fields_u64(&fields);
    if (record->type == RECORD_MMAP2) {
        file.build_id = take_build_id(&fields, record);
        fields_u64(&fields); /* protection and flags */
    }
    file.path = unpadded(fields.rest);
    if (fields.is_short || record_mode(record) == MODE_OTHER)
        return !fields.is_short;
    Mapping mapping = {file.start, file.start + MIN(length, UINT64_MAX - file.start), file.offset,
                       NULL};
    if (path_is_source(file.path))
        note_source(processes, file.pid, file.path);
    if (jit_dump_is_named(file.path))
        binaries_add_dump(processes->binaries, &file);
    else if (!(record->misc & MISC_MMAP_DATA))
        mapping.binary = binaries_open(processes->binaries, &file);
    if (!file.is_kernel)
        maps_add(&thread_of(processes, file.pid)->maps, mapping);
    else if (text_starts_with(file.path, KERNEL_PATH))
        processes->kernel = mapping;
    else
        maps_add(&processes->modules, mapping);
    return true;
}

/* A BPF program is a module of its own, until another takes its place. */
static bool apply_kernel_symbol(Processes *processes, const Record *record) {
    Fields fields = fields_of(record->body);
    MappedFile file = {.build_id = text_of(""), .is_kernel = true, .start = fields_u64(&fields)};
    uint32_t length = fields_u32(&fields);
    fields_u32(&fields); /* its type, and whether it comes or goes */
    file.path = unpadded(fields.rest);
    if (text_starts_with(file.path, "bpf_"))
        maps_add(&processes->modules, (Mapping){file.start, file.start + length, 0,
                                                binaries_open(processes->binaries, &file)});
    return !fields.is_short;
}

static bool apply_comm(Processes *processes, const Record *record) {
    Fields fields = fields_of(record->body);
    uint32_t pid = fields_u32(&fields);
    uint32_t tid = fields_u32(&fields);
    if (fields.is_short)
        return false;
    rename_thread(processes, tid, builder_string(processes->builder, unpadded(fields.rest)));
    /* A thread goes by its last name, even if it was never sampled under that one. */
    processes_task(processes, pid, tid);
    if (record->misc & MISC_COMM_EXEC) {
        Thread *process = thread_of(processes, pid);
        set_maps(process, NULL, maps_copy(process->maps));
    }
    return true;
}

static bool apply_fork(Processes *processes, const Record *record) {
    Fields fields = fields_of(record->body);
    uint32_t pid = fields_u32(&fields);
    uint32_t parent_pid = fields_u32(&fields);
    uint32_t tid = fields_u32(&fields);
    uint32_t parent_tid = fields_u32(&fields);
    if (fields.is_short)
        return false;
    StringId name = thread_of(processes, parent_tid)->name;
    bool is_real = !(record->misc & MISC_FORK_SYNTHESIZED);
    if (pid != parent_pid) {
        TaskId parent = name ? processes_task(processes, parent_pid, parent_tid) : 0;
        Thread *process = thread_of(processes, pid);
        process->parent = parent;
        process->life += is_real && process->name;
    }
    rename_thread(processes, tid, name);
    /* For a process that was already running, perf synthesizes a fork and then lists all of its
     * maps, so it inherits none. */
    if (pid != parent_pid && is_real) {
        Maps *maps = maps_copy(thread_of(processes, parent_pid)->maps);
        set_maps(thread_of(processes, pid), maps, NULL);
    }
    return true;
}

bool processes_apply(Processes *processes, const Record *record) {
    processes->changes++;
    if (record->type == RECORD_COMM)
        return apply_comm(processes, record);
    if (record->type == RECORD_FORK)
        return apply_fork(processes, record);
    if (record->type == RECORD_KSYMBOL)
        return apply_kernel_symbol(processes, record);
    return apply_mmap(processes, record);
}

void processes_free(Processes *processes) {
    ARRAY_EACH (thread, processes->threads)
        set_maps(thread, NULL, NULL);
    ARRAY_FREE(processes->threads);
    id_map_free(&processes->index_of_id);
    maps_free(processes->modules);
}

const Thread *processes_sampled(Processes *processes, uint32_t pid, CpuMode mode) {
    Thread *process = thread_of(processes, pid);
    if (mode == MODE_USER && process->before_exec) {
        set_maps(process, maps_copy(process->maps), NULL);
        processes->changes++;
    }
    return process;
}

/* The kernel's recorded mapping omits code generated at run time, and is missing if kernel
 * addresses are hidden. So this mapping covers every kernel address that is in no module. */
static const Mapping *kernel_mapping(Processes *processes) {
    if (!processes->kernel.binary) {
        MappedFile file = {
            .path = text_of(KERNEL_PATH), .build_id = text_of(""), .is_kernel = true};
        processes->kernel.binary = binaries_open(processes->binaries, &file);
    }
    return &processes->kernel;
}

const Mapping *processes_find(Processes *processes, const Thread *process, CpuMode mode,
                              uint64_t address) {
    if (mode == MODE_OTHER)
        return NULL;
    const Mapping *mapping =
        maps_find(mode == MODE_KERNEL ? processes->modules : process->maps, address);
    if (mapping)
        return mapping;
    return mode == MODE_KERNEL ? kernel_mapping(processes)
                               : maps_find(process->before_exec, address);
}

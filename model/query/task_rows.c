#include "model/query/task_rows.h"

#include "model/base/hash.h"
#include "model/base/id_map.h"

#include <inttypes.h>
#include <math.h>

/* Where a name came from, from worst to best. */
typedef enum { FROM_NOWHERE, FROM_ANY_THREAD, FROM_MAIN_THREAD, FROM_THE_FILE } NameSource;

/* The tasks of one process or thread, together. */
typedef struct {
    Task task;
    NameSource source;
    const Task *namer; /* the one whose name it has */
} Member;

typedef struct {
    ARRAY(Member) members;
    uint32_t *of_task;
} Members;

static uint64_t identity_of(const Task *task, Group group) {
    uint64_t process = hash_pair((uint64_t)task->pid, task->pid == ABSENT ? task->process_name : 0);
    if (group == GROUP_PROCESS)
        return hash_pair(process, task->pid == ABSENT ? 0 : task->variant);
    return hash_pair(hash_pair(process, (uint64_t)task->tid),
                     id_pair(task->variant, task->tid == ABSENT ? task->name : 0));
}

static StringId own_name(const Task *task) {
    return task->flags & TASK_NAME_HOLDS_IDS ? task->bare_name : task->name;
}

/* A thread that returns to an earlier name reuses that task, so only times show its last name. */
static bool is_better_namer(const Task *task, NameSource source, const Member *member) {
    const Task *known = member->namer;
    if (source != member->source)
        return source > member->source;
    if (task->tid != known->tid)
        return task->tid < known->tid;
    return task->period.end == ABSENT || task->period.end >= known->period.end;
}

static void offer_name(Member *member, const Task *task, StringId name, NameSource source) {
    if (name && is_better_namer(task, source, member)) {
        member->task.name = name;
        member->source = source;
        member->namer = task;
    }
}

static void add_task(Member *member, const Task *task, Group group) {
    period_widen(&member->task.period, task->period);
    member->task.parent = member->task.parent ? member->task.parent : task->parent;
    member->task.source = member->task.source ? member->task.source : task->source;
    if (group == GROUP_TASK) {
        offer_name(member, task, task->process_name, FROM_ANY_THREAD);
        offer_name(member, task, task->tid == ABSENT ? task->name : own_name(task), FROM_THE_FILE);
        return;
    }
    offer_name(member, task, task->process_name, FROM_THE_FILE);
    if (task->pid != ABSENT)
        offer_name(member, task, own_name(task),
                   task->tid == task->pid ? FROM_MAIN_THREAD : FROM_ANY_THREAD);
}

static Members find_members(const Profile *profile, Group group) {
    Members found = {.of_task = NEW(uint32_t, profile->tasks.count)};
    IdMap numbers = {0};
    for (TaskId id = 0; id < profile->tasks.count; id++) {
        const Task *task = &profile->tasks.items[id];
        uint32_t number = found.of_task[id] = id_map_number(&numbers, identity_of(task, group));
        Member first = {*task, FROM_NOWHERE, NULL};
        first.task.name = 0;
        if (group == GROUP_PROCESS)
            first.task.tid = ABSENT;
        else if (task->flags & TASK_PID_IS_TID)
            first.task.pid = ABSENT;
        ARRAY_FILL_TO(found.members, (size_t)number + 1, first);
        add_task(&found.members.items[number], task, group);
    }
    id_map_free(&numbers);
    return found;
}

static void members_free(Members *members) {
    ARRAY_FREE(members->members);
    free(members->of_task);
}

/* "NAME (PID/TID)", with what is known of it. Returns the length of the name alone. */
static size_t spell(const Profile *profile, const Task *task, Buffer *out) {
    bool has_pid = task->pid != ABSENT;
    bool has_tid = task->tid != ABSENT;
    buffer_clear(out);
    buffer_add(out, profile_text(profile, task->name));
    if (!out->length && (has_pid || has_tid))
        buffer_add_string(out, has_tid ? "thread" : "process");
    size_t length = out->length;
    if (has_pid && has_tid)
        buffer_printf(out, " (%" PRId64 "/%" PRId64 ")", task->pid, task->tid);
    else if (has_pid || has_tid)
        buffer_printf(out, " (%" PRId64 ")", has_pid ? task->pid : task->tid);
    return length;
}

static double seconds_at(const Profile *profile, int64_t time) {
    bool is_known = time != ABSENT && profile->times.clock != TIMES_MIXED;
    return is_known ? period_seconds(profile->period, time) : (double)NAN;
}

static const char *keep(TaskRows *rows, const Buffer *name) {
    return string_pool_text(&rows->names, string_pool_intern(&rows->names, buffer_text(name)))
        .start;
}

TaskRows task_rows_create(const Profile *profile, Group group) {
    Members processes = find_members(profile, GROUP_PROCESS);
    Members own = find_members(profile, group);
    TaskRows rows = {.row_of_task = own.of_task};
    string_pool_init(&rows.names);
    ARRAY(uint32_t) uses = {0}; /* by name */
    Buffer name = {0};
    ARRAY_EACH (member, own.members) {
        const Task *task = &member->task;
        TaskRow row = {.source = task->source,
                       .task = {.pid = task->pid,
                                .tid = task->tid,
                                .start = seconds_at(profile, task->period.start),
                                .end = seconds_at(profile, task->period.end)}};
        if (task->parent && group == GROUP_PROCESS) {
            spell(profile, &processes.members.items[processes.of_task[task->parent]].task, &name);
            row.task.parent = keep(&rows, &name);
        }
        row.task.name_length = spell(profile, task, &name);
        row.name = keep(&rows, &name);
        StringId id = string_pool_find(&rows.names, buffer_text(&name));
        ARRAY_FILL_TO(uses, (size_t)id + 1, 0);
        row.namesakes = uses.items[id]++;
        ARRAY_PUSH(rows.rows, row);
    }
    buffer_free(&name);
    ARRAY_FREE(uses);
    ARRAY_FREE(own.members);
    members_free(&processes);
    return rows;
}

void task_rows_free(TaskRows *rows) {
    ARRAY_FREE(rows->rows);
    free(rows->row_of_task);
    string_pool_free(&rows->names);
}

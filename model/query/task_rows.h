/* Which tasks are one process or one thread, and what to call it. A thread is a new task each time
 * that it is renamed, as by exec, and goes by its last name. */
#pragma once

#include "model/query/label.h"

typedef struct {
    const char *name;   /* with its ids; empty if nothing is known of it */
    uint32_t namesakes; /* earlier rows with the same name */
    StringId source;    /* the file that it compiled, or 0 */
    LabelTask task;
} TaskRow;

typedef struct {
    ARRAY(TaskRow) rows;
    uint32_t *row_of_task;
    StringPool names;
} TaskRows;

/* `group` is GROUP_PROCESS or GROUP_TASK. */
TaskRows task_rows_create(const Profile *profile, Group group);
void task_rows_free(TaskRows *rows);

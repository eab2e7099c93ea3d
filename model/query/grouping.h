/* How a profile's frames or tasks fall into rows. It does not depend on any cost. */
#pragma once

#include "model/base/id_map.h"
#include "model/query/label.h"

typedef uint32_t RowId;

typedef struct {
    Group group;
    ARRAY(Label) labels; /* by row; under GROUP_FUNCTION a function's id is its row */
    /* NO_ID for a frame outside every group, whose self cost goes to the nearest caller in one. */
    RowId *row_of_frame;
    RowId *row_of_task; /* in place of row_of_frame, when the group is by task */
    /* By file of the include graph under GROUP_HEADER, and by include under GROUP_INCLUDE. */
    RowId *row_in_graph;
    RowId remainder; /* takes the cost of stacks with no frame in any group */

    StringPool names;
    IdMap row_of_key;
} Grouping;

/* `capture` is needed for GROUP_CAPTURE only. */
Grouping *grouping_create(const Profile *profile, Group group, Pattern *capture);
void grouping_free(Grouping *grouping);

/* NO_ID when no row has the key. */
RowId grouping_find(Grouping *grouping, uint64_t key);
/* The rows with this name or symbol or, if there are none, with this name but for its parameters,
 * which only some profilers print. Free `items`. */
typedef ARRAY(RowId) RowList;
RowList grouping_find_named(const Grouping *grouping, const char *name);

/* Build ids, which tell whether a file is the one that was recorded. */
#pragma once

#include "model/base/buffer.h"

enum { BUILD_ID_BYTES = 20 }; /* perf keeps no more */

typedef struct {
    char hex[2 * BUILD_ID_BYTES + 1]; /* empty when there is none */
} BuildId;

static inline bool build_id_is_known(const BuildId *id) {
    return id->hex[0] != 0;
}

BuildId build_id_of(Text bytes);
/* From a run of ELF notes, or a file such as /sys/kernel/notes that holds one. */
BuildId build_id_in_notes(Text notes);
BuildId build_id_in_notes_file(const char *path);
/* True also when none was recorded. */
bool build_id_accepts(const BuildId *recorded, const BuildId *found);

/* Replaces `path` with that of the id's `entry`, such as "elf", in perf's build-id cache. */
bool build_id_cache_path(const BuildId *id, const char *entry, Buffer *path);

#include "model/base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_text(Text text) {
    return text.start ? XXH3_64bits(text.start, text.length) : XXH3_64bits("", 0);
}

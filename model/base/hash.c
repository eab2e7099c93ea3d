#include "model/base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_text(Text text) {
    return text.start ? XXH3_64bits(text.start, text.length) : XXH3_64bits("", 0);
}

Fingerprint hash_fingerprint(Text first, Text second) {
    XXH128_hash_t hash = XXH3_128bits(first.start, first.length);
    uint64_t more = second.length ? XXH3_64bits(second.start, second.length) : 0;
    return (Fingerprint){hash.low64 ^ more, hash.high64};
}

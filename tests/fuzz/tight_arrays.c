/* The linker puts this in place of array_grow. An array's spare room would hide a read just past
 * its last item from ASan, so small ones get none. */
#include "model/base/memory.h"

enum { SMALL = 32 };

void *grow_tightly(void *items, size_t *capacity, size_t wanted,
                   size_t size) __asm__("__wrap_array_grow");

void *grow_tightly(void *items, size_t *capacity, size_t wanted, size_t size) {
    *capacity = wanted <= SMALL ? wanted : MAX(wanted, 2 * *capacity);
    return memory_resize(items, *capacity, size);
}

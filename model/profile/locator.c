#include "model/profile/locator.h"

#include "model/base/memory.h"

struct Locator {
    const LocatorKind *kind;
    void *state;
    size_t owners;
};

Locator *locator_create(const LocatorKind *kind, void *state) {
    Locator *locator = NEW(Locator, 1);
    *locator = (Locator){kind, state, 1};
    return locator;
}

Locator *locator_share(Locator *locator) {
    if (locator)
        locator->owners++;
    return locator;
}

void locator_free(Locator *locator) {
    if (!locator || --locator->owners)
        return;
    locator->kind->release(locator->state);
    free(locator);
}

bool locator_open(Locator *locator) {
    return locator->kind->open(locator->state);
}

uint32_t locator_find_line(Locator *locator, const Address *address, Text function, Buffer *file) {
    return locator->kind->find_line(locator->state, address, function, file);
}

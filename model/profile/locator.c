#include "model/profile/locator.h"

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

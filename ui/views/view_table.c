#include "ui/views/view_table.h"

#include "ui/app/keymap.h"

#define ADDRESS_OF_VIEW(view, choices) &view,
static const View *const TABLE[] = {EACH_VIEW(ADDRESS_OF_VIEW)};

const Views VIEWS = {TABLE, COUNT_OF(TABLE), .home = &FLAT_VIEW, .listing = &SOURCE_VIEW,
                     .disassembly = &INSTRUCTIONS_VIEW};

const Action *action_at(size_t index) {
    Bindings bindings = {0};
    keymap_of_all(&VIEWS, &bindings);
    const Action *action = index < bindings.count ? bindings.items[index].action : NULL;
    ARRAY_FREE(bindings);
    return action;
}

bool action_applies(const Action *action, const View *view) {
    Bindings bindings = {0};
    keymap_of_view(&VIEWS, view, &bindings);
    bool applies = false;
    ARRAY_EACH (binding, bindings)
        applies |= binding->action == action;
    ARRAY_FREE(bindings);
    return applies;
}

#include "ui/views/view_table.h"

#include "ui/app/keymap.h"
#include "ui/views/views.h"

static const View *const TABLE[] = {
    &FLAT_VIEW, &TREE_VIEW, &LOCATIONS_VIEW, &FLAME_VIEW, &BUILD_VIEW, &TIMELINE_VIEW, &SOURCE_VIEW,
};

const Views VIEWS = {TABLE, COUNT_OF(TABLE), .home = &FLAT_VIEW, .listing = &SOURCE_VIEW};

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

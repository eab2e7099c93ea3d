#include "ui/app/bindings.h"

const char *action_keys(const Action *action, bool vi_keys) {
    return vi_keys && action->vi_keys ? action->vi_keys : action->keys;
}

static bool names_key(const char *names, int key) {
    for (Text rest = text_of(names); rest.length;)
        if (key_named(text_take_word(&rest)) == key)
            return true;
    return false;
}

bool action_is_among(const Action *action, const char *names) {
    Text keys = text_of(action->keys);
    return names_key(names, key_named(text_take_word(&keys)));
}

void bindings_run(const Bindings *bindings, int key, bool vi_keys, App *app) {
    ARRAY_EACH (binding, *bindings) {
        if (names_key(action_keys(binding->action, vi_keys), key)) {
            binding->action->run(app);
            return;
        }
    }
}

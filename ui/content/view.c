#include "ui/content/view.h"

void views_add_names(const Views *views, Buffer *out) {
    size_t start = out->length;
    for (size_t i = 0; i < views->count; i++) {
        const View *view = views->items[i];
        if (view->name)
            buffer_printf(out, "%s%s", out->length > start ? "|" : "", view->name);
        if (view->inverted_name)
            buffer_printf(out, "|%s", view->inverted_name);
    }
}

bool view_has_same_rows(const View *view, const Settings *a, const Settings *b) {
    if (view->inverted_name && a->inverted != b->inverted)
        return false;
    if (view_has_tabs(view) && (a->tab != b->tab || a->query.group != b->query.group))
        return false;
    return !view->is_listing || a->subject.key == b->subject.key;
}

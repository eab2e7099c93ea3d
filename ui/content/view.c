#include "ui/content/view.h"

bool view_has_same_rows(const View *view, const Settings *a, const Settings *b) {
    if (view->inverted_name && a->inverted != b->inverted)
        return false;
    if (view_has_tabs(view) && (a->tab != b->tab || a->query.group != b->query.group))
        return false;
    if (view == a->views->disassembly &&
        (a->hides_source != b->hides_source || a->relative != b->relative))
        return false;
    return !view->is_listing || a->subject.key == b->subject.key;
}

#include "ui/content/wording.h"

#include "ui/content/view.h"

Wording wording_for(const Settings *settings, const Summary *summary) {
    static const Definition DEFINITIONS[] = {
        {"Self", "cost in the function's own code"},
        {"Total", "self plus everything that it calls"},
    };
    Wording wording = {
        .count_title = "Calls",
        .count_word = "calls",
        .count_noun = "call",
        .per_count = "/call",
        .definitions = DEFINITIONS,
        .definition_count = COUNT_OF(DEFINITIONS),
    };
    for (size_t i = 0; i < settings->views->count; i++) {
        const View *view = settings->views->items[i];
        if (view->reword && view_applies(view, summary))
            view->reword(&wording, settings, summary);
    }
    return wording;
}

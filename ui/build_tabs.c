#include "ui/build_tabs.h"

BuildTabs build_tabs(BuildKind kind) {
    static const BuildTab TRACE[] = {{"Units", GROUP_UNIT, false},
                                     {"Headers", GROUP_HEADER, false},
                                     {"Templates", GROUP_TEMPLATE, false},
                                     {"Functions", GROUP_OPTIMISED, false},
                                     {"Phases", GROUP_PHASE, false}};
    static const BuildTab PASSES[] = {{"Units", GROUP_UNIT, false}, {"Phases", GROUP_PHASE, false}};
    static const BuildTab STEPS[] = {{"Steps", GROUP_FUNCTION, false},
                                     {"Directories", GROUP_DIR, false},
                                     {"Kinds", GROUP_PHASE, false},
                                     {"Timeline", GROUP_FUNCTION, true}};
    static const BuildTabs TABS[] = {[BUILD_TRACE] = {TRACE, COUNT_OF(TRACE)},
                                     [BUILD_PASSES] = {PASSES, COUNT_OF(PASSES)},
                                     [BUILD_STEPS] = {STEPS, COUNT_OF(STEPS)}};
    return TABS[kind];
}

size_t build_tab_index(const Settings *settings, BuildKind kind) {
    BuildTabs tabs = build_tabs(kind);
    size_t index = 0;
    while (index < tabs.count &&
           (tabs.items[index].is_timeline != settings->timeline ||
            (!settings->timeline && tabs.items[index].group != settings->query.group)))
        index++;
    return index;
}

void build_tab_choose(Settings *settings, const BuildTab *tab) {
    settings->view = VIEW_BUILD;
    settings->query.group = tab->group;
    settings->timeline = tab->is_timeline;
}

void build_settle_view(Settings *settings, BuildKind kind) {
    BuildTabs tabs = build_tabs(kind);
    size_t index = build_tab_index(settings, kind);
    if (settings->view == VIEW_AUTOMATIC) {
        bool fits = index < tabs.count || settings->query.group == GROUP_FUNCTION;
        settings->view = tabs.count && fits && settings->list == LIST_ROWS ? VIEW_BUILD : VIEW_FLAT;
    }
    if (settings->view == VIEW_BUILD && tabs.count)
        build_tab_choose(settings, &tabs.items[index < tabs.count ? index : 0]);
}

/* The Build view's tabs. A tab is a grouping, so `--view build --group header` opens Headers. */
#pragma once

#include "ui/settings.h"

typedef struct {
    const char *name;
    Group group;
    bool is_timeline;
} BuildTab;

typedef struct {
    const BuildTab *items;
    size_t count; /* 0 unless the metric is a build's */
} BuildTabs;

enum { MOST_BUILD_TABS = 5 };

BuildTabs build_tabs(BuildKind kind);
/* The tab that the settings name, or the number of tabs if they name none. */
size_t build_tab_index(const Settings *settings, BuildKind kind);
void build_tab_choose(Settings *settings, const BuildTab *tab);

/* Settles the automatic view, and makes the Build view and the grouping agree with the metric. */
void build_settle_view(Settings *settings, BuildKind kind);

/* The tabs within a view. The settings name one by its grouping, or by its own view. */
#pragma once

#include "ui/content/view.h"

bool tab_is_chosen(const ViewTab *tab, const Settings *settings);
/* Those of the settings' view, which has none unless the metric suits it. */
ViewTabs tabs_for(const Settings *settings, const Study *study);
/* The tab that the settings name, or the number of tabs if they name none. */
size_t tabs_find(ViewTabs tabs, const Settings *settings);
/* The tab must be one of tabs_for(settings). */
void tabs_choose(Settings *settings, const ViewTab *tab);
/* Makes the view and the grouping agree with a tab: the one they name, or else the first. */
void tabs_settle(Settings *settings, const Study *study);
/* Whether the settings ask for a view that has tabs, and for no tab in particular. */
bool tabs_all_wanted(const Settings *settings);

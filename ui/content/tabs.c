#include "ui/content/tabs.h"

ViewTabs tabs_for(const Settings *settings, const Study *study) {
    const View *owner = view_owner(settings->view);
    return owner->tabs ? owner->tabs(study, settings) : (ViewTabs){0};
}

bool tab_is_chosen(const ViewTab *tab, const Settings *settings) {
    return tab->view == settings->tab && (tab->view || tab->group == settings->query.group);
}

size_t tabs_find(ViewTabs tabs, const Settings *settings) {
    size_t index = 0;
    while (index < tabs.count && !tab_is_chosen(&tabs.items[index], settings))
        index++;
    return index;
}

void tabs_choose(Settings *settings, const ViewTab *tab) {
    settings->view = tab->view ? tab->view : view_owner(settings->view);
    settings->tab = tab->view;
    settings->query.group = tab->group;
}

void tabs_settle(Settings *settings, const Study *study) {
    if (settings->tab && settings->tab->tab_of == settings->view)
        settings->view = settings->tab;
    ViewTabs tabs = tabs_for(settings, study);
    size_t index = tabs_find(tabs, settings);
    if (tabs.count)
        tabs_choose(settings, &tabs.items[index < tabs.count ? index : 0]);
}

bool tabs_all_wanted(const Settings *settings) {
    return settings->view && settings->view->tabs && settings->query.group == GROUP_FUNCTION;
}

#include "ui/content/settings.h"

#include "ui/content/tabs.h"

#include <math.h>

Settings settings_default(const Views *views) {
    return (Settings){.views = views, .percent_limit = -1};
}

bool settings_show_inverted(const Settings *settings) {
    return settings->inverted && settings->view->inverted_name;
}

const char *settings_view_name(const Settings *settings) {
    const View *view = settings->view->stands_for ? settings->view->stands_for : settings->view;
    return settings_show_inverted(settings) ? view->inverted_name : view->name;
}

bool settings_choose_view(Settings *settings, const char *name) {
    for (size_t i = 0; i < settings->views->count; i++) {
        const View *view = settings->views->items[i];
        bool inverted = view->inverted_name && strcmp(view->inverted_name, name) == 0;
        if (inverted || (view->name && strcmp(view->name, name) == 0)) {
            settings->view = view;
            settings->tab = view->tab_of ? view : NULL;
            settings->inverted = inverted;
            return true;
        }
    }
    return false;
}

void settings_choose_subject(Settings *settings, ListKind list, Subject subject) {
    settings->list = list;
    settings->subject = subject;
    bool is_listing = settings->view && settings->view->is_listing;
    if (list == LIST_ROWS && !is_listing)
        settings->view = settings->views->listing;
    else if (list != LIST_ROWS && is_listing)
        settings->view = settings->views->home;
}

const char *sort_key_name(SortKey key) {
    static const char *const NAMES[SORT_NONE + 1] = {
        [SORT_SELF] = "self",     [SORT_TOTAL] = "total",     [SORT_CALLS] = "calls",
        [SORT_MEMORY] = "memory", [SORT_REBUILD] = "rebuild", [SORT_FRONT] = "front",
        [SORT_BACK] = "back",     [SORT_START] = "start",     [SORT_NAME] = "name",
        [SORT_UNITS] = "units"};
    return NAMES[key];
}

bool settings_parse_percent(const char *typed, double *percent) {
    char *end = NULL;
    *percent = strtod(typed, &end);
    return end != typed && (!*end || strcmp(end, "%") == 0) && *percent >= 0 && isfinite(*percent);
}

Group settings_subject_group(const Settings *settings) {
    Group group = settings->query.group;
    return settings->view->is_listing && group != GROUP_INCLUDE ? GROUP_FUNCTION : group;
}

static const View *first_view(const Settings *settings, const Study *study) {
    for (size_t i = 0; i < settings->views->count; i++) {
        const View *view = settings->views->items[i];
        if (view->opens_first && view->opens_first(settings, study))
            return view;
    }
    return settings->views->home;
}

static bool apply_as_given(Settings *settings, Study *study, Error *error) {
    if (!settings->view) {
        settings->view = first_view(settings, study);
        settings->tab = settings->view->tab_of ? settings->view : NULL;
    }
    const View *asked = settings->tab ? settings->tab : settings->view;
    if (asked->prepare && !asked->prepare(settings, study, error))
        return false;
    tabs_settle(settings, study);
    if (!study_prepare(study, settings_tree(settings), error) ||
        !study_apply(study, &settings->query, settings->filter, error))
        return false;
    bool may_be_inlined = study_summary(study)->can_inline && !settings->query.shows_inlined;
    return !settings->subject.name ||
           study_find_row(study, settings_subject_group(settings), settings->subject) ||
           error_set(error, "no row is named '%s'; find the exact name with --filter%s",
                     settings->subject.name, may_be_inlined ? ", or add --inline" : "");
}

/* Only headers and templates have chains, so --chains needs no --group. */
bool settings_apply(Settings *settings, Study *study, Error *error) {
    static const Group WITH_CHAINS[] = {GROUP_HEADER, GROUP_TEMPLATE, GROUP_INSTANCE};
    if (settings->list != LIST_CHAINS || settings->query.group != GROUP_FUNCTION)
        return apply_as_given(settings, study, error);
    for (size_t i = 0; i < COUNT_OF(WITH_CHAINS); i++) {
        settings->query.group = WITH_CHAINS[i];
        if (apply_as_given(settings, study, &(Error){0}))
            return true;
    }
    Subject subject = settings->subject;
    settings->subject = (Subject){0};
    return apply_as_given(settings, study, error) &&
           error_set(error,
                     "no header or template is named '%s'; --group header and --group template "
                     "list their whole names",
                     subject.name);
}

const ViewRows *settings_rows(const Settings *settings) {
    static const ViewRows USUAL = {0};
    return settings->list == LIST_ROWS && settings->view->rows ? settings->view->rows : &USUAL;
}

TreeRequest settings_tree(const Settings *settings) {
    static const TreeShape LISTS[] = {
        [LIST_CALLERS] = TREE_CALLERS, [LIST_CALLEES] = TREE_CALLEES, [LIST_CHAINS] = TREE_CHAINS};
    TreeRequest request = settings->view->tree;
    request.subject = settings->subject;
    request.for_programs = settings->for_programs;
    request.with_samples = settings->shows_samples;
    if (settings->list != LIST_ROWS)
        request.shape = LISTS[settings->list];
    else if (settings_show_inverted(settings))
        request.shape = TREE_INVERTED;
    return request;
}

Tree *settings_open_tree(const Settings *settings, Study *study) {
    const ViewRows *rows = settings_rows(settings);
    return rows->open_tree ? rows->open_tree(settings, study)
                           : study_tree(study, settings_tree(settings));
}

/* Where unselected rows are shown too, only dropped samples count. */
double settings_percent_scale(const Settings *settings, const Summary *summary, SortKey figure) {
    double selected = summary->matched.self.percent;
    if (settings->view->shows_context)
        selected = summary->sampled;
    else if (figure == SORT_TOTAL)
        selected = fmax(selected, summary->matched.total.percent);
    bool selects = summary->filtered || settings->query.step_count;
    /* The instructions view scales its percentages itself, to the function. */
    selects &= settings->view != settings->views->disassembly;
    return settings->relative && selects && !summary->base_runs && selected > 0 ? 100 / selected
                                                                                : 1;
}

OutlineOptions settings_outline(const Settings *settings, const Summary *summary) {
    if (settings->view->is_listing)
        return (OutlineOptions){0};
    return (OutlineOptions){
        .order = settings->order,
        .filtered = summary->filtered,
        .one_level = settings->list != LIST_ROWS,
        .percent_limit = settings->percent_limit /
                         settings_percent_scale(settings, summary, settings->order.key),
        .top = settings->top,
    };
}

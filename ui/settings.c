#include "ui/settings.h"

#include <math.h>

static const struct {
    const char *name;
    View view;
    bool inverted;
    TreeShape shape;
} VIEWS[] = {
    {"flat", VIEW_FLAT, false, TREE_FLAT},
    {"tree", VIEW_TREE, false, TREE_TOP_DOWN},
    {"inverted", VIEW_TREE, true, TREE_INVERTED},
    {"locations", VIEW_LOCATIONS, false, TREE_LOCATIONS},
};

static size_t view_index(const Settings *settings) {
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++)
        if (VIEWS[i].view == settings->view && (settings->inverted || !VIEWS[i].inverted))
            found = i;
    return found;
}

const char *settings_view_name(const Settings *settings) {
    return VIEWS[view_index(settings)].name;
}

bool settings_choose_view(Settings *settings, const char *name) {
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        if (strcmp(VIEWS[i].name, name) == 0) {
            settings->view = VIEWS[i].view;
            settings->inverted = VIEWS[i].inverted;
            return true;
        }
    }
    return false;
}

const char *sort_key_name(SortKey key) {
    static const char *const NAMES[SORT_NONE + 1] = {
        [SORT_SELF] = "self", [SORT_TOTAL] = "total", [SORT_CALLS] = "calls", [SORT_NAME] = "name"};
    return NAMES[key];
}

bool settings_parse_percent(const char *typed, double *percent) {
    char *end = NULL;
    *percent = strtod(typed, &end);
    return end != typed && (!*end || strcmp(end, "%") == 0) && *percent >= 0 && isfinite(*percent);
}

bool settings_apply(const Settings *settings, Study *study, Error *error) {
    if (!study_apply(study, &settings->query, NULL, error) ||
        !study_filter(study, settings->filter, error))
        return false;
    const char *name = settings->callers ? settings->callers : settings->callees;
    return !name || study_has_row_named(study, name) ||
           error_set(error, "no row is named '%s'; find the exact name with --filter", name);
}

TreeRequest settings_tree(const Settings *settings) {
    if (settings->callers)
        return (TreeRequest){.shape = TREE_CALLERS, .name = settings->callers};
    if (settings->callees)
        return (TreeRequest){.shape = TREE_CALLEES, .name = settings->callees};
    return (TreeRequest){.shape = VIEWS[view_index(settings)].shape};
}

double settings_percent_scale(const Settings *settings, const Summary *summary) {
    double selected = (summary->filtered ? summary->matched.self : summary->kept).percent;
    return settings->relative && selected > 0 ? 100 / selected : 1;
}

OutlineOptions settings_outline(const Settings *settings, const Summary *summary) {
    return (OutlineOptions){
        .order = settings->order,
        .filtered = summary->filtered,
        .one_level = settings->callers || settings->callees,
        .percent_limit = settings->percent_limit / settings_percent_scale(settings, summary),
        .top = settings->top,
    };
}

#include "ui/settings.h"

#include "ui/build_tabs.h"
#include "ui/source/listing.h"

#include <math.h>

/* A variant is the inverted form of a view, or the Build view's timeline. */
static const struct {
    const char *name;
    View view;
    bool is_variant;
    TreeShape shape;
} VIEWS[] = {
    {"flat", VIEW_FLAT, false, TREE_FLAT},
    {"tree", VIEW_TREE, false, TREE_TOP_DOWN},
    {"inverted", VIEW_TREE, true, TREE_INVERTED},
    {"locations", VIEW_LOCATIONS, false, TREE_LOCATIONS},
    {"flame", VIEW_FLAME, false, TREE_TOP_DOWN},
    {"inverted-flame", VIEW_FLAME, true, TREE_INVERTED},
    {"build", VIEW_BUILD, false, TREE_BUILD},
    {"timeline", VIEW_BUILD, true, TREE_TIMELINE},
    {"source", VIEW_SOURCE, false, TREE_LINES},
};

static size_t view_index(const Settings *settings) {
    bool variant = settings->view == VIEW_BUILD ? settings->timeline : settings->inverted;
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++)
        if (VIEWS[i].view == settings->view && (variant || !VIEWS[i].is_variant))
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
            settings->timeline = VIEWS[i].shape == TREE_TIMELINE;
            settings->inverted = VIEWS[i].shape == TREE_INVERTED;
            return true;
        }
    }
    return false;
}

void settings_choose_subject(Settings *settings, ListKind list, Subject subject) {
    settings->list = list;
    settings->subject = subject;
    if (list == LIST_ROWS)
        settings->view = VIEW_SOURCE;
    else if (settings->view == VIEW_SOURCE)
        settings->view = VIEW_FLAT;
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

bool settings_apply(Settings *settings, Study *study, Error *error) {
    if (settings->timeline && !settings->query.metric)
        settings->query.metric = study_metric_of_kind(study, BUILD_STEPS);
    if (settings->timeline && !settings->query.metric)
        return error_set(error, "a timeline needs a .ninja_log");
    build_settle_view(settings, study_build_kind(study, settings->query.metric));
    if (!study_apply(study, &settings->query, settings->filter, error))
        return false;
    Group group = settings->view == VIEW_SOURCE ? GROUP_FUNCTION : settings->query.group;
    return !settings->subject.name || study_find_row(study, group, settings->subject) ||
           error_set(error, "no row is named '%s'; find the exact name with --filter",
                     settings->subject.name);
}

TreeRequest settings_tree(const Settings *settings) {
    TreeRequest request = {VIEWS[view_index(settings)].shape, settings->subject,
                           settings->view == VIEW_FLAME};
    if (settings->list != LIST_ROWS)
        request.shape = settings->list == LIST_CALLERS ? TREE_CALLERS : TREE_CALLEES;
    return request;
}

Tree *settings_open_tree(const Settings *settings, Study *study) {
    TreeRequest request = settings_tree(settings);
    if (request.shape != TREE_LINES)
        return study_tree(study, request);
    const Label *function = study_find_source(study, request.subject);
    request.subject.key = function ? function->key : 0;
    return listing_create(study, study_tree(study, request), function, settings->sources);
}

/* A call tree also shows what leads to the selected rows, so there only dropped samples count. */
double settings_percent_scale(const Settings *settings, const Summary *summary, SortKey figure) {
    double selected = summary->matched.self.percent;
    if (settings->view == VIEW_TREE || settings->view == VIEW_FLAME ||
        settings->view == VIEW_SOURCE)
        selected = summary->sampled;
    else if (figure == SORT_TOTAL)
        selected = fmax(selected, summary->matched.total.percent);
    bool selects = summary->filtered || settings->query.step_count;
    return settings->relative && selects && !summary->base_runs && selected > 0 ? 100 / selected
                                                                                : 1;
}

OutlineOptions settings_outline(const Settings *settings, const Summary *summary) {
    if (settings->view == VIEW_SOURCE)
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

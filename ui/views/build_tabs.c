/* The tabs of the Build view, for each kind of build. */
#include "ui/views/build.h"

#include "ui/content/tabs.h"
#include "ui/views/views.h"

static const ViewTab TRACE[] = {{"Units", GROUP_UNIT, NULL},
                                {"Headers", GROUP_HEADER, NULL},
                                {"Includes", GROUP_INCLUDE, NULL},
                                {"Templates", GROUP_TEMPLATE, NULL},
                                {"Functions", GROUP_OPTIMISED, NULL},
                                {"Phases", GROUP_PHASE, NULL},
                                {"Findings", GROUP_FUNCTION, &FINDINGS_VIEW},
                                {"Instances", GROUP_INSTANCE, NULL},
                                {"Directories", GROUP_SOURCE_DIR, NULL},
                                {"Targets", GROUP_TARGET, NULL}};
static const ViewTab PASSES[] = {{"Units", GROUP_UNIT, NULL},
                                 {"Phases", GROUP_PHASE, NULL},
                                 {"Directories", GROUP_SOURCE_DIR, NULL},
                                 {"Findings", GROUP_FUNCTION, &FINDINGS_VIEW}};
static const ViewTab STEPS[] = {{"Steps", GROUP_FUNCTION, NULL},
                                {"Directories", GROUP_DIR, NULL},
                                {"Kinds", GROUP_PHASE, NULL},
                                {"Timeline", GROUP_FUNCTION, &TIMELINE_VIEW},
                                {"Findings", GROUP_FUNCTION, &FINDINGS_VIEW},
                                {"Targets", GROUP_TARGET, NULL},
                                {"Headers", GROUP_HEADER, NULL}};
static const ViewTab PROCESSES[] = {{"Findings", GROUP_FUNCTION, &FINDINGS_VIEW},
                                    {"Timeline", GROUP_FUNCTION, &TIMELINE_VIEW},
                                    {"Units", GROUP_UNIT, NULL},
                                    {"Steps", GROUP_FUNCTION, NULL},
                                    {"Programs", GROUP_PROGRAM, NULL},
                                    {"Kinds", GROUP_PHASE, NULL},
                                    {"Directories", GROUP_SOURCE_DIR, NULL},
                                    {"Targets", GROUP_TARGET, NULL}};
static const ViewTab COMPILERS[] = {{"Findings", GROUP_FUNCTION, &FINDINGS_VIEW},
                                    {"Timeline", GROUP_FUNCTION, &TIMELINE_VIEW},
                                    {"Units", GROUP_UNIT, NULL},
                                    {"Headers", GROUP_HEADER, NULL},
                                    {"Includes", GROUP_INCLUDE, NULL},
                                    {"Templates", GROUP_TEMPLATE, NULL},
                                    {"Instances", GROUP_INSTANCE, NULL},
                                    {"Phases", GROUP_PASS, NULL},
                                    {"Functions", GROUP_OPTIMISED, NULL},
                                    {"Directories", GROUP_SOURCE_DIR, NULL},
                                    {"Targets", GROUP_TARGET, NULL},
                                    {"Steps", GROUP_FUNCTION, NULL},
                                    {"Programs", GROUP_PROGRAM, NULL},
                                    {"Kinds", GROUP_PHASE, NULL}};

static bool has_rows(const Study *study, const ViewTab *tab) {
    BuildContents contents = study_build_contents(study);
    if (tab->view == &FINDINGS_VIEW)
        return !study_compares(study);
    switch (tab->group) {
    case GROUP_HEADER:
        return contents.headers;
    case GROUP_INCLUDE:
        return contents.includes;
    case GROUP_TEMPLATE:
    case GROUP_INSTANCE:
        return contents.templates;
    case GROUP_OPTIMISED:
        return contents.optimised_functions;
    case GROUP_TARGET:
        return contents.targets;
    default:
        return true;
    }
}

/* An empty tab is left out, unless it was asked for: it then says what it needs. */
static ViewTabs those_with_rows(const ViewTab *all, size_t count, const Study *study,
                                const Settings *settings) {
    ViewTabs tabs = {0};
    for (const ViewTab *tab = all; tab < all + count; tab++)
        if (tab_is_chosen(tab, settings) || has_rows(study, tab))
            tabs.items[tabs.count++] = *tab;
    return tabs;
}

ViewTabs build_tabs(const Study *study, const Settings *settings) {
    switch (study_build_kind(study, settings->query.metric)) {
    case BUILD_TRACE:
        return those_with_rows(TRACE, COUNT_OF(TRACE), study, settings);
    case BUILD_PASSES:
        return those_with_rows(PASSES, COUNT_OF(PASSES), study, settings);
    case BUILD_STEPS:
        return those_with_rows(STEPS, COUNT_OF(STEPS), study, settings);
    case BUILD_PROCESSES:
        return profile_find_metric(study_newest_profile(study), text_of(METRIC_COMPILE)) == NO_ID
                   ? those_with_rows(PROCESSES, COUNT_OF(PROCESSES), study, settings)
                   : those_with_rows(COMPILERS, COUNT_OF(COMPILERS), study, settings);
    default:
        return (ViewTabs){0};
    }
}

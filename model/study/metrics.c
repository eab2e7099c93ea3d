#include "model/study/metrics.h"

MetricId metric_named(const Profile *profile, const char *name, Error *error) {
    if (!name)
        return profile->default_metric;
    MetricId id = profile_find_metric(profile, text_of(name));
    /* "cycles" is enough for "cycles:u", and either is for "cycles:u (all cores)". */
    for (MetricId other = 0; id == NO_ID && other < profile->metrics.count; other++) {
        Text full = profile_text(profile, profile->metrics.items[other].name);
        if (text_take_prefix(&full, name) &&
            (text_first(full) == ':' || text_starts_with(full, " (")))
            id = other;
    }
    if (id != NO_ID)
        return id;
    Buffer names = {0};
    ARRAY_EACH (metric, profile->metrics)
        buffer_printf(&names, "%s%s", names.length ? ", " : "",
                      profile_string(profile, metric->name));
    error_set(error, "no metric '%s'; this profile has: %s", name, buffer_string(&names));
    buffer_free(&names);
    return NO_ID;
}

MetricId metric_of_run(const Runs *runs, size_t run, const char *name, Error *error) {
    const Profile *profile = runs->profiles.items[run];
    const Profile *newest = ARRAY_LAST(runs->profiles);
    const Metric *wanted = &newest->metrics.items[newest->default_metric];
    /* One run may have stayed on one kind of core, and the other used both. */
    MetricId same = profile_find_metric(profile, metric_subject(newest, wanted));
    for (MetricId id = 0; same == NO_ID && id < profile->metrics.count; id++)
        if (text_equal(metric_subject(profile, &profile->metrics.items[id]),
                       metric_subject(newest, wanted)))
            same = id;
    return !name && same != NO_ID ? same : metric_named(profile, name, error);
}

static const char *unit_of_run(const Runs *runs, size_t run, const char *name) {
    const Profile *profile = runs->profiles.items[run];
    MetricId id = metric_of_run(runs, run, name, &(Error){0});
    return id == NO_ID ? NULL : profile_string(profile, profile->metrics.items[id].unit);
}

bool metrics_differ_in_unit(const Runs *runs, const char *name, Error *error) {
    const char *first = unit_of_run(runs, 0, name);
    for (size_t run = 1; first && run < runs->profiles.count; run++) {
        const char *unit = unit_of_run(runs, run, name);
        if (unit && strcmp(unit, first) != 0)
            return !error_set(error,
                              "cannot compare %s with %s; --shares compares shares of each total",
                              first, unit);
    }
    return false;
}

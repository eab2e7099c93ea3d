#include "src/session.h"

#include "src/effects.h"
#include "src/signals.h"
#include "src/trying.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/progress.h"

#include <limits.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

/* In milliseconds. Work that ends sooner shows no progress. */
enum { PATIENCE = 100, FOREVER = -1 };

typedef struct {
    const Job *job;
    const char *title;
    bool unicode;
    int wake;
    Terminal *terminal;
    Canvas canvas;
    App *app;
    bool over;

    Progress query;
    int64_t next_glance;        /* when a slow query next shows its progress */
    ARRAY(Gesture) typed_ahead; /* keys pressed during a slow query */
} Session;

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static bool is_in_background(const Session *session) {
    pid_t foreground = session->terminal ? tcgetpgrp(terminal_descriptor(session->terminal)) : -1;
    return foreground > 0 && foreground != getpgrp();
}

/* Stops again if resumed in the background: drawing from there would stop the process at a point
 * where it cannot handle signals. */
static void obey_signals(Session *session) {
    Signals signals = signals_take();
    while (signals.fatal || signals.stop || (signals.resumed && is_in_background(session))) {
        if (session->terminal)
            terminal_leave(session->terminal);
        signals_deliver(signals.fatal ? signals.fatal : SIGTSTP);
        signals = signals_take();
    }
    if (session->terminal && signals.resumed)
        terminal_invalidate(session->terminal);
}

static void wait_for_news(Session *session, int timeout) {
    struct pollfd sources[] = {
        {session->wake, POLLIN, 0},
        {STDOUT_FILENO, 0, 0}, /* until the screen is taken, only a hang-up matters */
    };
    if (session->terminal)
        sources[1] = (struct pollfd){terminal_descriptor(session->terminal), POLLIN, 0};
    poll(sources, COUNT_OF(sources), timeout);
    /* A lost terminal is always readable, so this comes before any read. */
    if (sources[1].revents & (POLLHUP | POLLERR | POLLNVAL))
        _exit(EXIT_UNREADABLE);
    obey_signals(session);
}

/* Keys other than those that cancel are kept for the app. */
static bool user_cancels(Session *session) {
    bool cancels = false;
    for (Gesture gesture; terminal_read(session->terminal, &gesture);) {
        bool only_cancels = gesture.key == 'q' || gesture.key == PRESS_ESCAPE;
        cancels |= only_cancels || gesture.key == CONTROL('C');
        if (!only_cancels)
            ARRAY_PUSH(session->typed_ahead, gesture);
    }
    return cancels;
}

static void watch_query(void *watcher) {
    Session *session = watcher;
    if (now() < session->next_glance)
        return;
    session->next_glance = now() + PATIENCE;
    draw_working(&session->canvas, &session->query);
    terminal_show(session->terminal, &session->canvas);
    wait_for_news(session, 0);
    if (user_cancels(session))
        session->query.cancelled = true;
}

/* A program that feeds the pipe may be asking for a password, so the screen is left alone until
 * there is data. Quick loads, and quick failures, never show progress. */
static void wait_quietly(Session *session, const Job *job) {
    for (int64_t until = now() + PATIENCE;
         !job->finished && (now() < until || !job->progress.done);)
        wait_for_news(session, PATIENCE);
}

/* False if the user gave up on it. */
static bool watch_job(Session *session, Job *job) {
    while (!job->finished && !job->progress.cancelled) {
        terminal_prepare(session->terminal, &session->canvas, session->unicode);
        draw_loading(&session->canvas, session->title, &job->progress);
        terminal_show(session->terminal, &session->canvas);
        wait_for_news(session, PATIENCE);
        job->progress.cancelled = user_cancels(session);
    }
    job_wait(job);
    return !job->progress.cancelled;
}

static void handle(Session *session, Gesture gesture) {
    session->query.done = session->query.expected = 0;
    session->query.cancelled = false;
    session->next_glance = now() + PATIENCE;
    app_handle(session->app, gesture);
    Effect effect = app_effect(session->app);
    session->over = effect.kind == EFFECT_QUIT;
    if (effect.kind == EFFECT_TRY)
        try_from_screen(session->job, effect.text.start, &session->query, session->app);
    else
        effect_perform(effect, session->app, session->terminal);
}

static void draw(Session *session) {
    terminal_prepare(session->terminal, &session->canvas, session->unicode);
    app_render(session->app, &session->canvas);
}

static bool read_gestures(Session *session) {
    for (Gesture gesture; terminal_read(session->terminal, &gesture);)
        ARRAY_PUSH(session->typed_ahead, gesture);
    return session->typed_ahead.count > 0;
}

/* May return with none, when the screen needs drawing for another reason. */
static void await_gestures(Session *session) {
    if (read_gestures(session))
        return;
    wait_for_news(session, FOREVER);
    read_gestures(session);
}

static void explore(Session *session, Job *job) {
#ifdef __GLIBC__
    /* Queries free and allocate the same large arrays repeatedly. Keeping freed memory in the heap
     * avoids page faults. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
#endif
    session->query.on_step = watch_query;
    session->query.watcher = session;
    session->next_glance = INT64_MAX;
    session->app = job_create_app(job, session->title, &session->query);
    if (!session->unicode && !job->options->ascii &&
        !profile_is_ascii(study_summary(job->study)->profile))
        app_say(session->app,
                "The locale is not UTF-8, so some characters show as ?; try LC_ALL=C.UTF-8");
    draw(session);
    while (!session->over) {
        terminal_show(session->terminal, &session->canvas);
        await_gestures(session);
        /* A burst of keys is sent to the terminal as one update. */
        for (size_t i = 0; i < session->typed_ahead.count && !session->over; i++) {
            handle(session, session->typed_ahead.items[i]);
            draw(session);
        }
        if (!session->typed_ahead.count)
            draw(session);
        session->typed_ahead.count = 0;
    }
    app_free(session->app);
}

SessionEnd session_run(Job *job, const char *title, bool unicode) {
    const Options *options = job->options;
    Session session = {.job = job, .title = title, .unicode = unicode, .wake = signals_watch()};
    job->interactive = true;
    job_start(job);
    wait_quietly(&session, job);
    if (!job->finished || job->study)
        session.terminal = terminal_open(options_want_colour(options, true), !options->no_mouse);
    if (session.terminal) {
        memory_on_exhaustion(terminal_rescue);
        session.over = !watch_job(&session, job);
        if (job->study && !session.over)
            explore(&session, job);
        memory_on_exhaustion(NULL);
        terminal_close(session.terminal);
    }
    session.terminal = NULL;
    while (!job->finished)
        wait_for_news(&session, FOREVER);
    job_wait(job);
    signals_unwatch();
    ARRAY_FREE(session.typed_ahead);
    canvas_free(&session.canvas);
    return session.over ? SESSION_ENDED : SESSION_NOT_STARTED;
}

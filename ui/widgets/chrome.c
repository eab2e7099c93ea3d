/* The lines above and below every view. */
#include "ui/widgets/widgets.h"

#include "ui/content/describe.h"
#include "ui/content/tabs.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

enum { LONGEST_KEPT_TITLE = 26, MORE_TABS_WIDTH = 3 };

static void draw_note_count(App *app, Pen *pen) {
    NoteList notes = study_notes(app->study);
    NoteList fresh = app_fresh_warnings(app);
    size_t warnings = 0;
    ARRAY_EACH (note, notes)
        warnings += note_is_warning(note);
    Buffer text = {0};
    bool has_room = pen->canvas->height >= HEIGHT_FOR_WARNINGS;
    if (fresh.count && has_room)
        buffer_add_string(&text, "  w dismisses");
    else if (warnings)
        buffer_printf(&text, " %zu warning%s (%s)", warnings, PLURAL(warnings),
                      has_room ? "w" : "i");
    else if (notes.count)
        buffer_printf(&text, " %zu note%s (i)", notes.count, PLURAL(notes.count));
    if (pen_room(pen) > (warnings ? 20 : 40))
        pen_write_at_end(pen, buffer_text(&text), warnings ? STYLE(COLOUR_WARM, 0) : MUTED);
    buffer_free(&text);
    ARRAY_FREE(fresh);
    ARRAY_FREE(notes);
}

void draw_header(App *app, Pen pen) {
    const Glyphs *glyphs = pen.canvas->glyphs;
    draw_note_count(app, &pen);
    Buffer text = {0};
    buffer_add_string(&text, glyphs->separator);
    describe_profile(&app->settings, app_summary(app), glyphs, &text);
    Buffer title = {0};
    const char *own = wording_for(&app->settings, app_summary(app)).title;
    Text name = text_of(own ? own : app->options.title);
    int least = MIN(display_width(own ? name : text_base_name(name)), LONGEST_KEPT_TITLE);
    Text parts = shorten_to_whole_parts(
        buffer_text(&text), pen_room(&pen) - MIN(least, pen_room(&pen) / 3), glyphs->separator);
    (own ? shorten_end : shorten_path)(name, pen_room(&pen) - display_width(parts),
                                       glyphs->ellipsis, &title);
    pen_write(&pen, buffer_text(&title), STRONG);
    pen_write(&pen, parts, PLAIN);
    buffer_free(&title);
    buffer_free(&text);
}

static void draw_view_button(App *app, Pen *pen, const View *view) {
    const ViewScreen *screen = view->screen;
    bool current = view == view_owner(app->settings.view);
    bool inverted = current && settings_show_inverted(&app->settings);
    int start = pen->x;
    if (screen->opener.keys && view_applies(view, app_summary(app)))
        pen_printf(pen, current ? STYLE(COLOUR_ACCENT, BOLD) : MUTED,
                   current ? "[%s %s%s]" : " %s %s%s ", screen->opener.keys, screen->title,
                   inverted ? ", inverted" : "");
    else if (current)
        pen_printf(pen, STYLE(COLOUR_ACCENT, BOLD), "[%s]", screen->title);
    ARRAY_PUSH(app->view_buttons, (ViewButton){view, {start, pen->y, pen->x - start, 1}});
    pen_string(pen, pen->x > start ? " " : "", PLAIN);
}

/* The current one is in brackets, as a tab is. The others are named if there is room for all. */
static void draw_metrics(App *app, Pen pen) {
    const Summary *summary = app_summary(app);
    const Profile *profile = summary->profile;
    if (profile->metrics.count < 2)
        return;
    Buffer others = {0};
    ARRAY_EACH (metric, profile->metrics)
        if (!text_is(profile_text(profile, metric->name), summary->metric))
            buffer_printf(&others, " %s", profile_string(profile, metric->name));
    int room = pen_room(&pen) - display_width(text_of(summary->metric)) - (int)strlen(" M []");
    if (!display_fits(buffer_text(&others), room)) {
        buffer_clear(&others);
        buffer_printf(&others, " +%zu", profile->metrics.count - 1);
    }
    if (display_fits(buffer_text(&others), room) && room > 0) {
        pen.x += room - display_width(buffer_text(&others)) + 1;
        pen_string(&pen, "M", ACCENT);
        pen_printf(&pen, PLAIN, " [%s]", summary->metric);
        pen_write(&pen, buffer_text(&others), MUTED);
    }
    buffer_free(&others);
}

void draw_view_bar(App *app, Pen pen) {
    const Views *views = app->settings.views;
    app->view_buttons.count = 0;
    for (size_t i = 0; i < views->count; i++)
        if (!views->items[i]->tab_of)
            draw_view_button(app, &pen, views->items[i]);
    draw_metrics(app, pen);
}

static int tab_width(const ViewTab *tab) {
    return (int)strlen(tab->name) + 2;
}

/* Tabs that do not fit come into view a screenful at a time, so that the others keep their places.
 */
static size_t first_shown_tab(ViewTabs tabs, size_t current, int room) {
    size_t first = 0;
    int used = 0;
    for (size_t i = 0; i <= current && i < tabs.count; i++) {
        used += tab_width(&tabs.items[i]);
        if (used > room - (i + 1 < tabs.count ? MORE_TABS_WIDTH : 0)) {
            first = i;
            used = MORE_TABS_WIDTH + tab_width(&tabs.items[i]);
        }
    }
    return first;
}

void draw_tab_bar(App *app, Pen pen) {
    ViewTabs tabs = tabs_for(&app->settings, app->study);
    size_t current = tabs_find(tabs, &app->settings);
    int whole = 0;
    for (size_t i = 0; i < tabs.count; i++)
        whole += tab_width(&tabs.items[i]) + 1;
    const char *gap = whole <= pen_room(&pen) + 1 ? " " : "";
    size_t first = first_shown_tab(tabs, current, pen_room(&pen));
    app->tab_buttons.count = 0;
    ARRAY_FILL_TO(app->tab_buttons, tabs.count, (Rect){0});
    if (first) {
        app->tab_buttons.items[first - 1] = (Rect){pen.x, pen.y, MORE_TABS_WIDTH, 1};
        pen_printf(&pen, MUTED, "+%-*zu", MORE_TABS_WIDTH - 1, first);
    }
    for (size_t i = first; i < tabs.count; i++) {
        int start = pen.x;
        bool fits = i == current ||
                    tab_width(&tabs.items[i]) + (i + 1 < tabs.count ? MORE_TABS_WIDTH : 0) <=
                        pen_room(&pen);
        if (fits)
            pen_printf(&pen, i == current ? STRONG : PLAIN, i == current ? "[%s]" : " %s ",
                       tabs.items[i].name);
        else
            pen_printf(&pen, MUTED, " +%zu", tabs.count - i);
        app->tab_buttons.items[i] = (Rect){start, pen.y, pen.x - start, 1};
        pen_string(&pen, gap, PLAIN);
        if (!fits)
            break;
    }
}

static void draw_hint(Pen *pen, Text key, const char *word) {
    if ((int)(key.length + strlen(word)) + 1 > pen_room(pen))
        return;
    pen_write(pen, key, ACCENT);
    pen_printf(pen, MUTED, " %s", word);
    pen->x += 2;
}

static void draw_hints_of(App *app, Pen *pen, HintScope first, HintScope last) {
    for (size_t i = 0; i < app->bindings.count; i++) {
        const Action *action = app->bindings.items[i].action;
        Text keys = text_of(action_keys(action, app->options.vi_keys));
        if (action->hint_scope >= first && action->hint_scope <= last && app_hints_at(app, action))
            draw_hint(pen, text_take_word(&keys), action->hint);
    }
}

static void draw_hints(App *app, Pen pen) {
    /* Help and quit come last, and always get their room. */
    Pen reserved = pen;
    pen.end -=
        (int)strlen(app->settings.view->is_listing ? "  ? help  q close" : "  ? help  q quit");
    if (app->visits.count)
        draw_hint(&pen, text_of("Bksp"), "back");
    draw_hints_of(app, &pen, HINT_WHERE_BOUND, HINT_ON_REQUEST);
    pen.end = reserved.end;
    draw_hints_of(app, &pen, HINT_ALWAYS, HINT_ALWAYS);
    draw_hints_of(app, &pen, HINT_LAST, HINT_LAST);
}

static void draw_prompt(App *app, Pen pen) {
    const Prompt *prompt = &app->prompt;
    Text text = buffer_text(&prompt->text);
    pen_string(&pen, prompt->kind->label, STYLE(COLOUR_ACCENT, BOLD));
    int caret = display_width(text_before(text, prompt->caret));
    int skipped = MAX(caret - MAX(pen_room(&pen) - 1, 0), 0);
    pen.canvas->caret_x = MIN(pen.x + caret - skipped, pen.canvas->width - 1);
    pen.canvas->caret_y = pen.y;
    pen_write(&pen, display_skip(text, skipped), PLAIN);
    pen.x += 2;
    if (app->message.length)
        pen_write_fitted(&pen, buffer_text(&app->message), STYLE(COLOUR_WARM, 0));
    else if (!text.length)
        pen_write_fitted(&pen, text_of(prompt->kind->hint), MUTED);
}

void draw_footer(App *app, Pen pen) {
    if (app->prompt.kind) {
        draw_prompt(app, pen);
    } else if (app->message.length) {
        pen_write_fitted(&pen, buffer_text(&app->message), STYLE(COLOUR_WARM, BOLD));
    } else if (app->overlay.title) {
        draw_hint(&pen, text_of("Up Down"), app->overlay.is_menu ? "move" : "scroll");
        if (app->overlay.is_menu || app->overlay.confirm)
            draw_hint(&pen, text_of("Enter"), app->overlay.confirm ? "run" : "choose");
        draw_hint(&pen, text_of("Esc"), "close");
    } else {
        draw_hints(app, pen);
    }
}

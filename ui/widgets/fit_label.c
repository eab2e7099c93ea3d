/* What to keep of a row's name when there is no room for all of it. */
#include "ui/widgets/widgets.h"

#include "model/query/names.h"
#include "ui/text/display.h"
#include "ui/text/shorten.h"

static bool names_a_path(const Label *label) {
    return group_is_by_location(label->group) || label->group == GROUP_UNIT ||
           label->group == GROUP_SOURCE_DIR ||
           (label->file && text_ends_with(text_of(label->name), label->file));
}

/* What the line says matters more than the folders of its file. */
static void fit_include(const Label *label, int width, const Glyphs *glyphs, Buffer *out) {
    int for_file = MAX(width - display_width(text_of(label->include->spelled)) - 2,
                       MIN(width, display_width(text_base_name(text_of(label->name)))));
    Buffer both = {0};
    shorten_path(text_of(label->name), for_file, glyphs->ellipsis, &both);
    buffer_printf(&both, "  %s", label->include->spelled);
    shorten_end(buffer_text(&both), width, glyphs->ellipsis, out);
    buffer_free(&both);
}

/* A build event keeps its phase while that leaves its detail half of the room. */
void fit_label(const Label *label, int width, const Glyphs *glyphs, Buffer *out) {
    if (label->include) {
        fit_include(label, width, glyphs, out);
        return;
    }
    if ((label->flags & FUNCTION_COMMAND && !label->file) || label->task) {
        shorten_end(text_of(label->name), width, glyphs->ellipsis, out);
        return;
    }
    Buffer source = {0};
    if (label_source_of_object(label, &source)) {
        shorten_path(buffer_text(&source), width, glyphs->ellipsis, out);
        buffer_free(&source);
        return;
    }
    Buffer phase = {0};
    if (label->detail_at && width >= LEAST_NAME_WIDTH) {
        shorten_end((Text){label->name, label->detail_at - 2}, width / 2, glyphs->ellipsis, &phase);
        buffer_add_string(&phase, ": ");
    }
    (names_a_path(label) ? shorten_path : shorten_name)(text_of(label->name + label->detail_at),
                                                        width - display_width(buffer_text(&phase)),
                                                        glyphs->ellipsis, out);
    buffer_add(&phase, buffer_text(out));
    buffer_free(out);
    *out = phase;
}

void fit_instance(const Label *label, int width, const Glyphs *glyphs, Buffer *out) {
    Text name = text_of(label->name + label->detail_at);
    Text arguments = text_from(name, text_find_byte(name, '<'));
    Buffer rest = {0};
    if (!display_fits(name, width) && arguments.length) {
        buffer_printf(&rest, "%s%s", glyphs->ellipsis, arguments.start);
        name = buffer_text(&rest);
    }
    shorten_end(name, width, glyphs->ellipsis, out);
    buffer_free(&rest);
}

void fit_label_briefly(const Label *label, int width, const Glyphs *glyphs, Buffer *out) {
    enum { LONG_PACKAGE = 12 };
    Label brief = *label;
    Buffer name = {0};
    if (!label->detail_at && name_java_package(text_of(label->name)).length > LONG_PACKAGE) {
        shorten_java_package(text_of(label->name), &name);
        brief.name = buffer_string(&name);
    }
    fit_label(&brief, width, glyphs, out);
    buffer_free(&name);
}

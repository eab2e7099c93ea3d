/* Describes the inputs, as a title and as shell words. */
#include "src/options.h"

#include "ui/content/command_line.h"

static Text name_of(const char *path) {
    Text name = text_of(load_input_name(path));
    text_take_suffix(&name, name.length > 1 ? "/" : "");
    return name;
}

/* Two inputs are named by the last part of their paths that differs. */
void options_title(const Options *options, Buffer *out) {
    Text young = name_of(options->inputs.items[0]);
    if (!options->bases.count) {
        buffer_add(out, young);
        if (options->earlier)
            buffer_printf(out, " since %zu build%s ago", options->earlier,
                          PLURAL(options->earlier));
        if (options->inputs.count > 1)
            buffer_printf(out, " +%zu", options->inputs.count - 1);
        return;
    }
    Text old = name_of(options->bases.items[0]);
    while (!text_equal(old, young) && text_equal(text_base_name(old), text_base_name(young)) &&
           text_directory(old).length > 1 && text_directory(young).length > 1) {
        old = text_directory(old);
        young = text_directory(young);
    }
    buffer_printf(out, "%.*s vs %.*s", TEXT_ARGS(text_base_name(old)),
                  TEXT_ARGS(text_base_name(young)));
}

void options_program(Buffer *out) {
    /* Clear PROFTUI_OPTS: its options are already in the settings, and a step would be applied
     * twice. */
    buffer_add_string(out,
                      text_of(getenv("PROFTUI_OPTS")).length ? "PROFTUI_OPTS= proftui" : "proftui");
}

void options_operands(const Options *options, Buffer *out) {
    if (options->load.format)
        command_add_option(out, "format", options->load.format->name);
    if (options->load.parse.symfs)
        command_add_option(out, "symfs", options->load.parse.symfs);
    ARRAY_EACH (directory, options->sources.directories)
        command_add_option(out, "source-path", *directory);
    ARRAY_EACH (mapping, options->sources.mappings)
        command_add_option(out, "map-path", *mapping);
    if (options->earlier)
        buffer_printf(out, " --earlier=%zu", options->earlier);
    ARRAY_EACH (base, options->bases)
        command_add_option(out, "base", *base);
    ARRAY_EACH (input, options->inputs)
        command_add_input(out, *input);
}

#include "src/options.h"

enum { HELP_COLUMN = 28, CHOICE_COLUMN = 13, LINE_WIDTH = 79 };

static void print_option(const Option *option, FILE *out) {
    if (option->section)
        fprintf(out, "\n%s:\n", option->section);
    int used = option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "      ");
    used += fprintf(out, "--%s", option->name);
    for (Text rest = text_of(option->argument); rest.length;) {
        bool first = rest.start == option->argument;
        Text choice = text_take_until(&rest, '|');
        if (used + (int)choice.length >= LINE_WIDTH)
            used = fprintf(out, "\n%*s", CHOICE_COLUMN, "") - 1;
        used += fprintf(out, "%c%.*s", first ? ' ' : '|', TEXT_ARGS(choice));
    }
    if (used + 2 > HELP_COLUMN) {
        fputc('\n', out);
        used = 0;
    }
    fprintf(out, "%*s%s\n", HELP_COLUMN - used, "", option->help);
}

void print_help(FILE *out) {
    fputs("Usage: proftui [OPTION]... [FILE|DIR|-]...\n"
          "       proftui record [OPTION]... -- COMMAND [ARG]...\n"
          "Explore a profile in the terminal. The format is detected from the content.\n"
          "With no operand it reads a pipe, else perf.data or gprof.out.\n"
          "'record' runs a build, and then shows where its time went.\n",
          out);
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(i)); i++)
        print_option(option, out);
    fputs("\nRE is a PCRE2 pattern that matches a name, file or module. It ignores case\n"
          "unless it has a capital letter. Press ? for the keys, or see 'man proftui'.\n",
          out);
}

void print_formats(FILE *out) {
    const Format *format = NULL;
    for (size_t i = 0; (format = format_at(i)); i++)
        fprintf(out, "%s: %s\n    %s\n", format->name, format->description, format->recording);
}

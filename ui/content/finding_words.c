#include "ui/content/finding_words.h"

#include "model/query/names.h"
#include "ui/content/prose.h"

/* A longer name is shortened in a finding's headline, and given whole in its reason. */
enum { LONGEST_BRIEF_NAME = 24 };

#define SECONDS(value) number_amount(exactly(value), UNIT_SECONDS).text
#define BYTES(value) number_amount(exactly((double)(value)), UNIT_BYTES).text
#define COUNT(value) number_in_full(exactly((double)(value))).text

typedef struct {
    const Finding *finding;
    const Profile *profile;
    FindingWords words;
    Buffer place; /* FILE:LINE */
} Writer;

static const char *brief_path(const char *path) {
    return strlen(path) > LONGEST_BRIEF_NAME ? text_base_name(text_of(path)).start : path;
}

static void write_include(Writer *out) {
    const Finding *finding = out->finding;
    const char *header = finding->subject->include->spelled;
    const char *place = buffer_string(&out->place);
    size_t others = finding->include.files - 1;
    bool looks_used = finding->variant == CASE_LOOKS_USED;
    prose_write(&out->words.change,
                looks_used ? "Move #include @ out of @ ($ unit$)"
                           : "Remove #include @ from @ ($ unit$)",
                header, brief_path(place), COUNT(finding->count), PLURAL(finding->count));
    prose_write(&out->words.why, "@ is the only way to @", place, header);
    if (others)
        prose_write(&out->words.why, " and $$ other header$",
                    others > 1 && finding->include.sole_units > 1 ? "up to " : "", COUNT(others),
                    PLURAL(others));
    if (finding->count > 1)
        prose_write(&out->words.why, " in $ of $ units", COUNT(finding->include.sole_units),
                    COUNT(finding->count));
    prose_write(&out->words.why,
                ". Parsing takes $ and instantiating $; the back end is not counted.",
                SECONDS(finding->amount - finding->include.instantiation),
                SECONDS(finding->include.instantiation));
    if (looks_used)
        prose_write(&out->words.confidence,
                    "An upper bound: the file seems to use the header, so this takes forward "
                    "declarations, and the sources that need it will still pay for it.");
    else
        prose_write(&out->words.confidence,
                    "The file does not seem to use the header, but only a trial shows that the "
                    "code compiles without it.$",
                    finding->count > 1
                        ? " A source that does use it must then include it, and saves nothing."
                        : "");
}

static void list_headers(const Finding *finding, size_t most, Buffer *out) {
    size_t count = finding->headers.count;
    for (size_t i = 0; i < MIN(count, most); i++)
        prose_write(out, !i ? "@" : i + 1 == count ? " and @" : ", @", finding->headers.names[i]);
    if (count > most)
        prose_write(out, " and $ more", COUNT(count - most));
}

static void write_pch(Writer *out) {
    const Finding *finding = out->finding;
    prose_write(&out->words.change, "Precompile ");
    list_headers(finding, finding->headers.count == 3 ? 3 : 2, &out->words.change);
    prose_write(&out->words.why, "$ units spend $ on the same headers: ", COUNT(finding->count),
                SECONDS(finding->amount));
    list_headers(finding, MOST_HEADERS_NAMED, &out->words.why);
    prose_write(&out->words.why,
                ". List them in target_precompile_headers, or in one header that is "
                "compiled first and given to each unit with -include.");
    prose_write(&out->words.confidence, "An upper bound: each unit must still load the result, and "
                                        "none can start until it is built.");
}

static void write_template(Writer *out) {
    const Finding *finding = out->finding;
    const char *name = finding->subject->name;
    Buffer brief = {0};
    name_empty_templates(name_bare(text_of(name)), "", &brief);
    prose_write(&out->words.change, "$ units instantiate @", COUNT(finding->count),
                strlen(name) > LONGEST_BRIEF_NAME && brief.length ? brief.bytes : name);
    prose_write(&out->words.why, "@ takes $ in $ units", name, SECONDS(finding->amount),
                COUNT(finding->count));
    if (finding->file) {
        prose_write(&out->words.change, " at @", brief_path(buffer_string(&out->place)));
        prose_write(&out->words.why, ", most of all for @", buffer_string(&out->place));
    }
    prose_write(&out->words.why, ". Move the code that uses it from the header into one source, or "
                                 "declare it an extern template.");
    prose_write(&out->words.confidence,
                "It holds if the units use the same arguments. The back end "
                "is not counted, so the saving may be larger.");
    buffer_free(&brief);
}

static void write_straggler(Writer *out) {
    const Finding *finding = out->finding;
    Buffer source = {0};
    const char *step =
        label_source_of_object(finding->subject, &source) ? source.bytes : finding->subject->name;
    static const char *const CURES[] = {[CASE_USUAL] = "split it or start it first",
                                        [CASE_LINK] = "try a faster linker",
                                        [CASE_FIRST] = "split it or make it smaller"};
    prose_write(&out->words.change, "@ ran alone; $", strchr(step, ' ') ? step : brief_path(step),
                CURES[finding->variant]);
    prose_write(&out->words.why, "For $, nothing but @ was at work.", SECONDS(finding->amount),
                step);
    prose_write(&out->words.confidence,
                "An upper bound, for work that could be spread over all cores. "
                "The dependencies between steps are not known.");
    buffer_free(&source);
}

static void write_serial(Writer *out) {
    const Finding *finding = out->finding;
    uint32_t cores = out->profile->cores;
    if (finding->variant == CASE_ONE_STEP) {
        prose_write(&out->words.change, "@ ran one job at a time for $", finding->subject->name,
                    SECONDS(finding->amount));
        prose_write(&out->words.why,
                    "The rest of the build waited for it. Give it several jobs, or "
                    "keep its result from one build to the next.");
    } else {
        prose_write(&out->words.change, "The build ran one job at a time");
        if (cores)
            buffer_printf(&out->words.change, " on %u cores; use -j%u", cores, cores);
        prose_write(&out->words.why, "$ compiles ran one after another, for $.",
                    COUNT(finding->count), SECONDS(finding->amount));
    }
    prose_write(&out->words.confidence,
                figure_known(finding->saving)
                    ? "An upper bound, for compiles that do not depend on each other."
                    : "What could run at once is not known, so there is no figure.");
}

static void write_overload(Writer *out) {
    const Finding *finding = out->finding;
    uint32_t cores = out->profile->cores;
    if (finding->variant == CASE_MEMORY) {
        prose_write(&out->words.change, "$ jobs at once may not fit in memory; run fewer",
                    COUNT(finding->count));
        prose_write(&out->words.why,
                    "The peaks of processes that ran together add up to $, and the machine has $.",
                    BYTES(finding->amount), BYTES(out->profile->memory));
        prose_write(&out->words.confidence,
                    "The peaks need not have come at one moment, and swapping is not measured.");
        return;
    }
    if (finding->variant == CASE_BUSY_MACHINE)
        prose_write(&out->words.change, "Jobs waited for cores that something else was using");
    else
        buffer_printf(&out->words.change, "%zu jobs at once waited for %u core%s; use -j%u",
                      finding->count, cores, PLURAL(cores), cores);
    prose_write(&out->words.why,
                "Together they were ready to run for $ without a core, with up to $ at once.",
                SECONDS(finding->amount), COUNT(finding->count));
    prose_write(&out->words.confidence,
                "The cores were busy all the same, so there is no figure. Fewer "
                "jobs take less memory, and leave the machine usable.");
}

static void write_repeated(Writer *out) {
    const Finding *finding = out->finding;
    const char *name = finding->subject->name;
    if (finding->variant == CASE_COMMAND) {
        prose_write(&out->words.change, "@ ran $ times", name, COUNT(finding->count));
        prose_write(&out->words.why,
                    "Together the runs took $. Give one run many files, or keep its "
                    "result, as := does for a shell command in make.",
                    SECONDS(finding->amount));
        prose_write(&out->words.confidence,
                    "An upper bound: some of that work is needed in any case.");
        return;
    }
    size_t others = finding->other_sources;
    if (others)
        prose_write(&out->words.change, "$ sources were compiled more than once, such as @",
                    COUNT(others + 1), brief_path(name));
    else
        prose_write(&out->words.change, "@ was compiled $ times", brief_path(name),
                    COUNT(finding->count));
    prose_write(&out->words.why,
                "These compiles took $. Compile each source once, as a library or with "
                "-fPIC, and link that wherever it is needed.",
                SECONDS(finding->amount));
    prose_write(&out->words.confidence, "It holds if the compiles can share their options.");
}

FindingWords finding_words(const Finding *finding, const Findings *all, const Profile *profile) {
    static void (*const WRITERS[])(Writer *) = {
        [FINDING_INCLUDE] = write_include,   [FINDING_PCH] = write_pch,
        [FINDING_TEMPLATE] = write_template, [FINDING_STRAGGLER] = write_straggler,
        [FINDING_SERIAL] = write_serial,     [FINDING_OVERLOAD] = write_overload,
        [FINDING_REPEATED] = write_repeated};
    Writer out = {finding, .profile = profile};
    if (finding->file)
        buffer_printf(&out.place, "%s:%u", finding->file, finding->line);
    WRITERS[finding->kind](&out);
    if (all->is_estimated && finding->kind <= FINDING_TEMPLATE)
        prose_write(&out.words.confidence,
                    " Some of its times are guessed from file sizes, and may be off by half.");
    buffer_free(&out.place);
    return out.words;
}

void finding_words_free(FindingWords *words) {
    buffer_free(&words->change);
    buffer_free(&words->why);
    buffer_free(&words->confidence);
}

const char *finding_kind_name(FindingKind kind) {
    static const char *const NAMES[] = {
        [FINDING_INCLUDE] = "include",   [FINDING_PCH] = "pch",
        [FINDING_TEMPLATE] = "template", [FINDING_STRAGGLER] = "straggler",
        [FINDING_SERIAL] = "serial",     [FINDING_OVERLOAD] = "overload",
        [FINDING_REPEATED] = "repeated"};
    return NAMES[kind];
}

/* A trace that was not recorded holds wall time, summed over the units. */
const char *finding_clock(const Finding *finding, const Profile *profile) {
    if (finding_saves_wall_time(finding->kind))
        return "wall";
    return profile->processes.count ? "CPU" : "sum";
}

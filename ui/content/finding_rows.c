#include "ui/content/finding_rows.h"

#include "model/base/hash.h"
#include "model/build/include_trees.h"
#include "ui/content/command_line.h"
#include "ui/content/finding_words.h"
#include "ui/content/prose.h"

#include <stdio.h>

enum { KIND, COMMAND, WHY, CONFIDENCE, TEXT_COUNT };

typedef struct {
    Settings settings;
    Study *study;
} FindingRows;

/* A build directory can have a metric for its traces and another for its log. */
static const char *metric_of_kind(Study *study, BuildKind kind) {
    const Profile *profile = study_summary(study)->profile;
    if (profile->processes.count || study_build_kind(study, NULL) == kind)
        return NULL;
    ARRAY_EACH (metric, profile->metrics)
        if (metric->build == kind)
            return profile_string(profile, metric->name);
    return NULL;
}

Settings finding_evidence(const Finding *finding, const Settings *settings, Study *study) {
    Settings evidence = settings_default(settings->views);
    evidence.sources = settings->sources;
    evidence.program = settings->program;
    evidence.operands = settings->operands;
    bool is_of_time = finding_saves_wall_time(finding->kind);
    settings_choose_view(&evidence, is_of_time ? "timeline" : "build");
    evidence.query.metric = metric_of_kind(study, is_of_time ? BUILD_STEPS : BUILD_TRACE);
    if (finding->kind == FINDING_PCH) {
        evidence.query.group = GROUP_HEADER;
        query_add_step(&evidence.query, DIRECT_HEADERS_STEP);
    } else if (finding->subject) {
        evidence.query.group = finding->subject->group;
    }
    return evidence;
}

/* A command cannot place the cursor, so it filters for the row. */
static void write_command(const FindingRows *rows, const Finding *finding, Buffer *command) {
    enum { LONGEST_PATTERN = 200 };
    Settings evidence = finding_evidence(finding, &rows->settings, rows->study);
    Buffer pattern = {0};
    bool is_of_many = finding->kind == FINDING_REPEATED && finding->other_sources;
    if (finding->subject && !finding_saves_wall_time(finding->kind) && !is_of_many) {
        Text name = text_of(finding->subject->name);
        buffer_add_byte(&pattern, '^');
        pattern_quote(text_before(name, LONGEST_PATTERN), &pattern);
        buffer_add_string(&pattern, name.length > LONGEST_PATTERN ? "" : "$");
        evidence.filter = pattern.bytes;
    }
    command_add_whole(command, &evidence, rows->study);
    buffer_free(&pattern);
}

static void add_finding(Tree *tree, const Findings *findings, const Finding *finding) {
    const FindingRows *rows = tree->state;
    const Profile *profile = study_summary(rows->study)->profile;
    FindingWords words = finding_words(finding, findings, profile);
    Prose prose = {buffer_string(&words.change),
                   .paragraphs = {buffer_string(&words.why), buffer_string(&words.confidence)}};
    snprintf(prose.aside.text, sizeof prose.aside.text, "%-4s",
             figure_known(finding->saving) ? finding_clock(finding, profile) : "");
    Label label = {.file = finding->file,
                   .line = finding->line,
                   .include = finding->kind == FINDING_INCLUDE ? finding->subject->include : NULL,
                   .key = hash_text(buffer_text(&words.change)),
                   .group = GROUP_CAPTURE};
    Node *node = prose_add_row(tree, prose, label, finding->saving);
    node->row = (uint32_t)(finding - findings->items.items);
    tree_add_figures(
        tree, node,
        (Figure[]){finding->saving, figure_count(finding->saving.certainty == AT_MOST)});
    Buffer texts[TEXT_COUNT] = {0};
    write_command(rows, finding, &texts[COMMAND]);
    prose_unmark(prose.paragraphs[0], &texts[WHY]);
    prose_unmark(prose.paragraphs[1], &texts[CONFIDENCE]);
    tree_add_texts(tree, node,
                   (const char *[]){finding_kind_name(finding->kind), texts[COMMAND].bytes,
                                    texts[WHY].bytes, texts[CONFIDENCE].bytes});
    for (size_t i = 0; i < TEXT_COUNT; i++)
        buffer_free(&texts[i]);
    finding_words_free(&words);
}

static void load_findings(Tree *tree, Node *root) {
    (void)root;
    const Findings *findings = study_findings(((const FindingRows *)tree->state)->study);
    ARRAY_EACH (finding, findings->items)
        add_finding(tree, findings, finding);
}

static Match match(Tree *tree, Node *node) {
    Study *study = ((const FindingRows *)tree->state)->study;
    return study_filter_matches(study, text_of(node->label->name)) ||
                   study_filter_matches(study, text_of(node->texts[KIND]))
               ? MATCH_HERE
               : MATCH_NONE;
}

Tree *finding_rows_create(const Settings *settings, Study *study) {
    static const TreeKind ROWS = {load_findings, match, NULL};
    static const FigureName FIGURES[] = {{.name = FIGURE_SAVING, .unit = UNIT_SECONDS},
                                         {.name = "upper_bound", .unit = UNIT_FLAG}};
    static const char *const TEXTS[TEXT_COUNT] = {"kind", "command", "why", "confidence"};
    const Summary *summary = study_summary(study);
    if (!summary->build)
        return tree_create_absent("Only a build has findings. Run one under 'proftui record --'.");
    if (summary->base_runs)
        return tree_create_absent("Findings are of one build. Open it without --base.");
    Tree *tree = tree_create(&ROWS, sizeof(FindingRows));
    *(FindingRows *)tree->state = (FindingRows){*settings, study};
    tree->provides.total = true;
    tree->natural_sort = SORT_NONE;
    tree->figure_names = FIGURES;
    tree->figure_count = COUNT_OF(FIGURES);
    tree->text_names = TEXTS;
    tree->text_count = TEXT_COUNT;
    if (settings->query.step_count)
        tree->caveat = "Findings are of the whole build, whatever is selected. Do not add them up.";
    else if (study_findings(study)->items.count > 1)
        tree->caveat = "Savings can overlap, so do not add them up.";
    return tree;
}

const char *finding_command(const Node *node) {
    return node->texts[COMMAND];
}

/* Gathers one sample of `perf script` at a time, and stores it. */
#pragma once

#include "parsers/formats/perf/script_addresses.h"
#include "parsers/formats/perf/script_lines.h"
#include "parsers/shared/format.h"

/* What a frame's line says. */
typedef struct {
    uint64_t address;
    uint32_t offset; /* into the function; known only while addresses are kept */
    StringId symbol, module;
    FrameId frame; /* NO_ID while it has no module, which an inlined frame gets from its caller */
    StringId file;
    uint32_t line;
    bool inlined;
} Site;

typedef struct {
    Parse *parse;
    ScriptAddresses *addresses; /* NULL unless they are kept */
    FingerprintMap site_of_key;
    ARRAY(Site) sites;

    StringId thread, event;
    int64_t pid, tid, time, period; /* ABSENT when they are not printed */
    bool has_one_id;
    ARRAY(Site) frames; /* innermost first */
    bool has_chain;
} ScriptSamples;

void script_samples_init(ScriptSamples *samples, Parse *parse, ScriptAddresses *addresses);
void script_samples_free(ScriptSamples *samples);

/* Forgets the sample that was being gathered. */
void script_sample_start(ScriptSamples *samples, const ScriptHeader *header);
/* Adds the next frame of the call chain. False if the line is no frame. */
bool script_sample_add_frame(ScriptSamples *samples, Text line);
/* Sets the source line of the last frame, which must exist. */
void script_sample_add_source(ScriptSamples *samples, const ScriptSource *source);
void script_sample_store(ScriptSamples *samples);

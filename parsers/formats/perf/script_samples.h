/* Gathers one sample of `perf script` at a time, and stores it. */
#pragma once

#include "model/base/fingerprint_map.h"
#include "parsers/formats/perf/script_lines.h"
#include "parsers/shared/format.h"

/* What a frame's line says. */
typedef struct {
    uint64_t address;
    StringId symbol, module;
    FrameId frame; /* NO_ID while it has no module, which an inlined frame gets from its caller */
    StringId file;
    uint32_t line;
    bool inlined;
} Site;

typedef struct {
    Parse *parse;
    FingerprintMap site_of_key;
    ARRAY(Site) sites;

    StringId thread, event;
    int64_t period;     /* ABSENT when it is not printed */
    ARRAY(Site) frames; /* innermost first */
    bool has_chain;
} ScriptSamples;

void script_samples_init(ScriptSamples *samples, Parse *parse);
void script_samples_free(ScriptSamples *samples);

/* Forgets the sample that was being gathered. */
void script_sample_start(ScriptSamples *samples, const ScriptHeader *header);
/* Adds the next frame of the call chain. False if the line is no frame. */
bool script_sample_add_frame(ScriptSamples *samples, Text line);
/* Places the last frame, of which there must be one. */
void script_sample_add_source(ScriptSamples *samples, const ScriptSource *source);
void script_sample_store(ScriptSamples *samples);

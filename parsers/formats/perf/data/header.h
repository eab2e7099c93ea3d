/* A recording's metadata. A file keeps it in sections around the data; a stream made for a pipe has
 * it in records. */
#pragma once

#include "parsers/formats/perf/data/events.h"
#include "parsers/native/binaries.h"

bool header_has_signature(Text bytes);

/* Leaves `records` at the start of the data. False on failure, or if something is undecoded. */
bool header_read(Records *records, Events *events, Binaries *binaries);

/* Takes in a record that stands for a part of the header, and ignores any other. */
void header_read_record(Events *events, Binaries *binaries, const Record *record);

/* The lines of a recording that hold its include graph. */
#pragma once

#include "parsers/formats/recording/fields.h"
#include "parsers/formats/recording/writer.h"

/* A long list goes on in another line after so many items. */
enum { MOST_ITEMS_IN_LINE = 1000 };

/* graph_write.c. Set the first two fields, and leave the rest zero. */
typedef struct {
    RecordingWriter *writer;
    const IncludeGraph *graph; /* which may grow between calls */
    IdMap number_of_file;
    ARRAY(bool) is_system; /* by number, as it was last written */
    size_t includes_written, inactive_written;
} GraphWriter;

/* The file's number in the recording. It gets its line now, unless it has one. */
uint32_t graph_write_file(GraphWriter *out, FileId file);
/* Writes the unit's reads and repeats, and all that they need. The caller's next line ends it. */
void graph_write_unit(GraphWriter *out, const CompiledUnit *unit);
void graph_writer_free(GraphWriter *out);

/* graph_read.c. Set `graph`, and leave the rest zero. */
typedef struct {
    IncludeGraph *graph;
    ARRAY(FileRead) reads;
    ARRAY(IncludeId) repeats;
    ARRAY(size_t) reader_of_file; /* the last unit that read it, counted from 1 */
} GraphReader;

/* False if the keyword is none of the graph's. */
bool graph_read(GraphReader *reader, Text keyword, LineFields *line);
/* Adds a unit with the reads and repeats since the last one. False if there are none. */
bool graph_end_unit(GraphReader *reader, CompiledUnit unit);
void graph_reader_free(GraphReader *reader);

/* The addresses that --dump-instr=yes adds. They are as the linker gave them, in each object. */
#include "parsers/formats/callgrind/reader.h"

#include "model/base/hash.h"
#include "parsers/native/files.h"
#include "parsers/native/image_locator.h"

static ModuleId current_module(Reader *reader) {
    ModuleId id = id_map_get(&reader->modules, reader->place.object);
    if (id != NO_ID)
        return id;
    Profile *profile = builder_profile(reader->builder);
    id = image_add_module(reader->builder,
                          &(Wanted){.root = text_of(reader->parse->options.symfs).start,
                                    .path = profile_text(profile, reader->place.object)});
    Module *module = &profile->modules.items[id];
    module->lines = LINES_GIVEN;
    /* With no build ids, only file times can reveal a rebuild. Under --symfs they show only when
     * the file was copied. */
    module->may_be_rebuilt =
        !reader->parse->options.symfs && reader->parse->path &&
        file_is_newer(profile_string(profile, module->path), reader->parse->path);
    id_map_set(&reader->modules, reader->place.object, id);
    return id;
}

FrameId callgrind_instruction(Reader *reader, FrameId line) {
    uint64_t address = (uint64_t)reader->position.address;
    uint64_t key = hash_pair(line, address);
    FrameId frame = id_map_get(&reader->instructions, key);
    if (frame == NO_ID) {
        frame = builder_new_address(
            reader->builder, line,
            (Address){address, current_module(reader), NO_ID, .is_linked = true});
        id_map_set(&reader->instructions, key, frame);
    }
    return frame;
}

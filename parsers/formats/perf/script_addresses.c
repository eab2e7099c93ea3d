#include "parsers/formats/perf/script_addresses.h"

#include "model/base/hash.h"
#include "parsers/native/image_locator.h"

static BuildId recorded_build_id(Text listing, Text path) {
    BuildId id = {0};
    while (listing.length) {
        Text line = text_take_until(&listing, '\n');
        Text hex = text_take_word(&line);
        if (text_equal(line, path) && hex.length < sizeof id.hex) {
            memcpy(id.hex, hex.start, hex.length);
            break;
        }
    }
    return id;
}

static ModuleId module_of(ScriptAddresses *addresses, StringId path) {
    ModuleId module = id_map_get(&addresses->modules, path);
    if (module != NO_ID)
        return module;
    Parse *parse = addresses->parse;
    Text name = profile_text(builder_profile(parse->builder), path);
    Wanted wanted = {text_of(parse->options.symfs).start, name,
                     recorded_build_id(addresses->build_ids, name), NULL};
    module = image_add_module(parse->builder, &wanted);
    id_map_set(&addresses->modules, path, module);
    return module;
}

FrameId script_addresses_frame(ScriptAddresses *addresses, FrameId entry, uint64_t address,
                               uint32_t offset, FrameId callee) {
    Builder *builder = addresses->parse->builder;
    const Profile *profile = builder_profile(builder);
    const Function *function = profile_function_of(profile, entry);
    if (offset == NO_ID || text_first(profile_text(profile, function->module)) != '/')
        return entry;
    /* Code that the kernel interrupted was not making a call, so this is not a return address. */
    bool is_return = !addresses->are_of_calls && offset && callee != NO_ID &&
                     !(profile_function_of(profile, callee)->flags & FUNCTION_KERNEL);
    /* Functions of one name, such as overloads, are merged here, so the key includes the
     * address. */
    uint64_t key = hash_pair(id_pair(entry, offset), address << 1 | is_return);
    FrameId frame = id_map_get(&addresses->frames, key);
    if (frame == NO_ID) {
        Address kept = {address, module_of(addresses, function->module), offset,
                        .is_return = is_return};
        frame = builder_new_address(builder, entry, kept);
        id_map_set(&addresses->frames, key, frame);
    }
    return frame;
}

void script_addresses_free(ScriptAddresses *addresses) {
    id_map_free(&addresses->modules);
    id_map_free(&addresses->frames);
}

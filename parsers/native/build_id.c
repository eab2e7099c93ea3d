#include "parsers/native/build_id.h"

#include "model/base/memory.h"
#include "parsers/native/files.h"

#include <elf.h>

BuildId build_id_of(Text bytes) {
    static const char DIGITS[] = "0123456789abcdef";
    BuildId id = {0};
    for (size_t i = 0; i < MIN(bytes.length, BUILD_ID_BYTES); i++) {
        id.hex[2 * i] = DIGITS[(uint8_t)bytes.start[i] >> 4];
        id.hex[2 * i + 1] = DIGITS[bytes.start[i] & 15];
    }
    return id.hex[strspn(id.hex, "0")] ? id : (BuildId){0};
}

static Text take_padded(Text *notes, size_t length) {
    Text field = text_before(*notes, length);
    *notes = text_from(*notes, (field.length + 3) / 4 * 4);
    return field;
}

BuildId build_id_in_notes(Text notes) {
    Elf32_Nhdr header;
    while (notes.length >= sizeof header) {
        memcpy(&header, take_padded(&notes, sizeof header).start, sizeof header);
        Text owner = take_padded(&notes, header.n_namesz);
        Text content = take_padded(&notes, header.n_descsz);
        if (header.n_type == NT_GNU_BUILD_ID && text_equal(owner, (Text){"GNU", sizeof "GNU"}))
            return build_id_of(content);
    }
    return (BuildId){0};
}

BuildId build_id_in_notes_file(const char *path) {
    Buffer notes = {0};
    regular_file_read(path, &notes);
    BuildId id = build_id_in_notes(buffer_text(&notes));
    buffer_free(&notes);
    return id;
}

bool build_id_accepts(const BuildId *recorded, const BuildId *found) {
    if (!build_id_is_known(recorded))
        return true;
    /* Older versions of perf pad a short id with zeroes. */
    Text padding = text_of(recorded->hex);
    return text_take_prefix(&padding, found->hex) && strspn(padding.start, "0") == padding.length;
}

bool build_id_cache_path(const BuildId *id, const char *entry, Buffer *path) {
    Text directory = text_of(getenv("PERF_BUILDID_DIR"));
    Text home = text_of(getenv("HOME"));
    buffer_clear(path);
    if (!build_id_is_known(id) || (!directory.length && !home.length))
        return false;
    if (directory.length)
        buffer_add(path, directory);
    else
        buffer_printf(path, "%.*s/.debug", TEXT_ARGS(home));
    buffer_printf(path, "/.build-id/%.2s/%s/%s", id->hex, id->hex + 2, entry);
    return true;
}

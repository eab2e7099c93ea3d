#include "src/system/seal.h"

#include "parsers/native/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/utsname.h>
#include <unistd.h>

/* libiberty has it, but its header is not always installed. */
void *sha1_buffer(const char *bytes, size_t length, void *digest);

enum { SECRET_BYTES = 32, DIGEST_BYTES = 20 };

/* Another recording may be creating the secret too, so the file gets its name only once
 * complete. */
static bool make_secret(Buffer *path) {
    for (char *slash = path->bytes; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path->bytes, S_IRWXU);
    }
    Buffer draft = {0};
    buffer_printf(&draft, "%s.XXXXXX", path->bytes);
    char secret[SECRET_BYTES];
    int file = mkostemp(draft.bytes, O_CLOEXEC);
    bool is_made = file >= 0 && getrandom(secret, sizeof secret, 0) == sizeof secret &&
                   write(file, secret, sizeof secret) == sizeof secret &&
                   (link(draft.bytes, path->bytes) == 0 || errno == EEXIST);
    if (file >= 0) {
        unlink(draft.bytes);
        close(file);
    }
    buffer_free(&draft);
    return is_made;
}

bool seal_find_key(Buffer *key) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    Buffer path = {0};
    if (text_first(text_of(state)) == '/')
        buffer_printf(&path, "%s/proftui/key", state);
    else if (text_first(text_of(home)) == '/')
        buffer_printf(&path, "%s/.local/state/proftui/key", home);
    buffer_clear(key);
    if (path.length && !regular_file_read(path.bytes, key) && make_secret(&path))
        regular_file_read(path.bytes, key);
    bool has_secret = key->length >= SECRET_BYTES;
    Buffer machine = {0};
    struct utsname names;
    uname(&names);
    regular_file_read("/etc/machine-id", &machine);
    buffer_printf(key, " %s %s %u", buffer_string(&machine), names.nodename, geteuid());
    buffer_free(&machine);
    buffer_free(&path);
    return has_secret;
}

/* The key is hashed in twice, to prevent length extension of a sealed command. */
Seal seal_command(Text key, Text program, Text directory, Text command) {
    unsigned char digest[DIGEST_BYTES] __attribute__((aligned(sizeof(uint32_t))));
    Buffer message = {0};
    const Text parts[] = {key, program, directory, command};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_add(&message, parts[i]);
        buffer_add_byte(&message, '\0');
    }
    sha1_buffer(message.bytes, message.length, digest);
    buffer_truncate(&message, key.length);
    buffer_add(&message, (Text){(const char *)digest, sizeof digest});
    sha1_buffer(message.bytes, message.length, digest);
    buffer_free(&message);
    Seal seal;
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(seal.text + 2 * i, sizeof "ff", "%02x", digest[i]);
    return seal;
}

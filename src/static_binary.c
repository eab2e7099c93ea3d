#include "src/static_binary.h"

#include "model/base/buffer.h"

#include <pwd.h>
#include <stdlib.h>

void search_every_terminfo_directory(void) {
    const char *chosen = getenv("TERMINFO_DIRS");
    Buffer directories = {0};
    if (chosen && *chosen)
        buffer_printf(&directories, "%s:", chosen);
    buffer_add_string(&directories,
                      "/etc/terminfo:/lib/terminfo:/usr/share/terminfo:/usr/lib/terminfo");
    setenv("TERMINFO_DIRS", buffer_string(&directories), 1);
    buffer_free(&directories);
}

/* wordexp looks users up to expand ~name. glibc would load the running machine's NSS modules for
 * that, which can crash a static program. These replace its lookups, and ~name stays as written. */
typedef struct passwd User;
int user_by_name(const char *, User *, char *, size_t, User **) __asm__("__getpwnam_r");
int user_by_id(uid_t, User *, char *, size_t, User **) __asm__("__getpwuid_r");

#define UNUSED __attribute__((unused))

int user_by_name(const char *name UNUSED, User *user UNUSED, char *space UNUSED, size_t size UNUSED,
                 User **found) {
    *found = NULL;
    return 0;
}

int user_by_id(uid_t id UNUSED, User *user UNUSED, char *space UNUSED, size_t size UNUSED,
               User **found) {
    *found = NULL;
    return 0;
}

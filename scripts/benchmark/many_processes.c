/* Usage: many_processes COUNT
 * Starts /bin/true so many times, two at once, under a compiler's name and with its kind of
 * command line: about 1 kB, and a source of its own. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FLAG_COUNT = 30 };

int main(int count, char **arguments) {
    char flags[FLAG_COUNT][64];
    char source[64];
    char object[64];
    char *command[FLAG_COUNT + 6] = {"gcc", "-c", source, "-o", object};
    for (int i = 0; i < FLAG_COUNT; i++) {
        snprintf(flags[i], sizeof flags[i], "-I/src/third_party/lib%d/include", i);
        command[5 + i] = flags[i];
    }
    for (long i = 0; count == 2 && i < strtol(arguments[1], NULL, 10); i++) {
        snprintf(source, sizeof source, "src/part%ld/unit%ld.c", i / 100, i);
        snprintf(object, sizeof object, "out/part%ld/unit%ld.o", i / 100, i);
        if (posix_spawn(NULL, "/bin/true", NULL, NULL, command, environ) != 0)
            return 1;
        if (i)
            wait(NULL);
    }
    return wait(NULL) < 0;
}

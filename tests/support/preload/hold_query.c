/* Makes one query slow on any machine. Once $HOME/hold exists, the next match of a pattern removes
 * that file, and then lasts until a key is waiting on the terminal. */
#define PCRE2_CODE_UNIT_WIDTH 8

#include <dlfcn.h>
#include <limits.h>
#include <pcre2.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

/* In milliseconds. The program looks for keys only during a query that has lasted a while. */
enum { LONGEST_HOLD = 60000, SLOW = 400 };

int pcre2_match(const pcre2_code *code, PCRE2_SPTR subject, PCRE2_SIZE length, PCRE2_SIZE start,
                uint32_t options, pcre2_match_data *data, pcre2_match_context *context) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/hold", getenv("HOME"));
    if (unlink(path) == 0) {
        poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, LONGEST_HOLD);
        poll(NULL, 0, SLOW);
    }
    __typeof__(pcre2_match) *match = dlsym(RTLD_NEXT, "pcre2_match_8");
    return match(code, subject, length, start, options, data, context);
}

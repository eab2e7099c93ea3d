#include "src/compilers/compile.h"

#include <unistd.h>

void compile_free(Compile *compile) {
    Buffer *texts[] = {&compile->words, &compile->program, &compile->directory, &compile->source};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        buffer_free(texts[i]);
    profile_free(compile->profile);
    if (compile->trace >= 0)
        close(compile->trace);
    ARRAY_FREE(compile->readings);
    free(compile);
}

#include "parsers/shared/source_names.h"

#include "model/base/memory.h"

bool path_is_source(Text path) {
    static const char *const SUFFIXES[] = {".c", ".cc",  ".cpp", ".cxx", ".c++",
                                           ".C", ".i",   ".ii",  ".m",   ".mm",
                                           ".f", ".f90", ".F",   ".F90", ".cppm"};
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (text_ends_with(path, SUFFIXES[i]))
            return true;
    return false;
}

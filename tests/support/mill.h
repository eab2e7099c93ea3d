/* A small C++ project, as the start of a shell script. */
#pragma once

/* common.h includes <sstream> on line 2, which <regex> on line 3 includes too. Nothing uses either.
 * It needs table.h, on line 4, for the template on line 5. */
#define MILL_SOURCES                                                                               \
    "cat >common.h <<'E'\n"                                                                        \
    "#pragma once\n#include <sstream>\n#include <regex>\n#include \"table.h\"\n"                   \
    "inline int grind(int key) { Table<int> table; return table[key] + (int)table.size(); }\nE\n"  \
    "printf '#include <map>\\ntemplate <class T> using Table = std::map<T, T>;\\n' >table.h;"      \
    "for name in a b; do printf '#include \"common.h\"\\nint %s() { return grind(1); }\\n' $name " \
    ">$name.cpp; done;"

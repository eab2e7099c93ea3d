"""#include lines of real projects whose units compile without them.

They were chosen by what they save when measured under GCC 12, never by how well that is predicted.
"""

from __future__ import annotations

from typing import NamedTuple


class Project(NamedTuple):
    package: str  # a source package of Debian 12
    flags: str
    empty_files: tuple[str, ...] = ()  # these stand in for what its configuration would write


class Removal(NamedTuple):
    project: Project
    source: str
    holder: str  # the file that has the line
    header: str


# Newer compilers default to other standards, whose library headers differ in cost.
FLAGS = "-std=c++17 -O2 -g0 -w"

BENCHMARK = Project("benchmark", "-Iinclude -Isrc")
CPPCHECK = Project("cppcheck", "-Ilib")
LEVELDB = Project("leveldb", "-I. -Iinclude -DLEVELDB_PLATFORM_POSIX")
NINJA = Project("ninja-build", "-Isrc")
RE2 = Project("re2", "-I.")
TAGLIB = Project("taglib", "-I. -Itaglib -Itaglib/toolkit", ("taglib_config.h",))
YAML = Project("yaml-cpp", "-Iinclude -Isrc")

COSTLY = [
    Removal(BENCHMARK, "src/check.cc", "src/check.h", "<cmath>"),
    Removal(BENCHMARK, "src/colorprint.cc", "src/check.h", "<cmath>"),
    Removal(CPPCHECK, "lib/utils.cpp", "lib/utils.cpp", "<memory>"),
    Removal(LEVELDB, "db/builder.cc", "port/port.h", '"port/port_stdcxx.h"'),
    Removal(LEVELDB, "db/log_writer.cc", "util/coding.h", '"port/port.h"'),
    Removal(LEVELDB, "table/iterator.cc", "include/leveldb/status.h", "<algorithm>"),
    Removal(LEVELDB, "util/comparator.cc", "util/comparator.cc", '"util/logging.h"'),
    Removal(LEVELDB, "util/histogram.cc", "util/histogram.cc", '"port/port.h"'),
    Removal(LEVELDB, "util/logging.cc", "util/logging.cc", '"leveldb/env.h"'),
    Removal(LEVELDB, "util/status.cc", "util/status.cc", '"port/port.h"'),
    Removal(NINJA, "src/dyndep.cc", "src/dyndep.cc", '"state.h"'),
    Removal(NINJA, "src/edit_distance.cc", "src/edit_distance.cc", "<algorithm>"),
    Removal(NINJA, "src/parser.cc", "src/disk_interface.h", "<map>"),
    Removal(RE2, "util/strutil.cc", "re2/stringpiece.h", "<iterator>"),
    Removal(TAGLIB, "taglib/mp4/mp4atom.cpp", "taglib/toolkit/tlist.h", '"tlist.tcc"'),
    Removal(TAGLIB, "taglib/mp4/mp4properties.cpp", "taglib/mp4/mp4file.h", '"mp4tag.h"'),
    Removal(
        TAGLIB, "taglib/toolkit/tbytevectorlist.cpp", "taglib/toolkit/tbytevector.h", "<iostream>"
    ),
    Removal(TAGLIB, "taglib/toolkit/tiostream.cpp", "taglib/toolkit/tbytevector.h", "<iostream>"),
    Removal(TAGLIB, "taglib/toolkit/trefcounter.cpp", "taglib/toolkit/trefcounter.h", '"taglib.h"'),
    Removal(YAML, "src/contrib/graphbuilder.cpp", "include/yaml-cpp/parser.h", "<ios>"),
    Removal(YAML, "src/regex_yaml.cpp", "src/regex_yaml.h", '"regeximpl.h"'),
    Removal(YAML, "src/tag.cpp", "src/token.h", "<iostream>"),
]

# Each is the first line to reach a costly header, which a later line reaches too.
REDUNDANT = [
    Removal(BENCHMARK, "src/colorprint.cc", "src/colorprint.h", "<iostream>"),
    Removal(LEVELDB, "db/filename.cc", "db/filename.h", '"port/port.h"'),
    Removal(NINJA, "src/dyndep.cc", "src/dyndep.cc", '"graph.h"'),
    Removal(YAML, "src/exp.cpp", "src/exp.cpp", "<sstream>"),
]

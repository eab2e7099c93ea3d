#pragma once

#include <regex>

struct Pattern {
    std::regex expression;
};

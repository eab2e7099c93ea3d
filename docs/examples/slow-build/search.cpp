#include "common.h"

bool item_matches(const Item &item, const char *query) {
    Pattern pattern{std::regex(query)};
    return std::regex_search(item.name, pattern.expression);
}

// Each bundle size is a type of its own, so each gets its own vector and its own sort.
#include "common.h"

#include <algorithm>
#include <utility>
#include <vector>

template <int Size> struct Bundle {
    int cents;
    bool operator<(const Bundle &other) const {
        return cents < other.cents;
    }
};

template <int Size> int cheapest(int cents) {
    std::vector<Bundle<Size>> offers;
    for (int count = 1; count <= cents % 50 + 1; count++)
        offers.push_back({cents - (count * Size) % 97});
    std::sort(offers.begin(), offers.end());
    return offers.front().cents;
}

template <int... Sizes> int cheapest_of(int cents, std::integer_sequence<int, Sizes...>) {
    return std::min({cheapest<Sizes>(cents)...});
}

int best_bundle(int cents) {
    return cheapest_of(cents, std::make_integer_sequence<int, 48>());
}

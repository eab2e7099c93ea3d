#include "common.h"

int basket_total(const Item *items, int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += price_with_tax(items[i].cents);
    return total;
}

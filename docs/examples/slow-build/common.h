// What every unit of the shop includes.
#pragma once

#include "pattern.h"

struct Item {
    const char *name;
    int cents;
};

int basket_total(const Item *items, int count);
int price_with_tax(int cents);
void print_line(const char *label, int cents);
bool item_matches(const Item &item, const char *query);
int best_bundle(int cents);

#include "common.h"

int main(int argc, char **argv) {
    const Item items[] = {{"tea", 350}, {"bread", 220}, {"honey", 610}};
    for (const Item &item : items)
        if (argc < 2 || item_matches(item, argv[1]))
            print_line(item.name, item.cents);
    int total = basket_total(items, 3);
    print_line("total", total);
    print_line("as a bundle", best_bundle(total));
}

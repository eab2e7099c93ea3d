#include "common.h"

int price_with_tax(int cents) {
    return cents + cents / 5;
}

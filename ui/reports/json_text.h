/* Pieces of JSON. Each function appends to `json`. */
#pragma once

#include "ui/reports/fields.h"

void json_add_string(const char *string, Buffer *json);
/* The members of an object, without its braces. */
void json_add_fields(const Fields *fields, Buffer *json);

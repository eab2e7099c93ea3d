/* A JSON report as a tree. */
#pragma once

#include "model/base/buffer.h"

#include <yajl/yajl_tree.h>

/* Fails the test unless the text is a report. Free it with yajl_tree_free. */
yajl_val json_parse_report(const char *text);
/* NULL if there is no such member. */
yajl_val member_of(yajl_val object, const char *name);
/* NAN and NULL for a member that is null. */
double member_number(yajl_val object, const char *name);
const char *member_string(yajl_val object, const char *name);
/* Of the array that is this member; NULL past the last one. */
yajl_val member_item(yajl_val object, const char *name, size_t index);

/* Appends the rows as "main 0/5 (work 5/5), idle 1/-": name, self/total, and children. */
void json_describe_rows(yajl_val report, Buffer *out);

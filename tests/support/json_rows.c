#include "tests/support/json_rows.h"

#include "tests/support/testing.h"

yajl_val json_parse_report(const char *text) {
    yajl_val report = yajl_tree_parse(text, NULL, 0);
    if (!member_of(report, "rows"))
        fail_msg("this is no JSON report:\n%s", text);
    return report;
}

yajl_val member_of(yajl_val object, const char *name) {
    return object ? yajl_tree_get(object, (const char *[]){name, NULL}, yajl_t_any) : NULL;
}

double member_number(yajl_val object, const char *name) {
    yajl_val value = member_of(object, name);
    return YAJL_IS_NUMBER(value) ? YAJL_GET_DOUBLE(value) : NAN;
}

const char *member_string(yajl_val object, const char *name) {
    yajl_val value = member_of(object, name);
    return YAJL_GET_STRING(value);
}

yajl_val member_item(yajl_val object, const char *name, size_t index) {
    yajl_val array = member_of(object, name);
    return YAJL_IS_ARRAY(array) && index < array->u.array.len ? array->u.array.values[index] : NULL;
}

static void describe_figure(double figure, const char *before, Buffer *out) {
    if (isnan(figure))
        buffer_printf(out, "%s-", before);
    else
        buffer_printf(out, "%s%g", before, figure);
}

// NOLINTNEXTLINE(misc-no-recursion): a tree that a test spells out is shallow
static void describe_list(yajl_val parent, const char *list, Buffer *out) {
    yajl_val row = NULL;
    for (size_t i = 0; (row = member_item(parent, list, i)); i++) {
        buffer_printf(out, "%s%s", i ? ", " : "", member_string(row, "name"));
        describe_figure(member_number(row, "self"), " ", out);
        describe_figure(member_number(row, "total"), "/", out);
        if (member_item(row, "children", 0)) {
            buffer_add_string(out, " (");
            describe_list(row, "children", out);
            buffer_add_byte(out, ')');
        }
    }
}

void json_describe_rows(yajl_val report, Buffer *out) {
    describe_list(report, "rows", out);
}

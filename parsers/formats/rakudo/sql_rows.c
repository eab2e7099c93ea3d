#include "parsers/formats/rakudo/sql_rows.h"

/* A row that goes on past this has lost its end. */
enum { LONGEST_ROW = 4 << 10 };

/* MoarVM does not double the quotes in paths, so a quote ends a string only if the value ends too.
 */
static const char *string_end(const char *at, const char *end) {
    for (at++; at < end; at++) {
        if (*at != '\'')
            continue;
        char next = text_first(text_trim_start((Text){at + 1, (size_t)(end - at - 1)}));
        if (next == ',' || next == ')')
            return at + 1;
        at += at + 1 < end && at[1] == '\'';
    }
    return end;
}

/* A value may be a call, such as json_object('a', 1). */
static const char *value_end(const char *at, const char *end) {
    for (size_t depth = 0; at < end;) {
        if (!depth && (*at == ',' || *at == ')'))
            break;
        depth += (size_t)(*at == '(') - (size_t)(*at == ')');
        at = *at == '\'' ? string_end(at, end) : at + 1;
    }
    return at;
}

static const char *take_other_value(const char *at, const char *end, SqlValue *value) {
    const char *stop = value_end(at, end);
    Text digits = value->text = text_trim((Text){at, (size_t)(stop - at)});
    if (text_take_prefix(&digits, "'"))
        text_take_suffix(&digits, "'");
    if (!text_take_integer(&digits, &value->number) || digits.length)
        value->number = ABSENT;
    return stop;
}

/* Takes `(a, b)`. False if the text ends first. */
static bool take_list(SqlReader *reader) {
    enum { SAFE_DIGITS = 18 };
    const char *at = reader->rest.start;
    const char *end = at + reader->rest.length;
    size_t count = 0;
    do {
        SqlValue *value = &reader->values[MIN(count, SQL_MOST_COLUMNS - 1)];
        const char *start = ++at;
        uint64_t number = 0;
        for (; at < end && is_digit(*at); at++)
            number = number * 10 + (uint64_t)(*at - '0');
        size_t length = (size_t)(at - start);
        if (at < end && length && length <= SAFE_DIGITS && (*at == ',' || *at == ')'))
            *value = (SqlValue){{start, length}, (int64_t)number};
        else
            at = take_other_value(start, end, value);
        count++;
    } while (at < end && *at == ',');
    if (at == end)
        return false;
    reader->count = MIN(count, SQL_MOST_COLUMNS);
    reader->rest = (Text){at + 1, (size_t)(end - at - 1)};
    return true;
}

/* Statements start their lines. */
static bool take_statement(SqlReader *reader, Text *line) {
    Text rest = *line;
    SqlFind kind = text_take_phrase(&rest, "INSERT INTO ")    ? SQL_ROW
                   : text_take_phrase(&rest, "CREATE TABLE ") ? SQL_TABLE
                                                              : SQL_NOTHING;
    if (kind == SQL_NOTHING) {
        if (!text_is(text_trim(rest), "END;") && !text_is(text_trim(rest), "COMMIT;"))
            return false;
        kind = SQL_COMMIT;
    }
    size_t length = 0;
    while (length < rest.length && !is_blank(rest.start[length]) && rest.start[length] != '(')
        length++;
    buffer_clear(&reader->table);
    buffer_add(&reader->table, text_before(rest, length));
    *line = text_from(rest, length);
    text_take_phrase(line, "VALUES");
    reader->expected = kind;
    reader->has_new_table = true;
    return true;
}

/* What is left of the last line is the start of a row, which a long or wrapped line divided. */
static bool read_line(SqlReader *reader) {
    Buffer start = {0};
    if (reader->rest.length <= LONGEST_ROW)
        buffer_add(&start, reader->rest);
    bool had_rest = reader->rest.length;
    Text line;
    bool has_line = lines_next(reader->lines, &line);
    bool is_statement = has_line && take_statement(reader, &line);
    reader->bad_rows += had_rest && (is_statement || !start.length);
    reader->rest = has_line ? line : text_of("");
    if (has_line && start.length && !is_statement) {
        buffer_add(&start, line);
        buffer_free(&reader->carried);
        reader->carried = start;
        reader->rest = buffer_text(&start);
    } else {
        buffer_free(&start);
    }
    return has_line;
}

/* Moves on to the next row of the statement, if this line has one. */
static bool find_list(SqlReader *reader) {
    Text *rest = &reader->rest;
    while (is_blank(text_first(*rest)) || text_first(*rest) == ',')
        *rest = text_from(*rest, 1);
    if (text_first(*rest) == '(' && reader->expected != SQL_NOTHING)
        return true;
    if (text_first(*rest) == ';')
        reader->expected = SQL_NOTHING;
    if (rest->length && reader->expected != SQL_NOTHING) {
        reader->bad_rows++;
        *rest = text_from(*rest, text_find_byte(*rest, '('));
        return rest->length;
    }
    /* Rows whose statement has lost its start. */
    reader->bad_rows += text_ends_with(*rest, ");") && text_contains(*rest, "), (");
    *rest = text_of("");
    return false;
}

SqlFind sql_next(SqlReader *reader) {
    do {
        if (reader->expected == SQL_COMMIT) {
            reader->expected = SQL_NOTHING;
            return SQL_COMMIT;
        }
        if (find_list(reader) && take_list(reader)) {
            reader->is_new_statement = reader->has_new_table;
            reader->has_new_table = false;
            return reader->expected;
        }
    } while (read_line(reader));
    return SQL_NOTHING;
}

void sql_free(SqlReader *reader) {
    buffer_free(&reader->table);
    buffer_free(&reader->carried);
}

Text sql_unquote(SqlValue value, Buffer *out) {
    Text rest = value.text;
    buffer_clear(out);
    if (!text_take_prefix(&rest, "'") || !text_take_suffix(&rest, "'"))
        return text_is(value.text, "NULL") ? text_of("") : value.text;
    for (size_t at; (at = text_find(rest, "''")) != TEXT_NOT_FOUND; rest = text_from(rest, at + 2))
        buffer_add(out, text_before(rest, at + 1));
    buffer_add(out, rest);
    return buffer_text(out);
}

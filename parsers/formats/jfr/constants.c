#include "parsers/formats/jfr/constants.h"

#include "model/profile/limits.h"

/* async-profiler gives non-Java frames this descriptor, with their library as the class. */
#define NATIVE_DESCRIPTOR "()L;"

/* A class that the JVM generated ends in its address, which differs in every run. */
static Text without_address(Text name) {
    size_t at = text_find(name, "0x0");
    return at != TEXT_NOT_FOUND && at > 0 && strchr("/+.", name.start[at - 1])
               ? text_before(name, at - 1)
               : name;
}

static void add_dotted(Text name, Buffer *out) {
    for (name = without_address(name); name.length; name = text_from(name, 1))
        buffer_add_byte(out, (char)(text_first(name) == '/' ? '.' : text_first(name)));
}

/* Takes a type such as `[I` or `Ljava/lang/String;` from a descriptor. */
static void take_type(Text *descriptor, bool with_package, Buffer *out) {
    static const char *const PRIMITIVES[] = {"Bbyte", "Cchar", "Ddouble", "Ffloat",
                                             "Iint",  "Jlong", "Sshort",  "Zboolean"};
    int dimensions = 0;
    while (text_take_prefix(descriptor, "["))
        dimensions++;
    char code = text_first(*descriptor);
    *descriptor = text_from(*descriptor, 1);
    if (code == 'L') {
        Text name = without_address(text_take_until(descriptor, ';'));
        add_dotted(with_package ? name : text_base_name(name), out);
    }
    for (size_t i = 0; i < COUNT_OF(PRIMITIVES); i++)
        if (PRIMITIVES[i][0] == code)
            buffer_add_string(out, PRIMITIVES[i] + 1);
    buffer_repeat(out, "[]", dimensions);
}

static void add_parameters(Text descriptor, Buffer *out) {
    text_take_prefix(&descriptor, "(");
    Text rest = text_take_until(&descriptor, ')');
    buffer_add_byte(out, '(');
    while (rest.length) {
        take_type(&rest, false, out);
        buffer_add_string(out, rest.length ? ", " : "");
    }
    buffer_add_byte(out, ')');
}

static StringId take_label(JfrNamer *namer) {
    StringId id = builder_string(namer->parse->builder, buffer_text(&namer->label));
    buffer_clear(&namer->label);
    return id;
}

/* A recording names no source files. By Java's convention, the file is named after the outermost
 * class. */
static StringId source_of(JfrNamer *namer, Text class_name) {
    Text outermost = text_before(class_name, text_find_byte(class_name, '$'));
    if (!text_base_name(outermost).length)
        return 0;
    buffer_printf(&namer->label, "%.*s.java", TEXT_ARGS(without_address(outermost)));
    return take_label(namer);
}

static Function describe_java(JfrNamer *namer, Text class_name, Text name, Text descriptor) {
    Function function = {.file = source_of(namer, class_name),
                         .variant = (uint32_t)hash_text(descriptor)};
    add_dotted(class_name, &namer->label);
    buffer_printf(&namer->label, "%s%.*s", class_name.length ? "." : "", TEXT_ARGS(name));
    function.symbol = builder_string(namer->parse->builder, buffer_text(&namer->label));
    add_parameters(descriptor, &namer->label);
    function.name = take_label(namer);
    return function;
}

static FunctionId add_method(JfrNamer *namer, const JfrRecord *frame, uint32_t field) {
    const JfrChunk *chunk = namer->chunk;
    Parse *parse = namer->parse;
    JfrRecord method;
    JfrRecord class;
    jfr_follow(chunk, frame, field, &method);
    jfr_follow(chunk, &method, jfr_field(chunk, &method, "type"), &class);
    Text class_name = jfr_text(chunk, &class, "name", &namer->class_name);
    Text name = jfr_text(chunk, &method, "name", &namer->method_name);
    Text descriptor = jfr_text(chunk, &method, "descriptor", &namer->descriptor);
    if (!name.length)
        return symbols_unknown(parse->symbols, 0);
    Function function;
    if (text_is(descriptor, NATIVE_DESCRIPTOR)) {
        function =
            symbols_describe(parse->symbols, name, builder_string(parse->builder, class_name));
        if (text_is(jfr_text(chunk, frame, "type", &namer->descriptor), "Kernel"))
            function.flags |= FUNCTION_KERNEL;
    } else {
        function = describe_java(namer, class_name, name, descriptor);
    }
    return builder_function(parse->builder, &function);
}

static FrameId add_frame(JfrNamer *namer, const JfrRecord *frame, uint32_t method, uint32_t line) {
    Builder *builder = namer->parse->builder;
    JfrConstant *constant = jfr_constant(namer->chunk, frame, method);
    if (!constant)
        return builder_entry(builder, symbols_unknown(namer->parse->symbols, 0));
    uint32_t *function = &constant->meanings[AS_METHOD];
    if (*function == NO_ID)
        *function = add_method(namer, frame, method);
    StringId file = builder_profile(builder)->functions.items[*function].file;
    int32_t number = (int32_t)frame->values[line];
    return builder_frame(builder, *function, file, file && number > 0 ? (uint32_t)number : 0);
}

/* The type of a stack trace's frames. */
typedef struct {
    uint32_t type, method, line;
} FrameLayout;

static FrameId frame_of(JfrNamer *namer, FrameLayout layout, const JfrListedFrame *listed) {
    JfrRecentFrame *recent = listed->recent;
    if (!recent->frame || recent->method != listed->method || recent->line != listed->line) {
        JfrRecord frame;
        jfr_peek_record(&namer->chunk->types, layout.type,
                        (JfrCursor){listed->start, namer->chunk->body.end, false}, &frame);
        *recent = (JfrRecentFrame){listed->method, listed->line,
                                   add_frame(namer, &frame, layout.method, layout.line) + 1};
    }
    return recent->frame - 1;
}

static FrameLayout list_frames(JfrNamer *namer, const JfrRecord *trace) {
    const JfrChunk *chunk = namer->chunk;
    JfrCursor items;
    size_t count = 0;
    uint32_t type = NO_ID;
    jfr_open_array(chunk, trace, jfr_field(chunk, trace, "frames"), &items, &count, &type);
    FrameLayout layout = {type, jfr_field_named(&chunk->types, type, "method"),
                          jfr_field_named(&chunk->types, type, "lineNumber")};
    namer->frames.count = 0;
    for (count = MIN(count, LIMIT_STACK_DEPTH + 1); count > 0; count--) {
        JfrRecord frame;
        jfr_take_record(&chunk->types, type, &items, &frame);
        JfrListedFrame listed = {frame.start, NULL, frame.values[layout.method],
                                 (uint32_t)frame.values[layout.line]};
        listed.recent = &namer->recent[hash_pair(listed.method, listed.line) & namer->recent_mask];
        __builtin_prefetch(listed.recent);
        ARRAY_PUSH(namer->frames, listed);
    }
    return layout;
}

static StackId add_stack(JfrNamer *namer, const JfrRecord *trace) {
    Builder *builder = namer->parse->builder;
    FrameLayout layout = list_frames(namer, trace);
    StackId stack = ROOT_STACK;
    if (trace->values[jfr_field(namer->chunk, trace, "truncated")])
        stack = builder_named_stack(builder, text_of(JFR_TRUNCATED));
    for (size_t i = namer->frames.count; i-- > 0;)
        stack = builder_stack(builder, stack, frame_of(namer, layout, &namer->frames.items[i]));
    return stack;
}

StackId jfr_stack(JfrNamer *namer, const JfrRecord *record, uint32_t field) {
    JfrConstant *constant = jfr_constant(namer->chunk, record, field);
    JfrRecord trace;
    if (constant && constant->meanings[AS_STACK] == NO_ID &&
        jfr_follow(namer->chunk, record, field, &trace))
        constant->meanings[AS_STACK] = add_stack(namer, &trace);
    return constant ? constant->meanings[AS_STACK] : NO_ID;
}

/* A virtual thread has no OS thread id, and seldom a name. */
static TaskId add_task(JfrNamer *namer, const JfrRecord *thread) {
    const JfrChunk *chunk = namer->chunk;
    int64_t tid = (int64_t)thread->values[jfr_field(chunk, thread, "osThreadId")];
    Text name = jfr_text(chunk, thread, "javaName", &namer->method_name);
    if (!name.length)
        name = tid > 0 ? jfr_text(chunk, thread, "osName", &namer->method_name)
                       : text_of("(virtual thread)");
    Task task = task_named(builder_string(namer->parse->builder, name));
    task.pid = namer->pid;
    task.tid = tid > 0 ? tid : ABSENT;
    task.process_name = namer->process_name;
    return builder_task(namer->parse->builder, &task);
}

TaskId jfr_task(JfrNamer *namer, const JfrRecord *record, uint32_t field) {
    JfrConstant *constant = jfr_constant(namer->chunk, record, field);
    JfrRecord thread;
    if (constant && constant->meanings[AS_THREAD] == NO_ID &&
        jfr_follow(namer->chunk, record, field, &thread))
        constant->meanings[AS_THREAD] = add_task(namer, &thread);
    return constant ? constant->meanings[AS_THREAD] : 0;
}

FrameId jfr_allocation_frame(JfrNamer *namer, const JfrRecord *record, uint32_t field) {
    JfrConstant *constant = jfr_constant(namer->chunk, record, field);
    if (constant && constant->meanings[AS_CLASS] != NO_ID)
        return constant->meanings[AS_CLASS];
    JfrRecord class;
    jfr_follow(namer->chunk, record, field, &class);
    Text name = jfr_text(namer->chunk, &class, "name", &namer->class_name);
    buffer_add_string(&namer->label, "new ");
    if (text_first(name) == '[')
        take_type(&name, true, &namer->label);
    else
        add_dotted(name.length ? name : text_of("(unknown)"), &namer->label);
    FrameId frame = builder_named_frame(namer->parse->builder, buffer_text(&namer->label));
    buffer_clear(&namer->label);
    if (constant)
        constant->meanings[AS_CLASS] = frame;
    return frame;
}

void jfr_namer_enter(JfrNamer *namer, const JfrChunk *chunk) {
    enum { MOST_RECENT = 1 << 16, BYTES_FOR_EACH = 16 };
    size_t count = 1;
    while (count < MOST_RECENT && count * BYTES_FOR_EACH < jfr_left(&chunk->body))
        count *= 2;
    free(namer->recent);
    namer->recent = NEW(JfrRecentFrame, count);
    namer->recent_mask = count - 1;
    namer->chunk = chunk;
}

void jfr_namer_free(JfrNamer *namer) {
    free(namer->recent);
    ARRAY_FREE(namer->frames);
    buffer_free(&namer->class_name);
    buffer_free(&namer->method_name);
    buffer_free(&namer->descriptor);
    buffer_free(&namer->label);
}

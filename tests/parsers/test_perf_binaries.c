/* Each test has a directory that stands for the recorded machine, and builds its binaries there. */
#include "model/profile/projection.h"
#include "parsers/native/binaries.h"
#include "parsers/native/files.h"
#include "parsers/native/package.h"
#include "tests/support/profiles.h"
#include "tests/support/screen.h"
#include "tests/support/shell.h"
#include "tests/support/tools.h"

#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <unistd.h>

#define ID "\x12\x34\x56\x78"
#define WITH_ID " -Wl,--build-id=0x12345678 "
#define CACHED "cache/.build-id/12/345678"
#define LIBRARY "cc -shared -fPIC -o app "
#define KERNEL_START 0xffffffff81000000
#define MODULE_START 0xffffffffc0100000

enum { START = 0x70000000, FILE_BYTES = 0x4000 };

static const char SOURCE[] = "int puts(const char *);\n"
                             "static int hidden(void) {\n"
                             "    return puts(\"hello\");\n"
                             "}\n"
                             "int main(void) { return hidden(); }\n";

typedef struct {
    Buffer root;
    Error error;
    Parse parse;
    Binaries *binaries;
    Profile *profile;
} Machine;

static void put(Machine *machine, const char *name, const char *content) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", buffer_string(&machine->root), name);
    FILE *file = fopen(buffer_string(&path), "w");
    assert_non_null(file);
    fputs(content, file);
    fclose(file);
    buffer_free(&path);
}

static void run(Machine *machine, const char *script) {
    Process process = process_run_command(
        WORDS("sh", "-ec", "cd \"$0\"; eval \"$1\"", buffer_string(&machine->root), script), NULL);
    if (process.status)
        fail_msg("%s: %s", script, buffer_string(&process.err));
    process_free(&process);
}

static int set_up(void **state) {
    Machine *machine = *state = NEW(Machine, 1);
    buffer_add(&machine->root,
               text_directory(text_of(scratch_file("root/app.c", text_of(SOURCE)))));
    Text cache = text_directory(text_of(scratch_file("root/cache/empty", text_of(""))));
    char *directory = strndup(cache.start, cache.length);
    setenv("PERF_BUILDID_DIR", directory, 1);
    free(directory);
    return 0;
}

static int tear_down(void **state) {
    Machine *machine = *state;
    run(machine, "rm -rf ./* .debug");
    if (machine->profile)
        profile_free(machine->profile);
    buffer_free(&machine->root);
    free(machine);
    return 0;
}

static void begin_with(Machine *machine, ParseOptions options) {
    Builder *builder = builder_create(&machine->error);
    machine->parse =
        (Parse){.builder = builder, .symbols = symbols_create(builder), .options = options};
    machine->binaries = binaries_create(&machine->parse);
}

static void begin(Machine *machine) {
    begin_with(machine, (ParseOptions){.symfs = buffer_string(&machine->root)});
}

static const Profile *end(Machine *machine) {
    if (machine->profile)
        profile_free(machine->profile);
    binaries_finish(machine->binaries);
    binaries_free(machine->binaries);
    symbols_free(machine->parse.symbols);
    machine->profile = builder_finish(machine->parse.builder);
    assert_non_null(machine->profile);
    return machine->profile;
}

static FrameId frame_at(Machine *machine, MappedFile file, uint64_t address, bool is_return) {
    Binary *binary = binaries_open(machine->binaries, &file);
    Mapping mapping = {file.start, UINT64_MAX, file.offset, binary};
    return binaries_frame(machine->binaries, &mapping, address,
                          is_return ? REACH_RETURN : REACH_SAMPLED);
}

static const Function *function_at(Machine *machine, MappedFile file, uint64_t address) {
    FrameId frame = frame_at(machine, file, address, false);
    return profile_function_of(builder_profile(machine->parse.builder), frame);
}

static const char *name_at(Machine *machine, MappedFile file, uint64_t address) {
    StringId name = function_at(machine, file, address)->name;
    return profile_string(builder_profile(machine->parse.builder), name);
}

/* Takes one sample at every byte, so that a function's cost is its size. */
static void sample_bytes(Machine *machine, const char *path, const char *build_id) {
    Builder *builder = machine->parse.builder;
    MetricId metric = builder_metric(builder, text_of("bytes"), text_of(UNIT_BYTES), SHAPE_STACKS);
    MappedFile file = {.path = text_of(path), .build_id = text_of(build_id), .start = START};
    for (uint64_t offset = 0; offset < FILE_BYTES; offset++) {
        StackId stack =
            builder_stack(builder, ROOT_STACK, frame_at(machine, file, START + offset, false));
        builder_add_cost(builder, builder_sample(builder, stack, 0), metric, 1);
    }
}

static const Profile *sample_app(Machine *machine, const char *build_id) {
    begin(machine);
    sample_bytes(machine, "/app", build_id);
    return end(machine);
}

static size_t count_named(const Profile *profile, const char *name) {
    size_t count = 0;
    ARRAY_EACH (function, profile->functions)
        count += text_is(profile_text(profile, function->name), name);
    return count;
}

static MappedFile own_mapping(uintptr_t address, Buffer *maps) {
    assert_true(regular_file_read("/proc/self/maps", maps));
    for (Text rest = buffer_text(maps); rest.length;) {
        Text line = text_take_until(&rest, '\n');
        MappedFile file = {0};
        uint64_t limit = 0;
        text_to_hex(text_take_until(&line, '-'), &file.start);
        text_to_hex(text_take_word(&line), &limit);
        text_take_word(&line);
        text_to_hex(text_take_word(&line), &file.offset);
        text_take_word(&line);
        text_take_word(&line);
        file.path = line;
        if (address >= file.start && address < limit)
            return file;
    }
    fail_msg("the address is not mapped");
    return (MappedFile){0};
}

static void names_the_running_program(void **state) {
    Machine *machine = *state;
    Buffer maps = {0};
    uintptr_t address = (uintptr_t)own_mapping;
    MappedFile file = own_mapping(address, &maps);
    begin_with(machine, (ParseOptions){0});
    assert_string_equal(name_at(machine, file, address + 1), "own_mapping");
    Function function = *function_at(machine, file, address);
    FrameId nowhere = binaries_frame(machine->binaries, &(Mapping){0}, address, REACH_SAMPLED);
    const Profile *profile = end(machine);
    assert_true(text_equal(profile_text(profile, function.module), file.path));
    assert_int_equal(function.flags, 0);
    assert_string_equal(profile_string(profile, profile_function_of(profile, nowhere)->name),
                        "[unknown]");
    assert_int_equal(profile->notes.count, 0);
    buffer_free(&maps);
}

static void chooses_among_aliases_and_extends_labels(void **state) {
    put(*state, "code.s",
        ".macro define name, size\n.type \\name, %function\n.size \\name, \\size\n\\name:\n.endm\n"
        ".text\n.weak weak_and_long\n.globl __under, brief, lengthy, label, outer, _ZN1a1fEi\n"
        "define weak_and_long, 16\ndefine local_and_long, 16\ndefine __under, 16\n"
        "define brief, 16\ndefine lengthy, 16\ndefine sizeless_and_long, 0\n.skip 32\n"
        "label: .skip 24\n"
        "define outer, 40\n.skip 8\ndefine inner, 4\n.skip 32\n"
        "define _ZN1a1fEi, 4\n.skip 4\ndefine _ZN1a1fEd, 4\n.skip 4\n");
    run(*state, LIBRARY "-nostdlib code.s");
    const Profile *profile = sample_app(*state, NULL);
    assert_near(stored(profile, NULL, "lengthy").self, 16, 0);
    assert_near(stored(profile, NULL, "label").self, 24, 0);
    assert_near(stored(profile, NULL, "outer").self, 36, 0);
    assert_near(stored(profile, NULL, "inner").self, 4, 0);
    Stored overloads = stored(profile, NULL, "a::f");
    assert_int_equal(overloads.functions, 2);
    assert_string_equal(profile_string(profile, overloads.function->symbol), "_ZN1a1fEi");
}

static void keeps_static_namesakes_apart(void **state) {
    run(*state, "sed s/main/other/ app.c >other.c; " LIBRARY "app.c other.c");
    assert_int_equal(count_named(sample_app(*state, NULL), "hidden"), 2);
}

static void places_code_that_no_segment_holds(void **state) {
    Machine *machine = *state;
    Buffer script = {0};
    buffer_printf(&script,
                  LIBRARY "app.c; dd if=/dev/zero of=app bs=1 count=2 seek=%zu conv=notrunc",
                  offsetof(ElfW(Ehdr), e_phnum));
    run(machine, buffer_string(&script));
    assert_true(stored(sample_app(machine, ""), NULL, "hidden").self > 0);
    buffer_free(&script);
}

static void names_plt_entries(void **state) {
    run(*state, "cc -no-pie -o app app.c");
    assert_int_equal(count_named(sample_app(*state, NULL), "puts@plt"), 1);
#ifdef __x86_64__
    run(*state, LIBRARY "-fcf-protection -Wl,-z,ibtplt app.c");
    assert_near(stored(sample_app(*state, NULL), NULL, "puts@plt").self, 32, 0);
#endif
}

static void finds_debug_files(void **state) {
    run(*state, LIBRARY WITH_ID "app.c; objcopy --only-keep-debug app kept; objcopy -S app");
    const Profile *profile = sample_app(*state, ID);
    assert_int_equal(count_named(profile, "main"), 1);
    assert_int_equal(count_named(profile, "hidden"), 0);
    assert_true(has_note(profile, "stripped from /app"));

    run(*state, "d=usr/lib/debug/.build-id/12; mkdir -p $d; cp kept $d/345678.debug");
    profile = sample_app(*state, ID);
    assert_int_equal(count_named(profile, "hidden"), 1);
    assert_int_equal(profile->notes.count, 0);

    run(*state, "rm -r usr; objcopy --add-gnu-debuglink=kept app; mkdir .debug; mv kept .debug");
    assert_int_equal(count_named(sample_app(*state, ID), "hidden"), 1);
}

static void reads_the_symbols_that_a_stripped_file_embeds(void **state) {
    require_tool("xz");
    run(*state, LIBRARY "app.c; objcopy --only-keep-debug app mini; xz mini;"
                        "objcopy -S --add-section .gnu_debugdata=mini.xz app");
    const Profile *profile = sample_app(*state, NULL);
    assert_int_equal(count_named(profile, "hidden"), 1);
    assert_int_equal(profile->notes.count, 0);
    run(*state, "head -c 99 mini.xz >cut; objcopy --update-section .gnu_debugdata=cut app");
    assert_true(has_note(sample_app(*state, NULL), "stripped from /app"));
}

static void uses_what_debuginfod_has_fetched(void **state) {
    run(*state,
        LIBRARY WITH_ID "app.c; mkdir cache/12345678;"
                        "objcopy --only-keep-debug app cache/12345678/debuginfo; strip app");
    setenv("DEBUGINFOD_CACHE_PATH", text_of(getenv("PERF_BUILDID_DIR")).start, 1);
    assert_int_equal(count_named(sample_app(*state, ID), "hidden"), 1);
    unsetenv("DEBUGINFOD_CACHE_PATH");
}

TEST(names_the_package_that_has_the_symbols) {
    if (access("/var/lib/dpkg/info/dpkg.list", R_OK) != 0)
        skip();
    Buffer advice = {0};
    package_advise_on_symbols(text_of("/usr/bin/dpkg"), &advice);
    assert_string_equal(advice.bytes,
                        "install dpkg-dbgsym, or run debuginfod-find debuginfo on dpkg.");
    buffer_free(&advice);
}

/* A newer libelf reads zstd, and then there is nothing to say. */
static void warns_of_debug_information_that_it_cannot_unpack(void **state) {
    if (shell_run("objcopy --help | grep -q zstd")->status)
        skip();
    run(*state, LIBRARY "-g app.c; objcopy --compress-debug-sections=zstd app");
    const Profile *profile = sample_app(*state, NULL);
    Profile *located = project_onto_lines(profile, false, NULL, &(Error){0});
    bool has_lines = stored(located, NULL, "hidden").function->line > 0;
    profile_free(located);
    assert_int_equal(severity_of(profile, "compressed with zstd"),
                     has_lines ? NO_SUCH_NOTE : SEVERITY_DOUBT);
}

static void says_nothing_of_a_stripped_library_that_hardly_ran(void **state) {
    run(*state, LIBRARY "app.c; objcopy -S app library");
    begin(*state);
    sample_bytes(*state, "/app", NULL);
    assert_contains(name_at(*state, (MappedFile){.path = text_of("/library")}, 0), "[unknown]");
    assert_int_equal(end(*state)->notes.count, 0);
}

static void checks_a_debug_link_without_a_build_id(void **state) {
    run(*state, LIBRARY "-Wl,--build-id=none app.c; objcopy --only-keep-debug app kept;"
                        "objcopy -S --add-gnu-debuglink=kept app");
    assert_int_equal(count_named(sample_app(*state, NULL), "hidden"), 1);
    run(*state, "echo >>kept");
    assert_int_equal(count_named(sample_app(*state, NULL), "hidden"), 0);
}

static void refuses_another_build_and_uses_the_cache(void **state) {
    Machine *machine = *state;
    run(machine, LIBRARY WITH_ID "app.c; mv app old; " LIBRARY "-Wl,--build-id -Dhidden=new app.c");
    begin(machine);
    binaries_expect(machine->binaries, text_of("/app"), text_of(ID));
    sample_bytes(machine, "/app", NULL);
    const Profile *profile = end(machine);
    assert_near(stored(profile, NULL, "[unknown] (app)").self, FILE_BYTES, 0);
    assert_true(has_note(profile, "build id of /app differs"));
    assert_true(profile->metrics.items[0].omits_rows);

    run(machine, "mkdir -p " CACHED "; cp old " CACHED "/elf; cp old " CACHED "/vdso");
    begin(machine);
    sample_bytes(machine, "/app", ID);
    sample_bytes(machine, "[vdso]", ID);
    profile = end(machine);
    assert_int_equal(count_named(profile, "hidden"), 2);
    assert_int_equal(profile->notes.count, 0);
}

static void reads_this_machines_vdso(void **state) {
    if (!getauxval(AT_SYSINFO_EHDR))
        skip();
    begin_with(*state, (ParseOptions){0});
    sample_bytes(*state, "[vdso]", NULL);
    const Profile *profile = end(*state);
    assert_true(profile->functions.count > 1);
    assert_int_equal(profile->notes.count, 0);
}

static void notes_what_is_not_a_binary(void **state) {
    static const char *const PATHS[] = {"/gone", "/pipe", "/cache", "/app.c", "/cut"};
    run(*state, "mkfifo pipe; " LIBRARY "app.c; head -c 30 app >cut");
    begin(*state);
    for (size_t i = 0; i < COUNT_OF(PATHS); i++)
        sample_bytes(*state, PATHS[i], NULL);
    const Profile *profile = end(*state);
    assert_int_equal(profile->functions.count, COUNT_OF(PATHS));
    assert_true(has_note(profile, "found for /gone, /pipe, /cache and 2 more"));
}

static int next_descriptor(void) {
    int descriptor = open(".", O_RDONLY);
    close(descriptor);
    return descriptor;
}

static const Frame *frame_of_sample(const Profile *profile, SampleId sample) {
    return &profile->frames.items[profile_sample_frame(profile, sample)];
}

/* The bytes that are on a line of `hidden`. */
static double bytes_on_line(const Profile *addressed, uint32_t line, bool is_lost) {
    Profile *located = project_onto_lines(addressed, false, NULL, &(Error){0});
    double bytes = 0;
    for (SampleId id = 0; id < located->samples.count; id++) {
        const Frame *frame = frame_of_sample(located, id);
        if (frame->line != line)
            continue;
        Text path = profile_text(located, frame->file);
        assert_true(text_first(path) == '/' && text_ends_with(path, "/root/src/app.c"));
        const Function *function = &located->functions.items[frame->function];
        assert_string_equal(profile_string(located, function->name), "hidden");
        assert_int_equal(function->file, frame->file);
        assert_int_equal(function->line, 2);
        bytes += (double)located->metrics.items[0].self.items[id];
    }
    assert_int_equal(has_note(located, "overwritten"), is_lost);
    profile_free(located);
    return bytes;
}

static void check_source_lines(Machine *machine) {
    int descriptor = next_descriptor();
    const Profile *profile = sample_app(machine, NULL);
    assert_true(profile_can_locate(profile));
    double sum = 0;
    for (uint32_t line = 2; line <= 4; line++) {
        assert_true(bytes_on_line(profile, line, false) > 0);
        sum += bytes_on_line(profile, line, false);
    }
    assert_near(sum, stored(profile, NULL, "hidden").self, 0);
    assert_int_equal(next_descriptor(), descriptor);
    Profile *plain = project_onto_functions(profile);
    assert_int_equal(plain->frames.count, plain->functions.count);
    assert_near(stored(plain, NULL, "hidden").self, sum, 0);
    profile_free(plain);
}

static void gives_source_lines_on_request(void **state) {
    run(*state, "mkdir src; cp app.c src; " LIBRARY "-g src/app.c");
    check_source_lines(*state);
    run(*state, LIBRARY "-gdwarf-4 src/app.c; objcopy -R .debug_aranges app;"
                        "objcopy --only-keep-debug --compress-debug-sections app kept;"
                        "objcopy -S --add-gnu-debuglink=kept app");
    check_source_lines(*state);
    run(*state, LIBRARY "src/app.c");
    assert_false(profile_can_locate(sample_app(*state, NULL)));
}

static uint32_t line_of(const Profile *profile, Address address) {
    const Locator *locator = profile->modules.items[0].locator;
    assert_true(locator->kind->open(locator->state));
    uint64_t linked = 0;
    if (!locator->kind->link(locator->state, &address, text_of("hidden"), &linked))
        return 0;
    Scopes scopes = locator->kind->find_scopes(locator->state, linked, false);
    return scopes.count ? scopes.items[scopes.count - 1].line : 0;
}

static void finds_a_line_by_offset_by_return_address_and_by_name(void **state) {
    run(*state, "mkdir src; cp app.c src; " LIBRARY "-g src/app.c");
    const Profile *profile = sample_app(*state, NULL);
    uint64_t start = 0;
    while (start < FILE_BYTES && line_of(profile, (Address){start, 0, NO_ID, false}) != 2)
        start++;
    uint32_t into = 0;
    while (into < FILE_BYTES && line_of(profile, (Address){start + into, 0, NO_ID, false}) != 3)
        into++;
    assert_int_equal(line_of(profile, (Address){start + into, 0, NO_ID, true}), 2);
    assert_int_equal(line_of(profile, (Address){start + into, 0, into, false}), 3);
    assert_int_equal(line_of(profile, (Address){START + start + into, 0, into, false}), 3);
    assert_int_equal(line_of(profile, (Address){START + start + into + 1, 0, into, false}), 0);
}

#define OTHER_BUILD                                                                                \
    "(echo; echo; echo; echo; cat app.c) > src/app.c; cc -shared -fPIC -g src/app.c "

static void lines_are_those_of_the_build_that_was_opened(void **state) {
    run(*state, "mkdir src; cp app.c src; " LIBRARY WITH_ID "-g src/app.c; cp app first");
    double bytes = bytes_on_line(sample_app(*state, ID), 3, false);
    assert_true(bytes > 0);

    const Profile *profile = sample_app(*state, ID);
    run(*state, OTHER_BUILD "-o other; cp other new; mv new app");
    assert_near(bytes_on_line(profile, 3, false), bytes, 0);

    run(*state, "cp first app");
    profile = sample_app(*state, ID);
    run(*state, "cat other > app");
    assert_near(bytes_on_line(profile, 3, true), 0, 0);

    run(*state, "cp first app");
    profile = sample_app(*state, ID);
    run(*state, ": > app; mkdir -p " CACHED "; cp first " CACHED "/elf");
    assert_near(bytes_on_line(profile, 3, false), bytes, 0);
}

static MappedFile kernel_moved_by(uint64_t shift) {
    return (MappedFile){.path = text_of("[kernel.kallsyms]_text"),
                        .build_id = text_of(ID),
                        .is_kernel = true,
                        .start = KERNEL_START + shift,
                        .offset = KERNEL_START + shift};
}

static void relocates_the_kernel_and_its_modules(void **state) {
    Machine *machine = *state;
    run(machine, "mkdir -p " CACHED);
    put(machine, CACHED "/kallsyms",
        "ffffffff81000000 T _text\nffffffff81000100 T first_alias\nffffffff81000100 t last\n"
        "ffffffff81000200 T schedule\nffffffffc0000010 t send\t[my_net]\n"
        "ffffffffc0000080 t receive\t[my_net]\n");
    MappedFile kernel = kernel_moved_by(0x200000);
    MappedFile module = {
        .path = text_of("/lib/my-net.ko.xz"), .is_kernel = true, .start = MODULE_START};
    begin(machine);
    assert_string_equal(name_at(machine, kernel, kernel.start + 0x1ff), "last");
    assert_string_equal(name_at(machine, kernel, kernel.start + 0x200), "schedule");
    assert_string_equal(name_at(machine, kernel, kernel.start + 0x9000),
                        "[unknown] ([kernel.kallsyms])");
    assert_string_equal(name_at(machine, module, MODULE_START + 0x7f), "send");
    module.path = text_of("[my_net]");
    assert_string_equal(name_at(machine, module, MODULE_START + 0x80), "receive");
    module.path = text_of("[unloaded]");
    assert_string_equal(name_at(machine, module, MODULE_START), "[unknown] ([unloaded])");
    const Profile *profile = end(machine);
    ARRAY_EACH (function, profile->functions)
        assert_true(function->flags & FUNCTION_KERNEL);
    assert_int_equal(profile->notes.count, 1);
    assert_true(has_note(profile, "[unloaded]"));
}

static void leaves_another_kernel_unnamed(void **state) {
    begin_with(*state, (ParseOptions){0});
    assert_contains(name_at(*state, kernel_moved_by(0), KERNEL_START + 0x1000), "[unknown]");
    assert_true(has_note(end(*state), "differs from the running kernel's"));
}

static void notes_restricted_kallsyms(void **state) {
    run(*state, "mkdir proc; echo 0000000000000000 T _text >proc/kallsyms");
    begin(*state);
    assert_contains(name_at(*state, kernel_moved_by(0), KERNEL_START), "[unknown]");
    assert_true(has_note(end(*state), "restricted"));
}

static void names_generated_code(void **state) {
    Machine *machine = *state;
    run(machine, "mkdir tmp");
    put(machine, "tmp/perf-7.map",
        "1020 8 buried\n1000 100 old\n0x1010 0x20 JS:*fib /srv/app.js:12:3\n");
    put(machine, "tmp/perf-8.map", "1000 10 whole\n1010 1");
    MappedFile code = {.path = text_of("//anon"), .pid = 7, .start = 0x1000, .offset = 0x1000};
    begin(machine);
    assert_string_equal(name_at(machine, code, 0x100f), "old");
    assert_string_equal(name_at(machine, code, 0x1030), "old");
    assert_contains(name_at(machine, code, 0x1100), "[unknown]");
    Function fib = *function_at(machine, code, 0x1020);
    code.pid = 8;
    assert_string_equal(name_at(machine, code, 0x1000), "whole");
    code.pid = UINT32_MAX;
    assert_contains(name_at(machine, code, 0x1000), "[unknown]");
    const Profile *profile = end(machine);
    assert_int_equal(count_named(profile, "old"), 1);
    assert_string_equal(profile_string(profile, fib.module), "[JIT] tid 7");
    assert_string_equal(profile_string(profile, fib.file), "/srv/app.js");
    assert_int_equal(fib.line, 12);
    assert_true(has_note(profile, "cut short in /tmp/perf-8.map,"));
    assert_true(has_note(profile, "without /tmp/perf-4294967295.map"));
}

static void add_dumped_code(Buffer *dump, int64_t time, uint64_t start, const char *name) {
    struct {
        uint32_t type, size;
        int64_t time;
        uint64_t ids, mapped_at, start, length, index;
        char name[16];
    } load = {0, sizeof load, time, 0, start, start, 0x20, (uint64_t)time, ""};
    snprintf(load.name, sizeof load.name, "%s", name);
    buffer_add(dump, (Text){(const char *)&load, sizeof load});
}

static void names_generated_code_as_it_was_at_the_time(void **state) {
    Machine *machine = *state;
    static const uint32_t HEADER[10] = {0x4a695444, 1, sizeof HEADER};
    const struct {
        uint32_t type, size;
        uint64_t time, ids, mapped_at, from, to, length, index;
    } move = {1, sizeof move, 30, 0, 0x2000, 0x1000, 0x2000, 0x20, 10};
    Buffer dump = {0};
    buffer_add(&dump, (Text){(const char *)HEADER, sizeof HEADER});
    add_dumped_code(&dump, 10, 0x1000, "first");
    add_dumped_code(&dump, 20, 0x1010, "second");
    buffer_add(&dump, (Text){(const char *)&move, sizeof move});
    add_dumped_code(&dump, 40, 0x3000, "cut");
    scratch_file("root/jit-7.dump", text_before(buffer_text(&dump), dump.length - 1));
    buffer_free(&dump);
    MappedFile code = {.path = text_of("//anon"), .pid = 7, .start = 0x1000};
    begin(machine);
    binaries_add_dump(machine->binaries, &(MappedFile){.path = text_of("/jit-7.dump"), .pid = 7});
    assert_true(binaries_pass_time(machine->binaries, 7, 15));
    assert_string_equal(name_at(machine, code, 0x1018), "first");
    assert_true(binaries_pass_time(machine->binaries, 7, 35));
    assert_string_equal(name_at(machine, code, 0x1018), "second");
    assert_string_equal(name_at(machine, code, 0x1008), "first");
    assert_string_equal(name_at(machine, code, 0x2008), "first");
    assert_contains(name_at(machine, code, 0x3000), "[unknown]");
    assert_true(has_note(end(machine), "/jit-7.dump is missing, damaged or cut short"));
}

#define ON_MACHINE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    require_tool_or_exit("cc");
    require_tool_or_exit("objcopy");
    const struct CMUnitTest tests[] = {
        ON_MACHINE(names_the_running_program),
        ON_MACHINE(chooses_among_aliases_and_extends_labels),
        ON_MACHINE(keeps_static_namesakes_apart),
        ON_MACHINE(places_code_that_no_segment_holds),
        ON_MACHINE(names_plt_entries),
        ON_MACHINE(finds_debug_files),
        ON_MACHINE(reads_the_symbols_that_a_stripped_file_embeds),
        ON_MACHINE(uses_what_debuginfod_has_fetched),
        cmocka_unit_test(names_the_package_that_has_the_symbols),
        ON_MACHINE(warns_of_debug_information_that_it_cannot_unpack),
        ON_MACHINE(says_nothing_of_a_stripped_library_that_hardly_ran),
        ON_MACHINE(checks_a_debug_link_without_a_build_id),
        ON_MACHINE(refuses_another_build_and_uses_the_cache),
        ON_MACHINE(reads_this_machines_vdso),
        ON_MACHINE(notes_what_is_not_a_binary),
        ON_MACHINE(gives_source_lines_on_request),
        ON_MACHINE(finds_a_line_by_offset_by_return_address_and_by_name),
        ON_MACHINE(lines_are_those_of_the_build_that_was_opened),
        ON_MACHINE(relocates_the_kernel_and_its_modules),
        ON_MACHINE(leaves_another_kernel_unnamed),
        ON_MACHINE(notes_restricted_kallsyms),
        ON_MACHINE(names_generated_code),
        ON_MACHINE(names_generated_code_as_it_was_at_the_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

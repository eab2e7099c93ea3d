/* What the commands of real build tools are called. */
#include "parsers/formats/recording/process_log.h"
#include "tests/support/testing.h"

#include "model/base/memory.h"

/* A command has spaces between its words, and ^ for a space within one. */
static const struct {
    const char *command, *name;
    WorkKind kind;
} CASES[] = {
    {"g++ -O2 -MT a.o -MF a.d -o a.o -c ../src/./a.cpp", "/w/src/a.cpp", WORK_COMPILE},
    {"/usr/bin/x86_64-linux-gnu-gcc-12 -include config.h -c /abs/b.c", "/abs/b.c", WORK_COMPILE},
    {"clang++-14 -x c++-header all.hpp -o all.pch", "/w/build/all.hpp", WORK_COMPILE},
    {"cc -E -o out.i a.c", "preprocess /w/build/a.c", WORK_PREPROCESS},
    {"cpp a.c", "preprocess /w/build/a.c", WORK_PREPROCESS},
    {"gcc -c a.c b.c", "compile 2 sources", WORK_DRIVER},
    {"gcc a.c -o bin/shop", "build shop", WORK_DRIVER},
    {"gcc -x c -c table.inc", "/w/build/table.inc", WORK_COMPILE},
    {"gcc all.h", "/w/build/all.h", WORK_COMPILE},
    {"ld -m elf_x86_64 -V", "ld", WORK_OTHER},
    {"ar t libshop.a", "ar", WORK_OTHER},
    {"perl -I lib -MFoo gen.pl", "gen.pl", WORK_OTHER},
    {"python3 -I gen.py", "gen.py", WORK_OTHER},
    {"make --directory=lib all", "make lib", WORK_OTHER},
    {"gcc --version", "gcc", WORK_OTHER},
    {"gcc -Werror -c -x c /dev/null -o x.o", "gcc", WORK_OTHER},
    {"c++ -shared a.o -obin/libshop.so.1", "link libshop.so.1", WORK_LINK},
    {"cc a.o", "link a.out", WORK_LINK},
    {"ld.lld a.o -o shop", "link shop", WORK_LINK},
    {"ld -v", "ld", WORK_OTHER},
    {"/lib/cc1plus -quiet -MD a.d a.cpp -dumpbase b.cpp -o a.s", "/w/build/a.cpp", WORK_COMPILE},
    {"as --64 -o a.o boot.s", "/w/build/boot.s", WORK_ASSEMBLE},
    {"llvm-ar-14 qc lib/libshop.a a.o", "archive libshop.a", WORK_ARCHIVE},
    {"ranlib libshop.a", "archive libshop.a", WORK_ARCHIVE},
    {"ccache distcc g++ -c a.cc", "/w/build/a.cc", WORK_COMPILE},
    {"ccache -s", "ccache", WORK_OTHER},
    {"/bin/bash ./libtool --tag=CC --mode=compile gcc -c -o a.lo a.c", "/w/build/a.c",
     WORK_COMPILE},
    {"/bin/bash ./libtool --mode=link gcc -o libx.la a.lo", "link libx.la", WORK_LINK},
    {"rustc --crate-name serde --edition=2018 src/lib.rs", "crate serde", WORK_COMPILE},
    {"rustc --crate-name shop --test src/lib.rs", "crate shop (tests)", WORK_COMPILE},
    {"rustc hello.rs", "crate hello", WORK_COMPILE},
    {"rustc - --crate-name ___ --print=cfg", "rustc", WORK_OTHER},
    {"rustc --crate-name build_script_build build.rs --out-dir "
     "/t/build/proc-macro2-0123456789abcdef",
     "crate proc-macro2 (build script)", WORK_COMPILE},
    {"/t/build/libc-0123456789abcdef/build-script-build", "build script libc", WORK_OTHER},
    {"cc a.o -o deps/libderive-0123456789abcdef.so", "link libderive.so", WORK_LINK},
    {"cargo +nightly build --release", "cargo build", WORK_OTHER},
    {"javac -d out A.java", "/w/build/A.java", WORK_COMPILE},
    {"javac src/a/A.java src/ab/B.java", "javac /w/build/src", WORK_COMPILE},
    {"java -cp lib.jar shop.Main", "java shop.Main", WORK_OTHER},
    {"/go/pkg/tool/linux_amd64/compile -o x.a -p net/http -pack a.go", "package net/http",
     WORK_COMPILE},
    {"./compile -p x", "compile", WORK_OTHER},
    {"make -j 4 V=1 install", "make install", WORK_OTHER},
    {"make -C lib/net all", "make lib/net", WORK_OTHER},
    {"gmake -f src/CMakeFiles/shop.dir/build.make src/CMakeFiles/shop.dir/build", "make shop",
     WORK_OTHER},
    {"gmake -f CMakeFiles/Makefile2 all", "make all", WORK_WRAPPER},
    {"make -f scripts/Makefile.build obj=drivers/net need-builtin=1", "make drivers/net",
     WORK_OTHER},
    {"cmake -E cmake_link_script link.txt", "cmake -E cmake_link_script", WORK_WRAPPER},
    {"cmake -E cmake_echo_color Building", "cmake -E cmake_echo_color", WORK_CHATTER},
    {"/bin/sh -ec ./gen^>out", "sh: gen", WORK_WRAPPER},
    {"bash -o pipefail -c a|b", "bash: a ...", WORK_WRAPPER},
    {"/bin/sh ../configure --prefix=/usr -c", "configure", WORK_OTHER},
    {"python3.11 -u tools/gen.py -c", "gen.py", WORK_OTHER},
    {"perl -pe s/a/b/", "perl", WORK_OTHER},
    {"timeout 5 ./test", "timeout", WORK_WRAPPER},
    {"clang-tidy a.c", "clang-tidy", WORK_OTHER},
};

TEST(commands_are_named_as_people_name_them) {
    Work work = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer words = {0};
        for (const char *at = CASES[i].command; *at; at++)
            buffer_add_byte(&words, (char)(*at == ' ' ? '\0' : *at == '^' ? ' ' : *at));
        buffer_add_byte(&words, '\0');
        work_describe((Invocation){buffer_text(&words), text_of("/w/build"), text_of("/w/build")},
                      &work);
        if (!work_has_output(work.kind))
            buffer_add(&work.title, buffer_text(&work.source));
        if (strcmp(buffer_string(&work.title), CASES[i].name) != 0 || work.kind != CASES[i].kind)
            fail_msg("%s is '%s', of kind %d", CASES[i].command, work.title.bytes, work.kind);
        buffer_free(&words);
    }
    work_free(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(commands_are_named_as_people_name_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

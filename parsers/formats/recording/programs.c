#include "parsers/formats/recording/programs.h"

static const char *const NAMES[ROLE_COUNT] = {
    [ROLE_UNKNOWN] = "",
    [ROLE_DRIVER] = ("cc c++ gcc g++ xgcc xg++ c89 c99 clang clang++ gfortran flang flang-new "
                     "gdc gccgo icx icpx icc icpc nvcc hipcc emcc em++ mpicc mpicxx mpic++ tcc"),
    [ROLE_PREPROCESSOR] = "cpp",
    [ROLE_COMPILER] = "cc1 cc1plus cc1obj cc1objplus f951 d21 gnat1 go1",
    [ROLE_ASSEMBLER] = "as nasm yasm",
    [ROLE_LINKER] = "ld ld.bfd ld.gold ld.lld ld.mold lld mold wild collect2",
    [ROLE_ARCHIVER] = "ar ranlib",
    [ROLE_RUSTC] = "rustc",
    [ROLE_JAVAC] = "javac",
    [ROLE_GO_COMPILER] = "",
    [ROLE_GO_LINKER] = "",
    [ROLE_LAUNCHER] = "ccache sccache buildcache distcc icecc libtool clippy-driver",
    [ROLE_MAKE] = "make gmake bmake remake",
    [ROLE_NINJA] = "ninja samu",
    [ROLE_CMAKE] = "cmake",
    [ROLE_SHELL] = "sh bash dash ash zsh ksh",
    [ROLE_INTERPRETER] = "python pypy perl ruby node lua tclsh php raku",
    [ROLE_JAVA] = "java",
    [ROLE_WRAPPER] = "env nice ionice nohup time timeout stdbuf xargs flock taskset setsid",
    [ROLE_MULTITOOL] = "cargo go git npm yarn pnpm docker podman bazel dotnet zig",
};

static Role role_named(Text name) {
    for (Role role = ROLE_DRIVER; role < ROLE_COUNT; role++)
        if (word_is_among(name, NAMES[role]))
            return role;
    return ROLE_UNKNOWN;
}

/* gcc-12 is gcc, and python3.11 is python. */
static Text without_version(Text name) {
    while (is_digit(text_last(name)) || text_last(name) == '.' || text_last(name) == '-')
        name.length--;
    return name;
}

Role program_role(Text path) {
    Text name = text_base_name(path);
    /* The names of Go's tools are common words, so the path is checked too. */
    if (word_is_among(name, "compile asm link") && text_contains(path, "/pkg/tool/"))
        return text_is(name, "link") ? ROLE_GO_LINKER : ROLE_GO_COMPILER;
    Role role = role_named(name);
    Text bare = without_version(name);
    if (!role && bare.length < name.length)
        role = role_named(bare);
    size_t dash = text_find_last_byte(bare, '-');
    if (role || dash == TEXT_NOT_FOUND)
        return role;
    role = role_named(text_from(bare, dash + 1));
    return role_is_in_toolchain(role) ? role : ROLE_UNKNOWN;
}

bool program_is_gcc(Text path) {
    return word_is_among(text_base_name(path), "cc1 cc1plus lto1");
}

bool program_is_clang(Text path) {
    return text_contains(text_base_name(path), "clang") && program_role(path) == ROLE_DRIVER;
}

bool program_hands_work_on(Text name) {
    return word_is_among(name, "sccache distcc icecc rewrapper bazel bazelisk buck2 pants gradle "
                               "gradlew mvnd sbtn nix nix-build docker docker-compose podman "
                               "nerdctl buildctl kubectl ssh srun systemd-run");
}

#include "src/record/hazards.h"

#include "parsers/formats/recording/programs.h"
#include "parsers/native/elf_file.h"
#include "parsers/native/files.h"
#include "src/system/procfs.h"

#include <sys/stat.h>
#include <sys/xattr.h>

static bool names_leak_checker(Text libraries) {
    return text_contains(libraries, "libasan") || text_contains(libraries, "liblsan") ||
           text_contains(libraries, "libhwasan") || text_contains(libraries, "clang_rt.asan") ||
           text_contains(libraries, "clang_rt.hwasan");
}

static Text section_bytes(Elf *elf, const char *name) {
    return elf_section_bytes(elf_file_section(elf, name, &(GElf_Shdr){0}));
}

/* A statically linked sanitizer starts from .preinit_array, which few other programs have. */
static bool has_leak_checker(Elf *elf) {
    return names_leak_checker(section_bytes(elf, ".dynstr")) ||
           (section_bytes(elf, ".preinit_array").length &&
            text_contains(section_bytes(elf, ".rodata"), "LeakSanitizer has encountered"));
}

/* A dynamic program imports ptrace. A static one contains it only if it calls it. */
static bool calls_ptrace(Elf *elf) {
    GElf_Shdr header;
    Elf_Scn *imports = elf_file_section(elf, ".dynsym", &header);
    Elf_Scn *table = imports ? imports : elf_file_section(elf, ".symtab", &header);
    Elf_Data *symbols = table ? elf_getdata(table, NULL) : NULL;
    GElf_Sym symbol;
    for (int i = 0; symbols && gelf_getsym(symbols, i, &symbol); i++)
        if ((!imports || symbol.st_shndx == SHN_UNDEF) &&
            text_is(text_of(elf_strptr(elf, header.sh_link, symbol.st_name)), "ptrace"))
            return true;
    return false;
}

static Hazard examine(const char *path, const struct stat *file) {
    Elf *elf = elf_file_open(path);
    Hazard hazard = HAZARD_NONE;
    if (file->st_mode & (S_ISUID | S_ISGID) || getxattr(path, "security.capability", NULL, 0) > 0)
        hazard = HAZARD_PRIVILEGE;
    else if (has_leak_checker(elf))
        hazard = HAZARD_SANITIZER;
    else if (calls_ptrace(elf))
        hazard = HAZARD_DEBUGGER;
    elf_end(elf);
    return hazard;
}

/* The line has the real id, and then the effective one. */
static bool has_effective_id(Text status, const char *line, int64_t id) {
    Text rest = text_from(status, text_find(status, line));
    text_take_word(&rest);
    text_take_word(&rest);
    int64_t effective = 0;
    return text_take_digits(&rest, &effective) && effective == id;
}

/* The kernel still grants a traced program its privilege if the tracer is privileged enough. */
static bool has_privilege(pid_t process, const struct stat *file) {
    Buffer text = {0};
    proc_read(process, "status", &text);
    Text status = buffer_text(&text);
    bool has = !text_contains(status, "\nCapPrm:\t0000000000000000");
    if (file->st_mode & S_ISUID)
        has = has_effective_id(status, "\nUid:", file->st_uid);
    else if (file->st_mode & S_ISGID)
        has = has_effective_id(status, "\nGid:", file->st_gid);
    buffer_free(&text);
    return has;
}

static bool preloads_leak_checker(pid_t process) {
    Buffer environment = {0};
    proc_read(process, "environ", &environment);
    bool preloads = false;
    for (Text rest = buffer_text(&environment); rest.length && !preloads;) {
        Text variable = text_take_until(&rest, '\0');
        preloads = text_starts_with(variable, "LD_PRELOAD=") && names_leak_checker(variable);
    }
    buffer_free(&environment);
    return preloads;
}

Hazard hazard_of(pid_t process, Text name, IdMap *known) {
    /* These call ptrace from a library or as a raw system call, which calls_ptrace would miss. */
    if (word_is_among(name, "gdb gdbserver lldb lldb-server strace ltrace rr dlv proot eu-stack "
                            "proftui"))
        return HAZARD_DEBUGGER;
    ProcPath path = proc_path(process, "exe");
    struct stat file;
    /* Some systems let nobody read the setuid programs. */
    if (stat(path.text, &file) != 0)
        return word_is_among(name, "sudo su doas pkexec") ? HAZARD_PRIVILEGE : HAZARD_NONE;
    uint64_t key = file_version(&file);
    if (id_map_get(known, key) == NO_ID)
        id_map_set(known, key, examine(path.text, &file));
    Hazard hazard = (Hazard)id_map_get(known, key);
    if (hazard == HAZARD_PRIVILEGE && has_privilege(process, &file))
        return HAZARD_NONE;
    /* These run whole builds, and trace only in rare modes. */
    if (hazard == HAZARD_DEBUGGER && word_is_among(name, "perf sudo"))
        return HAZARD_NONE;
    return !hazard && preloads_leak_checker(process) ? HAZARD_SANITIZER : hazard;
}

#include "src/compilers/gcc_program.h"

#include "parsers/native/elf_file.h"
#include "src/system/procfs.h"

static const char *const NAMES[GCC_VARIABLE_COUNT] = {
    [GCC_LOCATION] = "input_location",
    [GCC_LINE_TABLE] = "line_table",
    [GCC_PASS] = "current_pass",
    [GCC_FUNCTION] = "current_function_decl",
    [GCC_CODE_CLASSES] = "tree_code_type",
    [GCC_AT_END] = "at_eof",
    [GCC_INSTANTIATION] = "_Z21current_instantiationv",
};

/* The variable is static, but all that this function does is to load it. */
static uint64_t variable_loaded_by(Elf *elf, uint64_t function) {
    size_t size = 0;
    uint64_t offset = 0;
    const char *image = elf_rawfile(elf, &size);
    if (!image || !elf_file_offset(elf, function, &offset))
        return 0;
    Text code = text_from((Text){image, size}, (size_t)offset);
    size_t length = code.length;
    int32_t distance = 0;
    text_take_prefix(&code, "\xf3\x0f\x1e\xfa");    /* endbr64 */
    if (!text_take_prefix(&code, "\x48\x8b\x05") || /* mov DISTANCE(%rip), %rax */
        code.length <= sizeof distance)
        return 0;
    memcpy(&distance, code.start, sizeof distance);
    return function + (length - code.length) + sizeof distance + (uint64_t)(int64_t)distance;
}

/* Returns the size of a location. */
static uint64_t find_variables(Elf *elf, GccProgram *program) {
    GElf_Shdr header;
    Elf_Scn *table = elf_file_section(elf, ".dynsym", &header);
    Elf_Data *symbols = table ? elf_getdata(table, NULL) : NULL;
    uint64_t location_size = 0;
    GElf_Sym symbol;
    for (int i = 0; symbols && gelf_getsym(symbols, i, &symbol); i++) {
        const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
        for (GccVariable variable = 0; name && variable < GCC_VARIABLE_COUNT; variable++) {
            if (*name != *NAMES[variable] || strcmp(name, NAMES[variable]) != 0)
                continue;
            program->addresses[variable] = variable == GCC_INSTANTIATION
                                               ? variable_loaded_by(elf, symbol.st_value)
                                               : symbol.st_value;
            location_size = variable == GCC_LOCATION ? symbol.st_size : location_size;
        }
    }
    return location_size;
}

GccProgram gcc_program_examine(pid_t pid, Text path) {
    GccProgram program = {0};
    Elf *elf = elf_file_open(proc_path(pid, "exe").text);
    GElf_Ehdr header;
    if (elf && gelf_getehdr(elf, &header) && header.e_machine == EM_X86_64 &&
        header.e_ident[EI_CLASS] == ELFCLASS64) {
        uint64_t location_size = find_variables(elf, &program);
        /* It is installed as PREFIX/libexec/gcc/TARGET/VERSION/cc1plus. */
        Text folder = text_base_name(text_directory(path));
        int64_t version = 0;
        const GccLayout *layout =
            text_take_digits(&folder, &version) ? gcc_layout_of(version) : NULL;
        bool is_whole = layout && layout->location_size == location_size;
        GccVariable needed = text_ends_with(path, "plus") ? GCC_VARIABLE_COUNT : GCC_AT_END;
        for (GccVariable variable = 0; variable < needed; variable++)
            is_whole &= program.addresses[variable] != 0;
        program.layout = is_whole ? layout : NULL;
        program.entry = header.e_entry;
        program.version = version;
    }
    elf_end(elf);
    return program;
}

GccProgram gcc_program_place(GccProgram program, pid_t pid) {
    uint64_t entry = proc_entry_point(pid);
    if (!entry)
        return (GccProgram){0};
    for (GccVariable variable = 0; variable < GCC_VARIABLE_COUNT; variable++)
        program.addresses[variable] += program.addresses[variable] ? entry - program.entry : 0;
    return program;
}

#include "parsers/native/elf_file.h"

#include "parsers/native/files.h"

#include <link.h>
#include <lzma.h>
#include <sys/auxv.h>
#include <unistd.h>

enum { LARGEST_EMBEDDED_BYTES = 256 << 20 };

Elf *elf_file_open(const char *path) {
    int descriptor = regular_file_open(path);
    if (descriptor < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    if (elf_kind(elf) != ELF_K_ELF || elf_cntl(elf, ELF_C_FDREAD) != 0) {
        elf_end(elf);
        elf = NULL;
    }
    close(descriptor);
    return elf;
}

bool elf_file_is_at(const char *path) {
    char start[SELFMAG];
    int descriptor = regular_file_open(path);
    if (descriptor < 0)
        return false;
    bool is_elf =
        read(descriptor, start, SELFMAG) == SELFMAG && memcmp(start, ELFMAG, SELFMAG) == 0;
    close(descriptor);
    return is_elf;
}

Elf *elf_file_open_own_vdso(Buffer *image) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel passes the address as a number. */
    const ElfW(Ehdr) *header = (const void *)getauxval(AT_SYSINFO_EHDR);
    if (!header)
        return NULL;
    size_t size = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
    buffer_add(image, (Text){(const char *)header, size});
    elf_version(EV_CURRENT);
    return elf_memory(image->bytes, image->length);
}

Elf *elf_file_open_embedded(Elf *elf, Buffer *image) {
    GElf_Shdr header;
    Text packed = elf_section_bytes(elf_file_section(elf, ".gnu_debugdata", &header));
    lzma_stream stream = {.next_in = (const uint8_t *)packed.start, .avail_in = packed.length};
    lzma_ret result =
        packed.length ? lzma_stream_decoder(&stream, LARGEST_EMBEDDED_BYTES, 0) : LZMA_DATA_ERROR;
    buffer_clear(image);
    while (result == LZMA_OK && image->length < LARGEST_EMBEDDED_BYTES) {
        uint8_t block[1 << 16];
        stream.next_out = block;
        stream.avail_out = sizeof block;
        result = lzma_code(&stream, LZMA_FINISH);
        buffer_add(image, (Text){(const char *)block, sizeof block - stream.avail_out});
    }
    lzma_end(&stream);
    return result == LZMA_STREAM_END ? elf_memory(image->bytes, image->length) : NULL;
}

Text elf_section_bytes(Elf_Scn *section) {
    const Elf_Data *data = elf_getdata(section, NULL);
    return data && data->d_buf ? (Text){data->d_buf, data->d_size} : text_of("");
}

BuildId elf_file_build_id(Elf *elf) {
    BuildId id = {0};
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; !build_id_is_known(&id) && (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_NOTE)
            id = build_id_in_notes(elf_section_bytes(section));
    return id;
}

Elf_Scn *elf_file_section(Elf *elf, const char *name, GElf_Shdr *header) {
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0)
        return NULL;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, header) && header->sh_type != SHT_NOBITS &&
            text_is(text_of(elf_strptr(elf, names, header->sh_name)), name))
            return section;
    return NULL;
}

bool elf_file_has_unreadable_dwarf(Elf *elf) {
    Elf_Scn *smallest = NULL;
    uint64_t least = UINT64_MAX;
    GElf_Chdr packing;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (gelf_getchdr(section, &packing) && packing.ch_type != ELFCOMPRESS_ZLIB &&
            packing.ch_size < least) {
            smallest = section;
            least = packing.ch_size;
        }
    }
    /* libelf can be built without zstd, so try to decompress a section. */
    return smallest && elf_compress(smallest, 0, 0) < 0;
}

static bool address_in_section(Elf *elf, uint64_t offset, uint64_t *address) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_PROGBITS &&
            header.sh_flags & SHF_EXECINSTR && offset - header.sh_offset < header.sh_size) {
            *address = offset - header.sh_offset + header.sh_addr;
            return true;
        }
    }
    return false;
}

uint64_t elf_file_base(Elf *elf) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_LOAD)
            return segment.p_vaddr;
    return 0;
}

bool elf_file_offset(Elf *elf, uint64_t address, uint64_t *offset) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type == PT_LOAD && address - segment.p_vaddr < segment.p_filesz) {
            *offset = address - segment.p_vaddr + segment.p_offset;
            return true;
        }
    }
    return false;
}

bool elf_file_address(Elf *elf, uint64_t offset, uint64_t *address) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type == PT_LOAD && offset - segment.p_offset < segment.p_filesz) {
            *address = offset - segment.p_offset + segment.p_vaddr;
            return true;
        }
    }
    /* The files that older versions of `perf inject --jit` write have no segment for their code. */
    return address_in_section(elf, offset, address);
}

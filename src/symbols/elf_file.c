#include "symbols/elf_file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <unistd.h>

constexpr int PERF_BUILD_ID_DIGITS = 40;

static Elf *keep_if_elf(Elf *elf)
{
    if (elf && elf_kind(elf) == ELF_K_ELF)
        return elf;
    elf_end(elf);
    return nullptr;
}

Elf *elf_file_open(const char *path)
{
    /* A recording can name devices, and opening one may block or act. */
    int fd = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return nullptr;
    elf_version(EV_CURRENT);
    Elf *elf = keep_if_elf(elf_begin(fd, ELF_C_READ_MMAP, nullptr));
    if (elf)
        elf_cntl(elf, ELF_C_FDREAD);
    close(fd);
    return elf;
}

Elf *elf_file_from_memory(char *image, size_t size)
{
    elf_version(EV_CURRENT);
    return keep_if_elf(elf_memory(image, size));
}

char *build_id_text(const guint8 *bytes, size_t size)
{
    char *text = g_malloc0(2 * size + 1);
    for (size_t i = 0; i < 2 * size; i++)
        text[i] = "0123456789abcdef"[i % 2 ? bytes[i / 2] % 16 : bytes[i / 2] / 16];
    return text;
}

bool build_id_matches(const char *recorded, const char *actual)
{
    if (!actual)
        return false;
    size_t length = MIN(strlen(actual), MAX(strlen(recorded), PERF_BUILD_ID_DIGITS));
    return strncmp(recorded, actual, length) == 0 && !recorded[length + strspn(recorded + length, "0")];
}

char *elf_file_build_id(Elf *elf)
{
    const void *bytes = nullptr;
    ssize_t size = dwelf_elf_gnu_build_id(elf, &bytes);
    return size > 0 ? build_id_text(bytes, (size_t)size) : nullptr;
}

Elf_Scn *elf_file_section(Elf *elf, const char *name, GElf_Shdr *header)
{
    size_t names = 0;
    GElf_Shdr unused;
    header = header ? header : &unused;
    if (elf_getshdrstrndx(elf, &names) != 0)
        return nullptr;
    for (Elf_Scn *section = nullptr; (section = elf_nextscn(elf, section));) {
        if (gelf_getshdr(section, header) && header->sh_type != SHT_NOBITS &&
            g_strcmp0(elf_strptr(elf, names, header->sh_name), name) == 0)
            return section;
    }
    return nullptr;
}

bool elf_file_has_dwarf(Elf *elf)
{
    return elf_file_section(elf, ".debug_info", nullptr) || elf_file_section(elf, ".zdebug_info", nullptr);
}

/* The bytes from the symbol to the end of its section, if that holds code; else 0. */
static guint64 room_in_code(Elf *elf, const GElf_Sym *symbol)
{
    GElf_Shdr header = {};
    if (!gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &header) || !(header.sh_flags & SHF_EXECINSTR))
        return 0;
    guint64 offset = symbol->st_value - header.sh_addr;
    return offset < header.sh_size ? header.sh_size - offset : 0;
}

static bool may_be_code(const GElf_Sym *symbol, bool is_complete)
{
    int type = GELF_ST_TYPE(symbol->st_info);
    if (symbol->st_shndx == SHN_UNDEF || symbol->st_shndx == SHN_ABS)
        return false;
    /* Where static functions are stripped, the next symbol does not show where one without a size ends. */
    if (!symbol->st_size && !is_complete)
        return false;
    return type == STT_FUNC || type == STT_GNU_IFUNC ||
           (type == STT_NOTYPE && GELF_ST_VISIBILITY(symbol->st_other) == STV_DEFAULT);
}

static Binding binding_of(const GElf_Sym *symbol)
{
    int binding = GELF_ST_BIND(symbol->st_info);
    return binding == STB_LOCAL ? BINDING_LOCAL : binding == STB_WEAK ? BINDING_WEAK : BINDING_GLOBAL;
}

bool elf_file_add_symbols(Elf *elf, const char *section, SymbolTable *table)
{
    GElf_Shdr header = {};
    GElf_Ehdr file;
    Elf_Data *symbols = elf_getdata(elf_file_section(elf, section, &header), nullptr);
    Elf_Data *names = symbols ? elf_getdata(elf_getscn(elf, header.sh_link), nullptr) : nullptr;
    if (!names || !names->d_buf || !names->d_size || ((char *)names->d_buf)[names->d_size - 1] ||
        !gelf_getehdr(elf, &file))
        return false;
    guint64 thumb_bit = file.e_machine == EM_ARM;
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(symbols, i, &entry); i++) {
        if (!may_be_code(&entry, header.sh_type == SHT_SYMTAB) || entry.st_name >= names->d_size)
            continue;
        const char *name = (const char *)names->d_buf + entry.st_name;
        guint64 size = entry.st_size;
        if (!size || GELF_ST_TYPE(entry.st_info) == STT_NOTYPE) {
            bool is_marker = *name == '$' || *name == '.'; /* Arm's $x, annobin's notes */
            size = is_marker ? 0 : MIN(room_in_code(elf, &entry), size ? size : G_MAXUINT32);
        }
        if (size && entry.st_name)
            symbol_table_add(table, (Symbol){entry.st_value & ~thumb_bit, name, MIN(size, G_MAXUINT32),
                                             binding_of(&entry), .is_open_ended = !entry.st_size});
    }
    return true;
}

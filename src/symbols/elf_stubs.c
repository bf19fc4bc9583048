/* Names PLT stubs. Linkers order and pad them in many ways, so each is decoded to find the slot that it jumps
 * through, and that slot's relocation gives the name. */
#include "base/cursor.h"
#include "symbols/elf_file.h"

typedef struct {
    guint64 slot;
    guint32 start, size; /* within the section */
} Stub;

static void find_x86_stubs(Cursor code, const GElf_Shdr *header, GArray *stubs)
{
    guint32 size = header->sh_entsize == 8 ? 8 : 16;
    while (cursor_left(&code) >= size) {
        guint32 start = (guint32)code.position;
        Cursor entry = cursor_slice(&code, size);
        if (memcmp(entry.data, "\xf3\x0f\x1e\xfa", 4) == 0) /* endbr64 */
            cursor_take(&entry, 4);
        if (entry.data[entry.position] == 0xf2) /* bnd */
            cursor_take(&entry, 1);
        bool is_jump = cursor_u16(&entry) == 0x25ff; /* jmp *distance(%rip) */
        gint32 distance = (gint32)cursor_u32(&entry);
        Stub stub = {header->sh_addr + start + entry.position + (guint64)distance, start, size};
        if (is_jump && !entry.failed)
            g_array_append_val(stubs, stub);
    }
}

static void find_aarch64_stubs(Cursor code, const GElf_Shdr *header, GArray *stubs)
{
    for (guint32 before = 0; cursor_left(&code) >= 4;) {
        guint32 word = cursor_u32(&code);
        /* adrp x16, page; ldr x17, [x16, offset] */
        if ((before & 0x9f00001f) == 0x90000010 && (word & 0xffc003ff) == 0xf9400211) {
            guint32 start = (guint32)code.position - 8;
            guint64 page = (header->sh_addr + start) / 4096 + aarch64_distance(before);
            Stub stub = {page * 4096 + (word >> 10 & 0xfff) * 8, start, 16};
            g_array_append_val(stubs, stub);
        }
        before = word;
    }
}

static bool is_slot(const void *slot, guint32 position, const void *stubs)
{
    return g_array_index((const GArray *)stubs, Stub, position).slot == *(const guint64 *)slot;
}

/* A relocation without a symbol holds the address of the function that picks an implementation. */
static bool find_target(Elf_Data *symbols, const GElf_Rela *relocation, GElf_Sym *target)
{
    if (GELF_R_SYM(relocation->r_info))
        return gelf_getsym(symbols, (int)GELF_R_SYM(relocation->r_info), target) != nullptr;
    for (int i = 0; gelf_getsym(symbols, i, target); i++) {
        if (GELF_ST_TYPE(target->st_info) == STT_GNU_IFUNC &&
            target->st_value == (guint64)relocation->r_addend)
            return true;
    }
    return false;
}

static void name_stubs(Elf *elf, const char *section, const GArray *stubs, guint64 base, SymbolTable *table)
{
    GElf_Shdr header = {};
    Elf_Data *symbols = elf_getdata(elf_file_section(elf, ".dynsym", &header), nullptr);
    Elf_Data *relocations = elf_getdata(elf_file_section(elf, section, nullptr), nullptr);
    Index by_slot = {};
    for (guint i = 0; i < stubs->len; i++)
        index_add(&by_slot, hash_number(0, g_array_index(stubs, Stub, i).slot), i);
    GElf_Rela relocation;
    for (int i = 0; symbols && gelf_getrela(relocations, i, &relocation); i++) {
        guint64 slot = relocation.r_offset;
        guint32 found = index_find(&by_slot, hash_number(0, slot), is_slot, &slot, stubs);
        GElf_Sym target;
        if (found == NONE || !find_target(symbols, &relocation, &target))
            continue;
        const char *name = elf_strptr(elf, header.sh_link, target.st_name);
        g_autofree char *stub_name = g_strconcat(name ? name : "", "@plt", nullptr);
        const Stub *stub = &g_array_index(stubs, Stub, found);
        symbol_table_add(table, (Symbol){base + stub->start, symbol_table_keep(table, stub_name), stub->size,
                                         .binding = BINDING_GLOBAL});
    }
    index_clear(&by_slot);
}

void elf_file_add_stubs(Elf *elf, SymbolTable *table)
{
    static const struct {
        const char *code, *relocations;
    } sections[] = {{".plt", ".rela.plt"}, {".plt.sec", ".rela.plt"}, {".plt.got", ".rela.dyn"}};
    GElf_Ehdr file;
    if (!gelf_getehdr(elf, &file) || (file.e_machine != EM_X86_64 && file.e_machine != EM_AARCH64))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        GElf_Shdr header;
        Elf_Data *code = elf_getdata(elf_file_section(elf, sections[i].code, &header), nullptr);
        if (!code)
            continue;
        g_autoptr(GArray) stubs = g_array_new(false, false, sizeof(Stub));
        (file.e_machine == EM_X86_64 ? find_x86_stubs : find_aarch64_stubs)(
            cursor_over(code->d_buf, code->d_size), &header, stubs);
        name_stubs(elf, sections[i].relocations, stubs, header.sh_addr, table);
    }
}

#include "symbols/outlined.h"

#include "base/cursor.h"

typedef struct {
    guint64 body, use;
} Use;

struct OutlinedUses {
    GArray *uses;
    Index by_body;
};

bool is_clang_outlined(const char *name)
{
    return name && (g_str_has_prefix(name, ".omp") || strstr(name, "omp_outlined"));
}

bool is_outlined(const char *name)
{
    return is_clang_outlined(name) || (name && strstr(name, "._omp_"));
}

static bool is_body(const void *body, guint32 position, const void *uses)
{
    return g_array_index((const GArray *)uses, Use, position).body == *(const guint64 *)body;
}

static Use *use_of(const OutlinedUses *uses, guint64 body)
{
    guint32 found = index_find(&uses->by_body, hash_number(0, body), is_body, &body, uses->uses);
    return found == NONE ? nullptr : &g_array_index(uses->uses, Use, found);
}

static void note_reference(OutlinedUses *uses, guint64 from, guint64 to)
{
    Use *use = use_of(uses, to);
    if (use && !use->use)
        use->use = from;
}

/* Each byte is tried as the start of an instruction. A false one would still have to hit a body exactly. */
static void scan_x86(OutlinedUses *uses, Cursor code, guint64 base, bool is_movable)
{
    for (size_t at = 2; at + 4 <= code.size; at++) {
        guint8 opcode = code.data[at - 1];
        bool is_lea = code.data[at - 2] == 0x8d && (opcode & 0xc7) == 5;
        bool is_relative = is_lea || opcode == 0xe8 || opcode == 0xe9; /* call, jmp */
        bool is_move = !is_movable && (opcode & 0xf8) == 0xb8;
        if (!is_relative && !is_move)
            continue;
        cursor_seek(&code, at);
        gint32 operand = (gint32)cursor_u32(&code);
        note_reference(uses, base + at, (is_relative ? base + at + 4 : 0) + (guint64)operand);
    }
}

static void scan_aarch64(OutlinedUses *uses, Cursor code, guint64 base)
{
    guint64 pages[32] = {}; /* what adrp last put in each register */
    while (cursor_left(&code) >= 4) {
        guint64 address = base + code.position;
        guint32 word = cursor_u32(&code);
        if ((word & 0x9f000000) == 0x90000000) /* adrp */
            pages[word % 32] = (address / 4096 + aarch64_distance(word)) * 4096;
        else if ((word & 0x9f000000) == 0x10000000) /* adr */
            note_reference(uses, address, address + aarch64_distance(word));
        else if ((word & 0xffc00000) == 0x91000000) /* add */
            note_reference(uses, address, pages[(word >> 5) % 32] + (word >> 10) % 4096);
        else if ((word & 0x7c000000) == 0x14000000) /* b, bl */
            note_reference(uses, address, address + (guint64)((gint32)(word << 6) / 16));
    }
}

OutlinedUses *outlined_uses_new(const Binary *binary)
{
    OutlinedUses *uses = g_new0(OutlinedUses, 1);
    uses->uses = g_array_new(false, false, sizeof(Use));
    const SymbolTable *symbols = binary_symbols(binary);
    for (guint32 i = 0; i < symbol_table_count(symbols); i++) {
        const Symbol *symbol = symbol_table_at(symbols, i);
        if (!is_clang_outlined(symbol->name))
            continue;
        index_add(&uses->by_body, hash_number(0, symbol->start), uses->uses->len);
        g_array_append_vals(uses->uses, &(Use){symbol->start, 0}, 1);
    }
    GElf_Ehdr file;
    GElf_Shdr header = {};
    Elf_Data *text = elf_getdata(elf_file_section(binary_elf(binary), ".text", &header), nullptr);
    if (!text || !gelf_getehdr(binary_elf(binary), &file))
        return uses;
    if (file.e_machine == EM_X86_64)
        scan_x86(uses, cursor_over(text->d_buf, text->d_size), header.sh_addr, file.e_type == ET_DYN);
    if (file.e_machine == EM_AARCH64)
        scan_aarch64(uses, cursor_over(text->d_buf, text->d_size), header.sh_addr);
    return uses;
}

void outlined_uses_free(OutlinedUses *uses)
{
    if (!uses)
        return;
    g_array_unref(uses->uses);
    index_clear(&uses->by_body);
    g_free(uses);
}

guint64 outlined_uses_find(const OutlinedUses *uses, guint64 body)
{
    const Use *use = use_of(uses, body);
    return use ? use->use : 0;
}

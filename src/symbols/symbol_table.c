#include "symbols/symbol_table.h"

constexpr int RADIX_BITS = 11;
constexpr int RADIX = 1 << RADIX_BITS;
constexpr int DEEPEST_NESTING = 8;

struct SymbolTable {
    Symbol *symbols;
    guint32 count, capacity;
    /* Once the symbols are sorted, the addresses from the first on are cut into buckets. Each holds the
     * position of the last symbol that starts at or before it. A search of the whole table would miss the
     * cache at most steps. */
    guint32 *buckets;
    guint32 bucket_count, bucket_bits;
    GStringChunk *names;
    Index by_name; /* made on first use */
};

SymbolTable *symbol_table_new(void)
{
    SymbolTable *table = g_new0(SymbolTable, 1);
    table->names = g_string_chunk_new(64 << 10);
    return table;
}

void symbol_table_free(SymbolTable *table)
{
    if (!table)
        return;
    g_free(table->symbols);
    g_free(table->buckets);
    g_string_chunk_free(table->names);
    index_clear(&table->by_name);
    g_free(table);
}

const char *symbol_table_keep(SymbolTable *table, const char *name)
{
    return g_string_chunk_insert(table->names, name);
}

void symbol_table_add(SymbolTable *table, Symbol symbol)
{
    if (table->count == table->capacity) {
        table->capacity = MAX(256, 2 * table->capacity);
        table->symbols = g_renew(Symbol, table->symbols, table->capacity);
    }
    table->symbols[table->count++] = symbol;
}

guint64 symbol_table_start_of(const SymbolTable *table, const char *name)
{
    for (guint32 i = 0; i < table->count; i++) {
        if (g_str_equal(table->symbols[i].name, name))
            return table->symbols[i].start;
    }
    return 0;
}

/* A radix sort: with a comparison sort, a large program's symbols cost more than reading its samples. */
static void sort_by_start(SymbolTable *table)
{
    guint64 differing_bits = 0;
    bool is_sorted = true;
    for (guint32 i = 1; i < table->count; i++) {
        differing_bits |= table->symbols[i].start ^ table->symbols[0].start;
        is_sorted &= table->symbols[i].start >= table->symbols[i - 1].start;
    }
    if (is_sorted)
        return;
    Symbol *spare = g_new(Symbol, table->count);
    for (guint shift = 0; shift < 64 && differing_bits >> shift; shift += RADIX_BITS) {
        Symbol *from = table->symbols;
        guint32 next[RADIX + 1] = {};
        for (guint32 i = 0; i < table->count; i++)
            next[(from[i].start >> shift) % RADIX + 1]++;
        for (guint digit = 1; digit < RADIX; digit++)
            next[digit] += next[digit - 1];
        for (guint32 i = 0; i < table->count; i++)
            spare[next[(from[i].start >> shift) % RADIX]++] = from[i];
        table->symbols = spare;
        spare = from;
    }
    g_free(spare);
}

/* perf's order of preference, so that both tools call a function the same. */
static bool is_better_alias(const Symbol *later, const Symbol *earlier)
{
    if (later->is_open_ended || earlier->is_open_ended)
        return earlier->is_open_ended;
    if (later->binding != earlier->binding)
        return later->binding > earlier->binding;
    size_t later_marks = strspn(later->name, "_"), earlier_marks = strspn(earlier->name, "_");
    if (later_marks != earlier_marks)
        return later_marks < earlier_marks;
    return strlen(later->name) > strlen(earlier->name);
}

static bool covers(const Symbol *symbol, guint64 address)
{
    return address - symbol->start < symbol->size;
}

static void settle(SymbolTable *table)
{
    sort_by_start(table);
    guint32 kept = 0;
    for (guint32 i = 0; i < table->count; i++) {
        Symbol symbol = table->symbols[i];
        Symbol *last = kept ? &table->symbols[kept - 1] : nullptr;
        if (last && last->start == symbol.start) {
            if (is_better_alias(&symbol, last))
                *last = symbol;
            continue;
        }
        if (last && covers(last, symbol.start)) {
            if (last->is_open_ended)
                last->size = (guint32)(symbol.start - last->start);
            else if (symbol.is_open_ended)
                continue; /* a label within a function */
        }
        table->symbols[kept++] = symbol;
    }
    table->count = kept;
    guint64 reach = 0;
    for (Symbol *symbol = table->symbols; symbol < table->symbols + kept; symbol++) {
        symbol->is_nested = symbol->start < reach;
        reach = MAX(reach, symbol->start + symbol->size);
    }
}

static void fill_buckets(SymbolTable *table)
{
    guint64 base = table->symbols[0].start, span = table->symbols[table->count - 1].start - base;
    while (span >> table->bucket_bits > table->count)
        table->bucket_bits++;
    table->bucket_count = (guint32)(span >> table->bucket_bits) + 1;
    table->buckets = g_new(guint32, table->bucket_count + 1);
    guint32 last = 0;
    for (guint64 bucket = 0; bucket < table->bucket_count; bucket++) {
        while (last + 1 < table->count && table->symbols[last + 1].start - base <= bucket
                                                                                       << table->bucket_bits)
            last++;
        table->buckets[bucket] = last;
    }
    table->buckets[table->bucket_count] = table->count - 1;
}

/* The position of the last symbol that starts at or before the address; else of the first. */
static guint32 find_last_before(SymbolTable *table, guint64 address)
{
    if (!table->buckets) {
        settle(table);
        fill_buckets(table);
    }
    guint64 bucket = MIN((address - table->symbols[0].start) >> table->bucket_bits, table->bucket_count - 1);
    guint32 last = table->buckets[bucket];
    for (guint32 left = table->buckets[bucket + 1] - last + 1; left > 1; left -= left / 2)
        last += table->symbols[last + left / 2].start <= address ? left / 2 : 0;
    return last;
}

guint32 symbol_table_find(SymbolTable *table, guint64 address)
{
    Stretch unused;
    return symbol_table_find_stretch(table, address, &unused);
}

guint32 symbol_table_find_stretch(SymbolTable *table, guint64 address, Stretch *stretch)
{
    *stretch = (Stretch){address, address + 1};
    if (!table->count)
        return NONE;
    guint32 last = find_last_before(table, address);
    const Symbol *symbol = &table->symbols[last];
    guint64 end = symbol->start + symbol->size,
            next = last + 1 < table->count ? symbol[1].start : G_MAXUINT64;
    if (covers(symbol, address))
        *stretch = (Stretch){symbol->start, MIN(end, next)};
    else if (!symbol->is_nested && address >= end)
        *stretch = (Stretch){end, next};
    /* Assembly code can have entry points within a function. */
    for (guint back = 0; !covers(&table->symbols[last], address); back++, last--) {
        if (!table->symbols[last].is_nested || back == DEEPEST_NESTING)
            return NONE;
    }
    return last;
}

const Symbol *symbol_table_at(const SymbolTable *table, guint32 position)
{
    return &table->symbols[position];
}

guint32 symbol_table_count(const SymbolTable *table)
{
    return table->count;
}

static bool is_namesake(const void *key, guint32 position, const void *table)
{
    const Symbol *symbol = key, *other = symbol_table_at(table, position);
    return symbol != other && g_str_equal(symbol->name, other->name);
}

static guint32 find_namesake(const SymbolTable *table, guint32 position, guint32 hash)
{
    return index_find(&table->by_name, hash, is_namesake, &table->symbols[position], table);
}

/* Two of each name are enough, and a thousand equal keys would make the index slow. */
static void index_names(SymbolTable *table)
{
    g_autofree guint8 *is_paired = g_malloc0(table->count);
    for (guint32 i = 0; i < table->count; i++) {
        guint32 hash = hash_text(0, table->symbols[i].name);
        guint32 namesake = find_namesake(table, i, hash);
        if (namesake != NONE && is_paired[namesake])
            continue;
        index_add(&table->by_name, hash, i);
        if (namesake != NONE)
            is_paired[namesake] = is_paired[i] = true;
    }
}

bool symbol_table_has_namesake(SymbolTable *table, guint32 position)
{
    const Symbol *symbol = &table->symbols[position];
    if (symbol->binding != BINDING_LOCAL)
        return false;
    if (!table->by_name.count)
        index_names(table);
    return find_namesake(table, position, hash_text(0, symbol->name)) != NONE;
}

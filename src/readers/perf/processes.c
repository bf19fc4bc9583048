#include "readers/perf/processes.h"

constexpr int CACHE_BITS = 13;

typedef struct {
    guint64 start, end, offset;
    Code *code;
} Mapping;

struct AddressSpace {
    GArray *mappings; /* sorted, and without overlaps */
    bool is_shared;   /* with a parent or child, and so to be copied before a change */
    guint32 version;  /* equal only for equal mappings */
    Code *program;
};

typedef struct {
    guint64 address;
    guint32 version, function;
} CachedFunction;

struct Processes {
    CodeSet *codes;
    GHashTable *spaces;
    AddressSpace *kernel;
    guint32 last_version;
    CachedFunction cache[1 << CACHE_BITS];
};

static void space_reset(Processes *processes, AddressSpace *space)
{
    if (space->mappings)
        g_array_unref(space->mappings);
    *space = (AddressSpace){g_array_new(false, false, sizeof(Mapping)), .version = ++processes->last_version};
}

static AddressSpace *space_new(Processes *processes)
{
    AddressSpace *space = g_new0(AddressSpace, 1);
    space_reset(processes, space);
    return space;
}

static void space_free(void *space)
{
    g_array_unref(((AddressSpace *)space)->mappings);
    g_free(space);
}

Processes *processes_new(CodeSet *codes)
{
    Processes *processes = g_new0(Processes, 1);
    processes->codes = codes;
    processes->spaces = g_hash_table_new_full(nullptr, nullptr, nullptr, space_free);
    processes->kernel = space_new(processes);
    return processes;
}

void processes_free(Processes *processes)
{
    g_hash_table_unref(processes->spaces);
    space_free(processes->kernel);
    g_free(processes);
}

AddressSpace *processes_space(Processes *processes, guint32 process)
{
    AddressSpace *space = g_hash_table_lookup(processes->spaces, GUINT_TO_POINTER(process));
    if (!space)
        g_hash_table_insert(processes->spaces, GUINT_TO_POINTER(process), space = space_new(processes));
    return space;
}

AddressSpace *processes_kernel_space(Processes *processes)
{
    return processes->kernel;
}

Code *space_program(const AddressSpace *space)
{
    return space->program;
}

/* The position of the first mapping that ends after the address. */
static guint first_ending_after(const GArray *mappings, guint64 address)
{
    guint low = 0;
    for (guint high = mappings->len; low < high;) {
        guint middle = (low + high) / 2;
        if (g_array_index(mappings, Mapping, middle).end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void insert_mapping(GArray *mappings, Mapping added)
{
    guint first = first_ending_after(mappings, added.start), end = first;
    while (end < mappings->len && g_array_index(mappings, Mapping, end).start < added.end)
        end++;
    Mapping before = end > first ? g_array_index(mappings, Mapping, first) : added;
    Mapping after = end > first ? g_array_index(mappings, Mapping, end - 1) : added;
    Mapping pieces[3];
    guint count = 0;
    if (before.start < added.start)
        pieces[count++] = (Mapping){before.start, added.start, before.offset, before.code};
    pieces[count++] = added;
    if (after.end > added.end)
        pieces[count++] = (Mapping){added.end, after.end, after.offset + added.end - after.start, after.code};
    if (end > first)
        g_array_remove_range(mappings, first, end - first);
    g_array_insert_vals(mappings, first, pieces, count);
}

void processes_map(Processes *processes, const MappingRecord *mapping)
{
    AddressSpace *space =
        mapping->is_kernel ? processes->kernel : processes_space(processes, mapping->process);
    Code *code = code_set_add(processes->codes, mapping);
    guint64 end = mapping->start + mapping->size;
    /* Where the kernel hides its addresses, perf gives it no size. */
    if (end < mapping->start || (mapping->is_kernel && !end && !space->mappings->len))
        end = G_MAXUINT64;
    if (end == mapping->start)
        return;
    if (space->is_shared) {
        g_autoptr(GArray) shared = space->mappings;
        space->mappings =
            g_array_append_vals(g_array_new(false, false, sizeof(Mapping)), shared->data, shared->len);
        space->is_shared = false;
    }
    guint64 offset = !code_is_file(code) ? mapping->start : *mapping->path == '[' ? 0 : mapping->offset;
    insert_mapping(space->mappings, (Mapping){mapping->start, end, offset, code});
    space->version = ++processes->last_version;
    if (!space->program && code_is_file(code))
        space->program = code;
}

void processes_fork(Processes *processes, guint32 parent, guint32 child)
{
    AddressSpace *original = processes_space(processes, parent), *copy = processes_space(processes, child);
    original->is_shared = true;
    g_array_ref(original->mappings);
    g_array_unref(copy->mappings);
    *copy = *original;
}

void processes_exec(Processes *processes, guint32 process)
{
    space_reset(processes, processes_space(processes, process));
}

Place processes_place(const Processes *processes, const AddressSpace *space, guint64 address)
{
    guint at = space ? first_ending_after(space->mappings, address) : 0;
    const Mapping *mapping =
        space && at < space->mappings->len ? &g_array_index(space->mappings, Mapping, at) : nullptr;
    if (!mapping || address < mapping->start)
        return (Place){code_set_unmapped(processes->codes), 0};
    return (Place){mapping->code, address - mapping->start + mapping->offset};
}

guint32 processes_function(Processes *processes, const AddressSpace *space, guint64 address)
{
    if (!space)
        return NONE;
    CachedFunction *cached =
        &processes->cache[(address + space->version) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >>
                          (64 - CACHE_BITS)];
    if (cached->address != address || cached->version != space->version) {
        Place place = processes_place(processes, space, address);
        bool is_mapped = place.code != code_set_unmapped(processes->codes);
        *cached = (CachedFunction){address, space->version,
                                   is_mapped ? code_function(place.code, place.offset) : NONE};
    }
    return cached->function;
}

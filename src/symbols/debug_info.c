#include "symbols/debug_info.h"

#include "base/index.h"

#include <dwarf.h>

constexpr int DEEPEST_SCOPE = 1000;
constexpr int LONGEST_REFERENCE_CHAIN = 8;

/* Addresses that belong to a unit or a scope. Spans nest, or do not overlap. */
typedef struct {
    guint64 start, end;
    void *owner;
    guint32 enclosing; /* the position of the span around it, or NONE */
} Span;

typedef struct {
    Dwarf_Die die;
    Dwarf_Die skeleton; /* has the line table, which -gsplit-dwarf leaves apart from the entries */
    GPtrArray *scopes;  /* nullptr until the unit is indexed */
    GArray *spans;
} Unit;

struct DebugInfo {
    GHashTable *units; /* by Dwarf_CU */
    GArray *unit_spans;
    GHashTable *paths; /* from libdw's file names, by pointer, to whole paths */
};

static guint64 add_spans(GArray *spans, Dwarf_Die *die, void *owner)
{
    Dwarf_Addr base = 0, start = 0, end = 0, first = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
        /* The linker leaves the code that it discards at address 0. */
        if (!start || start >= end)
            continue;
        Span span = {start, end, owner, NONE};
        g_array_append_val(spans, span);
        first = first ? first : start;
    }
    return first;
}

static int compare_spans(gconstpointer first, gconstpointer second)
{
    const Span *a = first, *b = second;
    return (a->start > b->start) - (a->start < b->start);
}

/* The sort is stable, so an outer scope stays before an inner one with the same start. */
static void nest_spans(GArray *array)
{
    g_array_sort(array, compare_spans);
    Span *spans = (Span *)(void *)array->data;
    for (guint32 i = 1; i < array->len; i++) {
        guint32 around = i - 1;
        while (around != NONE && spans[around].end <= spans[i].start)
            around = spans[around].enclosing;
        spans[i].enclosing = around;
    }
}

static void *find_span_owner(const GArray *array, guint64 address)
{
    const Span *spans = (const Span *)(void *)array->data;
    if (!array->len || address < spans[0].start)
        return nullptr;
    guint32 at = 0;
    for (guint32 left = array->len; left > 1; left -= left / 2)
        at += spans[at + left / 2].start <= address ? left / 2 : 0;
    while (at != NONE && spans[at].end <= address)
        at = spans[at].enclosing;
    return at == NONE ? nullptr : spans[at].owner;
}

static void unit_free(void *data)
{
    Unit *unit = data;
    if (unit->scopes) {
        g_ptr_array_unref(unit->scopes);
        g_array_unref(unit->spans);
    }
    g_free(unit);
}

static Unit *unit_of(DebugInfo *info, Dwarf_Die *die)
{
    Unit *unit = g_hash_table_lookup(info->units, die->cu);
    if (!unit) {
        unit = g_new0(Unit, 1);
        dwarf_diecu(die, &unit->die, nullptr, nullptr);
        unit->skeleton = unit->die;
        g_hash_table_insert(info->units, die->cu, unit);
    }
    return unit;
}

DebugInfo *debug_info_new(Dwarf *dwarf)
{
    DebugInfo *info = g_new(DebugInfo, 1);
    *info = (DebugInfo){g_hash_table_new_full(nullptr, nullptr, nullptr, unit_free),
                        g_array_new(false, false, sizeof(Span)),
                        g_hash_table_new_full(nullptr, nullptr, nullptr, g_free)};
    Dwarf_Die die, split;
    guint8 type = 0;
    for (Dwarf_CU *next = nullptr; dwarf_get_units(dwarf, next, &next, nullptr, &type, &die, &split) == 0;) {
        if (type != DW_UT_compile && type != DW_UT_skeleton)
            continue;
        Unit *unit = unit_of(info, type == DW_UT_skeleton && split.cu ? &split : &die);
        unit->skeleton = die;
        add_spans(info->unit_spans, &die, unit);
    }
    nest_spans(info->unit_spans);
    return info;
}

void debug_info_free(DebugInfo *info)
{
    if (!info)
        return;
    g_hash_table_unref(info->units);
    g_array_unref(info->unit_spans);
    g_hash_table_unref(info->paths);
    g_free(info);
}

static bool is_scope(int tag)
{
    return tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine || tag == DW_TAG_namespace ||
           tag == DW_TAG_module || tag == DW_TAG_structure_type || tag == DW_TAG_class_type ||
           tag == DW_TAG_union_type || tag == DW_TAG_enumeration_type;
}

static void add_scopes(Unit *unit, Dwarf_Die *parent, Scope *outer, guint depth)
{
    Dwarf_Die die;
    if (depth > DEEPEST_SCOPE || dwarf_child(parent, &die) != 0)
        return;
    do {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_lexical_block)
            add_scopes(unit, &die, outer, depth + 1);
        if (!is_scope(tag))
            continue;
        Scope *scope = g_new(Scope, 1);
        *scope = (Scope){.die = die, .tag = tag, .outer = outer};
        g_ptr_array_add(unit->scopes, scope);
        if (tag == DW_TAG_subprogram && dwarf_hasattr(&die, DW_AT_declaration))
            continue;
        if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
            scope->entry = add_spans(unit->spans, &die, scope);
        if (tag != DW_TAG_enumeration_type)
            add_scopes(unit, &die, scope, depth + 1);
    } while (dwarf_siblingof(&die, &die) == 0);
}

static int compare_with_scope(const void *die, const void *element)
{
    const char *wanted = ((const Dwarf_Die *)die)->addr, *actual = (*(Scope *const *)element)->die.addr;
    return (wanted > actual) - (wanted < actual);
}

static Scope *find_scope(const Unit *unit, Dwarf_Die *die)
{
    Scope **found = unit->scopes->len ? bsearch(die, unit->scopes->pdata, unit->scopes->len, sizeof(Scope *),
                                                compare_with_scope)
                                      : nullptr;
    return found ? *found : nullptr;
}

static bool read_reference(Scope *scope, unsigned name, Dwarf_Die *target)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr(&scope->die, name, &attribute), target) != nullptr;
}

static Unit *indexed(Unit *unit)
{
    if (unit->scopes)
        return unit;
    unit->scopes = g_ptr_array_new_with_free_func(g_free);
    unit->spans = g_array_new(false, false, sizeof(Span));
    add_scopes(unit, &unit->die, nullptr, 0);
    nest_spans(unit->spans);
    for (guint i = 0; i < unit->scopes->len; i++) {
        Scope *scope = unit->scopes->pdata[i];
        Dwarf_Die die;
        if (scope->tag != DW_TAG_subprogram || !scope->entry ||
            !read_reference(scope, DW_AT_abstract_origin, &die))
            continue;
        Scope *origin = find_scope(unit, &die);
        if (origin)
            origin->copy = scope;
    }
    return unit;
}

Scope *debug_info_scope_at(DebugInfo *info, guint64 address)
{
    Unit *unit = find_span_owner(info->unit_spans, address);
    return unit ? find_span_owner(indexed(unit)->spans, address) : nullptr;
}

Scope *debug_info_scope_of(DebugInfo *info, Dwarf_Die *die)
{
    return find_scope(indexed(unit_of(info, die)), die);
}

Scope *debug_info_follow(DebugInfo *info, Scope *scope, unsigned attribute)
{
    Dwarf_Die die;
    for (guint i = 0; i < LONGEST_REFERENCE_CHAIN && read_reference(scope, attribute, &die); i++) {
        Scope *target = debug_info_scope_of(info, &die);
        scope = target ? target : scope;
    }
    return scope;
}

/* Without "." and "folder/..", so that all units call a header the same. */
static char *tidy_path(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        const char *last = kept->len ? kept->pdata[kept->len - 1] : "";
        if (g_str_equal(*part, "..") && *last && !g_str_equal(last, ".."))
            g_ptr_array_set_size(kept, (gint)kept->len - 1);
        else if (!g_str_equal(*part, ".") && (**part || part == parts))
            g_ptr_array_add(kept, *part);
    }
    g_ptr_array_add(kept, nullptr);
    return g_strjoinv("/", (char **)kept->pdata);
}

static const char *read_text(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static const char *whole_path(DebugInfo *info, Unit *unit, const char *file)
{
    char *path = file ? g_hash_table_lookup(info->paths, file) : nullptr;
    if (path || !file)
        return path;
    const char *folder = read_text(&unit->skeleton, DW_AT_comp_dir);
    g_autofree char *joined =
        *file != '/' && folder && *folder == '/' ? g_build_filename(folder, file, nullptr) : g_strdup(file);
    path = tidy_path(joined);
    g_hash_table_insert(info->paths, (char *)file, path);
    return path;
}

/* dwarf_decl_file takes file 0 for "none", but in DWARF 5 clang means the unit's own file by it. */
static SourceLine read_position(DebugInfo *info, Scope *scope, unsigned file_name, unsigned line_name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word line = 0, file = 0;
    Dwarf_Die die;
    Dwarf_Files *files = nullptr;
    if (dwarf_formudata(dwarf_attr_integrate(&scope->die, line_name, &attribute), &line) != 0 || !line ||
        dwarf_formudata(dwarf_attr_integrate(&scope->die, file_name, &attribute), &file) != 0 ||
        !dwarf_cu_die(attribute.cu, &die, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr))
        return (SourceLine){};
    Unit *unit = unit_of(info, &die);
    if (dwarf_getsrcfiles(&unit->skeleton, &files, nullptr) != 0)
        return (SourceLine){};
    return (SourceLine){whole_path(info, unit, dwarf_filesrc(files, file, nullptr, nullptr)), (guint32)line};
}

SourceLine debug_info_declared_at(DebugInfo *info, Scope *scope)
{
    return read_position(info, scope, DW_AT_decl_file, DW_AT_decl_line);
}

SourceLine debug_info_called_at(DebugInfo *info, Scope *scope)
{
    return read_position(info, scope, DW_AT_call_file, DW_AT_call_line);
}

static SourceLine read_row(DebugInfo *info, Unit *unit, Dwarf_Line *row)
{
    int line = 0;
    bool is_end = false;
    if (dwarf_lineno(row, &line) != 0 || line <= 0 || dwarf_lineendsequence(row, &is_end) != 0 || is_end)
        return (SourceLine){};
    return (SourceLine){whole_path(info, unit, dwarf_linesrc(row, nullptr, nullptr)), (guint32)line};
}

SourceLine debug_info_line_at(DebugInfo *info, guint64 address)
{
    Unit *unit = find_span_owner(info->unit_spans, address);
    return unit ? read_row(info, unit, dwarf_getsrc_die(&unit->skeleton, address)) : (SourceLine){};
}

static guint64 row_address(Dwarf_Lines *rows, size_t position)
{
    Dwarf_Addr address = 0;
    dwarf_lineaddr(dwarf_onesrcline(rows, position), &address);
    return address;
}

GArray *debug_info_lines(DebugInfo *info, guint64 start, guint64 end)
{
    GArray *lines = g_array_new(false, false, sizeof(SourceLine));
    Unit *unit = find_span_owner(info->unit_spans, start);
    Dwarf_Lines *rows = nullptr;
    size_t count = 0, at = 0;
    if (!unit || dwarf_getsrclines(&unit->skeleton, &rows, &count) != 0)
        return lines;
    for (size_t left = count; left > 1; left -= left / 2)
        at += row_address(rows, at + left / 2) < start ? left / 2 : 0;
    for (; at < count && row_address(rows, at) < end; at++) {
        SourceLine line = read_row(info, unit, dwarf_onesrcline(rows, at));
        if (line.file && row_address(rows, at) >= start)
            g_array_append_val(lines, line);
    }
    return lines;
}

const char *debug_info_producer(Scope *scope)
{
    Dwarf_Die unit;
    return dwarf_diecu(&scope->die, &unit, nullptr, nullptr) ? read_text(&unit, DW_AT_producer) : nullptr;
}

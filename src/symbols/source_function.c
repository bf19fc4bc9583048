#include "symbols/source_function.h"

#include "symbols/demangle.h"
#include "symbols/outlined.h"

#include <dwarf.h>
#include <string.h>

/* Damaged references can form loops. */
constexpr int DEEPEST_NAME = 24;
constexpr int LONGEST_NAME = 64 << 10;

typedef struct {
    DebugInfo *info;
    GString *text;
    guint depth;
} Spelling;

static void spell_scope(Spelling spelling, Scope *scope);

/* The entry that stands among the namespaces and types that hold the function. */
static Scope *declaration_of(DebugInfo *info, Scope *scope)
{
    return debug_info_follow(info, debug_info_follow(info, scope, DW_AT_abstract_origin),
                             DW_AT_specification);
}

static Dwarf_Die *type_of(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type);
}

static const char *demangler_spelling(const char *base_type)
{
    static const char *const spellings[][2] = {
        {"short int", "short"},         {"short unsigned int", "unsigned short"},
        {"long int", "long"},           {"long unsigned int", "unsigned long"},
        {"long long int", "long long"}, {"long long unsigned int", "unsigned long long"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_strcmp0(base_type, spellings[i][0]) == 0)
            return spellings[i][1];
    }
    return base_type ? base_type : "?";
}

/* A parameter's own const is no part of a function's name. */
static void spell_type(Spelling spelling, Dwarf_Die *type, bool is_parameter)
{
    static const struct {
        int tag;
        const char *suffix;
    } wrappers[] = {{DW_TAG_pointer_type, "*"},
                    {DW_TAG_reference_type, "&"},
                    {DW_TAG_rvalue_reference_type, "&&"},
                    {DW_TAG_const_type, " const"},
                    {DW_TAG_volatile_type, " volatile"},
                    {DW_TAG_restrict_type, ""},
                    {DW_TAG_typedef, ""}};
    if (!type || spelling.depth++ > DEEPEST_NAME) {
        g_string_append(spelling.text, "void");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(wrappers); i++) {
        if (dwarf_tag(type) != wrappers[i].tag)
            continue;
        bool is_dropped = is_parameter && !strpbrk(wrappers[i].suffix, "*&");
        Dwarf_Die inner;
        spell_type(spelling, type_of(type, &inner), is_dropped);
        g_string_append(spelling.text, is_dropped ? "" : wrappers[i].suffix);
        return;
    }
    Scope *scope = debug_info_scope_of(spelling.info, type);
    if (scope)
        spell_scope(spelling, scope);
    else
        g_string_append(spelling.text, demangler_spelling(dwarf_diename(type)));
}

static bool points_to_const(Dwarf_Die *parameter)
{
    Dwarf_Die type;
    return type_of(parameter, &type) && dwarf_peel_type(&type, &type) == 0 && type_of(&type, &type) &&
           dwarf_tag(&type) == DW_TAG_const_type;
}

static void spell_parameters(Spelling spelling, Scope *function)
{
    const char *separator = "", *ending = ")";
    Dwarf_Die child, type;
    g_string_append_c(spelling.text, '(');
    for (int end = dwarf_child(&function->die, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) != DW_TAG_formal_parameter)
            continue;
        if (dwarf_hasattr(&child, DW_AT_artificial)) {
            ending = points_to_const(&child) ? ") const" : ending;
            continue;
        }
        g_string_append(spelling.text, separator);
        spell_type(spelling, type_of(&child, &type), true);
        separator = ", ";
    }
    g_string_append(spelling.text, ending);
}

static bool is_cplusplus(Scope *scope)
{
    Dwarf_Die unit;
    int language = dwarf_srclang(dwarf_diecu(&scope->die, &unit, nullptr, nullptr));
    return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_03 ||
           language == DW_LANG_C_plus_plus_11 || language == DW_LANG_C_plus_plus_14;
}

static const char *linkage_name(Scope *scope)
{
    Dwarf_Attribute attribute;
    const char *name = dwarf_formstring(dwarf_attr_integrate(&scope->die, DW_AT_linkage_name, &attribute));
    return name ? name
                : dwarf_formstring(dwarf_attr_integrate(&scope->die, DW_AT_MIPS_linkage_name, &attribute));
}

/* gcc gives no linkage name to a function that only its unit sees, and libiberty cannot read all of clang's.
 * Those are spelt as the demangler would. */
static void spell_scope(Spelling spelling, Scope *scope)
{
    if (spelling.depth++ > DEEPEST_NAME || spelling.text->len > LONGEST_NAME)
        return;
    bool is_function = scope->tag == DW_TAG_subprogram || scope->tag == DW_TAG_inlined_subroutine;
    const char *linkage = is_function ? linkage_name(scope) : nullptr;
    g_autofree char *linked = linkage ? demangle(linkage) : nullptr;
    if (linked || (linkage &&
                   (!is_mangled_cplusplus(linkage) || is_outlined(linkage) || !dwarf_diename(&scope->die)))) {
        g_string_append(spelling.text, linked ? linked : linkage);
        return;
    }
    scope = declaration_of(spelling.info, scope);
    const char *name = dwarf_diename(&scope->die);
    bool is_body = is_outlined(name);
    if (scope->outer && !is_body && (is_cplusplus(scope) || scope->outer->tag == DW_TAG_module)) {
        spell_scope(spelling, scope->outer);
        g_string_append(spelling.text, "::");
    }
    if (!name)
        name = scope->tag == DW_TAG_namespace ? "(anonymous namespace)" : "{lambda}";
    g_autofree char *demangled = is_body ? demangle(name) : nullptr;
    g_string_append(spelling.text, demangled ? demangled : name);
    if (is_function && !is_body && is_cplusplus(scope) &&
        (linkage || scope->outer || source_function_is_static(scope)))
        spell_parameters(spelling, scope);
}

char *source_function_name(DebugInfo *info, Scope *function)
{
    if (!dwarf_diename(&function->die) && !linkage_name(function))
        return nullptr;
    GString *text = g_string_new(nullptr);
    spell_scope((Spelling){info, text, 0}, function);
    return g_string_free(text, false);
}

bool source_function_is_static(Scope *function)
{
    return !dwarf_hasattr_integrate(&function->die, DW_AT_external);
}

SourceLine source_function_start(DebugInfo *info, Scope *function)
{
    SourceLine start = debug_info_declared_at(info, function);
    if (start.file)
        return start;
    /* gcc places a lambda only through its type, and an OpenMP body only through its code. */
    Scope *type = declaration_of(info, function)->outer;
    if (type && type->tag == DW_TAG_structure_type)
        start = debug_info_declared_at(info, type);
    if (start.file || !function->entry)
        return start;
    g_autoptr(GArray) lines = debug_info_lines(info, function->entry, function->entry + 1);
    return lines->len ? g_array_index(lines, SourceLine, 0) : start;
}

Scope *source_function_parent(DebugInfo *info, Scope *function)
{
    Scope *outer = declaration_of(info, function)->outer;
    while (outer && outer->tag != DW_TAG_subprogram)
        outer = outer->outer;
    return outer;
}

#include "symbols/names/canonical.h"

#include "model/scrub.h"
#include "symbols/demangle.h"
#include "symbols/names/libc_aliases.h"
#include "symbols/names/outlined.h"
#include "symbols/names/signature.h"
#include "symbols/names/word_list.h"

#include <string.h>

#define DIGITS "0123456789"
#define PRIVATE_SUFFIXES " lto_priv llvm __uniq"

/* Only known suffixes go: any other may be part of the name, as in Go's "sort.insertion". */
static const char numbered_suffixes[] = " isra constprop part clone specialized __part" PRIVATE_SUFFIXES;
static const char plain_suffixes[] = " cold localalias argprom argelim";

/* The length of the suffix that begins at `dot`, if it is a listed word and any numbers; else 0. */
static size_t suffix_length(const char *dot, const char *numbered, const char *plain)
{
    size_t word = strcspn(dot + 1, ".])@");
    const char *end = dot + 1 + word;
    while (end[0] == '.' && g_ascii_isdigit(end[1]))
        end += 1 + strspn(end + 1, DIGITS "ABCDEF");
    bool is_listed = word_list_has(plain, dot + 1, word) ||
                     (end > dot + 1 + word && word_list_has(numbered, dot + 1, word));
    return is_listed && strchr(".])@", *end) ? (size_t)(end - dot) : 0;
}

const char *canonical_private_suffix(const char *name, size_t *length)
{
    for (const char *dot = name; (dot = strchr(dot, '.')); dot++) {
        if ((*length = suffix_length(dot, PRIVATE_SUFFIXES, "")))
            return dot;
    }
    return nullptr;
}

/* Each of these gives the length of what it would drop at `at`, which is never the name's first byte. */

static size_t match_suffix(const char *at)
{
    return suffix_length(at, numbered_suffixes, plain_suffixes);
}

/* Intel's compilers end a clone in "..0", and clang ends a body in the same way. */
static size_t match_intel_suffix(const char *at)
{
    size_t digits = strspn(at + 2, DIGITS);
    return digits && !at[2 + digits] ? 2 + digits : 0;
}

static size_t match_brackets(const char *at)
{
    size_t length = strcspn(at, "])");
    g_autofree char *inside = g_strndup(at, length);
    return at[length] && !outlined_is_body(inside) ? length + 1 : 0;
}

/* LLVM's demangler writes " (.cold)". */
static size_t match_parentheses(const char *at)
{
    return match_suffix(at + 2) ? match_brackets(at) : 0;
}

static size_t match_rest(const char *at)
{
    return strchr(at, ' ') ? 0 : strlen(at);
}

static size_t match_depth(const char *at)
{
    return at[1] && !at[1 + strspn(at + 1, DIGITS)] ? strlen(at) : 0;
}

/* Compiled or inlined. The kernel's "_[k]" stays, as its `read` is not libc's. */
static size_t match_mode(const char *at)
{
    return g_str_equal(at, "_[j]") || g_str_equal(at, "_[i]") ? strlen(at) : 0;
}

/* The line in "solve (md.py:12)". */
static size_t match_python_line(const char *at)
{
    size_t digits = strspn(at + 1, DIGITS);
    return digits && g_str_equal(at + 1 + digits, ")") ? 1 + digits : 0;
}

static const struct {
    const char *opening;
    size_t (*match)(const char *at);
    Fold fold;
} additions[] = {
    {" [clone ", match_brackets, FOLD_CLONE},
    {" (.", match_parentheses, FOLD_CLONE},
    {".", match_suffix, FOLD_CLONE},
    {"..", match_intel_suffix, FOLD_CLONE},
    {"[abi:", match_brackets, FOLD_MANGLING},
    {"@@", match_rest, FOLD_ALIAS},
    {"@GLIBC", match_rest, FOLD_ALIAS},
    {"'", match_depth, FOLD_MARK},
    {"_[", match_mode, FOLD_MARK},
    {":", match_python_line, FOLD_MARK},
};

static size_t addition_length(const char *name, const char *at, guint *folds)
{
    for (size_t i = 0; i < G_N_ELEMENTS(additions); i++) {
        size_t length = at[0] == additions[i].opening[0] && g_str_has_prefix(at, additions[i].opening)
                            ? additions[i].match(at)
                            : 0;
        if (length && !(additions[i].match == match_intel_suffix && outlined_is_body(name))) {
            *folds |= additions[i].fold;
            return length;
        }
    }
    return 0;
}

static char *drop_additions(const char *name, guint *folds)
{
    if (!strpbrk(name, ".[@'"))
        return nullptr;
    GString *kept = nullptr;
    const char *copied = name;
    for (const char *at = name + 1; (at = strpbrk(at, " .[@'_:"));) {
        bool is_common =
            (*at == '_' && at[1] != '[') || (*at == ':' && (at - name < 3 || memcmp(at - 3, ".py", 3) != 0));
        size_t length = is_common ? 0 : addition_length(name, at, folds);
        if (length) {
            kept = g_string_append_len(kept ? kept : g_string_new(nullptr), copied, at - copied);
            copied = at + length;
        }
        at += MAX(length, 1);
    }
    return kept ? g_string_free(g_string_append(kept, copied), false) : nullptr;
}

/* A C++ demangler leaves an older Rust name half done: "a::_$LT$T$GT$::f::h0123456789abcdef". */
static char *demangle_rust_path(const char *name)
{
    size_t length = strlen(name), hash_length = strlen("::h0123456789abcdef");
    if (length <= hash_length || !g_str_has_prefix(name + length - hash_length, "::h") ||
        strspn(name + length - hash_length + 3, DIGITS "abcdef") != hash_length - 3)
        return nullptr;
    g_auto(GStrv) parts = g_strsplit(name, "::", -1);
    g_autoptr(GString) mangled = g_string_new("_ZN");
    for (char **part = parts; *part; part++)
        g_string_append_printf(mangled, "%zu%s", strlen(*part), *part);
    char *demangled = strchr(name, ' ') ? nullptr : demangle(g_string_append_c(mangled, 'E')->str);
    return demangled ? demangled : g_strndup(name, length - hash_length);
}

/* Besides what `demangle` knows: the underscore that macOS adds, and Cray Fortran's "procedure$module_". */
static char *demangle_any(const char *name)
{
    char *rust_name = demangle_rust_path(name);
    if (rust_name)
        return rust_name;
    size_t procedure = strspn(name, G_CSET_a_2_z DIGITS "_");
    if (procedure && name[procedure] == '$') {
        const char *module = name + procedure + 1;
        size_t length = strspn(module, G_CSET_a_2_z DIGITS "_");
        if (length > 1 && !module[length] && module[length - 1] == '_')
            return g_strdup_printf("%.*s::%.*s", (int)length - 1, module, (int)procedure, name);
    }
    bool may_be_mangled = *name == '_' || (!strchr(name, ':') && strstr(name, "_mp_"));
    return may_be_mangled ? demangle(name + g_str_has_prefix(name, "__Z")) : nullptr;
}

/* TAU ends a function's name with its place: "solve [{md.c} {97,0}]". Its loops and constructs are told apart
 * by nothing else. */
static char *drop_place(const char *name, guint *folds)
{
    const char *place = g_str_has_suffix(name, "}]") ? strstr(name, " [{") : nullptr;
    if (!place || place == name || g_str_has_prefix(name, "OpenMP") || g_str_has_prefix(name, "Loop:"))
        return nullptr;
    Signature parts = signature_split(name);
    if (parts.suffix != place || (parts.parameters == place && strchr(name, ' ') != place))
        return nullptr;
    *folds |= FOLD_MARK;
    return g_strndup(name, (size_t)(place - name));
}

/* gcc's body of a coroutine takes a frame that is named after it: "walk(_Z4walkl.Frame*)". */
static char *name_coroutine(const char *name)
{
    const char *end = strstr(name, ".Frame*)"), *start = end;
    if (!end || (end[strlen(".Frame*)")] && !g_str_has_prefix(end, ".Frame*) [clone ")))
        return nullptr;
    while (start > name && is_word_byte(start[-1]))
        start--;
    g_autofree char *mangled = g_strndup(start, (size_t)(end - start));
    return is_mangled_cplusplus(mangled) ? demangle(mangled) : nullptr;
}

static void replace(char **folded, const char **name, char *text)
{
    if (!text)
        return;
    g_free(*folded);
    *name = *folded = text;
}

char *canonical_name(const char *name, bool is_in_libc, guint *folds)
{
    char *folded = nullptr;
    if (!*name)
        return nullptr;
    replace(&folded, &name, drop_place(name, folds));
    replace(&folded, &name, drop_additions(name, folds));
    char *demangled = demangle_any(name);
    char *coroutine = name_coroutine(demangled ? demangled : name);
    if (coroutine) {
        *folds |= FOLD_CLONE;
        g_free(demangled);
        demangled = coroutine;
    }
    if (demangled && *demangled) {
        *folds |= FOLD_MANGLING;
        replace(&folded, &name, demangled);
        /* A mangled name's lengths and escapes can yield any bytes. */
        replace(&folded, &name, scrub_text(name));
        replace(&folded, &name, drop_additions(name, folds));
        return folded;
    }
    g_free(demangled);
    char *alias = libc_alias_fold(name, is_in_libc);
    *folds |= alias ? FOLD_ALIAS : 0;
    replace(&folded, &name, alias);
    return folded;
}

bool canonical_is_unknown(const char *name, const char *module)
{
    static const char *const stand_ins[] = {
        "[unknown]", "[Unknown]", "unknown_function", "Unknown function", "unknown_kernel_region",
        "UNKNOWN",   "???",       "<unknown>",        "<no name>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
        if (name[0] == stand_ins[i][0] && g_str_equal(name, stand_ins[i]))
            return true;
    }
    size_t length = *name == '[' ? strlen(module) : 0;
    if (length && strncmp(name + 1, module, length) == 0 && g_str_equal(name + 1 + length, "]"))
        return true;
    const char *address = g_str_has_prefix(name, "func@") ? name + strlen("func@") : name;
    return g_str_has_prefix(name, "<unknown procedure>") ||
           (g_str_has_prefix(address, "0x") && !address[2 + strspn(address + 2, DIGITS "abcdefABCDEF")]);
}

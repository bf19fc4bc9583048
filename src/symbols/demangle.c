#include "symbols/demangle.h"

#include "symbols/names/signature.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>

#ifdef HAVE_LIBIBERTY_DEMANGLE_H
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif

/* The demangler works on the stack, and back-references let a short name grow exponentially. */
constexpr int LONGEST_MANGLED = 16 << 10;
constexpr int LONGEST_DEMANGLED = 1 << 20;

typedef int (*Demangler)(const char *, int, demangle_callbackref, void *);

typedef struct {
    GString *text;
    jmp_buf too_long;
} Output;

static void append_piece(const char *piece, size_t length, void *data)
{
    Output *output = data;
    if (output->text->len + length > LONGEST_DEMANGLED)
        longjmp(output->too_long, 1);
    g_string_append_len(output->text, piece, (gssize)length);
}

static bool run_demangler(Demangler demangler, const char *name, GString *text)
{
    Output output = {.text = g_string_truncate(text, 0)};
    if (setjmp(output.too_long))
        return false;
    return demangler(name, DMGL_PARAMS | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT, append_piece, &output);
}

/* Flang writes _QM module F host P procedure, with the names in lower case. */
static bool demangle_flang(const char *name, GString *text)
{
    for (const char *at = name + strlen("_Q"); *at && strchr("MSFP", *at);) {
        size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (length)
            g_string_append_printf(text, "%s%.*s", text->len ? "::" : "", (int)length, at + 1);
        const char *rest = at + 1 + length;
        if (*at == 'P' && length && (!*rest || *rest == '.')) {
            g_string_append(text, rest);
            return true;
        }
        at = rest;
    }
    return false;
}

/* gfortran writes __module_MOD_procedure, and Intel's compilers module_mp_procedure_. */
static bool demangle_module_procedure(const char *name, GString *text)
{
    const char *mark = g_str_has_prefix(name, "__") ? strstr(name + 2, "_MOD_") : nullptr;
    if (mark) {
        g_string_printf(text, "%.*s::%s", (int)(mark - name - 2), name + 2, mark + strlen("_MOD_"));
        return true;
    }
    mark = strstr(name, "_mp_");
    if (!mark)
        return false;
    const char *procedure = mark + strlen("_mp_");
    size_t length = strcspn(procedure, ".");
    if (!g_ascii_isalpha(*name) || length < 2 || procedure[length - 1] != '_')
        return false;
    g_string_printf(text, "%.*s::%.*s%s", (int)(mark - name), name, (int)length - 1, procedure,
                    procedure + length);
    return true;
}

bool is_mangled_cplusplus(const char *name)
{
    return name[0] == '_' && name[1] == 'Z';
}

/* Compilers disagree on whether a function's constraints are part of its name. */
static void drop_constraints(GString *text)
{
    if (!strstr(text->str, " requires "))
        return;
    const char *at = text->str;
    while (*at && !g_str_has_prefix(at, " requires "))
        at = signature_next(at);
    const char *clone = strstr(at, " [clone ");
    g_string_erase(text, at - text->str, clone ? clone - at : -1);
}

static bool demangle_bare(const char *name, GString *text)
{
    if (g_str_has_prefix(name, "_Q"))
        return demangle_flang(name, text);
    if (!is_mangled_cplusplus(name) && !g_str_has_prefix(name, "_R"))
        return demangle_module_procedure(name, text);
    /* Rust's older names are also valid C++ names, so Rust goes first. */
    bool may_be_rust = name[1] == 'R' || strstr(name, "17h");
    if (may_be_rust && run_demangler(rust_demangle_callback, name, text))
        return true;
    if (!run_demangler(cplus_demangle_v3_callback, name, text))
        return false;
    /* The name of a lambda or a local class goes on after its function's constraints. */
    if (name[2] != 'Z')
        drop_constraints(text);
    return true;
}

char *demangle(const char *name)
{
    size_t length = strcspn(name, "@");
    if (length > LONGEST_MANGLED)
        return nullptr;
    g_autofree char *bare = g_strndup(name, length);
    GString *text = g_string_new(nullptr);
    bool is_mangled = demangle_bare(bare, text);
    return g_string_free(g_string_append(text, name + length), !is_mangled);
}

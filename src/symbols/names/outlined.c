#include "symbols/names/outlined.h"

#include <string.h>

/* Such a name is: prefix, parent, marker, and an ending that may begin with the line. */
typedef struct {
    const char *prefix, *marker;
    enum { LINE_ABSENT, LINE_AFTER_MARKER, LINE_BEFORE_MARKER, LINE_AFTER_AT_SIGN } line;
} Scheme;

static const Scheme schemes[] = {
    {"", "._omp_fn.", LINE_ABSENT},                /* gcc */
    {"", ".omp_outlined", LINE_ABSENT},            /* clang; before 17, with no parent */
    {"", ".omp_task_entry.", LINE_ABSENT},         /* clang's tasks */
    {"", "..omp_par", LINE_ABSENT},                /* flang */
    {"", ".extracted", LINE_ABSENT},               /* icx, ifx */
    {"", ".DIR.OMP.", LINE_ABSENT},                /* the same, earlier */
    {"L_", "__par_", LINE_BEFORE_MARKER},          /* icc, ifort */
    {"", "$omp$", LINE_AFTER_AT_SIGN},             /* VTune */
    {"__nv_", "_PARALLEL_F1L", LINE_AFTER_MARKER}, /* classic flang */
    {"__nv_", "_F1L", LINE_AFTER_MARKER},          /* nvhpc */
    {"", "$ck_L", LINE_AFTER_MARKER},              /* Cray Fortran */
    {"", "__cray$mt$p", LINE_ABSENT},              /* Cray C */
    {"", "$$OL$$", LINE_ABSENT},                   /* IBM XL */
};

static guint number_at(const char *text)
{
    return (guint)MIN(g_ascii_strtoull(text, nullptr, 10), G_MAXINT);
}

static const char *find_line(const Scheme *scheme, const char *parent, const char **parent_end)
{
    const char *after = *parent_end + strlen(scheme->marker), *digits = *parent_end;
    switch (scheme->line) {
    case LINE_AFTER_MARKER:
        return after;
    case LINE_AFTER_AT_SIGN:
        return strchr(after, '@') ? strchr(after, '@') + 1 : "";
    case LINE_BEFORE_MARKER:
        while (digits > parent && g_ascii_isdigit(digits[-1]))
            digits--;
        *parent_end = digits > parent && digits[-1] == '_' ? digits - 1 : digits;
        return digits;
    default:
        return "";
    }
}

/* Demanglers set a symbol's suffix off as " [clone .x]" or " (.x)". */
static size_t trim_opening(const char *parent, size_t length)
{
    static const char *const openings[] = {" [clone ", " ("};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        size_t size = strlen(openings[i]);
        if (length >= size && memcmp(parent + length - size, openings[i], size) == 0)
            return length - size;
    }
    return length;
}

bool outlined_parse(const char *name, Outlined *body)
{
    if (!strpbrk(name, ".$") && !g_str_has_prefix(name, "__nv_") && !g_str_has_prefix(name, "L_"))
        return false;
    for (guint i = 0; i < G_N_ELEMENTS(schemes); i++) {
        const Scheme *scheme = &schemes[i];
        const char *parent = name + strlen(scheme->prefix);
        const char *end = g_str_has_prefix(name, scheme->prefix) ? strstr(parent, scheme->marker) : nullptr;
        const char *ending = end ? end + strlen(scheme->marker) : nullptr;
        if (!end || (g_ascii_isalpha(ending[-1]) && g_ascii_isalpha(*ending)))
            continue;
        guint line = number_at(find_line(scheme, parent, &end));
        *body = (Outlined){
            .parent = parent,
            .parent_length = trim_opening(parent, (size_t)(end - parent)),
            .scheme = i + 1,
            .line = line,
            .counter = number_at(ending + strcspn(ending, "0123456789")),
            .is_inner = strstr(ending, "_debug__") != nullptr,
        };
        return true;
    }
    return false;
}

bool outlined_is_body(const char *name)
{
    Outlined body;
    return outlined_parse(name, &body);
}

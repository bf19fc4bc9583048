#include "symbols/names/name_key.h"

#include "symbols/names/signature.h"
#include "symbols/names/word_list.h"

#include <string.h>

static guint ordinal_at(const char *digits)
{
    return (guint)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT) + 1;
}

static gboolean parse_closure(const char *at, Closure *closure)
{
    if (at[0] == '$' && at[1] == '_' && g_ascii_isdigit(at[2])) {
        *closure = (Closure){at, signature_next(at), 1, ordinal_at(at + 2)};
    } else if (*at == '{' && g_str_has_prefix(at, "{lambda")) {
        const char *end = signature_next(at), *number = memrchr(at, '#', (size_t)(end - at));
        *closure = (Closure){at, end, 2, number ? ordinal_at(number + 1) : 0};
    } else if (*at == '<' && at[1] == 'l' && g_str_has_prefix(at, "<lambda(")) {
        *closure = (Closure){at, signature_next(at), 2, 0};
    } else if (*at == '\'' && g_str_has_prefix(at, "'lambda")) {
        const char *number = at + strlen("'lambda"), *quote = number + strspn(number, "0123456789");
        if (quote[0] != '\'' || quote[1] != '(')
            return FALSE;
        *closure = (Closure){at, signature_next(quote + 1), 3, quote > number ? ordinal_at(number) + 1 : 1};
    } else {
        return FALSE;
    }
    return TRUE;
}

gboolean name_find_closure(const char *name, const char *end, Closure *closure)
{
    gboolean found = FALSE;
    for (const char *at = name; (at = strpbrk(at, "${<'")) && at < end;) {
        gboolean is_closure = at > name && !is_word_byte(at[-1]) && parse_closure(at, closure);
        found |= is_closure;
        at = is_closure ? closure->end : at + 1;
    }
    return found;
}

/* A word and its "::" that only some builds have. */
static gboolean is_hidden_scope(const char *word, const char *end)
{
    return *word == '_' && end[0] == ':' && end[1] == ':' &&
           word_list_has(" __1 __cxx11 __ndk1 _V2 _INTERNAL*", word, (size_t)(end - word));
}

static void append_normalised(GString *key, const char *start, const char *end, gboolean keeps_numbers)
{
    const char *copied = start;
    for (const char *at = start; at < end;) {
        const char *next = at + 1, *replacement = NULL;
        Closure closure;
        if (!keeps_numbers && parse_closure(at, &closure)) {
            next = closure.end;
            replacement = "{lambda}";
        } else if (is_word_byte(*at)) {
            while (is_word_byte(*next))
                next++;
            if (is_hidden_scope(at, next)) {
                next += 2;
                replacement = "";
            }
        } else if (*at == ' ' && !(at > start && is_word_byte(at[-1]) && is_word_byte(at[1]))) {
            replacement = "";
        } else if (*at == '(' && g_str_has_prefix(at, "()::")) { /* DWARF's "main()::" is "main::" */
            next = at + 2;
            replacement = "";
        }
        next = MIN(next, end);
        if (replacement) {
            g_string_append(g_string_append_len(key, copied, at - copied), replacement);
            copied = next;
        }
        at = next;
    }
    g_string_append_len(key, copied, end - copied);
}

/* nvfortran's "module_procedure_" cannot be taken apart, so "module::procedure" is spelt its way. */
static void flatten_fortran(GString *key)
{
    static const char letters[] = G_CSET_a_2_z G_CSET_DIGITS "_";
    size_t module = strspn(key->str, letters);
    if (g_str_has_prefix(key->str + module, "::") &&
        module + 2 + strspn(key->str + module + 2, letters) == key->len) {
        g_string_erase(key, (gssize)module, 1)->str[module] = '_';
        g_string_append_c(key, '_');
    } else if (word_list_has(" MAIN_ _QQmain", key->str, key->len)) {
        g_string_assign(key, "MAIN__");
    }
}

void name_key(GString *key, const char *name, KeyKind kind)
{
    g_string_truncate(key, 0);
    if (!strpbrk(name, "(<:")) {
        g_string_append(key, name);
        /* Fortran's "solve_" is "solve" to flang's demangler and to VTune. */
        if (kind == KEY_BARE && key->len > 1 && name[key->len - 1] == '_')
            g_string_truncate(key, key->len - 1);
    } else if (kind == KEY_VARIANT) {
        append_normalised(key, name, name + strlen(name), TRUE);
    } else {
        Signature parts = signature_split(name);
        append_normalised(key, parts.name, kind == KEY_BARE ? parts.parameters : parts.suffix, FALSE);
        g_string_append(key, parts.suffix);
    }
    if (kind != KEY_VARIANT)
        flatten_fortran(key);
}

#include "symbols/names/name_key.h"

#include "symbols/names/signature.h"
#include "symbols/names/word_list.h"

#include <string.h>

static guint ordinal_at(const char *digits)
{
    return (guint)MIN(g_ascii_strtoull(digits, nullptr, 10), G_MAXINT) + 1;
}

static bool parse_closure(const char *at, Closure *closure)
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
            return false;
        *closure = (Closure){at, signature_next(quote + 1), 3, quote > number ? ordinal_at(number) + 1 : 1};
    } else {
        return false;
    }
    return true;
}

bool name_find_closure(const char *name, const char *end, Closure *closure)
{
    bool found = false;
    for (const char *at = name; (at = strpbrk(at, "${<'")) && at < end;) {
        bool is_closure = at > name && !is_word_byte(at[-1]) && parse_closure(at, closure);
        found |= is_closure;
        at = is_closure ? closure->end : at + 1;
    }
    return found;
}

/* What to write in place of the text up to `end`; nullptr keeps it. */
typedef struct {
    const char *end, *replacement;
} Edit;

/* gcc's debug information names an inlined function as the source would, and not as a demangler does. */
static const char *const type_spellings[][2] = {
    {"long long unsigned int", "unsigned long long"},
    {"long unsigned int", "unsigned long"},
    {"short unsigned int", "unsigned short"},
    {"long int", "long"},
    {"short int", "short"},
};

static Edit edit_word(const char *word)
{
    const char *end = word;
    while (is_word_byte(*end))
        end++;
    if (*word == '_' && end[0] == ':' && end[1] == ':' &&
        word_list_has(" __1 __cxx11 __ndk1 _V2 _INTERNAL*", word, (size_t)(end - word)))
        return (Edit){end + 2, ""};
    if (*end == '(' && g_str_has_prefix(word, "main(") && g_str_has_prefix(signature_next(end), "::"))
        return (Edit){signature_next(end), "main"};
    for (size_t i = 0; *end == ' ' && i < G_N_ELEMENTS(type_spellings); i++) {
        const char *spelling = type_spellings[i][0];
        if (*word == *spelling && g_str_has_prefix(word, spelling) && !is_word_byte(word[strlen(spelling)]))
            return (Edit){word + strlen(spelling), type_spellings[i][1]};
    }
    return (Edit){end, nullptr};
}

/* It also leaves out a container's default arguments. */
static Edit edit_comma(const char *comma)
{
    const char *at = comma + 1 + (comma[1] == ' ');
    if (g_str_has_prefix(at, "std::")) {
        at += strlen(g_str_has_prefix(at, "std::__1::") ? "std::__1::" : "std::");
        if (g_str_has_prefix(at, "allocator<") || g_str_has_prefix(at, "char_traits<")) {
            const char *end = signature_next(signature_next(at)), *next = end + (*end == ' ');
            if (*next == '>' || *next == ',')
                return (Edit){end, ""};
        }
    }
    return (Edit){comma + 1, nullptr};
}

static void append_normalised(GString *key, const char *start, const char *end, KeyKind kind)
{
    const char *copied = start;
    for (const char *at = start; at < end;) {
        Edit edit = {at + 1, nullptr};
        Closure closure;
        if (kind != KEY_VARIANT && parse_closure(at, &closure))
            edit = (Edit){closure.end, "{lambda}"};
        else if (is_word_byte(*at))
            edit = edit_word(at);
        else if (*at == ',' && kind != KEY_VARIANT)
            edit = edit_comma(at);
        else if (*at == ' ' && !(at > start && is_word_byte(at[-1]) && is_word_byte(at[1])))
            edit.replacement = "";
        const char *next = MIN(edit.end, end);
        if (edit.replacement) {
            g_string_append(g_string_append_len(key, copied, at - copied), edit.replacement);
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
        append_normalised(key, name, name + strlen(name), kind);
    } else {
        Signature parts = signature_split(name);
        append_normalised(key, parts.name, kind == KEY_BARE ? parts.parameters : parts.suffix, kind);
        g_string_append(key, parts.suffix);
    }
    if (kind != KEY_VARIANT)
        flatten_fortran(key);
}

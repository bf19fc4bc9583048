#include "symbols/names/short_names.h"

#include "symbols/names/signature.h"

#include <string.h>

/* How much of a name to show. */
typedef struct {
    int template_depth;
    bool has_parameters, has_folders;
} Form;

static const Form forms[] = {
    {0, false, false}, {1, false, false}, {0, true, false}, {2, false, false}, {1, true, true},
};

/* A form that adds more bytes than this gives way to quoting only the words that differ, a few at most. */
constexpr int MOST_ADDED = 60;
constexpr int MOST_QUOTED_WORDS = 6;

static void append_part(GString *out, const char *at, const char *end, Form form)
{
    int depth = 0;
    for (const char *start = at; at < end;) {
        bool is_attached = at > start && (at[-1] != ' ' || *at == '<') && !strchr(":.", at[-1]);
        bool opens_arguments = is_attached && *at == '<';
        bool is_hidden = (opens_arguments && depth >= form.template_depth) ||
                         (is_attached && *at == '(' && !form.has_parameters && !depth);
        const char *next = is_hidden || !strchr("<(", *at) ? signature_next(at) : at + 1;
        next = MIN(next, end);
        /* A "<" that never closes is text, unless a tool has cut the name. */
        is_hidden = is_hidden && strchr(">).", next[-1]);
        if (!is_hidden) {
            depth += (opens_arguments && next == at + 1) - (*at == '>' && depth);
            g_string_append_len(out, at, next - at);
        } else if (next[-1] == '.') {
            g_string_append(out, "<…");
        } else if (at[-1] == ' ') { /* as in "operator< <char>" */
            g_string_truncate(out, out->len - (out->len && out->str[out->len - 1] == ' '));
        }
        at = next;
    }
}

/* Go and Java put a package's whole path before its functions. */
static const char *skip_folders(const char *name)
{
    size_t length = strcspn(name, " <([{");
    const char *last = memrchr(name, '/', length);
    return last && name[length] != ' ' && memchr(name, '/', (size_t)(last - name)) && strchr(last, '.')
               ? last + 1
               : name;
}

static char *shorten(const char *text, Form form)
{
    if (!strpbrk(text, "<(/"))
        return g_strdup(text);
    Signature parts = signature_split(text);
    /* Spaces that are no part of a signature mark a label, in which every word may matter. */
    if (parts.name == text && text[strcspn(text, " <(")] == ' ' && !strstr(text, "operator"))
        return g_strdup(text);
    GString *out = g_string_sized_new(32);
    const char *name = form.has_folders ? parts.name : skip_folders(parts.name);
    append_part(out, name, form.has_parameters ? parts.suffix : parts.parameters, form);
    if (!g_str_has_prefix(parts.suffix, " [with "))
        g_string_append(out, parts.suffix);
    return out->len ? g_string_free(out, false) : g_string_free(g_string_append(out, text), false);
}

typedef struct {
    const char *full;
    char *shown;
} Entry;

typedef void (*Refine)(Entry **group, guint count, const void *data);

static int compare_entries(gconstpointer first, gconstpointer second)
{
    const Entry *a = *(Entry *const *)first, *b = *(Entry *const *)second;
    int order = strcmp(a->shown, b->shown);
    return order ? order : strcmp(a->full, b->full);
}

/* Refines each group of different names that show alike, and keeps only those groups in `entries`. */
static void refine_clashes(GPtrArray *entries, Refine refine, const void *data)
{
    g_ptr_array_sort(entries, compare_entries);
    Entry **all = (Entry **)entries->pdata;
    guint kept = 0;
    for (guint first = 0, end = 0; first < entries->len; first = end) {
        while (end < entries->len && g_str_equal(all[first]->shown, all[end]->shown))
            end++;
        if (g_str_equal(all[first]->full, all[end - 1]->full))
            continue;
        refine(all + first, end - first, data);
        while (first < end)
            all[kept++] = all[first++];
    }
    g_ptr_array_set_size(entries, (gint)kept);
}

static void show(Entry *entry, char *text)
{
    g_free(entry->shown);
    entry->shown = text;
}

static void try_form(Entry **group, guint count, const void *form)
{
    g_auto(GStrv) longer = g_new0(char *, count + 1);
    bool helps = false;
    for (guint i = 0; i < count; i++) {
        longer[i] = shorten(group[i]->full, *(const Form *)form);
        if (strlen(longer[i]) > strlen(group[i]->shown) + MOST_ADDED)
            return;
        helps |= !g_str_equal(longer[i], longer[0]);
    }
    for (guint i = 0; helps && i < count; i++)
        show(group[i], g_strdup(longer[i]));
}

/* The group is sorted, so its first and last names share what all do. */
static void quote_difference(Entry **group, guint count, const void *)
{
    const char *first = group[0]->full, *last = group[count - 1]->full;
    size_t shared = 0;
    while (first[shared] == last[shared])
        shared++;
    bool is_in_word = is_word_byte(first[shared]) || is_word_byte(last[shared]);
    while (is_in_word && shared && is_word_byte(first[shared - 1]))
        shared--;
    for (guint i = 0; i < count; i++) {
        const char *word = group[i]->full + shared, *end = word;
        while (*end && !is_word_byte(*end))
            end++;
        while (is_word_byte(*end))
            end++;
        if (end > word)
            show(group[i], g_strdup_printf("%s …%.*s", group[i]->shown, (int)(end - word), word));
    }
}

static void show_in_full(Entry **group, guint count, const void *)
{
    for (guint i = 0; i < count; i++)
        show(group[i], g_strdup(group[i]->full));
}

/* Those whose shown name another has too. Most have none, and so are never sorted. */
static GPtrArray *find_alike(Entry *entries, guint count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++) {
        if (!g_hash_table_add(seen, entries[i].shown))
            g_hash_table_add(repeated, entries[i].shown);
    }
    GPtrArray *alike = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        if (g_hash_table_contains(repeated, entries[i].shown))
            g_ptr_array_add(alike, &entries[i]);
    }
    return alike;
}

GPtrArray *short_function_names(const char *const *names, guint count)
{
    g_autofree Entry *entries = g_new(Entry, count);
    for (guint i = 0; i < count; i++)
        entries[i] = (Entry){names[i], shorten(names[i], forms[0])};
    g_autoptr(GPtrArray) alike = find_alike(entries, count);
    for (size_t i = 1; i < G_N_ELEMENTS(forms); i++)
        refine_clashes(alike, try_form, &forms[i]);
    for (int i = 0; i < MOST_QUOTED_WORDS; i++)
        refine_clashes(alike, quote_difference, nullptr);
    /* A longer form can be what a name of another group shows. */
    while (alike->len) {
        g_ptr_array_unref(alike);
        alike = find_alike(entries, count);
        refine_clashes(alike, show_in_full, nullptr);
    }

    GPtrArray *shown = g_ptr_array_new_full(count, g_free);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(shown, entries[i].shown);
    return shown;
}

/* The length of the longest shared ending that begins at a separator. One that may be part of a version
 * stays, as in "gcc-9.1" and "gcc-12.1", and so does one that says what a number counts, as in "4 threads".
 */
static size_t shared_suffix(const char *const *names, guint count, size_t skipped)
{
    const char *end = names[0] + strlen(names[0]);
    size_t best = 0;
    for (size_t length = 1;; length++) {
        bool leaves_words = true;
        for (guint i = 0; i < count; i++) {
            const char *name = names[i] + skipped;
            size_t size = strlen(name);
            if (size <= length || name[size - length] != *(end - length))
                return best;
            leaves_words &= strspn(name, "0123456789.") < size - length || strchr("./", *(end - length));
        }
        size_t digits = strspn(end - length + 1, G_CSET_DIGITS);
        if (leaves_words && strchr("._-/ ", *(end - length)) && (digits == 0 || digits > 3))
            best = length;
    }
}

static size_t shared_folder(const char *const *names, guint count)
{
    size_t best = 0;
    for (size_t at = 0;; at++) {
        for (guint i = 0; i < count; i++) {
            if (!names[i][at] || !names[i][at + 1] || names[i][at] != names[0][at])
                return best;
        }
        if (names[0][at] == '/')
            best = at + 1;
    }
}

GPtrArray *short_run_names(const char *const *names, guint count)
{
    size_t folder = count > 1 ? shared_folder(names, count) : 0;
    size_t suffix = count > 1 ? shared_suffix(names, count, folder) : 0;
    GPtrArray *shown = g_ptr_array_new_full(count, g_free);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(shown, g_strndup(names[i] + folder, strlen(names[i]) - folder - suffix));
    return shown;
}

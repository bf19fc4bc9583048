#include "base/error.h"

#include <errno.h>
#include <string.h>

constexpr int LONGEST_COMPARED_WORD = 200;
constexpr int MOST_CHOICES_LISTED = 40;

static void G_GNUC_PRINTF(3, 0) set_error(GError **error, const char *place, const char *format, va_list args)
{
    g_autofree char *cause = g_strdup_vprintf(format, args);
    g_set_error(error, g_quark_from_static_string("profsheet"), 0, "%s%s", place, cause);
}

bool fail(GError **error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    set_error(error, "", format, args);
    va_end(args);
    return false;
}

bool fail_at_line(GError **error, const char *path, guint64 line, const char *format, ...)
{
    g_autofree char *place =
        line ? g_strdup_printf("%s:%" G_GUINT64_FORMAT ": ", path, line) : g_strdup_printf("%s: ", path);
    va_list args;
    va_start(args, format);
    set_error(error, place, format, args);
    va_end(args);
    return false;
}

bool fail_at_offset(GError **error, const char *path, guint64 offset, const char *format, ...)
{
    g_autofree char *place = g_strdup_printf("%s: offset %" G_GUINT64_FORMAT ": ", path, offset);
    va_list args;
    va_start(args, format);
    set_error(error, place, format, args);
    va_end(args);
    return false;
}

bool fail_with_errno(GError **error, const char *path, const char *action)
{
    return fail(error, "%s: cannot %s: %s", path, action, g_strerror(errno));
}

static size_t edit_distance(const char *a, const char *b)
{
    size_t row[LONGEST_COMPARED_WORD + 1];
    size_t length = strnlen(b, LONGEST_COMPARED_WORD);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST_COMPARED_WORD; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j - 1]));
            size_t inserted = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, inserted);
        }
    }
    return row[length];
}

const char *nearest_word(const char *word, const char *const *choices)
{
    const char *nearest = nullptr;
    size_t least = strlen(word) / 3 + 2;
    for (; *choices; choices++) {
        size_t distance = edit_distance(word, *choices);
        if (distance < least) {
            least = distance;
            nearest = *choices;
        }
    }
    return nearest;
}

char *describe_choices(const char *word, const char *const *choices)
{
    if (!*choices)
        return g_strdup("there is none to choose from");
    GString *text = g_string_new(nullptr);
    const char *nearest = nearest_word(word, choices);
    if (nearest)
        g_string_printf(text, "did you mean '%s'? The choices are ", nearest);
    else
        g_string_assign(text, "the choices are ");
    size_t listed = 0;
    for (; choices[listed] && listed < MOST_CHOICES_LISTED; listed++)
        g_string_append_printf(text, "%s%s", listed ? ", " : "", choices[listed]);
    if (choices[listed])
        g_string_append(text, " and more");
    return g_string_free(text, false);
}

#include "model/scrub.h"

#include <string.h>

#define SEPARATORS "/\\"
#define PATH_ENDS " \"'=,;:()[]{}<>"

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

/* "home", "homes", "home1", "Users" and the like, which hold a folder for each login. */
static bool holds_homes(const char *folder, size_t length)
{
    while (length && g_ascii_isdigit(folder[length - 1]))
        length--;
    static const char *const names[] = {"home", "homes", "users", "nethome", "userhome"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strlen(names[i]) == length && g_ascii_strncasecmp(folder, names[i], length) == 0)
            return true;
    }
    return false;
}

static size_t folder_length(const char *folder)
{
    return strcspn(folder, SEPARATORS PATH_ENDS);
}

/* Large sites put one more level above the logins: /global/homes/a/ada, /home1/01234/ada. */
static bool is_bucket(const char *folder, size_t length)
{
    return is_separator(folder[length]) && (length == 1 || strspn(folder, "0123456789") == length);
}

/* The length of the home folder that the absolute `path` begins with, or 0. */
static size_t home_length(const char *path)
{
    const char *own = g_get_home_dir();
    size_t own_length = strlen(own);
    if (own_length > 1 && strncmp(path, own, own_length) == 0 && !folder_length(path + own_length))
        return own_length;
    if (g_str_has_prefix(path, "/root/"))
        return strlen("/root");
    for (const char *at = path; is_separator(*at);) {
        const char *folder = at + 1;
        at = folder + folder_length(folder);
        if (!is_separator(*at) || !holds_homes(folder, (size_t)(at - folder)))
            continue;
        const char *login = at + 1;
        if (is_bucket(login, folder_length(login)))
            login += folder_length(login) + 1;
        /* Windows logins may hold spaces. */
        size_t length = *at == '\\' ? strcspn(login, SEPARATORS) : folder_length(login);
        return (size_t)(login - path) + length;
    }
    return 0;
}

/* Not in the middle of a relative path such as the Go package "example.org/shop/users/db". */
static bool starts_path(const char *text, const char *at)
{
    const char *word = at;
    while (word > text && (g_ascii_isalpha(word[-1]) || word[-1] == '-'))
        word--;
    bool word_is_whole = word == text || strchr(PATH_ENDS "@", word[-1]);
    if (word == at)
        return word_is_whole || (at[-1] == '.' && !g_str_has_prefix(at, "/..")) ||
               (is_separator(at[-1]) && at > text + 1 && at[-2] == ':');
    return word_is_whole && *word == '-'; /* a flag: -I/home/ada */
}

static inline bool has_odd_byte(const guchar *bytes, size_t count)
{
    guchar odd = 0;
    for (size_t i = 0; i < count; i++)
        odd |= (bytes[i] < ' ') | (bytes[i] >= 0x7f) | (bytes[i] == '/') | (bytes[i] == '\\');
    return odd;
}

/* Printable ASCII with no separator, as nearly every name is. In blocks of one size, which compilers
 * vectorise, so the last overlaps the one before. */
static bool is_plain(const char *text)
{
    constexpr size_t BLOCK = 16;
    const guchar *bytes = (const guchar *)text;
    size_t length = strlen(text);
    if (length < BLOCK)
        return !has_odd_byte(bytes, length);
    for (size_t at = 0; at < length; at += BLOCK) {
        if (has_odd_byte(bytes + MIN(at, length - BLOCK), BLOCK))
            return false;
    }
    return true;
}

char *scrub_text(const char *text)
{
    if (is_plain(text))
        return nullptr;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *clean = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at;) {
        size_t home = is_separator(*at) && starts_path(valid, at) ? home_length(at) : 0;
        const char *next = home ? at + home : g_utf8_next_char(at);
        gunichar c = g_utf8_get_char(at);
        if (home)
            g_string_append_c(clean, '~');
        else if (g_unichar_iscntrl(c) || c == 0xfffe || c == 0xffff)
            g_string_append_c(clean, ' ');
        else
            g_string_append_len(clean, at, next - at);
        at = next;
    }
    return g_string_free(clean, g_str_equal(clean->str, text));
}

#include "render/html/template.h"

#include "base/error.h"
#include "base/input.h"
#include "doc/template_file.h"

#include <string.h>

typedef struct {
    char *path;
    GString *text; /* with the line ends that a browser would make, since the script is known by its hash */
} Source;

static void source_clear(Source *source)
{
    g_free(source->path);
    if (source->text)
        g_string_free(source->text, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_clear)

static guint source_line(const Source *source, const char *at)
{
    guint line = 1;
    for (const char *c = source->text->str; c < at; c++)
        line += *c == '\n';
    return line;
}

static bool source_read(Source *source, const char *folder, const char *name, GError **error)
{
    source->path = template_file_find(folder, name, error);
    g_autoptr(Input) input = source->path ? input_open(source->path, error) : nullptr;
    if (!input)
        return false;
    source->text = g_string_new(nullptr);
    size_t length;
    for (const char *line; (line = input_line(input, &length));) {
        if (!g_utf8_validate(line, (gssize)length, nullptr))
            return input_fail(input, error, "this is not UTF-8; save the file in that encoding");
        g_string_append_c(g_string_append(source->text, line), '\n');
    }
    g_strdelimit(source->text->str, "\r", '\n');
    return input_check(input, error);
}

/* The offset just past the first match, and the match if `found` is given; -1 if there is none. */
static int source_find(const Source *source, const char *pattern, char **found)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    int end = -1;
    if (g_regex_match(regex, source->text->str, 0, &match) &&
        g_match_info_fetch_pos(match, 0, nullptr, &end) && found)
        *found = g_match_info_fetch(match, 0);
    return end;
}

static bool source_refuse(const Source *source, const char *pattern, const char *advice, GError **error)
{
    g_autofree char *found = nullptr;
    int end = source_find(source, pattern, &found);
    return end < 0 || fail_at_line(error, source->path, source_line(source, source->text->str + end),
                                   "'%s' %s", g_strdelimit(found, "\n", ' '), advice);
}

/* The page's policy blocks nearly all of these anyway, but a blank in a report would not say why. */
static bool refuse_outside_files(const Source *source, GError **error)
{
    return source_refuse(
        source,
        "<(link|base|iframe|frame|object|embed)\\b|http-equiv|@import|"
        "(\\ssrc(set)?\\s*=|\\burl\\()\\s*+[\"']?+(?!data:|#|\\$\\{file:)",
        "would load something from outside the page; copy the file into the template's folder "
        "and write ${file:NAME} in place of its address",
        error);
}

void data_url_append(GString *text, const char *name, GBytes *bytes)
{
    static const char *const types[][2] = {
        {".png", "image/png"},    {".svg", "image/svg+xml"}, {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},  {".gif", "image/gif"},     {".webp", "image/webp"},
        {".woff2", "font/woff2"}, {".woff", "font/woff"},    {"", "application/octet-stream"}};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    size_t type = 0;
    while (!g_str_has_suffix(lower, types[type][0]))
        type++;
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
    g_string_append_printf(text, "data:%s;base64,", types[type][1]);
    g_string_append(text, base64);
}

static bool append_slot(GString *out, const char *name, const char *folder, const Slot *slots, GError **error)
{
    if (g_str_has_prefix(name, "file:")) {
        g_autoptr(GBytes) bytes = template_file_read(folder, name + strlen("file:"), error);
        if (bytes)
            data_url_append(out, name, bytes);
        return bytes != nullptr;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; slots->name; slots++) {
        if (strcmp(slots->name, name) == 0) {
            g_string_append_len(out, slots->markup->str, (gssize)slots->markup->len);
            return true;
        }
        g_ptr_array_add(names, (void *)slots->name);
    }
    g_ptr_array_add(names, "file:NAME");
    g_ptr_array_add(names, nullptr);
    g_autofree char *choices = describe_choices(name, (const char *const *)names->pdata);
    return fail(error, "there is no slot ${%s}; %s", name, choices);
}

static bool append_filled(GString *out, const Source *source, size_t offset, const char *folder,
                          const Slot *slots, GError **error)
{
    const char *rest = source->text->str + offset;
    for (const char *start; (start = strstr(rest, "${"));) {
        g_string_append_len(out, rest, start - rest);
        size_t size = strcspn(start, "}\n");
        g_autofree char *name = g_strstrip(g_strndup(start + 2, size - 2));
        g_autoptr(GError) cause = nullptr;
        if (start[size] != '}')
            fail(&cause, "this slot has no end; close it with '}'");
        if (cause || !append_slot(out, name, folder, slots, &cause))
            return fail_at_line(error, source->path, source_line(source, start), "%s", cause->message);
        rest = start + size + 1;
    }
    g_string_append(out, rest);
    return true;
}

bool template_append_shell(GString *html, const char *folder, const char *policy, const Slot *slots,
                           GError **error)
{
    g_auto(Source) source = {};
    if (!source_read(&source, folder, "page.html", error) || !refuse_outside_files(&source, error) ||
        !source_refuse(&source, "<script\\b", "would not run; import your code from script/main.js", error))
        return false;
    int head = source_find(&source,
                           "^(\\s|<!--[^<>]*-->)*+<!doctype html>(?1)*+"
                           "<html(\\s+[a-z-]+=(\"[\\w -]*\"|'[\\w -]*'|[\\w-]+))*\\s*>(?1)*+<head>",
                           nullptr);
    if (head < 0)
        return fail_at_line(
            error, source.path, 1,
            "the page must begin with <!DOCTYPE html><html lang=\"en\"><head>; put the rest after that");
    if (source_find(&source, "\\$\\{\\s*sections", nullptr) < 0)
        return fail(error, "%s: the page would hold no report; write ${sections} where it belongs",
                    source.path);
    g_string_append_len(html, source.text->str, head);
    g_string_append(html, policy);
    return append_filled(html, &source, (size_t)head, folder, slots, error);
}

bool template_append_style(GString *css, const char *folder, GError **error)
{
    g_auto(Source) source = {};
    return source_read(&source, folder, "page.css", error) && refuse_outside_files(&source, error) &&
           source_refuse(&source, "</style", "would end the style sheet; write '<' as \\3c", error) &&
           append_filled(css, &source, 0, folder, &(Slot){}, error);
}

/* Modules come after those that they import, and share one scope. */
static bool append_module(GString *script, const char *folder, const char *name, GHashTable *seen,
                          GError **error)
{
    g_auto(Source) source = {};
    g_autofree char *file = g_strconcat("script/", name, nullptr);
    if (!g_hash_table_add(seen, g_strdup(name)))
        return true;
    if (!source_read(&source, folder, file, error) ||
        !source_refuse(&source, "</script|<!--", "would end the script; write '<' as \\x3c", error))
        return false;
    g_autoptr(GString) body = g_string_new(nullptr);
    g_auto(GStrv) lines = g_strsplit(source.text->str, "\n", -1);
    for (guint i = 0; lines[i]; i++) {
        const char *line = lines[i];
        if (!g_str_has_prefix(line, "import ")) {
            g_string_append(body, g_str_has_prefix(line, "export ") ? line + strlen("export ") : line);
            g_string_append_c(body, '\n');
            continue;
        }
        g_auto(GStrv) parts = g_strsplit_set(line, "\"'", 3);
        if (g_strv_length(parts) < 3 || !g_str_has_prefix(parts[1], "./"))
            return fail_at_line(error, source.path, i + 1,
                                "this import cannot be followed; write it on one line, from \"./NAME.js\"");
        g_autoptr(GError) cause = nullptr;
        if (!append_module(script, folder, parts[1] + strlen("./"), seen, &cause))
            return fail_at_line(error, source.path, i + 1, "%s", cause->message);
    }
    g_string_append(script, body->str);
    return true;
}

bool template_append_script(GString *script, const char *folder, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_string_append(script, "\"use strict\";\n");
    return append_module(script, folder, "main.js", seen, error);
}

#include "readers/oneview/rows.h"

#include "base/error.h"
#include "base/xml.h"
#include "readers/typed_number.h"

#include <libxml/HTMLparser.h>
#include <string.h>

constexpr int LARGEST_PAGE = 256 << 20;

static void row_clear(void *row)
{
    g_strfreev(((PageRow *)row)->cells);
}

/* Browsers copy some spaces as no-break ones. */
static void tidy_blanks(char *cell)
{
    for (const char *at = typed_text_trim(cell); *at; at++, cell++) {
        bool is_no_break = at[0] == '\xc2' && at[1] == '\xa0';
        *cell = is_no_break ? ' ' : *at;
        at += is_no_break;
    }
    *cell = '\0';
}

/* Takes the cells. */
static void add_row(GArray *rows, guint64 line, GPtrArray *cells)
{
    bool has_content = false;
    for (guint i = 0; i < cells->len; i++) {
        char *cell = cells->pdata[i];
        tidy_blanks(cell);
        has_content |= cell[strspn(cell, "-:")] != '\0';
    }
    PageRow row = {.line = line, .width = cells->len};
    g_ptr_array_add(cells, nullptr);
    row.cells = (char **)g_ptr_array_free(cells, false);
    if (has_content)
        g_array_append_val(rows, row);
    else
        row_clear(&row);
}

static GPtrArray *split_tabs(const char *line)
{
    GPtrArray *cells = g_ptr_array_new();
    for (const char *end = line;; line = end + 1) {
        end = strchrnul(line, '\t');
        g_ptr_array_add(cells, g_strndup(line, (size_t)(end - line)));
        if (!*end)
            return cells;
    }
}

static GPtrArray *split_markdown(const char *line)
{
    GPtrArray *cells = g_ptr_array_new();
    g_autoptr(GString) cell = g_string_new(nullptr);
    for (const char *at = line + (*line == '|'); *at; at++) {
        /* Converters do not escape the bars of "operator|" and "operator||". */
        bool is_operator = *at == '|' && (g_str_has_suffix(cell->str, "operator") ||
                                          g_str_has_suffix(cell->str, "operator|"));
        if (*at == '|' && !is_operator) {
            g_ptr_array_add(cells, g_strdup(cell->str));
            g_string_truncate(cell, 0);
        } else if (*at != '`') {
            at += *at == '\\' && g_ascii_ispunct(at[1]);
            g_string_append_c(cell, *at);
        }
    }
    if (cell->len)
        g_ptr_array_add(cells, g_strdup(cell->str));
    return cells;
}

static void read_text(const char *text, GArray *rows)
{
    for (guint64 number = 1; *text; number++) {
        size_t length = strcspn(text, "\r\n");
        g_autofree char *line = g_strndup(text, length);
        bool is_markdown = line[strspn(line, " ")] == '|' || !strchr(line, '\t');
        add_row(rows, number, is_markdown ? split_markdown(typed_text_trim(line)) : split_tabs(line));
        text += length;
        text += text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0';
    }
}

static bool is_markup(const char *tag)
{
    static const char *const names[] = {"table", "thead", "tbody", "tr",  "td", "th",     "h3",
                                        "span",  "div",   "ul",    "wbr", "li", "script", "style"};
    if (*tag == '!' || *tag == '/' || g_str_has_prefix(tag, "a href="))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        size_t length = strlen(names[i]);
        if (g_ascii_strncasecmp(tag, names[i], length) == 0 &&
            (tag[length] == '>' || g_ascii_isspace(tag[length])))
            return true;
    }
    return false;
}

/* An HTML parser would take the <int> of an unescaped vector<int> for a tag, and drop it. */
static GString *escape_template_brackets(const char *text)
{
    GString *escaped = g_string_new(nullptr);
    for (const char *bracket; (bracket = strchr(text, '<')); text = bracket + 1) {
        g_string_append_len(escaped, text, bracket - text);
        g_string_append(escaped, is_markup(bracket + 1) ? "<" : "&lt;");
    }
    return g_string_append(escaped, text);
}

static void add_text(GPtrArray *cells, const xmlNode *node)
{
    xmlChar *content = xmlNodeGetContent(node);
    g_ptr_array_add(cells, g_strdup(content ? (const char *)content : ""));
    xmlFree(content);
}

static void collect_rows(const xmlNode *node, GArray *rows)
{
    for (; node; node = node->next) {
        if (xml_is(node, "tr") || xml_is(node, "h3")) {
            GPtrArray *cells = g_ptr_array_new();
            for (const xmlNode *cell = node->children; cell; cell = cell->next) {
                if (xml_is(cell, "td") || xml_is(cell, "th"))
                    add_text(cells, cell);
            }
            if (xml_is(node, "h3"))
                add_text(cells, node);
            add_row(rows, (guint64)MAX(xmlGetLineNo(node), 0), cells);
        } else if (node->type == XML_ELEMENT_NODE) {
            collect_rows(node->children, rows);
        }
    }
}

static bool read_html(const char *path, const char *text, GArray *rows, GError **error)
{
    const char *last_row = g_strrstr(text, "<tr");
    if (last_row && !strstr(last_row, "</table>") && !strstr(last_row, "</html>"))
        return fail_at_line(error, path, 0,
                            "the page ends within a table, so it is cut short; save it again");
    g_autoptr(GString) escaped = escape_template_brackets(text);
    g_autoptr(xmlDoc) document =
        htmlReadMemory(escaped->str, (int)escaped->len, nullptr, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET);
    if (document)
        collect_rows(document->children, rows);
    return true;
}

GArray *oneview_read_rows(Input *input, GError **error)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(PageRow));
    g_array_set_clear_func(rows, row_clear);
    size_t size = 0;
    const char *text = input_peek(input, LARGEST_PAGE + 1, &size), *path = input_path(input);
    if (size > LARGEST_PAGE || strlen(text) != size) {
        fail_at_line(error, path, 0, "%s",
                     size > LARGEST_PAGE ? "the page is over 256 MiB, which is the limit"
                                         : "the page holds a zero byte; save it again");
        return nullptr;
    }
    if (!strstr(text, "</td>") && !strstr(text, "</html>") && !strstr(text, "</title>"))
        read_text(text, rows);
    else if (!read_html(path, text, rows, error))
        return nullptr;
    return g_steal_pointer(&rows);
}

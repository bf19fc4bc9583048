#include "render/html/markup.h"

#include "render/escape.h"
#include "render/sheet.h"

#include <string.h>

/* Past this many columns a table is wider than paper, and page.css wraps its rows. */
constexpr int PAPER_COLUMNS = 11;

void markup_append(GString *html, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        g_string_append_len(html, format, mark - format);
        if (mark[1] == 'u')
            number_append_fixed(html, va_arg(args, guint), 0);
        else if (mark[1] == 'm')
            g_string_append(html, va_arg(args, const char *));
        else
            escape_markup(html, va_arg(args, const char *));
    }
    g_string_append(html, format);
    va_end(args);
}

void markup_append_attribute(GString *html, const char *name, const char *value)
{
    if (value)
        markup_append(html, " %m=\"%s\"", name, value);
}

void markup_append_name(GString *html, const char *name)
{
    g_autofree char *copy = g_strdup(name);
    for (char *part = copy; *part;) {
        size_t size = strspn(part, "_:/,");
        size += strcspn(part + size, "_:/,");
        size += strspn(part + size, "_:/,");
        char next = part[size];
        part[size] = '\0';
        markup_append(html, next ? "%s<wbr>" : "%s", part);
        part += size;
        *part = next;
    }
}

const char *link_if_safe(const char *link)
{
    static const char *const schemes[] = {"http:", "https:", "mailto:"};
    if (!link || link[strcspn(link, ":/?#")] != ':')
        return link;
    for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++) {
        if (g_ascii_strncasecmp(link, schemes[i], strlen(schemes[i])) == 0)
            return link;
    }
    return nullptr;
}

void markup_append_span(GString *html, const Span *span)
{
    const char *link = link_if_safe(span->link);
    bool is_muted = span->style & SPAN_MUTED, is_strong = span->style & SPAN_STRONG;
    bool is_code = span->style & SPAN_CODE;
    const char *tag = link ? "a" : is_muted || span->hover ? "span" : nullptr;
    if (tag) {
        markup_append(html, "<%m", tag);
        markup_append_attribute(html, "href", link);
        markup_append_attribute(html, "title", span->hover);
        markup_append(html, is_muted ? " class=\"muted\">" : ">");
    }
    markup_append(html, "%m%m%s%m%m", is_strong ? "<strong>" : "", is_code ? "<code>" : "", span->text,
                  is_code ? "</code>" : "", is_strong ? "</strong>" : "");
    if (tag)
        markup_append(html, "</%m>", tag);
}

void markup_append_spans(GString *html, const GArray *spans)
{
    for (guint i = 0; i < spans->len; i++)
        markup_append_span(html, &g_array_index(spans, Span, i));
}

static void append_cell_attributes(GString *html, Value value, const Column *column)
{
    static const char *const tones[] = {[TONE_PLAIN] = "",
                                        [TONE_MUTED] = " muted",
                                        [TONE_FASTER] = " faster",
                                        [TONE_SLOWER] = " slower",
                                        [TONE_MARKED] = " marked"};
    bool is_dash = is_absent(value.number) && !value.text;
    bool is_change = value.tone == TONE_FASTER || value.tone == TONE_SLOWER;
    bool is_pointed = is_change && !column->style.is_signed && !column->style.suffix && !column->is_text;
    g_autofree char *classes = g_strconcat(column->is_text ? " text" : "", value.is_strong ? " strong" : "",
                                           tones[is_dash && !value.tone ? TONE_MUTED : value.tone],
                                           is_pointed ? " pointed" : "", nullptr);
    markup_append_attribute(html, "class", *classes ? classes + 1 : nullptr);
    if (is_change) {
        g_string_append(html, " style=\"--strength:");
        number_append_fixed(html, value.strength, 2);
        g_string_append_c(html, '"');
    }
}

void markup_append_cell(GString *html, Value value, const Column *column, bool names_row)
{
    g_string_append(html, names_row ? "<th scope=\"row\"" : "<td");
    append_cell_attributes(html, value, column);
    g_string_append_c(html, '>');
    g_autoptr(GString) text = g_string_new(nullptr);
    value_append(text, value, column->style);
    markup_append_span(
        html, &(Span){text->str, value.text && column->is_code ? SPAN_CODE : 0, value.link, nullptr});
    value_append_margin(g_string_truncate(text, 0), value, column->style);
    markup_append(html, text->len ? "<small>%s</small>" : "", text->str);
    g_string_append(html, names_row ? "</th>" : "</td>");
}

void markup_open_table(GString *html, const char *name, const char *kind, guint column_count)
{
    markup_append(html, "<div class=\"frame\" role=\"group\" aria-label=\"%s\" tabindex=\"0\">", name);
    markup_append(html, "<table class=\"%m%m\" style=\"--columns:%u\">", kind,
                  column_count > PAPER_COLUMNS ? " wide" : "", column_count);
}

void markup_close_table(GString *html)
{
    g_string_append(html, "</table></div>\n");
}

#include "report/layout_text.h"

#include "base/error.h"
#include "report/values.h"

#include <string.h>

/* Copies `text` up to its next ${name}, with blanks collapsed, and moves past that. Returns the name, or
 * nullptr at the end and at a "${" that is not closed. "$$" is one dollar sign. */
static char *next_value(const char **text, GString *before)
{
    const char *at = *text;
    for (; *at && !g_str_has_prefix(at, "${"); at += g_str_has_prefix(at, "$$") ? 2 : 1) {
        if (!g_ascii_isspace(*at) || !g_ascii_isspace(at[1]))
            g_string_append_c(before, g_ascii_isspace(*at) ? ' ' : *at);
    }
    const char *end = strchr(at, '}');
    *text = end ? end + 1 : at;
    return end ? g_strndup(at + 2, (size_t)(end - at - 2)) : nullptr;
}

bool layout_string_check(const char *text, GError **error)
{
    g_autoptr(GString) ignored = g_string_new(nullptr);
    for (;;) {
        g_autofree char *name = next_value(&text, ignored);
        if (!name)
            return !*text || fail(error, "'${' has no '}'; write '$$' for a plain dollar sign");
        if (!value_check_name(name, error))
            return false;
    }
}

const char *layout_string(View *view, const char *text)
{
    g_autoptr(GString) result = g_string_new(nullptr);
    while (text) {
        g_autofree char *name = next_value(&text, result);
        if (!name)
            return view_printf(view, "%s", result->str);
        const char *value = value_look_up(view, name);
        if (!value)
            break;
        g_string_append(result, value);
    }
    return nullptr;
}

static bool append_content(View *view, const xmlNode *element, Span style, GArray *spans)
{
    for (const xmlNode *node = element->children; node; node = node->next) {
        Span span = style;
        if (node->type == XML_TEXT_NODE) {
            span.text = layout_string(view, (const char *)node->content);
            if (!span.text)
                return false;
            g_array_append_val(spans, span);
        } else if (node->type == XML_ELEMENT_NODE) {
            span.style |= xml_is(node, "b")       ? SPAN_STRONG
                          : xml_is(node, "code")  ? SPAN_CODE
                          : xml_is(node, "muted") ? SPAN_MUTED
                                                  : 0;
            span.link = xml_is(node, "a") ? view_printf(view, "%s", xml_attribute(node, "href")) : span.link;
            if (!append_content(view, node, span, spans))
                return false;
        }
    }
    return true;
}

bool layout_text_append(View *view, const xmlNode *element, GArray *spans)
{
    g_autoptr(GArray) content = g_array_new(false, true, sizeof(Span));
    if (!append_content(view, element, (Span){}, content))
        return false;
    guint first = spans->len;
    bool is_after_blank = true;
    for (guint i = 0; i < content->len; i++) {
        Span span = g_array_index(content, Span, i);
        span.text += is_after_blank ? strspn(span.text, " ") : 0;
        if (!*span.text)
            continue;
        is_after_blank = g_str_has_suffix(span.text, " ");
        g_array_append_val(spans, span);
    }
    if (spans->len > first && is_after_blank) {
        Span *last = &g_array_index(spans, Span, spans->len - 1);
        last->text = view_printf(view, "%.*s", (int)strlen(last->text) - 1, last->text);
    }
    return spans->len > first;
}

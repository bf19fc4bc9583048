#include "render/html/sections.h"

#include "render/figure.h"
#include "render/html/markup.h"
#include "render/html/matrix_view.h"

/* In CSS pixels: the page's column, and a phone's. */
constexpr int CHART_WIDTH = 1040;
constexpr int NARROW_CHART_WIDTH = 358;

typedef struct {
    GString *html;
    Theme *theme;
    GPtrArray *views;
} Writer;

static void append_blocks(Writer *writer, const GPtrArray *blocks);

/* What shows only sometimes is hidden by attribute, which holds even where styles are blocked. */
static void append_chart(Writer *writer, const Block *block)
{
    g_string_append(writer->html, "<div class=\"broad\">");
    render_inline_chart(writer->html, block->chart, writer->theme, CHART_WIDTH);
    g_string_append(writer->html, "</div><div class=\"narrow\" hidden>");
    render_inline_chart(writer->html, block->chart, writer->theme, NARROW_CHART_WIDTH);
    g_string_append(writer->html, "</div>");
}

static void append_table_row(GString *html, const GArray *columns, const Value *cells)
{
    const Column *first = &g_array_index(columns, Column, 0);
    g_string_append(html, "<tr>");
    markup_append_cell(html, cells[0], first, true);
    for (guint i = 1; i < columns->len; i++)
        markup_append_cell(html, cells[i], &g_array_index(columns, Column, i), false);
    g_string_append(html, "</tr>\n");
}

static void append_table(Writer *writer, const Block *block)
{
    GString *html = writer->html;
    const GArray *columns = block->table.columns, *cells = block->table.cells;
    if (!columns->len)
        return;
    markup_open_table(html, "Table", "plain", columns->len - 1);
    g_string_append(html, "<thead><tr>");
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = &g_array_index(columns, Column, i);
        g_autofree char *title = column_title(column);
        const char *tag = title && *title ? "th" : "td";
        markup_append(html, column->is_text ? "<%m class=\"text\"" : "<%m", tag);
        markup_append_attribute(html, "title", column->help);
        g_string_append_c(html, '>');
        markup_append_name(html, title ? title : "");
        markup_append(html, "</%m>", tag);
    }
    g_string_append(html, "</tr></thead>\n<tbody>");
    for (guint first = 0; first + columns->len <= cells->len; first += columns->len)
        append_table_row(html, columns, &g_array_index(cells, Value, first));
    g_string_append(html, "</tbody>");
    markup_close_table(html);
}

static void append_matrix(Writer *writer, const Block *block)
{
    MatrixView *view = matrix_view_new(block->matrix);
    markup_append(writer->html, block->matrix->key ? "<div data-matrix=\"%u\">" : "<div>",
                  writer->views->len);
    matrix_view_append(writer->html, view);
    if (block->matrix->key && !writer->views->len)
        g_string_append(writer->html,
                        "<noscript><p class=\"note\">With scripts allowed, the tables have every row and "
                        "metric, and can be sorted and searched.</p></noscript>");
    g_string_append(writer->html, "</div>");
    if (block->matrix->key)
        g_ptr_array_add(writer->views, view);
    else
        matrix_view_free(view);
}

static void append_choice(Writer *writer, const Block *block)
{
    for (guint i = 0; i < block->options->len; i++) {
        const Option *option = block->options->pdata[i];
        markup_append(writer->html, "<div class=\"option\"%m><p class=\"choosing\"><strong>%s</strong> ",
                      option->is_printed ? "" : " hidden", option->label);
        markup_append_spans(writer->html, block->text);
        g_string_append(writer->html, "</p>\n");
        append_blocks(writer, option->blocks);
        g_string_append(writer->html, "</div>\n");
    }
}

static const struct {
    const char *tag, *class_name;
    void (*append_content)(Writer *writer, const Block *block); /* nullptr where the text is the content */
} block_kinds[] = {
    [BLOCK_PARAGRAPH] = {"p", nullptr, nullptr},
    [BLOCK_LEAD] = {"p", "lead", nullptr},
    [BLOCK_NOTE] = {"p", "note", nullptr},
    [BLOCK_BULLET] = {"li", nullptr, nullptr},
    [BLOCK_HEADING] = {"h3", nullptr, nullptr},
    [BLOCK_CHART] = {"figure", "chart", append_chart},
    [BLOCK_TABLE] = {"figure", nullptr, append_table},
    [BLOCK_MATRIX] = {"figure", nullptr, append_matrix},
    [BLOCK_CHOICE] = {"div", "choice", append_choice},
    [BLOCK_PAGE_BREAK] = {"div", "page-break", nullptr},
};

static void append_block(Writer *writer, const Block *block)
{
    GString *html = writer->html;
    markup_append(html, "<%m", block_kinds[block->kind].tag);
    markup_append_attribute(html, "class", block_kinds[block->kind].class_name);
    markup_append_attribute(html, "id", block->id);
    g_string_append_c(html, '>');
    if (!block_kinds[block->kind].append_content) {
        markup_append_spans(html, block->text);
    } else {
        block_kinds[block->kind].append_content(writer, block);
        if (block->kind != BLOCK_CHOICE && block->text->len) {
            g_string_append(html, "<figcaption>");
            markup_append_spans(html, block->text);
            g_string_append(html, "</figcaption>");
        }
    }
    markup_append(html, "</%m>\n", block_kinds[block->kind].tag);
}

static void append_blocks(Writer *writer, const GPtrArray *blocks)
{
    bool is_in_list = false;
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        if (block->medium == MEDIUM_PAPER)
            continue;
        if (is_in_list != (block->kind == BLOCK_BULLET))
            g_string_append(writer->html, is_in_list ? "</ul>\n" : "<ul>\n");
        is_in_list = block->kind == BLOCK_BULLET;
        append_block(writer, block);
    }
    g_string_append(writer->html, is_in_list ? "</ul>\n" : "");
}

void sections_append(GString *html, const Document *document, Theme *theme, GPtrArray *views)
{
    Writer writer = {html, theme, views};
    for (guint i = 0; i < document->sections->len; i++) {
        const Section *section = document->sections->pdata[i];
        if (section->medium == MEDIUM_PAPER)
            continue;
        g_string_append(html, "<section");
        markup_append_attribute(html, "id", section->id);
        g_string_append(html, ">\n");
        if (section->title && *section->title)
            markup_append(html, "<h2%m>%s</h2>\n", section->hides_title ? " class=\"unseen\"" : "",
                          section->title);
        append_blocks(&writer, section->blocks);
        g_string_append(html, "</section>\n");
    }
}

void sections_append_links(GString *html, const Document *document)
{
    for (guint i = 0; i < document->sections->len && document->sections->len > 1; i++) {
        const Section *section = document->sections->pdata[i];
        if (section->medium != MEDIUM_PAPER && section->id && section->title && *section->title)
            markup_append(html, "<a href=\"#%s\">%s</a>\n", section->id, section->title);
    }
}

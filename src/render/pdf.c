#include "render/pdf.h"

#include "doc/picture.h"
#include "doc/plot/plot.h"
#include "render/pdf/grid.h"

/* A paragraph of so few lines stays with the chart or table after it. */
constexpr int INTRODUCTION_LINES = 4;

/* Shares of a page: a chart is cut only if it is this tall, and this much room would go to waste. */
constexpr double LEAST_SPLIT_CHART = 0.4;
constexpr double LEAST_SPLIT_ROOM = 0.3;

static const ParagraphStyle title_style = {2.1, 1.15, .after = 0.25, .style = SPAN_STRONG};
static const ParagraphStyle subtitle_style = {1, 1.35, .after = 1.1, .style = SPAN_MUTED};
static const ParagraphStyle section_style = {1.45, 1.2, 2.3, 0.5, .style = SPAN_STRONG};
static const ParagraphStyle caption_style = {0.87, 1.35, 1.7, 0.6, .style = SPAN_MUTED};
static const ParagraphStyle text_styles[] = {
    [BLOCK_PARAGRAPH] = {1, 1.38, 0.55, 0.55, .style = 0},
    [BLOCK_LEAD] = {1.16, 1.4, 0.55, 0.7, .style = 0},
    [BLOCK_NOTE] = {0.85, 1.35, 0.4, 0.6, .style = SPAN_MUTED},
    [BLOCK_BULLET] = {1, 1.38, 0.25, 0.25, .indent = 1.1},
    [BLOCK_HEADING] = {1.08, 1.25, 1.5, 0.45, .style = SPAN_STRONG},
};

static Paragraph *block_paragraph(const Pager *pager, const Block *block, ParagraphStyle style)
{
    return paragraph_new(pager, (const Span *)(void *)block->text->data, block->text->len, style,
                         pager->area.width);
}

static Paragraph *plain_paragraph(const Pager *pager, const char *text, ParagraphStyle style, double width)
{
    return paragraph_new(pager, &(Span){.text = text}, text != nullptr, style, width);
}

static void place_drawing(Pager *pager, const Drawing *drawing, double height_after)
{
    pager_require(pager, drawing->height + height_after);
    canvas_drawing(pager->canvas, drawing, (Point){pager->area.x, pager->y});
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = drawing->marks->pdata[i];
        pager_link(
            pager, mark->link,
            (Box){pager->area.x + mark->box.x, pager->y + mark->box.y, mark->box.width, mark->box.height});
    }
    pager->y += drawing->height;
}

/* The rows from `first_row` on: all, or those that should go on this page or the next. */
static Drawing *lay_out_chart(const Pager *pager, const Chart *chart, guint first_row, double caption_height)
{
    PlotOptions options = {pager->area.width, pager->small, .first_row = first_row,
                           .room = MAX(pager_room(pager, true) - caption_height, pager->area.height / 2)};
    g_autoptr(Drawing) whole = plot_chart(chart, pager->theme, options, nullptr);
    double room = pager_room(pager, false) - caption_height, page = pager->area.height;
    if (whole->height <= room || whole->height < LEAST_SPLIT_CHART * page || room < LEAST_SPLIT_ROOM * page)
        return g_steal_pointer(&whole);
    /* The second part should be more than a stray row. */
    options.room = whole->end_row == chart->row_count ? MIN(room, 0.8 * whole->height) : room;
    g_autoptr(Drawing) part = plot_chart(chart, pager->theme, options, nullptr);
    return part->end_row < chart->row_count ? g_steal_pointer(&part) : g_steal_pointer(&whole);
}

static void write_chart(Pager *pager, const Block *block)
{
    Paragraph *caption = block_paragraph(pager, block, caption_style);
    caption->style.before = caption->line_count ? 0.6 : 0;
    caption->style.after = 1.1;
    double caption_height = paragraph_height(caption) + caption->style.before * pager->em;
    pager_space(pager, pager->em);
    guint row = 0;
    do {
        if (row > 0)
            pager_break(pager);
        g_autoptr(Drawing) drawing = lay_out_chart(pager, block->chart, row, caption_height);
        place_drawing(pager, drawing, caption_height);
        row = drawing->end_row;
    } while (row < block->chart->row_count);
    paragraph_write(caption, pager);
}

/* Links lead to an empty paragraph, which goes wherever the next thing does. */
static Paragraph *hold_anchor(Pager *pager, const char *id)
{
    Paragraph *anchor = plain_paragraph(pager, nullptr, (ParagraphStyle){1, 1, .before = 1.1}, 0);
    anchor->id = id;
    paragraph_hold(anchor, pager);
    return anchor;
}

static bool is_printed(const Block *block)
{
    return block->medium != MEDIUM_SCREEN;
}

static bool precedes_exhibit(const GPtrArray *blocks, guint index)
{
    while (++index < blocks->len) {
        const Block *next = blocks->pdata[index];
        if (is_printed(next))
            return next->kind >= BLOCK_CHART && next->kind <= BLOCK_CHOICE;
    }
    return false;
}

static void write_text(Pager *pager, const Block *block, bool is_before_exhibit)
{
    Paragraph *paragraph = block_paragraph(pager, block, text_styles[block->kind]);
    paragraph->id = block->id;
    if (block->kind == BLOCK_HEADING && block->text->len > 0) {
        paragraph->bookmark = g_array_index(block->text, Span, 0).text;
        paragraph_hold(paragraph, pager);
    } else if (is_before_exhibit && pager->held->len > 0 && paragraph->line_count <= INTRODUCTION_LINES) {
        paragraph->style.after = 0.9;
        paragraph_hold(paragraph, pager);
    } else {
        paragraph_write(paragraph, pager);
    }
}

static void write_blocks(Pager *pager, const GPtrArray *blocks);

static void write_choice(Pager *pager, const Block *block)
{
    for (guint i = 0; i < block->options->len; i++) {
        const Option *option = block->options->pdata[i];
        if (!option->is_printed)
            continue;
        g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
        g_array_append_vals(spans, (Span[]){{option->label, .style = SPAN_STRONG}, {.text = " "}}, 2);
        g_array_append_vals(spans, block->text->data, block->text->len);
        ParagraphStyle style = {1, 1.38, 1.5, 0.45, .style = 0};
        paragraph_hold(
            paragraph_new(pager, (const Span *)(void *)spans->data, spans->len, style, pager->area.width),
            pager);
        write_blocks(pager, option->blocks);
    }
}

static void write_exhibit(Pager *pager, const Block *block)
{
    if (block->id)
        hold_anchor(pager, block->id);
    if (block->kind == BLOCK_CHART) {
        write_chart(pager, block);
    } else if (block->kind == BLOCK_CHOICE) {
        write_choice(pager, block);
    } else {
        if (block->text->len > 0)
            paragraph_hold(block_paragraph(pager, block, caption_style), pager);
        if (block->kind == BLOCK_TABLE)
            pager_add_table(pager, &block->table);
        else
            pager_add_matrix(pager, block->matrix);
    }
}

static void write_blocks(Pager *pager, const GPtrArray *blocks)
{
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        if (!is_printed(block))
            continue;
        if (block->kind == BLOCK_PAGE_BREAK)
            pager_break(pager);
        else if (block->kind < G_N_ELEMENTS(text_styles))
            write_text(pager, block, precedes_exhibit(blocks, i));
        else
            write_exhibit(pager, block);
    }
}

static void write_section(Pager *pager, const Section *section)
{
    Paragraph *heading = section->hides_title
                             ? hold_anchor(pager, section->id)
                             : plain_paragraph(pager, section->title, section_style, pager->area.width);
    heading->id = section->id;
    heading->bookmark = pager->section = section->title;
    heading->is_section = true;
    if (!section->hides_title)
        paragraph_hold(heading, pager);
    write_blocks(pager, section->blocks);
    if (pager->held->len > 0)
        pager_require(pager, 0);
}

static void declare_blocks(Pager *pager, const GPtrArray *blocks)
{
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        if (!is_printed(block))
            continue;
        pager_declare(pager, block->id);
        for (guint j = 0; block->options && j < block->options->len; j++) {
            const Option *option = block->options->pdata[j];
            if (option->is_printed)
                declare_blocks(pager, option->blocks);
        }
    }
}

/* In the top right corner. Returns the size that it takes. */
static Point draw_logo(Pager *pager, GBytes *png)
{
    cairo_surface_t *image = picture_decode(png);
    double width = MAX(cairo_image_surface_get_width(image), 1),
           height = MAX(cairo_image_surface_get_height(image), 1);
    double scale = MIN(3.8 * pager->em / height, pager->area.width / 4 / width);
    cairo_t *cairo = pager->canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, pager->area.x + pager->area.width - scale * width, pager->area.y);
    cairo_scale(cairo, scale, scale);
    cairo_set_source_surface(cairo, image, 0, 0);
    /* cairo_paint() on an empty page would drop the page's opening tag. */
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_fill(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(image);
    return (Point){scale * width + pager->em, scale * height};
}

static void write_title(Pager *pager, const Document *document)
{
    Point logo = document->logo ? draw_logo(pager, document->logo) : (Point){0, 0};
    paragraph_write(plain_paragraph(pager, document->title, title_style, pager->area.width - logo.x), pager);
    paragraph_write(plain_paragraph(pager, document->subtitle, subtitle_style, pager->area.width - logo.x),
                    pager);
    pager->y = MAX(pager->y, pager->area.y + logo.y);
}

GBytes *render_pdf(const Document *document, Theme *theme, GError **error)
{
    g_autoptr(GByteArray) output = g_byte_array_new();
    Pager *pager = pager_new(output, theme, document->title);
    g_autoptr(GPtrArray) sections = g_ptr_array_new();
    for (guint i = 0; i < document->sections->len; i++) {
        Section *section = document->sections->pdata[i];
        if (section->medium == MEDIUM_SCREEN)
            continue;
        g_ptr_array_add(sections, section);
        pager_declare(pager, section->id);
        declare_blocks(pager, section->blocks);
    }
    write_title(pager, document);
    for (guint i = 0; i < sections->len; i++)
        write_section(pager, sections->pdata[i]);
    return pager_finish(pager, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&output)) : nullptr;
}

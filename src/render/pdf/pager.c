#include "render/pdf/pager.h"

#include <cairo-pdf.h>
#include <math.h>
#include <string.h>

/* Without a structure tag around its links, Cairo 1.16 writes a damaged file. */
static const char root_tag[] = "Document";

typedef struct {
    guint number;
    bool is_placed;
} Target;

guint32 pager_ink(const Pager *pager, Ink ink)
{
    return theme_colour(pager->theme, (Paint){ink, 0}, false);
}

TextStyle pager_style(const Pager *pager, SpanStyle style, double size)
{
    return text_style(pager->theme, (style & SPAN_CODE) != 0, (style & SPAN_STRONG) != 0, size);
}

static void begin_page(Pager *pager)
{
    PageStyle page = theme_page(pager->theme);
    if (pager_ink(pager, INK_PAPER) != 0xffffff)
        canvas_box(pager->canvas, pager_ink(pager, INK_PAPER), (Box){0, 0, page.width, page.height});
    pager->page++;
    pager->y = pager->area.y;
    pager->footer_section = nullptr;
}

static void write_footer(Pager *pager)
{
    TextStyle style = pager_style(pager, 0, 0.78 * pager->em);
    Box area = pager->area;
    double y = area.y + area.height + 0.5 * area.y + 0.4 * style.size;
    g_autofree char *place =
        g_strjoin("  ·  ", pager->title, pager->page > 1 ? pager->footer_section : nullptr, nullptr);
    g_autofree char *shortened = text_shorten(style, place, 0.9 * area.width);
    g_autofree char *number = g_strdup_printf("%d", pager->page);
    canvas_text(pager->canvas, style, pager_ink(pager, INK_MUTED), shortened, (Point){area.x, y});
    canvas_text(pager->canvas, style, pager_ink(pager, INK_MUTED), number,
                (Point){area.x + area.width - text_width(style, number), y});
    canvas_flush(pager->canvas);
}

Pager *pager_new(GByteArray *output, Theme *theme, const char *title)
{
    PageStyle page = theme_page(theme);
    Pager *pager = g_new(Pager, 1);
    *pager = (Pager){
        .canvas = canvas_new(canvas_pdf_surface(output, page.width, page.height, title)),
        .theme = theme,
        .title = title ? title : "",
        .em = page.font_size,
        .small = MAX(round(2 * 0.85 * page.font_size) / 2, LEAST_FONT_SIZE),
        .area = {page.margin, page.margin, page.width - 2 * page.margin, page.height - 2 * page.margin},
        .held = g_ptr_array_new(),
        .targets = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free),
    };
    cairo_tag_begin(pager->canvas->cairo, root_tag, nullptr);
    begin_page(pager);
    return pager;
}

bool pager_finish(Pager *pager, GError **error)
{
    if (pager->held->len > 0)
        pager_require(pager, 0);
    write_footer(pager);
    cairo_tag_end(pager->canvas->cairo, root_tag);
    bool is_done = canvas_finish(pager->canvas, error);
    g_ptr_array_unref(pager->held);
    g_hash_table_unref(pager->targets);
    g_free(pager);
    return is_done;
}

static void turn_page(Pager *pager)
{
    if (pager->y == pager->area.y)
        return;
    write_footer(pager);
    cairo_show_page(pager->canvas->cairo);
    begin_page(pager);
}

void pager_space(Pager *pager, double height)
{
    /* What follows a heading or caption keeps as close to it as the heading asks. */
    if (pager->held->len == 0)
        pager->space = MAX(pager->space, height);
}

void pager_break(Pager *pager)
{
    pager->space = pager->area.height;
}

double pager_room(const Pager *pager, bool on_new_page)
{
    bool is_top = on_new_page || pager->y == pager->area.y;
    double room = is_top ? pager->area.height : pager->area.y + pager->area.height - pager->y - pager->space;
    for (guint i = 0; i < pager->held->len; i++) {
        const Paragraph *paragraph = pager->held->pdata[i];
        room -= paragraph_height(paragraph) + paragraph->style.after * pager->em;
    }
    return room;
}

void pager_require(Pager *pager, double height)
{
    if (height > pager_room(pager, false) + 1e-6)
        turn_page(pager);
    if (pager->held->len > 0) {
        g_autoptr(GPtrArray) held = pager->held;
        pager->held = g_ptr_array_new();
        for (guint i = 0; i < held->len; i++) {
            ((Paragraph *)held->pdata[i])->style.before = 0;
            paragraph_write(held->pdata[i], pager);
        }
    }
    pager->y += pager->y == pager->area.y ? 0 : pager->space;
    pager->space = 0;
    if (!pager->footer_section)
        pager->footer_section = pager->section;
}

void pager_declare(Pager *pager, const char *id)
{
    if (id && !g_hash_table_contains(pager->targets, id)) {
        Target *target = g_new0(Target, 1);
        target->number = g_hash_table_size(pager->targets);
        g_hash_table_insert(pager->targets, (char *)id, target);
    }
}

/* Tags hold only numbers of our own and escaped URLs, since a stray quote fails the surface. The numbers are
 * whole, since Cairo reads fractions by the locale. */
static void add_tag(Pager *pager, const char *tag, const char *attributes)
{
    canvas_flush(pager->canvas);
    cairo_tag_begin(pager->canvas->cairo, tag, attributes);
    cairo_tag_end(pager->canvas->cairo, tag);
}

static int place_above(const Pager *pager)
{
    return (int)(pager->y - pager->em);
}

void pager_anchor(Pager *pager, const char *id)
{
    Target *target = id ? g_hash_table_lookup(pager->targets, id) : nullptr;
    if (!target || target->is_placed)
        return;
    target->is_placed = true;
    g_autofree char *attributes = g_strdup_printf("name='d%u' x=0 y=%d", target->number, place_above(pager));
    add_tag(pager, CAIRO_TAG_DEST, attributes);
}

void pager_link(Pager *pager, const char *link, Box box)
{
    if (!link)
        return;
    const Target *target = *link == '#' ? g_hash_table_lookup(pager->targets, link + 1) : nullptr;
    if (!target && !g_str_has_prefix(link, "https://") && !g_str_has_prefix(link, "http://"))
        return;
    g_autofree char *url = g_uri_escape_string(link, ":/?#[]@!$&*+,;=%", false);
    g_autofree char *goal =
        target ? g_strdup_printf("dest='d%u'", target->number) : g_strdup_printf("uri='%s'", url);
    g_autofree char *attributes = g_strdup_printf("%s rect=[%d %d %d %d]", goal, (int)box.x, (int)box.y,
                                                  (int)ceil(box.width), (int)ceil(box.height));
    add_tag(pager, CAIRO_TAG_LINK, attributes);
}

void pager_bookmark(Pager *pager, const char *title, bool is_section)
{
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    g_autofree char *place = g_strdup_printf("page=%d pos=[0 %d]", pager->page, place_above(pager));
    int bookmark = cairo_pdf_surface_add_outline(
        cairo_get_target(pager->canvas->cairo), is_section ? CAIRO_PDF_OUTLINE_ROOT : pager->section_bookmark,
        valid, place, 0);
    if (is_section)
        pager->section_bookmark = bookmark;
}

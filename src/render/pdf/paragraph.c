/* Running text: spans of several styles, broken into lines. */
#include "render/pdf/pager.h"

#include <math.h>
#include <string.h>

/* So many lines stay together at either end of a paragraph that a page break cuts. */
constexpr int KEPT_LINES = 2;

typedef struct {
    char *text;
    TextStyle style;
    Ink ink;
    const char *link;
    double x, width;
    guint line;
} Piece;

static void piece_clear(void *piece)
{
    g_free(((Piece *)piece)->text);
}

/* The width of the comma or bracket that has to stay with the end of the span before. */
static double glued_width(TextStyle style, const Span *next)
{
    g_autofree char *glued = g_strndup(next->text, strspn(next->text, ".,;:)!?'"));
    return text_width(style, glued);
}

/* How much of `text` goes on a line that has `room` left of `width`; 0 to start a new line. */
static size_t take(TextStyle style, const char *text, double room, double width, double glued)
{
    size_t length = text_fit(style, text, room, BREAK_AT_SPACE);
    if (!text[length] && glued > 0)
        length = text_fit(style, text, room - glued, BREAK_AT_SPACE);
    if (length > 0)
        return length;
    g_autofree char *word = g_strndup(text, strcspn(text, " "));
    if (room == width)
        return text_break(style, text, width - glued);
    return text_width(style, word) > 0.7 * width ? text_fit(style, text, room - glued, BREAK_IN_NAME) : 0;
}

Paragraph *paragraph_new(const Pager *pager, const Span *spans, guint count, ParagraphStyle style,
                         double width)
{
    Paragraph *paragraph = g_new(Paragraph, 1);
    double size = MAX(style.size * pager->em, LEAST_FONT_SIZE), x = 0;
    *paragraph =
        (Paragraph){style, g_array_new(false, false, sizeof(Piece)), .line_height = style.leading * size};
    g_array_set_clear_func(paragraph->pieces, piece_clear);
    width -= style.indent * pager->em;
    guint line = 0;
    for (const Span *span = spans; span < spans + count; span++) {
        SpanStyle look = span->style | style.style;
        Piece piece = {.style = pager_style(pager, look, size),
                       .ink = span->style & SPAN_MUTED || (look & SPAN_MUTED && !(look & SPAN_STRONG))
                                  ? INK_MUTED
                                  : INK_TEXT,
                       .link = span->link};
        double glued = span + 1 < spans + count
                           ? glued_width(pager_style(pager, span[1].style | style.style, size), span + 1)
                           : 0;
        for (const char *text = span->text; *(text += x == 0 ? strspn(text, " ") : 0);) {
            size_t length = take(piece.style, text, width - x, width, glued);
            if (length > 0) {
                piece.text = g_strndup(text, length);
                piece.x = x;
                piece.line = line;
                x += piece.width = text_width(piece.style, piece.text);
                g_array_append_val(paragraph->pieces, piece);
                paragraph->line_count = line + 1;
            }
            if (*(text += length)) {
                line++;
                x = 0;
            }
        }
    }
    return paragraph;
}

static void paragraph_free(Paragraph *paragraph)
{
    g_array_unref(paragraph->pieces);
    g_free(paragraph);
}

double paragraph_height(const Paragraph *paragraph)
{
    return paragraph->line_count * paragraph->line_height;
}

/* Returns the first piece of the next line. */
static guint write_line(const Paragraph *paragraph, Pager *pager, guint index)
{
    const Piece *pieces = (const Piece *)(void *)paragraph->pieces->data;
    double left = pager->area.x + paragraph->style.indent * pager->em;
    double size = paragraph->line_height / paragraph->style.leading;
    double baseline = pager->y + paragraph->line_height / 2 + TEXT_MIDDLE * size;
    if (index == 0 && paragraph->style.indent > 0)
        canvas_text(pager->canvas, pager_style(pager, 0, size), pager_ink(pager, INK_MUTED), "•",
                    (Point){pager->area.x + 0.2 * pager->em, baseline});
    for (guint line = pieces[index].line; index < paragraph->pieces->len && pieces[index].line == line;
         index++) {
        const Piece *piece = &pieces[index];
        canvas_text(pager->canvas, piece->style, pager_ink(pager, piece->ink), piece->text,
                    (Point){left + piece->x, baseline});
        pager_link(pager, piece->link,
                   (Box){left + piece->x, pager->y, piece->width, paragraph->line_height});
    }
    pager->y += paragraph->line_height;
    return index;
}

void paragraph_write(Paragraph *paragraph, Pager *pager)
{
    guint count = paragraph->line_count;
    pager_space(pager, paragraph->style.before * pager->em);
    pager_require(pager, paragraph->line_height * (count < 2 * KEPT_LINES ? count : KEPT_LINES));
    pager_anchor(pager, paragraph->id);
    if (paragraph->bookmark)
        pager_bookmark(pager, paragraph->bookmark, paragraph->is_section);
    for (guint index = 0, line = 0; index < paragraph->pieces->len; line++) {
        pager_require(pager, paragraph->line_height * (count - line == KEPT_LINES ? KEPT_LINES : 1));
        index = write_line(paragraph, pager, index);
    }
    pager_space(pager, paragraph->style.after * pager->em);
    paragraph_free(paragraph);
}

void paragraph_hold(Paragraph *paragraph, Pager *pager)
{
    pager_space(pager, paragraph->style.before * pager->em);
    g_ptr_array_add(pager->held, paragraph);
}

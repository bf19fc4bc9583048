#include "doc/drawing.h"

#include "base/number.h"

static void mark_free(void *data)
{
    Mark *mark = data;
    g_clear_pointer(&mark->points, g_array_unref);
    g_free(mark);
}

Drawing *drawing_new(double width)
{
    Drawing *drawing = g_new0(Drawing, 1);
    drawing->width = width;
    drawing->marks = g_ptr_array_new_with_free_func(mark_free);
    drawing->strings = g_string_chunk_new(1024);
    return drawing;
}

void drawing_free(Drawing *drawing)
{
    if (!drawing)
        return;
    g_ptr_array_unref(drawing->marks);
    g_string_chunk_free(drawing->strings);
    g_free(drawing);
}

Mark *drawing_add(Drawing *drawing, MarkKind kind, Colour colour, Box box)
{
    Mark *mark = g_new(Mark, 1);
    *mark = (Mark){.kind = kind, .colour = colour, .box = box};
    if (kind == MARK_GRID || kind == MARK_AREA || kind == MARK_LINE)
        mark->points = g_array_new(false, false, sizeof(Point));
    g_ptr_array_add(drawing->marks, mark);
    return mark;
}

Mark *drawing_add_text(Drawing *drawing, Colour colour, TextStyle style, const char *text, Point at,
                       Align align)
{
    double width = text_width(style, text), height = TEXT_HEIGHT * style.size;
    Mark *mark = drawing_add(drawing, MARK_TEXT, colour,
                             (Box){at.x - width * align / 2, at.y - height / 2, width, height});
    mark->text = g_string_chunk_insert(drawing->strings, text);
    mark->style = style;
    mark->align = align;
    return mark;
}

void mark_turn(Mark *text)
{
    Box box = text->box;
    double before = box.width * text->align / 2;
    Point at = {box.x + before, box.y + box.height / 2};
    text->box = (Box){at.x - box.height / 2, at.y + before - box.width, box.height, box.width};
    text->is_turned = true;
}

Point mark_anchor(const Mark *text, Align align)
{
    Box box = text->box;
    double drop = TEXT_MIDDLE * text->style.size;
    return text->is_turned ? (Point){box.x + box.width / 2 + drop, box.y + box.height * (1 - align / 2.0)}
                           : (Point){box.x + box.width * align / 2, box.y + box.height / 2 + drop};
}

void mark_line_to(Mark *mark, double x, double y)
{
    Point point = {x, y};
    g_array_append_val(mark->points, point);
}

void mark_add_segment(Mark *mark, Point from, Point to)
{
    mark_line_to(mark, ABSENT, ABSENT);
    mark_line_to(mark, from.x, from.y);
    mark_line_to(mark, to.x, to.y);
}

/* The names under an upright chart. */
#include "doc/plot/parts.h"

constexpr int LEVEL_LINE_LIMIT = 4;
constexpr int TURNED_LINE_LIMIT = 3;

/* In ems. With ample room a label is better cut than turned. */
constexpr double TURNED_LENGTH = 12.0;
constexpr double AMPLE_ROOM = 8.0;

AxisLabel axis_label_of_row(const Plot *plot, guint row, double x)
{
    const ChartRow *data = &plot->chart->rows[row];
    return (AxisLabel){data->label ? data->label : "", data->hover, data->link,
                       plot_style(plot, data->is_code, data->is_strong), x};
}

static bool can_stand_level(const GArray *labels, double room)
{
    for (guint i = 0; i < labels->len; i++) {
        const AxisLabel *label = &g_array_index(labels, AxisLabel, i);
        g_autoptr(GPtrArray) lines = text_wrap(label->style, label->text, room, LEVEL_LINE_LIMIT + 1);
        if (lines->len > LEVEL_LINE_LIMIT ||
            text_least_width(label->style, label->text, BREAK_IN_NAME) > room)
            return false;
    }
    return true;
}

void plot_all_labels(Plot *plot, const GArray *labels, double pitch)
{
    double top = plot->y + 0.6 * plot->em, bottom = top, room = pitch - 0.5 * plot->em;
    bool is_level = room >= AMPLE_ROOM * plot->em || can_stand_level(labels, room);
    guint line_limit = is_level ? LEVEL_LINE_LIMIT : CLAMP((guint)(room / plot->line), 1, TURNED_LINE_LIMIT);
    for (guint i = 0; i < labels->len; i++) {
        const AxisLabel *label = &g_array_index(labels, AxisLabel, i);
        g_autoptr(GPtrArray) lines =
            text_wrap(label->style, label->text, is_level ? room : TURNED_LENGTH * plot->em, line_limit);
        for (guint j = 0; j < lines->len; j++) {
            Point at = is_level ? (Point){label->x, top + (j + 0.5) * plot->line}
                                : (Point){label->x + (j - (lines->len - 1) / 2.0) * plot->line, top};
            Mark *mark = plot_text(plot, INK_TEXT, label->style, lines->pdata[j], at,
                                   is_level ? ALIGN_MIDDLE : ALIGN_END);
            if (!is_level)
                mark_turn(mark);
            mark->hover = label->hover;
            mark->link = label->link;
            bottom = MAX(bottom, mark->box.y + mark->box.height);
        }
    }
    plot->y = bottom + 0.1 * plot->em;
}

/* Left and right of a label that is kept inside the drawing. */
static Box label_box(const Plot *plot, const AxisLabel *label)
{
    double width = fmin(text_width(label->style, label->text), plot->options.width / 3);
    return (Box){CLAMP(label->x - width / 2, 0, plot->options.width - width), 0, width, 0};
}

static bool have_room(const Plot *plot, const GArray *labels, guint stride)
{
    double free_from = 0, gap = (stride == 1 ? 0.6 : 1.5) * plot->em;
    for (guint i = 0; i < labels->len; i += stride) {
        Box box = label_box(plot, &g_array_index(labels, AxisLabel, i));
        if (box.x < free_from)
            return false;
        free_from = box.x + box.width + gap;
    }
    return true;
}

void plot_some_labels(Plot *plot, const GArray *labels)
{
    /* Among few labels, unevenly placed ones (1, 2, 4, 64 threads) need not thin out the rest. */
    guint stride = 1;
    while (labels->len > 12 && !have_room(plot, labels, stride))
        stride *= 2;
    Mark *ticks = plot_stroke(plot, MARK_GRID, INK_MUTED);
    double free_from = 0;
    for (guint i = 0; i < labels->len; i += stride) {
        const AxisLabel *label = &g_array_index(labels, AxisLabel, i);
        Box box = label_box(plot, label);
        if (box.x < free_from)
            continue;
        free_from = box.x + box.width + 0.5 * plot->em;
        g_autofree char *text = text_shorten(label->style, label->text, box.width);
        Point at = {box.x + box.width / 2, plot->y + 0.6 * plot->em + plot->line / 2};
        plot_text(plot, INK_MUTED, label->style, text, at, ALIGN_MIDDLE)->hover = label->hover;
        mark_add_segment(ticks, (Point){label->x, plot->y}, (Point){label->x, plot->y + 0.3 * plot->em});
    }
    plot->y += 0.7 * plot->em + plot->line;
}

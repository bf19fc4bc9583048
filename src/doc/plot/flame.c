/* A flame graph that hangs from its roots, each box tinted by its change from the baseline. */
#include "doc/plot/parts.h"

constexpr int DEPTH_LIMIT = 60;

constexpr double LEAST_BOX = 0.15;     /* in ems */
constexpr double LEAST_CHANGE = 0.005; /* of the whole; less gets no colour */
constexpr double LEAST_RISE = 0.02;    /* of the box itself, likewise */

typedef struct {
    double next_x, right; /* where its next child goes, and where it ends */
    guint depth;
    bool is_drawn;
} Placed;

/* `change` is from -1 (gone) to 1 (new). */
static Fill change_fill(const Plot *plot, double change)
{
    if (plot->options.for_print)
        return plot_fill(plot, (Paint){}, change > 0 ? 0 : change < 0 ? 1 : 5);
    if (change == 0)
        return plot_tint(plot, (Paint){INK_OTHER, 0}, 0.5);
    /* In steps, which read more easily than a continuous scale. */
    return plot_tint(plot, (Paint){change > 0 ? INK_SLOWER : INK_FASTER, 0},
                     0.14 + 0.14 * ceil(MIN(fabs(change) * 8, 4)));
}

static Fill box_fill(const Plot *plot, guint row, double total, bool has_baseline)
{
    if (!has_baseline)
        return plot_fill(plot, (Paint){INK_APPLICATION, 2}, 5);
    double value = plot_value(plot, row, 0), before = fmax(plot_value(plot, row, 1), 0);
    double change = (value - before) / MAX(value, before);
    bool counts = fabs(value - before) >= LEAST_CHANGE * total && fabs(change) >= LEAST_RISE;
    return change_fill(plot, counts && !plot->chart->rows[row].is_neutral ? change : 0);
}

static void draw_legend(Plot *plot)
{
    const LegendEntry keys[] = {{"faster than the baseline", .fill = change_fill(plot, -0.3)},
                                {"no clear change", .fill = change_fill(plot, 0)},
                                {"slower", .fill = change_fill(plot, 0.3)}};
    g_autoptr(GArray) legend = g_array_new(false, false, sizeof(LegendEntry));
    g_array_append_vals(legend, keys, G_N_ELEMENTS(keys));
    plot_legend(plot, legend, 0);
}

static void draw_box(Plot *plot, guint row, Fill fill, Box box, bool has_baseline)
{
    Mark *shape = plot_shape(plot, MARK_BOX, fill, box);
    AxisLabel label = axis_label_of_row(plot, row, 0);
    double value = plot_value(plot, row, 0), before = has_baseline ? plot_value(plot, row, 1) : ABSENT;
    shape->hover = plot_hover(plot, "%s\n%s%s%s%s", label.hover ? label.hover : label.text,
                              plot_number(plot, value, value, 3, false), plot_unit(plot),
                              has_baseline ? ", baseline " : "",
                              has_baseline ? plot_number(plot, before, before, 3, false) : "");
    double room = box.width - 0.55 * plot->em;
    if (room >= 4 * plot->em || text_width(label.style, label.text) <= room) {
        g_autofree char *text = text_shorten(label.style, label.text, room);
        plot_text_inside(plot, shape, label.style, text, ALIGN_START);
    }
}

void plot_flame(Plot *plot)
{
    const Chart *chart = plot->chart;
    double total = 0, seam = plot->em / 13, pitch = plot->em * MAX(1.45 * plot->stretch, 1.2);
    bool has_baseline = false, is_cut = false;
    for (guint row = 0; row < chart->row_count; row++) {
        total += chart->rows[row].parent < row ? 0 : fmax(plot_value(plot, row, 0), 0);
        has_baseline |= chart->series_count > 1 && !is_absent(plot_value(plot, row, 1));
    }
    if (has_baseline)
        draw_legend(plot);

    double top = plot->y + seam, width = plot->options.width - seam;
    double depth_limit =
        plot->options.room > 0 ? MIN((plot->options.room - top) / pitch - 3, DEPTH_LIMIT) : DEPTH_LIMIT;
    g_autofree Placed *placed = g_new0(Placed, chart->row_count);
    Placed ground = {seam, plot->options.width, 0, true};
    for (guint row = 0; row < chart->row_count && total > 0; row++) {
        Placed *parent = chart->rows[row].parent < row ? &placed[chart->rows[row].parent] : &ground;
        double x = parent->next_x,
               size = fmin(width * fmax(plot_value(plot, row, 0), 0) / total, parent->right - x);
        if (!parent->is_drawn || size < LEAST_BOX * plot->em)
            continue;
        if (parent->depth >= depth_limit) {
            is_cut = true;
            continue;
        }
        placed[row] = (Placed){x, x + size, parent->depth + 1, true};
        parent->next_x += size;
        Box box = {x, top + parent->depth * pitch, size - seam, pitch - seam};
        draw_box(plot, row, box_fill(plot, row, total, has_baseline), box, has_baseline);
        plot->y = MAX(plot->y, box.y + pitch);
    }
    plot->y += 0.2 * plot->em;
    plot_caption(plot, is_cut ? "Deeper calls are left out." : total > 0 ? nullptr : "No data", 0);
}

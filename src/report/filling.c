#include "report/filling.h"

#include "report/layout_text.h"

#include <stdlib.h>

bool filling_has_level(const Filling *filling, Level level)
{
    if (level != LEVEL_MODULE && level != LEVEL_CATEGORY)
        return view_has_level(filling->view, level);
    const Breakdown *breakdown = analysis_breakdown(filling->view->analysis, level);
    for (guint run = 0; breakdown->order_count > 1 && run < filling->view->analysis->run_count; run++) {
        if (breakdown_value(breakdown, MEASURE_COVERAGE, breakdown->order[1], run) >= LEAST_SHOWN_COVERAGE)
            return true;
    }
    return false;
}

Block *filling_add(Filling *filling, BlockKind kind, const char *id)
{
    Block *block = blocks_add(filling->blocks, kind);
    block->medium = filling->medium;
    if (id && g_hash_table_add(filling->ids, (void *)id))
        block->id = id;
    return block;
}

Prose filling_prose(Filling *filling, BlockKind kind)
{
    return (Prose){.view = filling->view, .spans = filling_add(filling, kind, nullptr)->text};
}

void filling_caption(Filling *filling, Block *block, const xmlNode *element, const char *usual)
{
    if (attribute_is(element, "caption", "no"))
        return;
    Prose prose = {filling->view, block->text, .style = SPAN_STRONG};
    bool is_figure = block->kind == BLOCK_CHART;
    if (filling->is_numbered)
        say(&prose, is_figure ? "Figure %s. " : "Table %s. ",
            view_printf(filling->view, "%u", is_figure ? ++filling->figure_count : ++filling->table_count));
    prose.style = 0;
    if (!layout_text_append(filling->view, element, block->text))
        say(&prose, "%s", usual);
}

bool attribute_is(const xmlNode *element, const char *name, const char *value)
{
    return g_strcmp0(xml_attribute(element, name), value) == 0;
}

int attribute_count(const xmlNode *element, const char *name, int usual)
{
    const char *text = xml_attribute(element, name);
    return text ? (int)strtol(text, nullptr, 10) : usual;
}

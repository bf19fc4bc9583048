#include "report/elements.h"

#include "report/findings/findings.h"
#include "report/layout_text.h"

enum { USUAL_FINDINGS = 4 };

static void add_text(Filling *filling, const xmlNode *element, BlockKind kind)
{
    if (!layout_text_append(filling->view, element, filling_add(filling, kind, NULL)->text))
        g_ptr_array_remove_index(filling->blocks, filling->blocks->len - 1);
}

static BlockKind kind_of_style(const xmlNode *element, BlockKind usual)
{
    return attribute_is(element, "style", "lead")     ? BLOCK_LEAD
           : attribute_is(element, "style", "note")   ? BLOCK_NOTE
           : attribute_is(element, "style", "bullet") ? BLOCK_BULLET
           : attribute_is(element, "style", "plain")  ? BLOCK_PARAGRAPH
                                                      : usual;
}

static void fill_text(Filling *filling, const xmlNode *element)
{
    add_text(filling, element, kind_of_style(element, BLOCK_PARAGRAPH));
}

static void fill_heading(Filling *filling, const xmlNode *element)
{
    add_text(filling, element, BLOCK_HEADING);
}

static void fill_page_break(Filling *filling, const xmlNode *element G_GNUC_UNUSED)
{
    filling_add(filling, BLOCK_PAGE_BREAK, NULL);
}

static void fill_findings(Filling *filling, const xmlNode *element)
{
    int most = attribute_count(element, "top", USUAL_FINDINGS);
    findings_append(filling->view, most ? (guint)most : G_MAXINT,
                    filling_add(filling, kind_of_style(element, BLOCK_LEAD), NULL)->text);
}

const Element elements[] = {
    {"text", fill_text, FALSE, TRUE, "style "},
    {"heading", fill_heading, FALSE, TRUE, ""},
    {"page-break", fill_page_break, FALSE, FALSE, ""},
    {"paragraphs", NULL, FALSE, FALSE, ""}, /* only marks where the manifest's go */
    {"findings", fill_findings, TRUE, FALSE, "top style "},
    {"chart", fill_chart, TRUE, TRUE, "name metric top normalised vertical runs caption "},
    {"table", fill_table, TRUE, TRUE, "by columns print again top caption "},
    {"serial-phases", fill_serial_phases, TRUE, TRUE, "caption "},
    {"scaling", fill_scaling, TRUE, FALSE, "caption "},
    {"runs", fill_runs, TRUE, FALSE, "columns caption "},
    {"inlining", fill_inlining, TRUE, FALSE, ""},
    {"method", fill_method, TRUE, FALSE, ""},
    {"notices", fill_notices, TRUE, FALSE, "top "},
    {"glossary", fill_glossary, TRUE, FALSE, ""},
    {"names", fill_names, TRUE, TRUE, "caption "},
    {0},
};

const Element *element_of(const xmlNode *node)
{
    for (const Element *element = elements; element->name; element++) {
        if (xml_is(node, element->name))
            return element;
    }
    return NULL;
}

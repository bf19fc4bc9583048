#include "doc/document.h"

static void block_free(void *data)
{
    Block *block = data;
    g_array_unref(block->text);
    chart_free(block->chart);
    matrix_free(block->matrix);
    g_clear_pointer(&block->table.columns, g_array_unref);
    g_clear_pointer(&block->table.cells, g_array_unref);
    g_clear_pointer(&block->options, g_ptr_array_unref);
    g_free(block);
}

static void option_free(void *option)
{
    g_ptr_array_unref(((Option *)option)->blocks);
    g_free(option);
}

static void section_free(void *section)
{
    g_ptr_array_unref(((Section *)section)->blocks);
    g_free(section);
}

Document *document_new(void)
{
    Document *document = g_new0(Document, 1);
    document->links = g_array_new(false, true, sizeof(Span));
    document->sections = g_ptr_array_new_with_free_func(section_free);
    document->strings = g_string_chunk_new(4096);
    return document;
}

void document_free(Document *document)
{
    if (!document)
        return;
    g_clear_pointer(&document->logo, g_bytes_unref);
    g_array_unref(document->links);
    g_ptr_array_unref(document->sections);
    g_string_chunk_free(document->strings);
    if (document->source)
        document->free_source(document->source);
    g_free(document);
}

const char *document_text(Document *document, const char *text)
{
    return text ? g_string_chunk_insert(document->strings, text) : nullptr;
}

static const char *G_GNUC_PRINTF(2, 0) document_vprintf(Document *document, const char *format, va_list args)
{
    g_autofree char *text = g_strdup_vprintf(format, args);
    return document_text(document, text);
}

const char *document_printf(Document *document, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = document_vprintf(document, format, args);
    va_end(args);
    return text;
}

void table_insert_column(Table *table, guint position, Column column, const Value *cells, guint row_count)
{
    g_array_insert_val(table->columns, position, column);
    for (guint row = 0; row < row_count; row++)
        g_array_insert_val(table->cells, row * table->columns->len + position, cells[row]);
}

Section *document_add_section(Document *document, const char *id, const char *title)
{
    Section *section = g_new0(Section, 1);
    section->id = document_text(document, id);
    section->title = document_text(document, title);
    section->blocks = g_ptr_array_new_with_free_func(block_free);
    g_ptr_array_add(document->sections, section);
    return section;
}

Block *blocks_add(GPtrArray *blocks, BlockKind kind)
{
    Block *block = g_new0(Block, 1);
    block->kind = kind;
    block->text = g_array_new(false, true, sizeof(Span));
    if (kind == BLOCK_TABLE)
        block->table =
            (Table){g_array_new(false, true, sizeof(Column)), g_array_new(false, true, sizeof(Value))};
    if (kind == BLOCK_CHOICE)
        block->options = g_ptr_array_new_with_free_func(option_free);
    g_ptr_array_add(blocks, block);
    return block;
}

Span *block_add_text(Document *document, Block *block, SpanStyle style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Span span = {.text = document_vprintf(document, format, args), .style = style};
    va_end(args);
    g_array_append_val(block->text, span);
    return &g_array_index(block->text, Span, block->text->len - 1);
}

Option *block_add_option(Document *document, Block *block, const char *label)
{
    Option *option = g_new0(Option, 1);
    option->label = document_text(document, label);
    option->blocks = g_ptr_array_new_with_free_func(block_free);
    g_ptr_array_add(block->options, option);
    return option;
}

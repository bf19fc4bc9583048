#include "model/cells.h"

static void sum_repeated_items(CellList *list, CellScratch *scratch)
{
    guint32 kept = 0;
    for (guint32 i = 0; i < list->count; i++) {
        Cell cell = list->cells[i];
        if (cell.item >= scratch->size) {
            size_t size = 2 * (size_t)cell.item + 64;
            scratch->position_of_item = g_renew(guint32, scratch->position_of_item, size);
            memset(scratch->position_of_item + scratch->size, 0, (size - scratch->size) * sizeof(guint32));
            scratch->size = size;
        }
        /* A position left by another list fails this test, so the scratch never needs clearing. */
        guint32 *position = &scratch->position_of_item[cell.item];
        if (*position < kept && list->cells[*position].item == cell.item) {
            list->cells[*position].cost += cell.cost;
        } else {
            *position = kept;
            list->cells[kept++] = cell;
        }
    }
    list->count = kept;
}

void cells_make_room(CellList *list, CellScratch *scratch)
{
    sum_repeated_items(list, scratch);
    if (list->count >= list->capacity / 2) {
        list->capacity = MAX(8, list->capacity * 2);
        list->cells = g_renew(Cell, list->cells, list->capacity);
    }
}

void cells_finish(CellList *list, CellScratch *scratch)
{
    sum_repeated_items(list, scratch);
    list->capacity = list->count;
    list->cells = g_renew(Cell, list->cells, list->capacity);
}

double cells_total(const CellList *list)
{
    double total = 0;
    for (guint32 i = 0; i < list->count; i++)
        total += list->cells[i].cost;
    return total;
}

/* A sparse list of costs. Adding is an append; repeated items are summed whenever the list fills up. */
#pragma once

#include "base/index.h"

typedef struct {
    guint32 item; /* a function, site or frame: the list's owner says which */
    double cost;
} Cell;

/* Starts zeroed. In a finished profile each item occurs once, in no set order. */
typedef struct {
    Cell *cells;
    guint32 count, capacity;
} CellList;

/* Working space for summing, which any number of lists can share. Starts zeroed. */
typedef struct {
    guint32 *position_of_item;
    size_t size;
} CellScratch;

void cells_make_room(CellList *list, CellScratch *scratch);

static inline void cells_add(CellList *list, CellScratch *scratch, guint32 item, double cost)
{
    if (list->count && list->cells[list->count - 1].item == item) {
        list->cells[list->count - 1].cost += cost;
        return;
    }
    if (list->count == list->capacity)
        cells_make_room(list, scratch);
    list->cells[list->count++] = (Cell){item, cost};
}

/* Sums repeated items, and gives back the spare room. */
void cells_finish(CellList *list, CellScratch *scratch);
double cells_total(const CellList *list);

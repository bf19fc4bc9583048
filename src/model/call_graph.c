#include "model/call_graph.h"

double *call_graph_inclusive(const Event *event, FunctionMap map)
{
    (void)event;
    (void)map;
    return NULL; /* PLACEHOLDER */
}

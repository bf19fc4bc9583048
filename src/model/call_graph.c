#include "model/call_graph.h"

#include "base/lists.h"

constexpr double TOLERANCE = 1e-3;
/* Each item in a cycle needs a search of that cycle. The costliest get one, until this many calls were seen.
 */
constexpr int SEARCH_BUDGET = 4 << 20;

typedef struct {
    const Profile *profile;
    const Call *calls;
    guint32 call_count, function_count;
    guint32 item_count; /* with a last one for the functions that the map leaves out */
    guint32 *item;      /* by function */
    guint32 *component; /* by item; items that can reach each other share one */
    double *flow;       /* by function: its own cost and that of its calls */
    double *costs;      /* by item */
} Graph;

static Lists list_calls(const Graph *graph, const guint32 *key_of_caller, guint32 key_count)
{
    g_autofree guint32 *keys = g_new(guint32, graph->call_count);
    for (guint32 i = 0; i < graph->call_count; i++)
        keys[i] = key_of_caller ? key_of_caller[graph->calls[i].caller] : graph->calls[i].caller;
    return lists_by_key(keys, graph->call_count, key_count);
}

static void add_up_costs(Graph *graph, const Event *event)
{
    for (guint thread = 0; thread < event->threads->len; thread++) {
        const CellList *own = &event_costs(event, thread)->functions;
        for (guint32 i = 0; i < own->count; i++) {
            graph->flow[own->cells[i].item] += own->cells[i].cost;
            graph->costs[graph->item[own->cells[i].item]] += own->cells[i].cost;
        }
    }
    for (const Call *call = graph->calls; call < graph->calls + graph->call_count; call++) {
        graph->flow[call->caller] += call->cost;
        if (graph->item[call->caller] != graph->item[call->callee])
            graph->costs[graph->item[call->caller]] += call->cost;
    }
}

/* Tarjan's algorithm, with a stack of its own. A component is named after its first item. */
static void find_components(Graph *graph)
{
    guint32 count = graph->item_count, visited = 0, open_count = 0;
    Lists outgoing = list_calls(graph, graph->item, count);
    g_autofree guint32 *order = g_new0(guint32, count), *lowest = g_new(guint32, count);
    g_autofree guint32 *next = g_new(guint32, count), *parent = g_new(guint32, count);
    g_autofree guint32 *open = g_new0(guint32, count);
    for (guint32 root = 0; root < count; root++) {
        parent[root] = NONE;
        for (guint32 at = order[root] ? NONE : root; at != NONE;) {
            if (!order[at]) {
                lowest[at] = order[at] = ++visited;
                next[at] = outgoing.starts[at];
                graph->component[at] = NONE;
                open[open_count++] = at;
            }
            if (next[at] == outgoing.starts[at + 1]) {
                while (lowest[at] == order[at] && graph->component[at] == NONE)
                    graph->component[open[--open_count]] = at;
                at = parent[at];
                continue;
            }
            guint32 callee = graph->item[graph->calls[outgoing.values[next[at]]].callee];
            if (!order[callee]) {
                parent[callee] = at;
                at = callee;
                continue;
            }
            if (graph->component[callee] == NONE)
                lowest[at] = MIN(lowest[at], lowest[callee]);
            next[at]++;
        }
    }
    lists_clear(&outgoing);
}

static guint32 component_of(const Graph *graph, guint32 function)
{
    return graph->component[graph->item[function]];
}

/* Callgrind names a function f'2 while it runs within itself. Returns the length of "f" there, else 0. */
static size_t outer_name_length(const char *name)
{
    const char *mark = strchr(name, '\'');
    size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    return digits && (!mark[digits + 1] || mark[digits + 1] == '\'') ? (size_t)(mark - name) : 0;
}

/* Where recursion has such names, no call to f is made within f. So f's flow is its inclusive cost, with or
 * without its deeper levels. Returns that f for each item which is no more than this, else NONE. */
static guint32 *find_outermost_functions(const Graph *graph)
{
    guint32 *outermost = memset(g_new(guint32, graph->item_count), 0xff, graph->item_count * sizeof(guint32));
    bool has_levels = false;
    for (guint32 function = 0; function < graph->function_count; function++) {
        if (outer_name_length(profile_function(graph->profile, function)->name))
            has_levels = true;
        else
            outermost[graph->item[function]] = function;
    }
    for (guint32 function = 0; function < graph->function_count; function++) {
        guint32 *outer = &outermost[graph->item[function]];
        if (*outer == NONE || (has_levels && *outer == function))
            continue;
        const char *name = profile_function(graph->profile, function)->name;
        const char *outer_name = profile_function(graph->profile, *outer)->name;
        size_t length = outer_name_length(name);
        if (!length || strlen(outer_name) != length || strncmp(name, outer_name, length) != 0)
            *outer = NONE;
    }
    return outermost;
}

typedef struct {
    Lists calls;     /* by caller */
    Lists functions; /* by component */
    bool *is_entry;  /* by function: it also runs with no caller from its own component */
    guint32 *pending;
    guint32 *within, *without; /* by function: the last item, plus one, that it can run within or without */
    guint64 work;
} Search;

static Search search_start(const Graph *graph)
{
    guint32 count = graph->function_count;
    g_autofree guint32 *components = g_new(guint32, count);
    g_autofree double *inflow = g_new0(double, count);
    bool *is_entry = g_new0(bool, count);
    for (const Call *call = graph->calls; call < graph->calls + graph->call_count; call++) {
        inflow[call->callee] += call->cost;
        is_entry[call->callee] |= component_of(graph, call->caller) != component_of(graph, call->callee);
    }
    for (guint32 function = 0; function < count; function++) {
        components[function] = component_of(graph, function);
        is_entry[function] |= inflow[function] < (1 - TOLERANCE) * graph->flow[function];
    }
    return (Search){.calls = list_calls(graph, nullptr, count),
                    .functions = lists_by_key(components, count, graph->item_count),
                    .is_entry = is_entry,
                    .pending = g_new(guint32, count),
                    .within = g_new0(guint32, count),
                    .without = g_new0(guint32, count)};
}

static void search_clear(Search *search)
{
    lists_clear(&search->calls);
    lists_clear(&search->functions);
    g_free(search->is_entry);
    g_free(search->pending);
    g_free(search->within);
    g_free(search->without);
}

/* Marks the functions that can run within the item, or else without it. Returns the cost of the calls into
 * the item from functions that have both marks so far, and adds that of all calls into it to *calls_back. */
static double mark_functions(const Graph *graph, Search *search, guint32 item, bool is_within,
                             double *calls_back)
{
    guint32 component = graph->component[item], count = 0;
    guint32 *marks = is_within ? search->within : search->without;
    for (guint32 i = search->functions.starts[component]; i < search->functions.starts[component + 1]; i++) {
        guint32 function = search->functions.values[i];
        bool is_member = graph->item[function] == item;
        if (is_within ? is_member : !is_member && search->is_entry[function]) {
            marks[function] = item + 1;
            search->pending[count++] = function;
        }
        search->work++;
    }
    double doubtful = 0;
    while (count) {
        guint32 caller = search->pending[--count];
        for (guint32 i = search->calls.starts[caller]; i < search->calls.starts[caller + 1]; i++) {
            const Call *call = &graph->calls[search->calls.values[i]];
            search->work++;
            if (graph->item[call->callee] == item) {
                if (!is_within || graph->item[caller] == item)
                    continue;
                *calls_back += call->cost;
                if (search->without[caller] == item + 1)
                    doubtful += call->cost > 0 ? call->cost : INFINITY;
            } else if (marks[call->callee] != item + 1 && component_of(graph, call->callee) == component) {
                marks[call->callee] = item + 1;
                search->pending[count++] = call->callee;
            }
        }
    }
    return doubtful;
}

static double cost_in_cycle(const Graph *graph, Search *search, guint32 item)
{
    if (search->work > SEARCH_BUDGET)
        return ABSENT;
    double calls_back = 0;
    mark_functions(graph, search, item, false, &calls_back);
    double doubtful = mark_functions(graph, search, item, true, &calls_back);
    double least = graph->costs[item] - calls_back;
    return doubtful <= TOLERANCE * least ? least : ABSENT;
}

static int compare_costliest_first(gconstpointer first, gconstpointer second)
{
    const Cell *a = first, *b = second;
    return (a->cost < b->cost) - (a->cost > b->cost);
}

static void resolve_cycles(Graph *graph)
{
    g_autofree guint32 *sizes = g_new0(guint32, graph->item_count);
    for (guint32 item = 0; item < graph->item_count; item++)
        sizes[graph->component[item]]++;
    g_autofree guint32 *outermost = find_outermost_functions(graph);
    g_autoptr(GArray) unresolved = g_array_new(false, false, sizeof(Cell));
    for (guint32 item = 0; item + 1 < graph->item_count; item++) {
        Cell cell = {item, graph->costs[item]};
        if (sizes[graph->component[item]] == 1)
            continue;
        if (outermost[item] == NONE)
            g_array_append_val(unresolved, cell);
        else
            graph->costs[item] = graph->flow[outermost[item]];
    }
    if (!unresolved->len)
        return;
    g_array_sort(unresolved, compare_costliest_first);
    Search search = search_start(graph);
    for (guint i = 0; i < unresolved->len; i++) {
        guint32 item = g_array_index(unresolved, Cell, i).item;
        graph->costs[item] = cost_in_cycle(graph, &search, item);
    }
    search_clear(&search);
}

double *call_graph_inclusive(const Profile *profile, const Event *event, FunctionMap map)
{
    guint32 function_count = profile->functions->len, item_count = map.item_count + 1, call_count = 0;
    /* A function's calls to itself are already part of its other costs. */
    g_autofree Call *calls = g_new(Call, event->calls->len);
    for (guint i = 0; i < event->calls->len; i++) {
        calls[call_count] = g_array_index(event->calls, Call, i);
        call_count += calls[call_count].caller != calls[call_count].callee;
    }
    g_autofree guint32 *items = g_new(guint32, function_count), *components = g_new(guint32, item_count);
    for (guint32 function = 0; function < function_count; function++)
        items[function] = MIN(map.item_of_function[function], map.item_count);
    g_autofree double *flow = g_new0(double, function_count);
    Graph graph = {profile,        calls,      call_count,
                   function_count, item_count, items,
                   components,     flow,       g_new0(double, item_count)};
    add_up_costs(&graph, event);
    find_components(&graph);
    resolve_cycles(&graph);
    return graph.costs;
}

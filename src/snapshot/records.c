#include "snapshot/records.h"

#include <stddef.h>

#define FIELD(structure, member, kind)                                                                       \
    {.name = #member, .type = (kind), .offset = offsetof(structure, member)}
#define POINTING(structure, member, kind, record)                                                            \
    {.name = #member, .type = (kind), .offset = offsetof(structure, member), .target = (record)}
#define WORD(structure, member, choices)                                                                     \
    {.name = #member, .type = FIELD_WORD, .offset = offsetof(structure, member), .words = (choices)}
#define FIELDS(...) ((const Field[]){__VA_ARGS__, {}})
#define ONE_TEXT FIELDS({.name = "text", .type = FIELD_NAME})

/* Each list is spelt out here, so that renaming something for display cannot change the format. */
static const char *const categories[CATEGORY_COUNT + 1] = {
    [CATEGORY_UNSTATED] = "",    [CATEGORY_APPLICATION] = "application",
    [CATEGORY_MPI] = "mpi",      [CATEGORY_OPENMP] = "openmp",
    [CATEGORY_MATH] = "math",    [CATEGORY_MEMORY] = "memory",
    [CATEGORY_IO] = "io",        [CATEGORY_LIBRARY] = "library",
    [CATEGORY_KERNEL] = "kernel"};
static const char *const figures[FIGURES_STORED + MEASURE_COUNT + 1] = {
    [FIGURES_SAMPLES] = "samples",
    [FIGURES_WALL] = "wall",
    [FIGURES_STORED + MEASURE_COVERAGE] = "stored_coverage",
    [FIGURES_STORED + MEASURE_TIME] = "stored_time",
    [FIGURES_STORED + MEASURE_COST] = "stored_cost",
    [FIGURES_STORED + MEASURE_INCLUSIVE] = "stored_inclusive",
    [FIGURES_STORED + MEASURE_MAX] = "stored_max",
    [FIGURES_STORED + MEASURE_THREADS] = "stored_threads",
    [FIGURES_STORED + MEASURE_DEV_COVERAGE] = "stored_dev_coverage",
    [FIGURES_STORED + MEASURE_DEV_TIME] = "stored_dev_time",
    [FIGURES_STORED + MEASURE_GFLOPS] = "stored_gflops",
    [FIGURES_STORED + MEASURE_WALL] = "stored_wall",
    [FIGURES_STORED + MEASURE_IMBALANCE] = "stored_imbalance",
    [FIGURES_STORED + MEASURE_SAMPLES] = "stored_samples"};
static const char *const scalings[] = {
    [SCALING_UNSTATED] = "", [SCALING_STRONG] = "strong", [SCALING_WEAK] = "weak", nullptr};
static const char *const rules[] = {
    [RULE_REGION] = "region", [RULE_CATEGORY] = "category", [RULE_SAME] = "same", nullptr};
static const char *const selectors[] = {
    [SELECT_FUNCTION] = "function", [SELECT_MODULE] = "module", [SELECT_SOURCE] = "source", nullptr};
static const char *const limits[] = {[LIMIT_RUN] = "run",
                                     [LIMIT_FUNCTION] = "function",
                                     [LIMIT_MODULE] = "module",
                                     [LIMIT_REGION] = "region",
                                     nullptr};
/* A new category or measure needs its word above. */
static_assert(CATEGORY_COUNT == 9 && MEASURE_COUNT == 12);

static const Field thread_list[] = {POINTING(ListHead, event, FIELD_REFERENCE, RECORD_EVENT),
                                    POINTING(ListHead, thread, FIELD_REFERENCE, RECORD_THREAD),
                                    {}};
static const Field fact[] = {FIELD(Fact, key, FIELD_NAME), FIELD(Fact, value, FIELD_NAME), {}};

const Record snapshot_records[RECORD_COUNT] = {
    [RECORD_ENTRY] = {"entry", FIELDS(FIELD(SnapshotEntry, date, FIELD_TEXT),
                                      FIELD(SnapshotEntry, label, FIELD_TEXT))},
    [RECORD_STUDY] = {"study",
                      FIELDS(FIELD(Settings, title, FIELD_TEXT), FIELD(Settings, baseline, FIELD_TEXT),
                             FIELD(Settings, metric, FIELD_TEXT), FIELD(Settings, top, FIELD_INDEX),
                             FIELD(Settings, exact_names, FIELD_FLAG), FIELD(Settings, inlined, FIELD_FLAG),
                             WORD(Settings, scaling, scalings))},
    [RECORD_RULE] = {"rule", FIELDS(WORD(RuleHead, kind, rules), FIELD(RuleHead, name, FIELD_NAME))},
    [RECORD_SELECT] = {"select", FIELDS(WORD(Selector, kind, selectors), FIELD(Selector, glob, FIELD_NAME),
                                        FIELD(Selector, first_line, FIELD_COUNT),
                                        FIELD(Selector, last_line, FIELD_COUNT))},
    [RECORD_LIMIT] = {"limit", FIELDS(WORD(Limit, kind, limits), FIELD(Limit, glob, FIELD_TEXT),
                                      FIELD(Limit, run, FIELD_TEXT), FIELD(Limit, rise, FIELD_NUMBER),
                                      FIELD(Limit, most, FIELD_NUMBER))},
    [RECORD_FLOPS] = {"flops",
                      FIELDS(FIELD(FlopTerm, event, FIELD_NAME), FIELD(FlopTerm, weight, FIELD_AMOUNT))},
    [RECORD_PARAGRAPH] = {"paragraph",
                          FIELDS(FIELD(Paragraph, section, FIELD_TEXT), FIELD(Paragraph, text, FIELD_NAME))},
    [RECORD_REMARK] = {"remark", ONE_TEXT},
    [RECORD_RUN] = {"run", FIELDS(FIELD(Run, name, FIELD_NAME), FIELD(Run, threads, FIELD_COUNT),
                                  FIELD(Run, ranks, FIELD_COUNT))},
    [RECORD_META] = {"meta", fact},
    [RECORD_PROFILE] =
        {"profile",
         FIELDS(FIELD(Profile, format, FIELD_TEXT), FIELD(Profile, run_name, FIELD_TEXT),
                FIELD(Profile, table_key, FIELD_TEXT), FIELD(Profile, execution_key, FIELD_TEXT),
                FIELD(Profile, default_event, FIELD_INDEX), FIELD(Profile, elapsed, FIELD_NUMBER),
                FIELD(Profile, part_count, FIELD_COUNT), FIELD(Profile, stated_threads, FIELD_COUNT),
                FIELD(Profile, stated_ranks, FIELD_COUNT), FIELD(Profile, has_threads, FIELD_FLAG),
                FIELD(Profile, has_ranks, FIELD_FLAG), FIELD(Profile, threads_are_partial, FIELD_FLAG),
                FIELD(Profile, is_process_piece, FIELD_FLAG), FIELD(Profile, stacks_are_broken, FIELD_FLAG),
                FIELD(Profile, is_cut, FIELD_FLAG))},
    [RECORD_FACT] = {"fact", fact},
    [RECORD_NOTICE] = {"notice", ONE_TEXT},
    [RECORD_TEXT] = {"text", ONE_TEXT},
    [RECORD_MODULE] = {"module",
                       FIELDS(FIELD(Module, name, FIELD_NAME), FIELD(Module, path, FIELD_NAME),
                              FIELD(Module, build_id, FIELD_TEXT), FIELD(Module, is_main, FIELD_FLAG))},
    [RECORD_FUNCTION] = {"function",
                         FIELDS(FIELD(Function, name, FIELD_NAME),
                                POINTING(Function, module, FIELD_REFERENCE, RECORD_MODULE),
                                FIELD(Function, file, FIELD_SHARED), FIELD(Function, line, FIELD_COUNT),
                                FIELD(Function, producer, FIELD_SHARED), FIELD(Function, id, FIELD_TEXT),
                                FIELD(Function, parent, FIELD_SHARED), WORD(Function, category, categories))},
    [RECORD_RANGE] = {"range",
                      FIELDS(FIELD(SourceRange, file, FIELD_SHARED), FIELD(SourceRange, first, FIELD_COUNT),
                             FIELD(SourceRange, last, FIELD_COUNT))},
    [RECORD_SITE] = {"site", FIELDS(POINTING(Site, function, FIELD_REFERENCE, RECORD_FUNCTION),
                                    FIELD(Site, file, FIELD_SHARED), FIELD(Site, line, FIELD_COUNT),
                                    POINTING(Site, caller, FIELD_LINK, RECORD_SITE))},
    [RECORD_FRAME] = {"frame", FIELDS(POINTING(Frame, function, FIELD_REFERENCE, RECORD_FUNCTION),
                                      POINTING(Frame, parent, FIELD_LINK, RECORD_FRAME))},
    [RECORD_THREAD] = {"thread", FIELDS(FIELD(Thread, process, FIELD_INTEGER),
                                        FIELD(Thread, id, FIELD_INTEGER), FIELD(Thread, node, FIELD_INDEX),
                                        FIELD(Thread, part, FIELD_COUNT), FIELD(Thread, is_gpu, FIELD_FLAG))},
    [RECORD_EVENT] = {"event",
                      FIELDS(FIELD(Event, kind.name, FIELD_NAME), FIELD(Event, kind.unit, FIELD_NAME),
                             FIELD(Event, kind.scale, FIELD_AMOUNT), FIELD(Event, kind.seconds, FIELD_AMOUNT),
                             FIELD(Event, kind.is_deterministic, FIELD_FLAG),
                             FIELD(Event, profiled_time, FIELD_NUMBER),
                             FIELD(Event, idle_wall, FIELD_AMOUNT))},
    [RECORD_COSTS] = {"costs", thread_list},
    [RECORD_SITE_COSTS] = {"site_costs", thread_list},
    [RECORD_FRAME_COSTS] = {"frame_costs", thread_list},
    [RECORD_FIGURES] = {"figures", FIELDS(POINTING(ListHead, event, FIELD_REFERENCE, RECORD_EVENT),
                                          WORD(ListHead, figure, figures))},
    [RECORD_CALL] = {"call", FIELDS(POINTING(EventCall, event, FIELD_REFERENCE, RECORD_EVENT),
                                    POINTING(EventCall, call.caller, FIELD_REFERENCE, RECORD_FUNCTION),
                                    POINTING(EventCall, call.callee, FIELD_REFERENCE, RECORD_FUNCTION),
                                    FIELD(EventCall, call.cost, FIELD_NUMBER),
                                    FIELD(EventCall, call.count, FIELD_NUMBER))},
    [RECORD_END] = {"end", FIELDS({.name = "lines", .type = FIELD_INTEGER})},
};

GArray *study_rules(const Study *study, RuleKind kind)
{
    return kind == RULE_REGION ? study->regions : kind == RULE_CATEGORY ? study->categories : study->sames;
}

CellList *event_list(Event *event, RecordKind kind, ListHead head)
{
    if (kind == RECORD_FIGURES && head.figure >= FIGURES_STORED)
        return &event->stored[head.figure - FIGURES_STORED];
    if (kind == RECORD_FIGURES)
        return head.figure == FIGURES_SAMPLES ? &event->samples : &event->wall;
    if (head.thread >= event->threads->len)
        g_array_set_size(event->threads, head.thread + 1);
    ThreadCosts *costs = event_costs(event, head.thread);
    return kind == RECORD_COSTS        ? &costs->functions
           : kind == RECORD_SITE_COSTS ? &costs->sites
                                       : &costs->frames;
}

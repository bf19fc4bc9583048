#include "readers/perf/chains.h"

#include "symbols/names/category.h"

constexpr double NOTED_SHARE = 0.10;
constexpr double WITHHELD_SHARE = 1.0 / 3;

typedef enum {
    ROLE_UNSET,
    ROLE_APPLICATION,
    ROLE_NAMELESS, /* in the application */
    ROLE_LIBRARY,
    ROLE_KERNEL,
    ROLE_LAUNCHER, /* the C library's, which calls main */
    ROLE_ROOT,     /* whatever called it is of no interest */
} Role;

/* What the frames from the outermost to this one show. The kernel's are always sound, and do not count. */
typedef enum {
    CHAIN_EMPTY,
    CHAIN_LAUNCHED, /* main must come next */
    /* The next four are broken. */
    CHAIN_ALONE,         /* one function of the application, without the caller that it must have had */
    CHAIN_LIBRARY_ALONE, /* the same for a library's */
    CHAIN_SYSTEM_CALL,   /* that, and then the kernel: most of such a chain is sound */
    CHAIN_SKIPPING,      /* launched, but not into main */
    CHAIN_PLAUSIBLE,
    CHAIN_ROOTED,
} Chain;

static Role role_of(const Profile *profile, const Function *function)
{
    static const char *const roots[] = {"main",
                                        "MAIN__",
                                        "_start",
                                        "start_thread",
                                        "clone",
                                        "clone3",
                                        "__clone",
                                        "__clone3",
                                        "exit",
                                        "_dl_start",
                                        "_dl_start_user",
                                        "_dl_sysdep_start",
                                        "_dl_init",
                                        "__libc_csu_init",
                                        "__run_exit_handlers",
                                        "runtime.goexit.abi0",
                                        "runtime.goexit"};
    Category category = category_of(profile_module(profile, function->module), function);
    if (category == CATEGORY_KERNEL)
        return ROLE_KERNEL;
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        if (g_str_equal(function->name, roots[i]))
            return ROLE_ROOT;
    }
    if (g_str_has_prefix(function->name, "__libc_start_"))
        return ROLE_LAUNCHER;
    if (category != CATEGORY_APPLICATION)
        return ROLE_LIBRARY;
    return g_str_equal(function->name, UNKNOWN_FUNCTION) ? ROLE_NAMELESS : ROLE_APPLICATION;
}

static Chain extend(Chain outer, Role role)
{
    if (role == ROLE_KERNEL && outer == CHAIN_LIBRARY_ALONE)
        return CHAIN_SYSTEM_CALL;
    if (role == ROLE_KERNEL || outer == CHAIN_ROOTED || outer == CHAIN_SKIPPING)
        return outer;
    if (role == ROLE_ROOT || role == ROLE_LAUNCHER)
        return role == ROLE_ROOT ? CHAIN_ROOTED : CHAIN_LAUNCHED;
    if (outer == CHAIN_LAUNCHED)
        return role == ROLE_NAMELESS ? CHAIN_ROOTED : CHAIN_SKIPPING;
    if (outer == CHAIN_EMPTY)
        return role == ROLE_LIBRARY ? CHAIN_LIBRARY_ALONE : CHAIN_ALONE;
    return CHAIN_PLAUSIBLE;
}

/* A Chain for each frame. */
static guint8 *trace_chains(const Profile *profile)
{
    g_autofree guint8 *roles = g_malloc0(profile->functions->len);
    guint8 *chains = g_malloc(profile->frames->len);
    for (guint32 i = 0; i < profile->frames->len; i++) {
        const Frame *frame = profile_frame(profile, i);
        if (roles[frame->function] == ROLE_UNSET)
            roles[frame->function] = role_of(profile, profile_function(profile, frame->function));
        chains[i] =
            extend(frame->parent == NONE ? CHAIN_EMPTY : chains[frame->parent], roles[frame->function]);
    }
    return chains;
}

static void add_by_chain(const CellList *costs, const guint8 *chains, double *totals)
{
    for (guint32 i = 0; i < costs->count; i++)
        totals[chains[costs->cells[i].item]] += costs->cells[i].cost;
}

void chains_judge(Builder *builder, guint32 event, const CellList *cut_frames)
{
    Profile *profile = builder_profile(builder);
    const Event *judged = profile_event(profile, event);
    g_autofree guint8 *chains = trace_chains(profile);
    double all[CHAIN_ROOTED + 1] = {}, cut[CHAIN_ROOTED + 1] = {}, total = 0;
    for (guint thread = 0; chains && thread < judged->threads->len; thread++) {
        add_by_chain(&event_costs(judged, thread)->frames, chains, all);
        total += cells_total(&event_costs(judged, thread)->frames);
    }
    if (total <= 0)
        return;
    add_by_chain(cut_frames, chains, cut);
    double broken = cut[CHAIN_PLAUSIBLE], cut_short = broken;
    for (Chain chain = CHAIN_ALONE; chain <= CHAIN_SKIPPING; chain++) {
        broken += all[chain];
        cut_short += cut[chain];
    }
    if (broken < NOTED_SHARE * total)
        return;
    profile->stacks_are_broken = broken - all[CHAIN_SYSTEM_CALL] >= WITHHELD_SHARE * total;
    builder_add_notice(
        builder, "%s: %s",
        profile->stacks_are_broken
            ? "Inclusive costs are withheld, as over a third of the call chains are broken"
            : "Inclusive costs are too low, as over a tenth of the call chains are broken",
        cut_short < broken / 2
            ? "code without frame pointers hides its callers. Build with -fno-omit-frame-pointer "
              "-mno-omit-leaf-frame-pointer, or record with --call-graph dwarf."
            : "they end before the outermost caller. Keep the binaries at hand, and record deeper stacks "
              "(--call-graph dwarf,65528, or a higher kernel.perf_event_max_stack).");
}

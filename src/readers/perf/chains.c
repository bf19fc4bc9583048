#include "readers/perf/chains.h"

#include "symbols/names/category.h"

#define NOTED_SHARE 0.10
#define WITHHELD_SHARE (1.0 / 3)

typedef enum {
    ROLE_UNSET,
    ROLE_PLAIN,
    ROLE_NAMELESS,
    ROLE_KERNEL,
    ROLE_LAUNCHER, /* the C library's, which calls main */
    ROLE_ROOT,     /* whatever called it is of no interest */
} Role;

/* What the frames from the outermost to this one show. The kernel's are always sound, and do not count. */
typedef enum {
    CHAIN_EMPTY,
    CHAIN_ALONE,    /* one function, without the caller that it must have had */
    CHAIN_LAUNCHED, /* main must come next */
    CHAIN_SKIPPING, /* it did not */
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
    const Module *module = profile_module(profile, function->module);
    if (category_of(module, function) == CATEGORY_KERNEL)
        return ROLE_KERNEL;
    if (g_str_equal(function->name, UNKNOWN_FUNCTION))
        return ROLE_NAMELESS;
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        if (g_str_equal(function->name, roots[i]))
            return ROLE_ROOT;
    }
    return g_str_has_prefix(function->name, "__libc_start_") ? ROLE_LAUNCHER : ROLE_PLAIN;
}

static Chain extend(Chain outer, Role role)
{
    if (role == ROLE_KERNEL || outer == CHAIN_ROOTED || outer == CHAIN_SKIPPING)
        return outer;
    if (role == ROLE_ROOT || role == ROLE_LAUNCHER)
        return role == ROLE_ROOT ? CHAIN_ROOTED : CHAIN_LAUNCHED;
    if (outer == CHAIN_LAUNCHED)
        return role == ROLE_NAMELESS ? CHAIN_ROOTED : CHAIN_SKIPPING;
    return outer == CHAIN_EMPTY ? CHAIN_ALONE : CHAIN_PLAUSIBLE;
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
    double all[CHAIN_ROOTED + 1] = {0}, cut[CHAIN_ROOTED + 1] = {0}, total = 0;
    for (guint thread = 0; chains && thread < judged->threads->len; thread++) {
        add_by_chain(&event_costs(judged, thread)->frames, chains, all);
        total += cells_total(&event_costs(judged, thread)->frames);
    }
    if (total <= 0)
        return;
    add_by_chain(cut_frames, chains, cut);
    double cut_short = cut[CHAIN_ALONE] + cut[CHAIN_PLAUSIBLE];
    double pointerless = all[CHAIN_ALONE] - cut[CHAIN_ALONE] + all[CHAIN_SKIPPING];
    double share = (cut_short + pointerless) / total;
    if (share < NOTED_SHARE)
        return;
    profile->stacks_are_broken = share >= WITHHELD_SHARE;
    builder_add_notice(
        builder, "%s: %s",
        profile->stacks_are_broken
            ? "Inclusive costs are withheld, as over a third of the call chains are broken"
            : "Inclusive costs are too low, as over a tenth of the call chains are broken",
        pointerless > cut_short
            ? "code without frame pointers hides its callers. Build with -fno-omit-frame-pointer, or record "
              "with "
              "--call-graph dwarf."
            : "they end before the outermost caller. Keep the binaries at hand, and record deeper stacks "
              "(--call-graph dwarf,65528, or a higher kernel.perf_event_max_stack).");
}

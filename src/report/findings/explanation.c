/* What explains the difference between a run and the baseline. */
#include "report/findings/finding.h"
#include "report/findings/inlining.h"

constexpr int MOST_NAMED = 3;
constexpr int CONSIDERED = 12;

/* As shares of the difference: a function is named from the first on, and naming stops at the second. Below
 * the third in all, the named ones are no explanation. */
static const double least_part = 0.12, enough = 0.75, least_explained = 0.35;
/* As a share of the baseline's time: smaller moves get no sentence of their own. */
static const double least_stake = 0.015;

typedef struct {
    Findings *findings;
    const Comparison *comparison;
    const Breakdown *breakdown;
    GArray *effects; /* Effect, largest first, without the pairs that are probable inlining */
    double delta;    /* that they add up to */
    double total;    /* the baseline's time */
    double rank;
} Difference;

static Prose begin(const Difference *difference)
{
    Prose prose = findings_add(difference->findings, difference->rank, "#chart-changes");
    prose.level = difference->breakdown->level;
    return prose;
}

static const char *amount(const Difference *difference, double size)
{
    View *view = difference->findings->view;
    return view_amount(view, &view->change, fabs(size));
}

static Verdict verdict_of(const Difference *difference, const Effect *effect)
{
    return difference->comparison->changes[effect->item].verdict;
}

static bool is_backed(const Difference *difference, const Effect *effect)
{
    const Item *item = &difference->breakdown->items[effect->item];
    return change_is_clear(&difference->comparison->changes[effect->item]) && !item->is_waiting &&
           !item->is_unpaired && !(item->is_unknown && difference->breakdown->level == LEVEL_REGION);
}

/* The largest backed effect in this direction, or nullptr. */
static const Effect *largest_towards(const Difference *difference, double direction)
{
    for (guint i = 0; i < difference->effects->len; i++) {
        const Effect *effect = &g_array_index(difference->effects, Effect, i);
        if (effect->size * direction > 0 && is_backed(difference, effect))
            return effect;
    }
    return nullptr;
}

static void say_function(const Prose *prose, const Difference *difference, const Effect *effect)
{
    say(prose, prose->level == LEVEL_REGION ? "%she code at %f" : "%s%f",
        prose->level != LEVEL_REGION ? ""
        : prose->spans->len          ? "t"
                                     : "T",
        effect->item);
    say_origin(prose, effect->item);
    Verdict verdict = verdict_of(difference, effect);
    if (verdict == VERDICT_NEW || verdict == VERDICT_GONE)
        say(prose, " (%s)", verdict_name(verdict));
}

static void say_move(const Prose *prose, const Difference *difference, const Effect *effect)
{
    say_function(prose, difference, effect);
    say(prose, effect->size > 0 ? " adds %s" : " saves %s", amount(difference, effect->size));
}

/* "the 16.4 s that gcc saves". */
static void say_difference(const Prose *prose, const Difference *difference)
{
    say(prose, "the %s that %r %s", amount(difference, difference->delta), difference->comparison->run,
        difference->delta > 0 ? "adds" : "saves");
}

static double waiting_effect(const Difference *difference, Category category)
{

    double sum = 0;
    for (guint32 item = 0; item < difference->breakdown->item_count; item++) {
        if (difference->breakdown->items[item].is_waiting &&
            difference->breakdown->items[item].category == category)
            sum += change_effect(&difference->comparison->changes[item]);
    }
    return sum;
}

/* Where no function's own work is the cause. Returns whether it said something. */
static bool explain_by_rest(const Difference *difference)
{
    Change profiled = profiled_change(difference->findings->analysis, difference->comparison);
    guint32 idle = difference->breakdown->idle_item;
    double idle_effect = idle == NONE ? 0 : change_effect(&difference->comparison->changes[idle]);
    const struct {
        double size;
        const char *where;
    } parts[] = {
        {difference->delta - change_effect(&profiled) + idle_effect, unseen_causes(difference->findings)},
        {waiting_effect(difference, CATEGORY_MPI), "MPI"},
        {waiting_effect(difference, CATEGORY_OPENMP), "waiting for other OpenMP threads"},
    };
    size_t largest = 0;
    for (size_t i = 1; i < G_N_ELEMENTS(parts); i++)
        largest = parts[i].size / difference->delta > parts[largest].size / difference->delta ? i : largest;
    if (parts[largest].size / difference->delta < 0.5)
        return false;
    Prose prose = begin(difference);
    say(&prose, "[%s] of ", parts[largest].size / difference->delta > 0.95 ? "All" : "Most");
    say_difference(&prose, difference);
    say(&prose, " lies in %s.", parts[largest].where);
    difference->findings->has_told_unseen |= largest == 0;
    return true;
}

static void explain_as_spread(const Difference *difference)
{
    const Comparison *comparison = difference->comparison;
    bool is_drift = comparison->drift_verdict == (difference->delta > 0 ? VERDICT_SLOWER : VERDICT_FASTER);
    const Effect *largest = largest_towards(difference, difference->delta);
    Prose prose = begin(difference);
    if (is_drift) {
        say(&prose,
            "The functions of %r all take about %s %s time [together], so look for a cause that they share, "
            "such as the machine or the build.",
            comparison->run, view_percent(prose.view, fabs(comparison->drift)),
            comparison->drift > 0 ? "more" : "less");
        return;
    }
    const Effect *doubtful =
        difference->effects->len ? &g_array_index(difference->effects, Effect, 0) : nullptr;
    if (doubtful && doubtful != largest && doubtful->size / difference->delta >= 0.5) {
        say(&prose, "Much of ");
        say_difference(&prose, difference);
        say(&prose, " shows in %f, but its own change is not clear enough to call it the cause.",
            doubtful->item);
        return;
    }
    say(&prose, "[No single function] clearly explains ");
    say_difference(&prose, difference);
    if (largest) {
        say(&prose, "; the largest part is %s in ", amount(difference, largest->size));
        say_function(&prose, difference, largest);
    }
    say(&prose, ".");
}

/* What may do the work of code that only the other run has: the largest opposite change, if it is in the same
 * kind of code and is much of its own run. */
static const Effect *find_stand_in(const Difference *difference, const Effect *cause, guint without)
{
    const Effect *against = largest_towards(difference, -cause->size);
    const Item *items = difference->breakdown->items;
    return against && items[against->item].category == items[cause->item].category &&
                   fabs(against->size) >= 0.25 * view_total(difference->findings->view, without)
               ? against
               : nullptr;
}

/* Code that only one run has. Returns whether it said something. */
static bool explain_by_presence(const Difference *difference, const Effect *cause)
{
    Verdict verdict = verdict_of(difference, cause);
    if (verdict != VERDICT_NEW && verdict != VERDICT_GONE)
        return false;
    const Comparison *comparison = difference->comparison;
    guint with = verdict == VERDICT_NEW ? comparison->run : comparison->baseline;
    guint without = verdict == VERDICT_NEW ? comparison->baseline : comparison->run;
    const Effect *stand_in = find_stand_in(difference, cause, without);
    if (!stand_in && cause->size / difference->delta > 1.25)
        return false;
    Prose prose = begin(difference);
    say(&prose, prose.view->time.is_time && !stand_in ? "%r loses %s in %f" : "%r spends %s in %f", with,
        amount(difference, cause->size), cause->item);
    say_origin(&prose, cause->item);
    say(&prose, ", which does not appear in %r; ", without);
    if (stand_in)
        say(&prose, "there the same work may be in %f, which takes %s%s.", stand_in->item,
            amount(difference, stand_in->size),
            breakdown_has(difference->breakdown, stand_in->item, with) ? " more" : "");
    else
        say(&prose, "the whole difference is %s.", amount(difference, difference->delta));
    return true;
}

static void explain_by_causes(const Difference *difference, const Effect *const *causes, guint count,
                              double sum)
{
    if (count == 1 && explain_by_presence(difference, causes[0]))
        return;
    Prose prose = begin(difference);
    const Effect *against = largest_towards(difference, -difference->delta);
    if (against && -against->size / sum >= 0.25) {
        say(&prose, "In %r, ", difference->comparison->run);
        say_move(&prose, difference, causes[0]);
        say(&prose, ", while ");
        say_move(&prose, difference, against);
        say(&prose, ".");
        return;
    }
    for (guint i = 0; i < count; i++) {
        say(&prose, "%s", list_separator(i, count));
        say_function(&prose, difference, causes[i]);
    }
    if (sum / difference->delta > 0.995) {
        say(&prose, count > 1 ? " account for all of " : " accounts for all of ");
        say_difference(&prose, difference);
        say(&prose, sum / difference->delta > 1.05 ? ", with a change of %s." : ".", amount(difference, sum));
        return;
    }
    say(&prose, count > 1 ? " account for %s of " : " accounts for %s of ", amount(difference, sum));
    say_difference(&prose, difference);
    say(&prose, ".");
}

/* The largest clear change in each direction, without a claim to explain the whole. */
static void describe_moves(const Difference *difference)
{
    const Effect *moves[] = {largest_towards(difference, 1), largest_towards(difference, -1)};
    Prose prose = {};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        if (!moves[i] || fabs(moves[i]->size) < least_stake * difference->total)
            continue;
        if (prose.spans) {
            say(&prose, ", while ");
        } else {
            prose = begin(difference);
            say(&prose, "In %r, ", difference->comparison->run);
        }
        say_move(&prose, difference, moves[i]);
    }
    if (prose.spans)
        say(&prose, ".");
}

static void explain(const Difference *difference)
{
    const Effect *causes[MOST_NAMED] = {};
    guint count = 0;
    double sum = 0;
    for (guint i = 0; i < difference->effects->len && count < MOST_NAMED && sum / difference->delta < enough;
         i++) {
        const Effect *effect = &g_array_index(difference->effects, Effect, i);
        if (is_backed(difference, effect) && effect->size / difference->delta >= least_part) {
            causes[count++] = effect;
            sum += effect->size;
        }
    }
    if (sum / difference->delta < 0.5 && explain_by_rest(difference)) {
        describe_moves(difference);
        return;
    }
    if (count && sum / difference->delta >= least_explained)
        explain_by_causes(difference, causes, count, sum);
    else
        explain_as_spread(difference);
}

/* Such a pair changes nothing as a whole, so neither of the two explains anything. */
static void take_out_inlining(const Difference *difference)
{
    const Comparison *comparison = difference->comparison;
    g_autoptr(GArray) pairs =
        analysis_probable_inlining(difference->findings->analysis, comparison->baseline, comparison->run);
    for (guint i = 0; i < pairs->len; i++) {
        const ProbableInlining *pair = &g_array_index(pairs, ProbableInlining, i);
        for (guint at = difference->effects->len; at-- > 0;) {
            guint32 function = g_array_index(difference->effects, Effect, at).item;
            if (function == pair->caller || function == pair->inlined)
                g_array_remove_index(difference->effects, at);
        }
    }
}

static void find_difference(Findings *findings, guint run, double rank)
{
    Analysis *analysis = findings->analysis;
    Level level = explaining_level(analysis, analysis->baseline, run);
    const Comparison *comparison = analysis_compare(analysis, level, analysis->baseline, run);
    g_autoptr(GArray) effects = largest_effects(analysis, level, analysis->baseline, run, CONSIDERED);
    Difference difference = {findings,
                             comparison,
                             analysis_breakdown(analysis, level),
                             effects,
                             comparison->whole.delta,
                             effects_add_up(analysis, comparison)
                                 ? comparison->whole.before
                                 : view_total(findings->view, analysis->baseline),
                             rank};
    if (level == LEVEL_FUNCTION)
        take_out_inlining(&difference);
    if (effects_add_up(analysis, comparison) && !runs_tie(analysis, analysis->baseline, run))
        explain(&difference);
    else
        describe_moves(&difference);
}

static void find_inlining(Findings *findings)
{
    g_autoptr(GArray) pairs = inlinings_find(findings->view);
    double stake = pairs->len ? g_array_index(pairs, Inlining, 0).pair.moved /
                                    view_total(findings->view, findings->analysis->baseline)
                              : 0;
    if (stake >= least_stake) {
        Prose prose = findings_add(findings, stake, "#table-function");
        say_inlining(&prose, &g_array_index(pairs, Inlining, 0));
    }
}

void find_explanations(Findings *findings)
{
    Analysis *analysis = findings->analysis;
    const Outcome *outcome = findings->outcome;
    if (!analysis->times_compare || !outcome->is_ranked)
        return;
    find_difference(findings, outcome->focus, RANK_EXPLANATION);
    double loss = 1 / whole_change(analysis, analysis->baseline, outcome->slowest)->speedup - 1;
    if (outcome->slowest != outcome->focus && loss > 0.1 &&
        !runs_tie(analysis, analysis->baseline, outcome->slowest))
        find_difference(findings, outcome->slowest, loss);
    find_inlining(findings);
}

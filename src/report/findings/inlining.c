#include "report/findings/inlining.h"

/* With more runs, only the one in focus is searched. */
constexpr int MOST_SEARCHED = 24;

static void note_pair(GArray *found, ProbableInlining pair, guint run)
{
    for (guint i = 0; i < found->len; i++) {
        Inlining *known = &g_array_index(found, Inlining, i);
        if (known->pair.caller == pair.caller && known->pair.inlined == pair.inlined) {
            guint run_count = known->run_count + 1;
            *known = pair.moved > known->pair.moved ? (Inlining){pair, run, 0} : *known;
            known->run_count = run_count;
            return;
        }
    }
    g_array_append_vals(found, &(Inlining){pair, run, 1}, 1);
}

static int compare_moved(const void *a, const void *b)
{
    double first = ((const Inlining *)a)->pair.moved, second = ((const Inlining *)b)->pair.moved;
    return (first < second) - (first > second);
}

GArray *inlinings_find(View *view)
{
    Analysis *analysis = view->analysis;
    GArray *found = g_array_new(false, false, sizeof(Inlining));
    for (guint run = 0; run < analysis->run_count && analysis->times_compare; run++) {
        if (run == analysis->baseline ||
            (analysis->run_count > MOST_SEARCHED && run != view_outcome(view)->focus))
            continue;
        g_autoptr(GArray) pairs = analysis_probable_inlining(analysis, analysis->baseline, run);
        for (guint i = 0; i < pairs->len; i++)
            note_pair(found, g_array_index(pairs, ProbableInlining, i), run);
    }
    g_array_sort(found, compare_moved);
    return found;
}

void say_inlining(const Prose *prose, const Inlining *inlining)
{
    View *view = prose->view;
    say(prose, "The %s that move between %f and %f in %r",
        view_amount(view, &view->change, inlining->pair.moved), inlining->pair.caller, inlining->pair.inlined,
        inlining->run);
    if (inlining->run_count > 1)
        say(prose, " (and likewise in %s other %s)", number_in_words(view, inlining->run_count - 1),
            inlining->run_count > 2 ? "runs" : "run");
    say(prose, " are probable inlining, not a change of speed.");
}

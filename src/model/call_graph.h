/* Inclusive cost from caller-callee pairs.
 *
 * An item's own cost plus that of the calls that leave it counts a stack once for each time the stack enters
 * the item. That is the answer unless a call can lead back into the item, and then such calls are taken off.
 * Pairs do not always show whether a call was made from within the item. */
#pragma once

#include "model/inclusive.h"

/* By item, in counts. ABSENT where recursion leaves more than 0.1 % of it undetermined. A call that costs 0
 * is taken for one whose cost is not known. */
double *call_graph_inclusive(const Profile *profile, const Event *event, FunctionMap map);

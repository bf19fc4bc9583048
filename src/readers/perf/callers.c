#include "readers/perf/callers.h"

constexpr int USUAL_DEEPEST_CHAIN = 127;

bool callers_are_recorded(const Attribute *attribute)
{
    return (attribute->sample_type & PERF_SAMPLE_CALLCHAIN) != 0;
}

/* false if no code is at the address. */
static bool push(Stack *stack, Processes *processes, const AddressSpace *space, guint64 address)
{
    guint32 function = stack->depth < DEEPEST_STACK ? processes_function(processes, space, address) : NONE;
    if (function != NONE)
        stack->functions[stack->depth++] = function;
    return function != NONE;
}

/* Each context begins with the address that was interrupted. Return addresses follow, and the call is just
 * before each. Returns the count of addresses that were in the program. */
static guint32 add_chain(Stack *stack, const Attribute *attribute, const Sample *sample, Processes *processes,
                         const AddressSpace *user_space)
{
    const AddressSpace *space = nullptr;
    bool is_interrupted = false, is_sampled = false;
    guint32 count = 0, user_count = 0;
    for (Cursor chain = sample->chain; cursor_left(&chain);) {
        guint64 address = cursor_u64(&chain);
        if (address >= (guint64)PERF_CONTEXT_MAX) {
            bool is_user = address == (guint64)PERF_CONTEXT_USER;
            space = is_user                                   ? user_space
                    : address == (guint64)PERF_CONTEXT_KERNEL ? processes_kernel_space(processes)
                                                              : nullptr;
            is_interrupted = true;
            is_sampled = !count && is_user == (sample->mode == PERF_RECORD_MISC_USER);
            continue;
        }
        /* Without a frame pointer, what comes next was read from some other data. */
        if (!is_sampled && !push(stack, processes, space, address - !is_interrupted) && space == user_space)
            return user_count;
        count++;
        user_count += space == user_space;
        is_interrupted = is_sampled = false;
    }
    stack->is_cut = count >= (attribute->deepest_chain ? attribute->deepest_chain : USUAL_DEEPEST_CHAIN);
    return user_count;
}

static void add_unwound(Stack *stack, MachineState *state, bool is_sampled, Processes *processes,
                        const AddressSpace *space)
{
    UnwindStep step = UNWIND_CALLER;
    for (; step == UNWIND_CALLER; is_sampled = false) {
        guint64 address = state->pc - !state->pc_is_exact;
        Place place = processes_place(processes, space, address);
        step = is_sampled || push(stack, processes, space, address)
                   ? code_unwind(place.code, place.offset, state)
                   : UNWIND_LOST;
    }
    stack->is_cut = step == UNWIND_LOST;
}

void callers_add(Stack *stack, const Header *header, const Sample *sample, Processes *processes,
                 const AddressSpace *space)
{
    const Attribute *attribute = header_attribute(header, sample->attribute);
    if (add_chain(stack, attribute, sample, processes, space) > 1 || !cursor_left(&sample->rest))
        return;
    MachineState state;
    if (sample_user_state(header, sample, &state)) {
        add_unwound(stack, &state, sample->mode == PERF_RECORD_MISC_USER, processes, space);
        return;
    }
    for (Cursor calls = sample_branch_calls(attribute, sample); cursor_left(&calls);) {
        Cursor call = cursor_slice(&calls, BRANCH_SIZE);
        push(stack, processes, space, cursor_u64(&call));
    }
}

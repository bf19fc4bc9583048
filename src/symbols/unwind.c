#include "symbols/unwind.h"

#include <dwarf.h>

constexpr int CACHED_FRAMES = 4096;
constexpr int DEEPEST_EXPRESSION = 16;

typedef struct {
    int machine;
    int stack_pointer;
    guint32 preserved; /* the registers that a caller gets back, and so may find its own frame by */
    guint64 code_mask; /* Arm signs return addresses in their top bits */
} Architecture;

static const Architecture architectures[] = {
    {EM_X86_64, 7, 0xf048, G_MAXUINT64},
    {EM_AARCH64, 31, 0x3ff80000, (G_GUINT64_CONSTANT(1) << 48) - 1},
};

typedef struct {
    guint64 address;
    Dwarf_Frame *frame; /* nullptr where the binary has none */
} CachedFrame;

struct Unwinder {
    Binary *binary;
    const Architecture *architecture; /* nullptr if it cannot unwind */
    Dwarf_CFI *exception_frames;
    CachedFrame cache[CACHED_FRAMES];
};

Unwinder *unwinder_new(Binary *binary)
{
    Unwinder *unwinder = g_new0(Unwinder, 1);
    GElf_Ehdr file;
    if (!binary || !gelf_getehdr(binary_elf(binary), &file))
        return unwinder;
    unwinder->binary = binary;
    unwinder->exception_frames = dwarf_getcfi_elf(binary_elf(binary));
    for (size_t i = 0; i < G_N_ELEMENTS(architectures); i++) {
        if (architectures[i].machine == file.e_machine)
            unwinder->architecture = &architectures[i];
    }
    return unwinder;
}

void unwinder_free(Unwinder *unwinder)
{
    if (!unwinder)
        return;
    for (size_t i = 0; i < CACHED_FRAMES; i++)
        free(unwinder->cache[i].frame);
    dwarf_cfi_end(unwinder->exception_frames);
    g_free(unwinder);
}

static Dwarf_Frame *frame_at(Unwinder *unwinder, guint64 address)
{
    CachedFrame *cached = &unwinder->cache[hash_number(0, address) % CACHED_FRAMES];
    if (cached->address == address)
        return cached->frame;
    free(cached->frame);
    *cached = (CachedFrame){address, nullptr};
    if (dwarf_cfi_addrframe(unwinder->exception_frames, address, &cached->frame) != 0 &&
        dwarf_cfi_addrframe(dwarf_getcfi(binary_dwarf(unwinder->binary)), address, &cached->frame) != 0)
        cached->frame = nullptr;
    return cached->frame;
}

static bool read_stack(const MachineState *state, guint64 address, guint64 *value)
{
    Cursor stack = state->stack;
    cursor_seek(&stack, address - state->stack_address);
    *value = cursor_u64(&stack);
    return !stack.failed;
}

static bool read_register(const MachineState *state, guint64 number, guint64 *value)
{
    if (number >= MOST_REGISTERS || !(state->known >> number & 1))
        return false;
    *value = state->registers[number];
    return true;
}

/* The value of an operation that takes nothing from the expression's stack. */
static bool read_operand(const Dwarf_Op *op, const MachineState *state, guint64 frame_address, guint64 *value)
{
    bool is_known = true;
    if (op->atom == DW_OP_call_frame_cfa) {
        *value = frame_address;
    } else if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31) {
        *value = op->atom - DW_OP_lit0;
    } else if (op->atom >= DW_OP_const1u && op->atom <= DW_OP_consts) {
        *value = op->number;
    } else if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31) {
        is_known = read_register(state, op->atom - DW_OP_breg0, value);
        *value += op->number;
    } else if (op->atom == DW_OP_bregx || op->atom == DW_OP_regx) {
        is_known = read_register(state, op->number, value);
        *value += op->atom == DW_OP_bregx ? op->number2 : 0;
    } else {
        is_known = false;
    }
    return is_known;
}

/* Those that compilers and linkers use for frames: stubs, realigned stacks and signal handlers. */
static bool apply_operator(guint8 atom, guint64 *left, guint64 right)
{
    switch (atom) {
    case DW_OP_plus:
        *left += right;
        return true;
    case DW_OP_minus:
        *left -= right;
        return true;
    case DW_OP_mul:
        *left *= right;
        return true;
    case DW_OP_and:
        *left &= right;
        return true;
    case DW_OP_shl:
        *left <<= right % 64;
        return true;
    case DW_OP_ge:
        *left = (gint64)*left >= (gint64)right;
        return true;
    default:
        return false;
    }
}

static bool evaluate(const Dwarf_Op *ops, size_t count, const MachineState *state, guint64 frame_address,
                     guint64 *result)
{
    guint64 values[DEEPEST_EXPRESSION] = {};
    size_t depth = 0;
    for (const Dwarf_Op *op = ops; op < ops + count && op->atom != DW_OP_stack_value; op++) {
        if (depth && op->atom == DW_OP_plus_uconst) {
            values[depth - 1] += op->number;
        } else if (depth && op->atom == DW_OP_deref) {
            if (!read_stack(state, values[depth - 1], &values[depth - 1]))
                return false;
        } else if (depth > 1 && apply_operator(op->atom, &values[depth - 2], values[depth - 1])) {
            depth--;
        } else if (depth == DEEPEST_EXPRESSION || !read_operand(op, state, frame_address, &values[depth++])) {
            return false;
        }
    }
    *result = depth ? values[depth - 1] : 0;
    return depth > 0;
}

/* The value that a register had in the caller. */
static UnwindStep restore(Dwarf_Frame *frame, int number, const MachineState *state, guint64 frame_address,
                          guint64 *value)
{
    Dwarf_Op room[3], *ops = nullptr;
    size_t count = 0;
    if (dwarf_frame_register(frame, number, room, &ops, &count) != 0)
        return UNWIND_LOST;
    if (!count && ops) /* "undefined" */
        return UNWIND_OUTERMOST;
    if (!count) /* "same value" */
        return read_register(state, (guint64)number, value) ? UNWIND_CALLER : UNWIND_LOST;
    if (!evaluate(ops, count, state, frame_address, value))
        return UNWIND_LOST;
    if (ops[count - 1].atom == DW_OP_stack_value || ops[count - 1].atom == DW_OP_regx)
        return UNWIND_CALLER;
    /* In an epilogue the rule still names the slot, below the stack pointer, that the value has left. */
    if (*value < state->stack_address)
        return read_register(state, (guint64)number, value) ? UNWIND_CALLER : UNWIND_LOST;
    return read_stack(state, *value, value) ? UNWIND_CALLER : UNWIND_LOST;
}

static UnwindStep step_by_frame(const Architecture *architecture, Dwarf_Frame *frame, MachineState *state)
{
    Dwarf_Op *ops = nullptr;
    size_t count = 0;
    guint64 frame_address = 0, value = 0;
    bool is_signal = false;
    int return_register = dwarf_frame_info(frame, nullptr, nullptr, &is_signal);
    if (dwarf_frame_cfa(frame, &ops, &count) != 0 || !evaluate(ops, count, state, 0, &frame_address))
        return UNWIND_LOST;
    MachineState callee = *state;
    UnwindStep step = restore(frame, return_register, &callee, frame_address, &state->pc);
    state->pc &= architecture->code_mask;
    state->pc_is_exact = is_signal;
    state->known = 0;
    machine_set_register(state, architecture->stack_pointer, frame_address);
    for (int number = 0; number < MOST_REGISTERS; number++) {
        if (!(architecture->preserved >> number & 1))
            continue;
        UnwindStep found = restore(frame, number, &callee, frame_address, &value);
        /* libdw takes some preserved registers without a rule for undefined. */
        if (found == UNWIND_CALLER || (found == UNWIND_OUTERMOST && read_register(&callee, number, &value)))
            machine_set_register(state, number, value);
    }
    return step;
}

/* Arm's stubs have no frame information: they leave the stack alone, and return to the link register. */
static UnwindStep step_by_link_register(MachineState *state)
{
    constexpr int LINK_REGISTER = 30;
    if (!state->pc_is_exact || !read_register(state, LINK_REGISTER, &state->pc))
        return UNWIND_LOST;
    state->pc_is_exact = false;
    state->known &= ~(1U << LINK_REGISTER);
    return UNWIND_CALLER;
}

UnwindStep unwinder_step(Unwinder *unwinder, guint64 offset, MachineState *state)
{
    guint64 address = 0;
    if (!unwinder->architecture || !binary_address(unwinder->binary, offset, &address))
        return UNWIND_LOST;
    Dwarf_Frame *frame = frame_at(unwinder, address);
    UnwindStep step =
        frame ? step_by_frame(unwinder->architecture, frame, state) : step_by_link_register(state);
    return step == UNWIND_CALLER && !state->pc ? UNWIND_OUTERMOST : step;
}

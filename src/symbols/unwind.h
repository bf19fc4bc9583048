/* Steps from a function to its caller, given registers and a copy of the stack, by the call frame information
 * of its binary. For x86-64 and aarch64. */
#pragma once

#include "base/cursor.h"
#include "symbols/binary.h"

constexpr int MOST_REGISTERS = 32;

typedef struct {
    guint64 pc;
    guint64 registers[MOST_REGISTERS]; /* by DWARF's numbers */
    guint32 known;                     /* a bit for each register */
    bool pc_is_exact;                  /* it was interrupted there, and is not returning there */
    Cursor stack;
    guint64 stack_address; /* of the copy's first byte */
} MachineState;

static inline void machine_set_register(MachineState *state, int number, guint64 value)
{
    state->registers[number] = value;
    state->known |= 1U << number;
}

typedef enum {
    UNWIND_CALLER,    /* the state is now the caller's */
    UNWIND_OUTERMOST, /* nothing called this function */
    UNWIND_LOST,      /* the frame information or the copy of the stack ends here */
} UnwindStep;

typedef struct Unwinder Unwinder;

/* `binary` must outlive it, and may be nullptr: then every step is lost. */
Unwinder *unwinder_new(Binary *binary);
void unwinder_free(Unwinder *unwinder);
/* `offset` is that of the instruction being run: of the pc, less one unless it is exact. */
UnwindStep unwinder_step(Unwinder *unwinder, guint64 offset, MachineState *state);

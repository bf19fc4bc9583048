/* Decodes the fields of records, whose layout each event's attribute sets. */
#pragma once

#include "readers/perf/header.h"
#include "symbols/unwind.h"

typedef struct {
    guint32 type;
    guint16 misc;
    Cursor body;
} Record;

/* `size` includes the record's header. */
static inline Record record_at(const Header *header, const guint8 *bytes, size_t size)
{
    Record record = {.body = {bytes, size, .big_endian = header->is_big_endian}};
    record.type = cursor_u32(&record.body);
    record.misc = cursor_u16(&record.body);
    cursor_u16(&record.body);
    return record;
}

/* The time of one of the kernel's records; 0 where it has none, or the recording cannot be put in order. */
guint64 record_time(const Header *header, const Record *record);

typedef struct {
    guint32 attribute;
    guint32 process, thread; /* NONE where they were not recorded */
    guint16 mode;            /* PERF_RECORD_MISC_USER and so on */
    guint64 address, period;
    Cursor counters; /* a group's counts; see sample_next_counter */
    Cursor chain;    /* addresses and PERF_CONTEXT marks, the innermost first */
    Cursor rest;     /* branches, registers and the stack */
} Sample;

/* false if the record is too short, or is of no event that the header has. */
bool sample_decode(const Header *header, const Record *record, Sample *sample);
/* Takes the next of the counts that were read with the sample. false after the last. */
bool sample_next_counter(const Attribute *attribute, Sample *sample, guint64 *id, guint64 *count);

constexpr int BRANCH_SIZE = 24;
/* The calls that the processor kept for `--call-graph lbr`, the latest first. Each begins with its address.
 */
Cursor sample_branch_calls(const Attribute *attribute, const Sample *sample);
/* What `--call-graph dwarf` copied. false if the sample has no such copy from x86-64 or aarch64. */
bool sample_user_state(const Header *header, const Sample *sample, MachineState *state);

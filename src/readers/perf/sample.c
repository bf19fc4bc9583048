#include "readers/perf/sample.h"

/* Newer than the oldest kernel headers that we build with. */
constexpr int FORMAT_LOST = 1 << 4;
constexpr int BRANCH_HARDWARE_INDEX = 1 << 17;
constexpr int BRANCH_COUNTERS = 1 << 19;

/* The bytes that those of these eight-byte fields take which are present. */
static size_t size_of_fields(guint64 present, guint64 fields)
{
    size_t size = 0;
    for (present &= fields; present; present &= present - 1)
        size += sizeof(guint64);
    return size;
}

static guint64 field_at(Cursor body, size_t offset)
{
    cursor_take(&body, offset);
    return cursor_u64(&body);
}

static guint64 field_from_end(Cursor body, size_t fields_after)
{
    return field_at(body, cursor_left(&body) - fields_after - sizeof(guint64));
}

/* perf makes sure that all events keep their id at one place. */
static guint32 attribute_of(const Header *header, const Record *record)
{
    if (header->attributes->len < 2)
        return header->attributes->len ? 0 : NONE;
    guint64 type = header_attribute(header, 0)->sample_type, id = 0;
    bool is_sample = record->type == PERF_RECORD_SAMPLE;
    guint64 before = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR;
    guint64 after = PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU;
    if (type & PERF_SAMPLE_IDENTIFIER)
        id = is_sample ? field_at(record->body, 0) : field_from_end(record->body, 0);
    else if (type & PERF_SAMPLE_ID)
        id = is_sample ? field_at(record->body, size_of_fields(type, before))
                       : field_from_end(record->body, size_of_fields(type, after));
    return id ? header_find_attribute(header, id) : 0;
}

guint64 record_time(const Header *header, const Record *record)
{
    guint32 position = attribute_of(header, record);
    const Attribute *attribute = position == NONE ? nullptr : header_attribute(header, position);
    if (!attribute || !attribute->stamps_all_records || !(attribute->sample_type & PERF_SAMPLE_TIME))
        return 0;
    guint64 before = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID;
    guint64 after = PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER;
    guint64 time = record->type == PERF_RECORD_SAMPLE
                       ? field_at(record->body, size_of_fields(attribute->sample_type, before))
                       : field_from_end(record->body, size_of_fields(attribute->sample_type, after));
    return time > G_MAXINT64 ? 0 : time;
}

static Cursor take_array(Cursor *cursor, guint64 count, size_t element_size)
{
    return cursor_slice(cursor, MIN(count, G_MAXUINT32) * element_size);
}

static Cursor take_counters(Cursor *body, guint64 format)
{
    size_t times = size_of_fields(format, PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING);
    size_t each = sizeof(guint64) + size_of_fields(format, PERF_FORMAT_ID | FORMAT_LOST);
    if (!(format & PERF_FORMAT_GROUP))
        return cursor_slice(body, times + each);
    guint64 count = cursor_u64(body);
    cursor_take(body, times);
    return take_array(body, count, each);
}

bool sample_decode(const Header *header, const Record *record, Sample *sample)
{
    sample->attribute = attribute_of(header, record);
    if (sample->attribute == NONE)
        return false;
    const Attribute *attribute = header_attribute(header, sample->attribute);
    guint64 type = attribute->sample_type;
    Cursor body = record->body;
    sample->mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
    cursor_take(&body, size_of_fields(type, PERF_SAMPLE_IDENTIFIER));
    sample->address = type & PERF_SAMPLE_IP ? cursor_u64(&body) : 0;
    sample->process = type & PERF_SAMPLE_TID ? cursor_u32(&body) : NONE;
    sample->thread = type & PERF_SAMPLE_TID ? cursor_u32(&body) : NONE;
    cursor_take(&body, size_of_fields(type, PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR | PERF_SAMPLE_ID |
                                                PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU));
    sample->period = type & PERF_SAMPLE_PERIOD ? cursor_u64(&body) : MAX(attribute->period, 1);
    sample->counters = type & PERF_SAMPLE_READ ? take_counters(&body, attribute->read_format) : (Cursor){};
    sample->chain = take_array(&body, type & PERF_SAMPLE_CALLCHAIN ? cursor_u64(&body) : 0, sizeof(guint64));
    cursor_take(&body, type & PERF_SAMPLE_RAW ? cursor_u32(&body) : 0);
    sample->rest = body;
    return !body.failed;
}

bool sample_next_counter(const Attribute *attribute, Sample *sample, guint64 *id, guint64 *count)
{
    guint64 format = attribute->read_format;
    Cursor *counters = &sample->counters;
    *count = cursor_u64(counters);
    if (!(format & PERF_FORMAT_GROUP))
        cursor_take(counters,
                    size_of_fields(format, PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING));
    *id = cursor_u64(counters);
    cursor_take(counters, size_of_fields(format, FORMAT_LOST));
    return !counters->failed;
}

static Cursor take_branches(const Attribute *attribute, Cursor *rest)
{
    if (!(attribute->sample_type & PERF_SAMPLE_BRANCH_STACK))
        return (Cursor){};
    guint64 count = cursor_u64(rest);
    cursor_take(rest, size_of_fields(attribute->branch_sample_type, BRANCH_HARDWARE_INDEX));
    Cursor branches = take_array(rest, count, BRANCH_SIZE);
    take_array(rest, count, size_of_fields(attribute->branch_sample_type, BRANCH_COUNTERS));
    return branches;
}

Cursor sample_branch_calls(const Attribute *attribute, const Sample *sample)
{
    Cursor rest = sample->rest;
    return attribute->branch_sample_type & PERF_SAMPLE_BRANCH_CALL_STACK ? take_branches(attribute, &rest)
                                                                         : (Cursor){};
}

/* How perf's register numbers map to DWARF's. */
typedef struct {
    const char *architecture;
    guint64 usual_mask; /* tells the architecture where a cut file does not */
    int pc, stack_pointer;
    const gint8 *numbers; /* -1 for one without use; nullptr where they are the same */
    int count;
} RegisterSet;

static const RegisterSet *register_set(const Header *header, guint64 mask)
{
    static const gint8 x86_numbers[] = {0,  3,  2,  1,  4, 5, 6,  7,  16, -1, -1, -1,
                                        -1, -1, -1, -1, 8, 9, 10, 11, 12, 13, 14, 15};
    static const RegisterSet sets[] = {{"x86_64", 0xff0fff, 8, 7, x86_numbers, G_N_ELEMENTS(x86_numbers)},
                                       {"aarch64", 0x1ffffffff, 32, 31, nullptr, MOST_REGISTERS}};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        if (mask == sets[i].usual_mask || g_strcmp0(header->architecture, sets[i].architecture) == 0)
            return &sets[i];
    }
    return nullptr;
}

bool sample_user_state(const Header *header, const Sample *sample, MachineState *state)
{
    const Attribute *attribute = header_attribute(header, sample->attribute);
    guint64 wanted = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
    const RegisterSet *set = register_set(header, attribute->user_registers);
    Cursor rest = sample->rest;
    take_branches(attribute, &rest);
    if ((attribute->sample_type & wanted) != wanted || !set || cursor_u64(&rest) != PERF_SAMPLE_REGS_ABI_64)
        return false;
    *state = (MachineState){.pc_is_exact = true};
    for (int bit = 0; bit < 64; bit++) {
        if (!(attribute->user_registers >> bit & 1))
            continue;
        guint64 value = cursor_u64(&rest);
        state->pc = bit == set->pc ? value : state->pc;
        state->stack_address = bit == set->stack_pointer ? value : state->stack_address;
        int number = bit >= set->count ? -1 : set->numbers ? set->numbers[bit] : bit;
        if (number >= 0)
            machine_set_register(state, number, value);
    }
    state->stack = cursor_slice(&rest, cursor_u64(&rest));
    guint64 filled = cursor_u64(&rest);
    state->stack.size = MIN(state->stack.size, filled);
    return true;
}

#include "analysis/history/history.h"

static void night_run_clear(void *run)
{
    g_array_unref(((NightRun *)run)->readings);
}

History *history_new(void)
{
    History *history = g_new0(History, 1);
    history->nights = g_ptr_array_new_with_free_func((GDestroyNotify)night_free);
    history->subjects = g_array_new(false, false, sizeof(Subject));
    history->strings = g_string_chunk_new(16 << 10);
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    g_ptr_array_unref(history->nights);
    g_array_unref(history->subjects);
    index_clear(&history->subject_index);
    index_clear(&history->identity_index);
    g_string_chunk_free(history->strings);
    g_free(history);
}

const char *history_text(History *history, const char *text)
{
    return g_string_chunk_insert_const(history->strings, text ? text : "");
}

static bool has_identity(const void *key, guint32 position, const void *history)
{
    const Subject *a = key, *b = history_subject((const History *)history, position);
    return a->level == b->level && a->key == b->key;
}

static bool is_subject(const void *key, guint32 position, const void *history)
{
    const Subject *a = key, *b = history_subject((const History *)history, position);
    return has_identity(key, position, history) && a->name == b->name && a->module == b->module &&
           a->category == b->category && a->is_waiting == b->is_waiting && a->is_limited == b->is_limited;
}

guint32 history_add_subject(History *history, Subject subject)
{
    subject.key = history_text(history, subject.key);
    subject.name = history_text(history, subject.name);
    subject.module = history_text(history, subject.module);
    guint32 identity_hash = hash_text(subject.level, subject.key);
    guint32 hash = hash_text(hash_text(identity_hash, subject.name), subject.module);
    guint32 position = index_find(&history->subject_index, hash, is_subject, &subject, history);
    if (position != NONE)
        return position;
    position = history->subjects->len;
    guint32 earlier = index_find(&history->identity_index, identity_hash, has_identity, &subject, history);
    subject.identity =
        earlier == NONE ? history->identity_count++ : history_subject(history, earlier)->identity;
    if (earlier == NONE)
        index_add(&history->identity_index, identity_hash, position);
    index_add(&history->subject_index, hash, position);
    g_array_append_val(history->subjects, subject);
    return position;
}

Night *night_new(History *history, const char *key, const char *date, const char *label)
{
    Night *night = g_new(Night, 1);
    *night = (Night){history_text(history, key), history_text(history, date), history_text(history, label),
                     false, g_array_new(false, true, sizeof(NightRun))};
    g_array_set_clear_func(night->runs, night_run_clear);
    return night;
}

void night_free(Night *night)
{
    if (!night)
        return;
    g_array_unref(night->runs);
    g_free(night);
}

NightRun *night_add_run(Night *night)
{
    NightRun run = {.readings = g_array_new(false, false, sizeof(Reading))};
    g_array_append_val(night->runs, run);
    return night_run(night, night->runs->len - 1);
}

const NightRun *night_find_run(const Night *night, const char *name)
{
    for (guint i = 0; i < night->runs->len; i++) {
        if (g_str_equal(night_run(night, i)->name, name))
            return night_run(night, i);
    }
    return nullptr;
}

static bool has_same_figures(const NightRun *a, const NightRun *b)
{
    if (!b || a->profiled_time != b->profiled_time || a->readings->len != b->readings->len)
        return false;
    for (guint i = 0; i < a->readings->len; i++) {
        if (g_array_index(a->readings, Reading, i).time != g_array_index(b->readings, Reading, i).time)
            return false;
    }
    return a->elapsed == b->elapsed || (is_absent(a->elapsed) && is_absent(b->elapsed));
}

bool night_is_within(const Night *night, const Night *other)
{
    for (guint i = 0; i < night->runs->len; i++) {
        if (!has_same_figures(night_run(night, i), night_find_run(other, night_run(night, i)->name)))
            return false;
    }
    return true;
}

#include "cli/terminal.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

/* There is one terminal, so its state is the process's. */
static struct {
    GMutex lock;
    GThread *painter;
    gint64 shown_from;
    const char *what; /* nullptr between pieces of work */
    int percent;      /* -1 where unknown */
    bool is_wanted, is_shown;
} progress;

static void erase_progress(void)
{
    if (progress.is_shown)
        fputs(ERASE_LINE, stderr);
    progress.is_shown = false;
}

static char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(nullptr);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(shown, g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
    return g_string_free(shown, false);
}

void terminal_message(const char *label, const char *text)
{
    g_autofree char *shown = printable(text);
    g_mutex_lock(&progress.lock);
    erase_progress();
    fprintf(stderr, "profsheet: %s%s\n", label, shown);
    g_mutex_unlock(&progress.lock);
}

void terminal_start(void)
{
    progress.is_wanted = isatty(STDERR_FILENO);
    progress.shown_from = g_get_monotonic_time() + G_USEC_PER_SEC;
}

/* A thread of its own draws, so that work which cannot count its steps still shows that it goes on. */
static void *draw_progress(void *)
{
    for (guint tick = 0;; tick++) {
        g_usleep(G_USEC_PER_SEC / 8);
        g_mutex_lock(&progress.lock);
        if (progress.what && g_get_monotonic_time() >= progress.shown_from) {
            if (progress.percent < 0)
                fprintf(stderr, ERASE_LINE "profsheet: %s %c", progress.what, "|/-\\"[tick % 4]);
            else
                fprintf(stderr, ERASE_LINE "profsheet: %s %d %%", progress.what, progress.percent);
            progress.is_shown = true;
        }
        g_mutex_unlock(&progress.lock);
    }
    return nullptr;
}

void terminal_progress(const char *what, guint64 done, guint64 total)
{
    if (!progress.is_wanted)
        return;
    g_mutex_lock(&progress.lock);
    if (!progress.painter)
        progress.painter = g_thread_try_new("progress", draw_progress, nullptr, nullptr);
    progress.what = what;
    progress.percent = total ? (int)(100.0 * (double)done / (double)total) : -1;
    g_mutex_unlock(&progress.lock);
}

void terminal_end_progress(void)
{
    g_mutex_lock(&progress.lock);
    erase_progress();
    progress.what = nullptr;
    g_mutex_unlock(&progress.lock);
}

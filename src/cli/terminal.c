#include "cli/terminal.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

/* There is one terminal, so its state is the process's. */
static struct {
    GMutex lock;
    gint64 next_update;
    bool is_shown;
} progress;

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
    terminal_end_progress();
    fprintf(stderr, "profsheet: %s%s\n", label, shown);
}

void terminal_start(void)
{
    progress.next_update = isatty(STDERR_FILENO) ? g_get_monotonic_time() + G_USEC_PER_SEC : G_MAXINT64;
}

void terminal_progress(const char *what, guint64 done, guint64 total)
{
    g_mutex_lock(&progress.lock);
    gint64 now = g_get_monotonic_time();
    if (now >= progress.next_update) {
        g_autofree char *shown = printable(what);
        fprintf(stderr, ERASE_LINE "profsheet: %.60s", shown);
        if (total)
            fprintf(stderr, " %d %%", (int)(100.0 * (double)done / (double)total));
        progress.next_update = now + G_USEC_PER_SEC / 10;
        progress.is_shown = true;
    }
    g_mutex_unlock(&progress.lock);
}

void terminal_end_progress(void)
{
    g_mutex_lock(&progress.lock);
    if (progress.is_shown)
        fputs(ERASE_LINE, stderr);
    progress.is_shown = false;
    g_mutex_unlock(&progress.lock);
}

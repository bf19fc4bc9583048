/* The command is our own child, held back until perf has attached to it. Run by perf, it would have perf's
 * start and finish in its wall time, and perf's messages and failures mixed with its own. */
#include "cli/record_process.h"

#include "base/error.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int SIGNAL_STATUS = 128;

typedef struct {
    pid_t pid;
    int channel; /* a byte lets it go on; back comes errno if it cannot start */
} Child;

typedef struct {
    GPid pid;
    int input, output, messages;
} Perf;

static bool fork_child(Child *child, char *const *command, const sigset_t *mask, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_with_errno(error, command[0], "start");
    *child = (Child){fork(), ends[0]};
    if (child->pid == 0) {
        char go = 0;
        close(ends[0]);
        sigprocmask(SIG_SETMASK, mask, nullptr);
        if (read(ends[1], &go, 1) == 1) {
            execvp(command[0], command);
            send(ends[1], &(int){errno}, sizeof(int), MSG_NOSIGNAL);
        }
        _exit(1);
    }
    bool is_forked = child->pid > 0 || fail_with_errno(error, command[0], "start");
    close(ends[1]);
    if (!is_forked)
        close(ends[0]);
    return is_forked;
}

/* In a group of its own, perf outlasts a signal that is meant for the command. */
static void set_perf_apart(void *mask)
{
    setpgid(0, 0);
    sigprocmask(SIG_SETMASK, mask, nullptr);
}

/* Ends the recording, and gives what perf said on one line. */
static char *stop_perf(const Perf *perf)
{
    close(perf->input);
    GString *said = g_string_new(nullptr);
    char text[512];
    for (gssize size; (size = TEMP_FAILURE_RETRY(read(perf->messages, text, sizeof text))) > 0;)
        g_string_append_len(said, text, said->len < sizeof text ? size : 0);
    close(perf->messages);
    close(perf->output);
    waitpid(perf->pid, nullptr, 0);
    return g_strstrip(g_strdelimit(g_string_free(said, false), "\n", ' '));
}

/* perf starts a command of its own once it records, and records until that ends. `cat` tells us the one, and
 * lets us choose the other. */
static bool start_perf(Perf *perf, const GPtrArray *options, pid_t target, sigset_t *mask, GError **error)
{
    g_autofree char *pid = g_strdup_printf("--pid=%d", target);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, "perf");
    g_ptr_array_add(words, "record");
    for (guint i = 0; i < options->len; i++)
        g_ptr_array_add(words, options->pdata[i]);
    char *const ending[] = {pid, "--", "cat", nullptr};
    for (size_t i = 0; i < G_N_ELEMENTS(ending); i++)
        g_ptr_array_add(words, ending[i]);
    g_autoptr(GError) cause = nullptr;
    if (!g_spawn_async_with_pipes(nullptr, (char **)words->pdata, nullptr,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_perf_apart, mask,
                                  &perf->pid, &perf->input, &perf->output, &perf->messages, &cause))
        return fail(error, "cannot run perf: %s; install it (linux-perf, linux-tools or perf)",
                    cause->message);
    char echo = 0;
    if (write(perf->input, "\1", 1) == 1 && read(perf->output, &echo, 1) == 1 && echo == '\1')
        return true;
    g_autofree char *said = stop_perf(perf);
    return fail(error,
                "perf cannot record; check the options, and that kernel.perf_event_paranoid is 2 at most. "
                "It says: %.400s",
                said);
}

/* A signal that ends the command early spoils the recording, even if the command makes a clean exit of it. */
static int wait_for_child(pid_t child, const sigset_t *signals)
{
    int status = 0, interruption = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t received;
        if (sigwaitinfo(signals, &received) < 0 || received.si_signo == SIGCHLD)
            continue;
        interruption = received.si_signo;
        /* The terminal has sent its own to the command already. */
        if (received.si_code == SI_USER)
            kill(child, interruption);
    }
    if (WIFSIGNALED(status))
        return SIGNAL_STATUS + WTERMSIG(status);
    return WEXITSTATUS(status) || !interruption ? WEXITSTATUS(status) : SIGNAL_STATUS + interruption;
}

static bool release_child(const Child *child, const char *program, GError **error)
{
    int cause = 0;
    if (write(child->channel, "", 1) == 1 && read(child->channel, &cause, sizeof cause) == 0)
        return true;
    errno = cause ? cause : errno;
    return fail_with_errno(error, program, "run");
}

bool record_process(char *const *command, const GPtrArray *perf_options, Outcome *outcome, GError **error)
{
    static const int awaited[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t signals, usual_mask;
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(awaited); i++)
        sigaddset(&signals, awaited[i]);
    /* If a parent left it ignored, the command's status would be thrown away. */
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &usual_mask);

    Child child = {};
    Perf perf = {};
    bool has_run = false;
    if (fork_child(&child, command, &usual_mask, error)) {
        bool is_recording = start_perf(&perf, perf_options, child.pid, &usual_mask, error);
        gint64 start = g_get_monotonic_time();
        has_run = is_recording && release_child(&child, command[0], error);
        close(child.channel);
        outcome->status = wait_for_child(child.pid, &signals);
        outcome->elapsed = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
        if (is_recording)
            g_free(stop_perf(&perf));
    }
    sigprocmask(SIG_SETMASK, &usual_mask, nullptr);
    return has_run;
}

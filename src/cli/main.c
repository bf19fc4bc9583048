#include "base/error.h"
#include "cli/cli.h"
#include "cli/terminal.h"

#include <libxml/parser.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

extern const Command report_command;
extern const Command table_command;
extern const Command figure_command;
extern const Command init_command;
extern const Command snapshot_command;
extern const Command record_command;
extern const Command gate_command;
extern const Command publish_command;

static const Command *const commands[] = {
    &report_command,   &table_command,  &figure_command, &init_command,
    &snapshot_command, &record_command, &gate_command,   &publish_command,
};

static void print_usage(FILE *out)
{
    fputs("Usage: profsheet COMMAND INPUT... [OPTION...]\n\n"
          "Compares the profiles of several runs of a program.\n"
          "INPUT is one manifest, or profiles as PATH or NAME=PATH.\n\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExample:  profsheet report gcc=a.data clang=b.data\n"
          "Options:  profsheet COMMAND --help\n",
          out);
}

static Status run_command(char **arguments, GError **error)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = {};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i]->name;
        if (!g_str_equal(arguments[0], names[i]))
            continue;
        g_autofree char *program = g_strconcat("profsheet ", names[i], nullptr);
        g_set_prgname(program);
        Invocation invocation = {
            .command = commands[i], .arguments = g_strdupv(arguments), .settings = SETTINGS_INIT};
        Status status = commands[i]->run(&invocation, error);
        terminal_end_progress();
        cli_clear(&invocation);
        return status;
    }
    g_autofree char *advice = describe_choices(arguments[0], names);
    fail(error, "there is no command '%s'; %s", arguments[0], advice);
    return STATUS_BAD_INPUT;
}

/* A handler, where SIG_IGN would be inherited by the program that `record` runs. */
static void let_the_write_fail(int)
{
}

/* GLib aborts when an allocation fails, as it does under `ulimit -v`. */
static void exit_on_fatal_error(const char *, GLogLevelFlags, const char *message, void *)
{
    fprintf(stderr, "profsheet: %s\n",
            strstr(message, "allocat")
                ? "there is not enough memory for this input; raise the limit or split it"
                : message);
    _exit(STATUS_BAD_INPUT);
}

int main(int argc, char **argv)
{
    /* Only the character set, for GLib's help text: numbers and sorting must not depend on the locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    struct sigaction action = {.sa_handler = let_the_write_fail, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, nullptr);
    sigaction(SIGXFSZ, &action, nullptr);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      exit_on_fatal_error, nullptr);
    xmlInitParser();
    terminal_start();

    g_autoptr(GError) error = nullptr;
    Status status = STATUS_DONE;
    if (argc < 2) {
        print_usage(stderr);
        status = STATUS_BAD_INPUT;
    } else if (g_strv_contains((const char *const[]){"--help", "-h", "help", nullptr}, argv[1])) {
        print_usage(stdout);
    } else if (g_str_equal(argv[1], "--version")) {
        puts(PACKAGE_STRING);
    } else {
        status = run_command(argv + 1, &error);
    }
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        fail_with_errno(&error, "standard output", "write");
    if (error)
        terminal_message("", error->message);
    return error ? STATUS_BAD_INPUT : (int)status;
}

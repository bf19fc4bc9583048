#include "cli/cli.h"

const Command report_command = {"report", "", "PLACEHOLDER", NULL};

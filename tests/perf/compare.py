"""Checks that profsheet and `perf report` agree on a recording's cost for each function and each thread.

usage: compare.py PROFSHEET RECORDING
"""
import collections
import csv
import re
import subprocess
import sys

profsheet, recording = sys.argv[1:]


def output(*command, text=None):
    return subprocess.run(command, input=text, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          universal_newlines=True).stdout.splitlines()


def perf_rows(keys):
    lines = output("perf", "report", "-i", recording, "--stdio", "-q", "--no-children", "-g", "none",
                   "--no-demangle", "-t", "\t", "--sort", keys, "-F", "period," + keys)
    return [[field.strip() for field in line.split("\t")] for line in lines if "\t" in line]


def own_rows(level):
    rows = csv.DictReader(output(profsheet, "table", "--format", "csv", "--exact-names", "--by", level, recording))
    return [(round(float(row["cost"]) * 1e9), row) for row in rows if float(row["cost"] or 0)]


def key(module, name):
    """perf leaves much of a PLT nameless, or gives it to the _init before it, so stubs count as nameless."""
    nameless = name.startswith("0x") or name.endswith("@plt") or name in ("_init", "[unknown]")
    return module.rsplit("/", 1)[-1], "" if nameless else re.sub(r"^__(\w+)_MOD_", r"\1::", name)


def compare(what, theirs, ours):
    totals = collections.defaultdict(lambda: [0, 0])
    for side, rows in enumerate((theirs, ours)):
        for item, cost in rows:
            totals[item][side] += cost
    wrong = {item: pair for item, pair in totals.items() if pair[0] != pair[1]}
    if wrong or not totals:
        sys.exit("the {} of {} differ (perf, profsheet): {}".format(what, recording, wrong))


rows = perf_rows("dso,sym")
names = output("c++filt", "-i", text="".join(row[2].split("] ", 1)[1] + "\n" for row in rows))
compare("functions", [(key(row[1], name), int(row[0])) for row, name in zip(rows, names)],
        [(key(row["module"], row["function"]), cost) for cost, row in own_rows("function")])
compare("threads", [(row[1].split(":")[0], int(row[0])) for row in perf_rows("pid")],
        [(re.findall(r"\d+", row["thread"])[-1], cost) for cost, row in own_rows("thread")])

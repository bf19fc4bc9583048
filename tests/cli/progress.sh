#!/bin/bash
# Slow work shows progress on a terminal and nowhere else, and erases it before the result.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

need python3
printf 'function,time\nsolve,2\n' >run.csv

# The input is held back until the progress has shown.
python3 - "$PROFSHEET" >screen <<'END'
import os, pty, select, subprocess, sys
screen, terminal = pty.openpty()
child = subprocess.Popen([sys.argv[1], "table", "-"], stdin=subprocess.PIPE, stdout=terminal, stderr=terminal)
os.close(terminal)
shown = os.read(screen, 4096) if select.select([screen], [], [], 60)[0] else b""
child.communicate(open("run.csv", "rb").read())
try:
    while more := os.read(screen, 4096):
        shown += more
except OSError:  # the terminal has closed
    pass
*erased, left = shown.decode().split("\r\033[K")
print("erased:", *erased)
print("left:", left)
END
expect_text screen "erased:  profsheet: reading profiles"
expect_text screen "left: Function"
expect_equal "$(sed -n '/^left:/,$p' screen | grep -c 'profsheet:')" 0

(sleep 1.5 && cat run.csv) | expect_status 0 table -
expect_text out solve
expect_equal "$(cat err)" ""

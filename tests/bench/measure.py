"""usage: measure.py RUNS TIMEOUT COMMAND...  Prints the fastest run's seconds, CPU seconds and peak megabytes."""
import os
import subprocess
import sys
import tempfile
import threading
import time

LONG_RUN_SECONDS = 5


def run_once(command, timeout):
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=messages)
        timer = threading.Timer(timeout, child.kill)
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        if status and seconds < timeout:
            messages.seek(0)
            sys.exit(f"{' '.join(command)[:200]} failed: {messages.read().decode(errors='replace')[-500:]}")
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, "(stopped)" if status else ""


def main():
    runs, timeout, command = int(sys.argv[1]), float(sys.argv[2]), sys.argv[3:]
    results = [run_once(command, timeout)]
    while len(results) < runs and results[0][0] < LONG_RUN_SECONDS:
        results.append(run_once(command, timeout))
    print(*min(results))


main()

#!/bin/bash
# Makes the pages that page.test.js drives.
# shellcheck source=tests/browser/lib.sh
. "$SOURCE_ROOT/tests/browser/lib.sh"

python3 - <<'END'
import csv

def write(path, header, rows):
    with open(path, 'w', encoding='utf-8', newline='') as file:
        csv.writer(file).writerows([header.split()] + rows)

# Each run also has 60 small functions that take 0.6 s together.
times = {'old': {'solve': 40, 'copy': 8, 'dropped': 4}, 'new': {'solve': 20, 'copy': 10, 'added': 2},
         'odd': {'solve': 30, 'copy': 9}, 'twin': {'solve': 40, 'copy': 8, 'dropped': 4}}
write('runs.csv', 'run function module file line time',
      [[run, name, 'libcopy.so' if name == 'copy' else 'app', name + '.c', 7, time]
       for run, large in times.items() for name, time in {**large, **{f'small_{n}': 0.01 for n in range(60)}}.items()])
write('repeats.csv', 'run repeat function time',
      [[run, repeat, 'solve', time + repeat] for run, time in [('a', 10), ('b', 20)] for repeat in (-1, 0, 1)])
write('many.csv', 'run function time',
      [[f'run{run}', f'f{n}', 1000 + run + 100 * n] for run in range(30) for n in range(3)])
write('large.csv', 'function time', [[f'f{n}_' + 'x' * 2000, 5000 - n] for n in range(5000)])
names = ['</script><img src=x onerror=alert(1)>', '<!--<script>', '"\'&amp;${title}', '=cmd|x', '中文\u2028🙂']
write('hostile.csv', 'run function module time',
      [[run, name, name, 9 - index] for run in ['<b>a</b>', '"><i>'] for index, name in enumerate(names)])
END

page() { profsheet report --quiet --format html -o "$@"; }
page runs runs.csv --top 4
page repeats repeats.csv
page many many.csv
page large large.csv
page hostile hostile.csv --exact-names --title '</title><u>'
page ipic3d "$SOURCE_ROOT/examples/ipic3d/report.xml"
profsheet table runs.csv --format csv >runs-table.csv
profsheet table hostile.csv --exact-names --format csv >hostile-table.csv
[ "$(wc -c <ipic3d/report.html)" -lt 1000000 ] || fail "the iPIC3D page has 1 MB or more"
[ "$(wc -c <large/report.html)" -lt 10000000 ] || fail "the large page has 10 MB or more"

# A template whose script fetches what it is told to.
cp -r "$SOURCE_ROOT/templates/default" leaky
chmod -R u+w leaky
echo 'window.leak = (url) => { new Image().src = url; return fetch(url); };' >>leaky/script/main.js
page leaky-report runs.csv --template ./leaky

browse page.test.js

# shellcheck shell=bash
# The iPIC3D example as a report, and its whole table as a PDF beside typst setting the same cells.
# shellcheck source=tests/bench/lib.sh
. "$SOURCE_ROOT/tests/bench/lib.sh"

example=$SOURCE_ROOT/examples/ipic3d
metrics="coverage time max threads dev_coverage dev_time"
mkdir -p pdf/whole
cat >pdf/whole/layout.xml <<XML
<layout title="iPIC3D">
  <section id="functions" title="Functions"><table by="function" columns="$metrics" print="$metrics"/></section>
</layout>
XML

echo "iPIC3D: 11 runs of 1,283 functions"
measure "report, HTML and PDF" "$PROFSHEET" report -q "$example/report.xml" -o pdf/report
measure "report --top 0, PDF" "$PROFSHEET" report -q "$example/report.xml" --top 0 --format pdf -o pdf/all

if have typst; then
    # A table for each metric, with the cells already formatted.
    python3 - "$example/profile.csv" "$metrics" >pdf/table.typ <<'PYTHON'
import collections, csv, json, sys

rows, seen = collections.defaultdict(dict), collections.Counter()
for row in csv.DictReader(open(sys.argv[1], encoding="utf-8")):
    rows[row["function"], row["module"], row["id"]][row["run"]] = row
    seen[row["run"]] += 1
print("#set page(paper: \"a4\", margin: 17mm, numbering: \"1\")\n#set text(size: 7pt)")
for metric in sys.argv[2].split():
    head = ", ".join(json.dumps(text.replace("_", " ")) for text in [metric, *seen])
    print(f"#table(columns: (170pt,) + (1fr,) * {len(seen)}, inset: 2pt, stroke: none, table.header({head}),")
    for (name, module, _), runs in rows.items():
        cells = [f"{name[:40]} {module}"] + [runs[run][metric] if run in runs else "-" for run in seen]
        print(", ".join(map(json.dumps, cells)) + ",")
    print(")")
PYTHON
    measure "typst, the whole table, untagged" typst compile --no-pdf-tags pdf/table.typ pdf/typst.pdf
    peer=("$seconds" "$megabytes")
fi
measure "the whole table, every metric" "$PROFSHEET" report -q "$example/report.xml" --template pdf/whole \
    --top 0 --format pdf -o pdf/table
if [ -n "${peer+set}" ]; then against "${peer[@]}"; fi
echo "  $(($(wc -c <pdf/table/report.pdf) / 1000)) kB"

# shellcheck shell=bash
# The manifest's elements, and its messages.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
full=$SOURCE_ROOT/tests/data/manifest/report.xml

profsheet table "$full" --by run --format csv -q >runs.csv
expect_equal "$(cell runs.csv run | xargs) $(cell runs.csv elapsed | xargs)" "new old 1250.5 12.5"
expect_equal "$(cell runs.csv delta run=new)" 1238
profsheet table "$full" --by run --format csv -q --baseline new >runs.csv
expect_equal "$(cell runs.csv delta run=old)" -1238
for check in region=numerics=8.75 "category=C library=1.125" function=copying=1.125; do
    profsheet table "$full" --by "${check%%=*}" --format csv -q >items.csv
    expect_equal "$(cell items.csv time run=old "${check%=*}")" "${check##*=}"
done
profsheet report "$full" --format html -q -o report >/dev/null
for text in "Solver: gcc &amp; clang" "-O3 -march=native" "Both builds ran on one node."; do
    expect_text report/report.html "$text"
done
expect_status 1 gate "$full"
profsheet figure "$full" --name top -q -o top.svg

# Paths and patterns start from the manifest's folder, whatever its name.
mkdir -p 'a [1]/'{1,2}
for part in 1/r0=1000 1/r1=2000 2/r0=3000 2/r1=4000; do
    printf 'function,thread,cost\nf,0,%s\n' "${part#*=}" >"a [1]/${part%=*}.csv"
done
cat >'a [1]/m.xml' <<'XML'
<report>
  <run name="parts" parts="*/r*.csv" unit="ms" wall="4500 ms"/>
  <run name="repeats" repeats="1/*.csv" unit="ms" ranks="8"/>
  <run name="folders" repeats="[12]" unit="ms"/>
  <run name="both" unit="ms"><repeat parts="1/*" wall="2,5"/><repeat path="2" wall="4.5"/></run>
</report>
XML
profsheet table 'a [1]/m.xml' --by run --format csv -q >runs.csv
expect_equal "$(cell runs.csv time | xargs)" "4 1.5 3 3"
expect_equal "$(cell runs.csv repeats | xargs)" "1 2 2 2"
expect_equal "$(cell runs.csv elapsed | xargs)" "4.5 3.5"
expect_equal "$(cell runs.csv ranks run=repeats),$(cell runs.csv unit run=parts)" 8,s
expect_refusal "this is an input" snapshot 'a [1]/m.xml' -o 'a [1]/2/r1.csv'
expect_refusal "this is an input" snapshot 'a [1]/m.xml' -o 'a [1]/m.xml'

cp "$SOURCE_ROOT/tests/data/csv/runs.csv" p.csv
# refused MESSAGE ELEMENT: the element stands on line 3.
refused() {
    printf '<report>\n<run path="p.csv"/>\n%s\n</report>\n' "$2" >m.xml
    expect_refusal "$1" table m.xml
    expect_text err "m.xml:3: "
}
refused "did you mean 'region'" '<regoin name="a"/>'
refused "did you mean 'repeats'" '<run repeat="p.csv"/>'
refused "has both path and parts" '<run path="p.csv" parts="p.csv"/>'
refused "names no file" '<run name="a"/>'
refused "loose text 'p.csv'" '<run name="a">p.csv</run>'
refused "q.csv: cannot open" '<run path="q.csv"/>'
refused "no file matches" '<run parts="q*.csv"/>'
refused "did you mean 'clang'" '<run path="p.csv" select="clanq"/>'
refused "holds several" '<run path="p.csv" wall="3"/>'
refused "wall takes a time" '<run path="p.csv" wall="1,234"/>'
refused "threads takes a whole number" '<run path="p.csv" threads="4.5"/>'
refused "cannot be below ranks" '<run path="p.csv" threads="2" ranks="4"/>'
refused "name is empty" '<run name="" path="p.csv"/>'
refused "picks nothing" '<same name="a"/>'
refused "rising range" '<region name="a"><source file="a.c" lines="9-3"/></region>'
refused "percentage with its sign" '<limit rise="0.05"/>'
refused "sets no bound" '<limit function="f"/>'
refused 'add chart="..."' '<figure name="a"/>'
refused "print cannot be 'maybe'" '<figure name="a" chart="runs" print="maybe"/>'
refused "not well formed" '<run name=a/>'

echo '<reprot><run path="p.csv"/></reprot>' >m.xml
expect_refusal "m.xml:1: a manifest begins with <report>" table m.xml
echo '<report/>' >m.xml
expect_refusal "has no run" table m.xml
echo private >secret.txt
echo '<!DOCTYPE report [<!ENTITY x SYSTEM "secret.txt">]><report><run path="p.csv"/><paragraph>&x;</paragraph></report>' >m.xml
expect_refusal "entities are never loaded" table m.xml

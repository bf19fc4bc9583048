#!/bin/bash
# A user's own page.html, page.css and script.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

printf 'function,time\nsolve,3\n' >run.csv
default=$SOURCE_ROOT/templates/default
render=(report run.csv --format html --template ./mine --title 'A & B' -o result)
start_over() {
    rm -rf mine
    cp -r "$default" mine
    chmod -R u+w mine
}
# shell BODY
shell() { printf '<!DOCTYPE html>\n<html lang="fr">\n<head></head>\n<body>\n%s\n%s\n' "$1" "\${sections}" >mine/page.html; }

start_over
printf '<svg/>' >mine/mark.svg
shell "<h1>\${title}</h1><img src=\"\${file:mark.svg}\">\${style}\${script}"
echo "h1 { background: url(\${file:mark.svg}) }" >mine/page.css
printf 'import { own } from "./own.js";\nown();\n' >mine/script/main.js
echo 'export function own() {}' >mine/script/own.js
expect_status 0 "${render[@]}"
expect_text result/report.html '<h1>A &amp; B</h1><img src="data:image/svg+xml;base64,PHN2Zy8+">'
expect_text result/report.html 'url(data:image/svg+xml;base64,PHN2Zy8+)'
expect_equal "$(grep -A1 '^function own' result/report.html | head -n 1)" 'function own() {}'
expect_text result/report.html "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';"

# Files that were saved on Windows give the same page.
mv result/report.html unix.html
sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' mine/page.html mine/page.css mine/script/*.js
expect_status 0 "${render[@]}"
cmp unix.html result/report.html

shell "\${titel}"
expect_refusal "page.html:5: there is no slot \${titel}; did you mean 'title'?" "${render[@]}"
shell "\${title"
expect_refusal 'page.html:5: this slot has no end' "${render[@]}"
shell "\${file:../run.csv}"
expect_refusal "page.html:5: '../run.csv' is outside the template's folder" "${render[@]}"
for outside in '<img src="https://example.invalid/a.png">' '<LINK rel=preconnect href=//example.invalid>' \
    '<meta http-equiv=refresh content=0>' '<p style="background: url( a.png )">'; do
    shell "$outside"
    expect_refusal 'page.html:5: ' "${render[@]}"
    expect_text err 'would load something from outside the page'
done
shell '<script>own()</script>'
expect_refusal 'import your code from script/main.js' "${render[@]}"
echo '<p>before</p><!DOCTYPE html><html><head>' >mine/page.html
expect_refusal 'page.html:1: the page must begin with' "${render[@]}"
echo '<!DOCTYPE html><html><head>' >mine/page.html
expect_refusal 'page.html: the page would hold no report' "${render[@]}"

start_over
printf '\n@import "more.css";\n' >mine/page.css
expect_refusal "page.css:2: '@import' would load" "${render[@]}"

start_over
echo 'import "./../../run.csv";' >mine/script/main.js
expect_refusal 'main.js:1: ' "${render[@]}"
expect_text err "outside the template's folder"

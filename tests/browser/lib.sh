# shellcheck shell=bash
# Sourced by the tests that drive pages in Chromium, in place of tests/lib.sh.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

need node
CHROMIUM=$(type -P chromium chromium-browser google-chrome | head -n 1) || true
[ -n "$CHROMIUM" ] || skip "Chromium is not installed"
[ -d "$SOURCE_ROOT/tests/browser/node_modules/playwright-core" ] || skip "run npm ci in tests/browser first"
export CHROMIUM

# browse SCRIPT: runs a script of tests/browser on the pages in the current folder.
browse() { node "$SOURCE_ROOT/tests/browser/$1"; }

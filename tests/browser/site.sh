#!/bin/bash
# Follows every link of the example site in Chromium.
# shellcheck source=tests/browser/lib.sh
. "$SOURCE_ROOT/tests/browser/lib.sh"

bash "$SOURCE_ROOT/examples/nightly/publish.sh" "$PROFSHEET" site
browse site.test.js

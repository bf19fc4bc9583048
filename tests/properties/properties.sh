#!/bin/bash
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

python3 "$SOURCE_ROOT/tests/properties/properties.py" "$PROFSHEET"

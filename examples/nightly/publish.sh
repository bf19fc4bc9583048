#!/bin/bash
# Publishes a month of SIMULATED nights: every figure comes from simulate.awk, and nothing was measured.
# Usage: publish.sh PROFSHEET SITE_DIR
set -euo pipefail

if [ $# != 2 ]; then
    echo "usage: $0 PROFSHEET SITE_DIR" >&2
    exit 2
fi
profsheet=$1 site=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each line names a night, for which a manifest and its CSV are now in the folder.
LC_ALL=C folder=$work awk -f "$(dirname "$0")/simulate.awk" | while read -r date label accept; do
    "$profsheet" publish "$work/$date.xml" --site "$site" --date "$date" --label "$label" \
        ${accept:+--accept} --replace --quiet
done

#!/usr/bin/env bash
# Measures a bubble's store beside plain JDBC, in a temporary folder. TMPDIR picks the disk.
#   store.sh changes [N]   durable changes a second, with N objects (2,000) that each have one change under way
#   store.sh start [N]     the start of a bubble with N stored objects (a million)
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$here/../../vwip" --version >/dev/null
java -XX:+UseSerialGC -Xms3g -Xmx3g -cp "$here/../../target/launcher/jars/*" "$here/java/dev/vwip/bench/StoreBenchmark.java" \
    "$work" "$here/../../../testdata/schemas/prop.xml" "$@"

#!/usr/bin/env bash
# Times `capture decode` and `capture stats` beside tshark and tcpdump, on one generated capture.
# With the argument `large`, it compares that capture with one ten times its size, in a 128 MB heap.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/../../.." && pwd)
vwip=$root/cli/vwip
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

generate() {
    java -cp "$root/cli/target/launcher/jars/*" "$root/cli/src/bench/java/dev/vwip/bench/MovementCapture.java" "$@"
}

# Prints the median wall time of so many runs. Output goes to /dev/null, for the peers too.
seconds() {
    local runs=$1 start run
    shift
    for ((run = 0; run < runs; run++)); do
        start=$EPOCHREALTIME
        "$@" >/dev/null 2>"$work/errors" || { cat "$work/errors" >&2 && exit 1; }
        awk "BEGIN { print $EPOCHREALTIME - $start }"
    done | sort -g | awk '{ times[NR] = $1 } END { printf "%.2f", times[int((NR + 1) / 2)] }'
}

row() {
    awk -v a="$1" -v x="$2" -v b="$3" -v y="$4" \
        'BEGIN { printf "%-22s %6.2f s   %-34s %6.2f s   ratio %.1f\n", a, x, b, y, y / x }'
}

"$vwip" capture stats "$root/testdata/captures/story.pcap" >/dev/null
generate "$work/small.pcap" 300000
[ "${1-}" != large ] || export VWIP_OPTS=-Xmx128m
decode=$(seconds 3 "$vwip" capture decode "$work/small.pcap" --format jsonl)
stats=$(seconds 5 "$vwip" capture stats "$work/small.pcap")

if [ "${1-}" = large ]; then
    generate "$work/large.pcap" 3000000
    large=$(seconds 1 "$vwip" capture decode "$work/large.pcap" --format jsonl)
    row "decode --format jsonl" "$decode" "on ten times the input" "$large"
    large=$(seconds 1 "$vwip" capture stats "$work/large.pcap")
    row stats "$stats" "on ten times the input" "$large"
else
    peer=$(seconds 1 tshark -n -r "$work/small.pcap" -T fields -e udp.payload)
    row "decode --format jsonl" "$decode" "tshark -n -T fields -e udp.payload" "$peer"
    peer=$(seconds 5 tcpdump -n -r "$work/small.pcap")
    row stats "$stats" "tcpdump -n -r" "$peer"
fi

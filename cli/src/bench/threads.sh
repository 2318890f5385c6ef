#!/usr/bin/env bash
# Measures what a bubble's threads share. VWIP names the command to measure; the default is this checkout's.
#   threads.sh fanout [N]   ticks into a sink that costs nothing, on one thread and on N (2), for three crowds
#   threads.sh serial       the part of a real bubble's time that threads cannot share, for three crowds
#   threads.sh leave [N]    the longest pause when N (1,000) who all see each other leave at once
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
vwip=${VWIP:-$here/../../vwip}
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
"$vwip" --version >/dev/null

# The options are those that the launcher gives to bubble serve.
jars=${JARS:-$here/../../target/launcher/jars/*}
java=(java -XX:+UseSerialGC -XX:InitialRAMPercentage=5 -XX:MaxNewSize=128m -XX:MaxTenuringThreshold=1
    -XX:MaxInlineLevel=9 -XX:FreqInlineSize=120 -XX:InlineSmallCode=1000 -XX:+UseTransparentHugePages
    -Dio.netty.leakDetection.level=disabled -cp "$work:$jars")
javac -proc:none -cp "$jars" -d "$work" "$here"/java/dev/vwip/bench/{FanoutThreads,WatchedBubble}.java

# watch SIGHT OPTION... puts a load on a WatchedBubble, and leaves its line for each second in $work/log.
watch() {
    : >"$work/log"
    "${java[@]}" dev.vwip.bench.WatchedBubble "$1" >"$work/log" &
    shift
    until [ -s "$work/log" ]; do kill -0 $! && sleep 0.1; done
    url=$(awk 'NR == 1 { print $2 }' "$work/log")
    # A few come and go first, since the very first leave loads classes.
    "$vwip" load run "$url" --participants 20 --warm-up 0s --duration 1s >/dev/null 2>&1
    # The generator gives way, as if it were on another machine.
    nice -n 15 "$vwip" load run "$url" --observers 50 --warm-up "${WARM_UP:-5}s" --duration "${DURATION:-5}s" "$@" >/dev/null 2>&1 || true
    until tail -n 1 "$work/log" | grep -q '^participants 0 '; do sleep 0.5; done
    kill $!
    wait $! || true
}

# serial COUNT SIGHT OPTION... sums the last three seconds in which all were walking.
serial() {
    watch "$2" --participants "$1" "${@:3}"
    awk 'NR == FNR { most = $4 > most ? $4 : most; next } $4 > 0.9 * most' "$work/log" "$work/log" | tail -n 3 | awk -v crowd="$*" '
        { updates += $4; busy += $6; shared += $8 }
        END { printf "%s: %.0f updates a second, %.2f of a core, serial share %.3f\n", crowd, updates / NR, busy / NR / 1000, 1 - shared / busy }'
}

case ${1-} in
fanout)
    "${java[@]}" dev.vwip.bench.FanoutThreads "${2:-2}" 1400 100 250 plain
    "${java[@]}" dev.vwip.bench.FanoutThreads "${2:-2}" 2400 100 250 compact
    "${java[@]}" dev.vwip.bench.FanoutThreads "${2:-2}" 5000 800 20 compact
    ;;
serial)
    serial 800 250 --area 100 --plain
    serial 1600 250 --area 100
    serial 4000 20 --area 727
    ;;
leave)
    watch 250 --participants "${2:-1000}" --area 100
    awk -v count="${2:-1000}" '$2 == count { pause = $10; collecting = $12; next }
        { pause = $10 > pause ? $10 : pause; collecting += $12 }
        END { printf "longest pause %d ms; %d ms of collecting in all\n", pause, collecting }' "$work/log"
    ;;
*) sed -n '2,5s/^# //p' "$0" >&2 && exit 2 ;;
esac

#!/usr/bin/env bash
# Measures vwip load against a bubble of its own. VWIP names the command to measure; the default is this checkout's.
#   load.sh agree CROWD.c [N]   delivery and latency of N participants (100), beside those that the C generator reports
#   load.sh many [N]            a generator of N participants (10,000) who each see about ten others, on Relay.java
#   load.sh spread [N]          the same on a bubble, with N of 6,000, of whom OBSERVERS (200) measure
#   load.sh crowd [N]           N (3,000) who all see each other, with the extension, of whom 50 measure
#   load.sh compact             bytes for each update of 300 walkers in a 100 m square: extended, erratic and plain
#   load.sh curve               the same with the extension, for crowds from 10 to 1,000
#   load.sh largest [N]         the largest such crowd that is held with the extension, searching from N (1,400)
#   load.sh secure [N] [M]      the same over mxps:// from N (1,000), then over mxp:// from M (1,400), and their ratio
set -euo pipefail
export LC_ALL=C
here=$(dirname "$0")
vwip=${VWIP:-$here/../../vwip}
seconds=${DURATION:-10}
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT

# Starts a server, and sets $url and $port.
start() {
    : >"$work/log"
    "$@" >"$work/log" 2>&1 &
    server=$!
    until url=$(sed -n 's/^listening mxp:/mxp:/p' "$work/log") && [ -n "$url" ]; do
        kill -0 "$server"
        sleep 0.1
    done
    port=${url##*:}
    port=${port%%/*}
}

serve() {
    start "$vwip" bubble serve --listen 127.0.0.1:0 --id bbbbbbbb-bbbb-bbbb-bbbb-bbbbbbbbbbbb "$@"
}

# The side of a square in which each of N walkers has about ten others within 20 m.
side() {
    awk -v n="$1" 'BEGIN { print int(sqrt(n * 3.1416 * 400 / 9.5)) }'
}

# load LABEL OPTION...
load() {
    local label=$1
    shift
    "$vwip" load run "$url" --warm-up "${WARM_UP:-15}s" --duration "${seconds}s" --format json "$@" >"$work/result.json" &
    local generator=$! peak=0 now
    while now=$(awk '/^VmHWM/ { print int($2 / 1024) }' "/proc/$generator/status" 2>/dev/null) && [ -n "$now" ]; do
        peak=$now
        sleep 0.5
    done
    wait "$generator" || true
    jq -c --arg run "$label" --argjson peak "$peak" '{run: $run, participants, joined, failures, delivered, updates_per_s,
        movements_per_s: (.movements / .seconds), max_participants, warnings,
        p50_ms: .latency.p50_ms, p99_ms: .latency.p99_ms, transit_p50_ms: .transit.p50_ms, transit_p99_ms: .transit.p99_ms,
        lag_p99_ms: .lag.p99_ms, bytes_per_update, seen_by_each: (.expected / .movements * .joined / .observers), generator_peak_mb: $peak}' \
        "$work/result.json"
}

case ${1-} in
agree)
    cc -O2 -o "$work/crowd" "$2"
    serve
    # The first run warms the bubble up. The C generator leaves out the first third of its time.
    "$work/crowd" "$port" "${3:-100}" 10 4 >/dev/null
    "$work/crowd" "$port" "${3:-100}" 10 $((seconds * 3 / 2))
    load vwip --participants "${3:-100}" --plain
    ;;
many)
    "$vwip" --version >/dev/null
    start java -XX:+UseSerialGC -Xmn16m -XX:+UseTransparentHugePages -Dio.netty.leakDetection.level=disabled \
        -cp "$here/../../target/launcher/jars/*" "$here/java/dev/vwip/bench/Relay.java" "${PERIOD_MS:-400}"
    load many --participants "${2:-10000}" --area "$(side "${2:-10000}")" --loops 2
    ;;
spread)
    serve --range 5000 --awareness 20
    load spread --participants "${2:-6000}" --area "$(side "${2:-6000}")" --observers "${OBSERVERS:-200}"
    ;;
crowd)
    serve
    load crowd --participants "${2:-3000}" --area 100 --observers 50
    ;;
compact)
    serve
    load extended --participants 300 --area 100
    load erratic --participants 300 --area 100 --erratic
    load plain --participants 300 --area 100 --plain
    ;;
curve)
    serve
    for crowd in 10 30 100 300 1000; do
        load straight --participants "$crowd" --area 100 --observers 50
        load erratic --participants "$crowd" --area 100 --observers 50 --erratic
    done
    ;;
largest)
    # Only 50 read their movements, so that the generator outlasts the bubble.
    serve
    load extended --participants "${2:-1400}" --area 100 --observers 50 --find-max
    ;;
secure)
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=localhost \
        -addext subjectAltName=IP:127.0.0.1 -keyout "$work/key.pem" -out "$work/certificate.pem" 2>/dev/null
    serve --listen-secure 127.0.0.1:0 --certificate "$work/certificate.pem" --key "$work/key.pem"
    crowd=(--area 100 --observers 50 --find-max --trust "$work/certificate.pem")
    url=$(sed -n 's/^listening mxps/mxps/p' "$work/log")
    load mxps --participants "${2:-1000}" "${crowd[@]}" | tee "$work/held"
    url=$(sed -n 's/^listening mxp:/mxp:/p' "$work/log")
    load mxp --participants "${3:-1400}" "${crowd[@]}" | tee -a "$work/held"
    jq -sc '{crowd_ratio: (.[0].max_participants / .[1].max_participants)}' "$work/held"
    ;;
*)
    sed -n '2,10s/^# //p' "$0" >&2
    exit 2
    ;;
esac

#!/usr/bin/env bash
# Measures a bubble on loopback. VWIP names the command to measure; the default is this checkout's.
#   bubble.sh crowd N...   N plain participants who all see each other, under crowd.c; then ceiling.c under the same
#                          TRANSPORT=epoll or nio measures a fallback, beside the ceiling without offload
#                          THREADS=2 gives the bubble a second thread
#   bubble.sh thin         100,000 objects and 1,000 participants; then again with 900,000 still objects elsewhere
#   bubble.sh idle         the processor time of an idle bubble
#   bubble.sh soak [MIN]   joins, leaves and churn for 20 minutes: the heap after collection, and lost messages
#   bubble.sh flood KIND...  what 40 participants (or OTHERS) get beside each kind of flood in turn; see Flooder.Kind
#   bubble.sh limits       a bubble of 256 MB beside every kind of flood at once
# crowd.c and ceiling.c are in the folder TOOLS, by default shared/tools beside the checkout.
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
vwip=${VWIP:-$here/../../vwip}
tools=${TOOLS:-$here/../../../../shared/tools}
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
"$vwip" --version >/dev/null

# Starts a bubble, and sets pid, url and port.
serve() {
    : >"$work/out"
    "$vwip" bubble serve --listen 127.0.0.1:0 "$@" >"$work/out" 2>"$work/log" &
    pid=$!
    until [ -s "$work/out" ]; do
        kill -0 $pid || { cat "$work/log" >&2 && exit 3; }
        sleep 0.1
    done
    url=$(awk 'NR == 1 { print $2 }' "$work/out")
    port=${url##*:}
    port=${port%%/*}
}

stop() {
    kill "$1"
    wait "$1" || true
}

metric() {
    curl -s "$(grep -oh 'http://[0-9.:]*' "$work/out" "$work/log" | head -1)/metrics" | awk -v name="vwip_$1" '$1 == name { printf "%.0f\n", $2 }'
}

# The share of a core that the bubble uses over some seconds.
cores() {
    local before
    before=$(cat /proc/"$pid"/task/*/schedstat | awk '{ ns += $1 } END { printf "%.0f", ns }')
    sleep "$1"
    cat /proc/"$pid"/task/*/schedstat | awk -v before="$before" -v seconds="$1" '{ ns += $1 } END { printf "%.4f", (ns - before) / seconds / 1e9 }'
}

crowd() {
    cc -O2 -o "$work/crowd" "$tools/crowd.c"
    cc -O2 -o "$work/ceiling" "$tools/ceiling.c"
    local transport=${TRANSPORT:-offload} mode=plain count
    [ "$transport" = offload ] && mode=gso
    for count in "$@"; do
        serve --id bbbbbbbb-bbbb-bbbb-bbbb-bbbbbbbbbbbb --transport "$transport" --threads "${THREADS:-1}"
        echo "vwip $transport $("$work/crowd" "$port" "$count" 10 "${SECONDS_EACH:-9}" $pid)"
        stop $pid
        "$work/ceiling" "$port" $mode &
        sleep 0.2
        echo "ceiling $mode $("$work/crowd" "$port" "$count" 10 "${SECONDS_EACH:-9}" $!)"
        stop $!
    done
}

# Adds participants until the bubble has some number of objects. The rest are ThinWorld's arguments.
populate() {
    local objects=$1
    shift
    java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "$here/../../target/launcher/jars/*" \
        "$here/java/dev/vwip/bench/ThinWorld.java" "$url" "$@" >"$work/$objects" &
    until [ "$(metric objects)" -ge "$objects" ]; do kill -0 $! && sleep 1; done
}

thin_report() {
    sleep 15
    echo "$(metric objects) objects: $(cores 10) of a core, $(awk '/VmHWM/ { print int($2 / 1024) }' /proc/"$pid"/status) MB resident at most"
    tail -n 2 "$work/100000"
}

# Both squares have an object for every 78 square metres, so that about 100 are within 50 m.
thin() {
    serve --range 20000 --awareness 50 --http 127.0.0.1:0
    populate 100000 1000 100 10 -1400 2800
    thin_report
    populate 1000000 20 45000 0 2000 8400
    thin_report
}

idle() {
    serve
    sleep 3
    echo "no participants: $(cores 10) of a core"
    "$vwip" load run "$url" --scenario "$here/standing.yaml" >/dev/null 2>&1 &
    sleep 15
    echo "100 participants standing still: $(cores 10) of a core"
}

soak() {
    serve --http 127.0.0.1:0
    local end=$((SECONDS + 60 * ${1:-20})) round=0
    while [ $SECONDS -lt $end ]; do
        "$vwip" load run "$url" --scenario "$here/soak.yaml" --seed $((++round)) --format json >"$work/result" 2>/dev/null || echo "round $round failed"
        jcmd $pid GC.run >/dev/null
        echo "$SECONDS s: heap $(jcmd $pid GC.class_histogram | awk '/^Total/ { print int($3 / 1024) }') KB," \
            "$(metric movements_sent_total) movements sent, $(metric resends_total) resends," \
            "$(metric guaranteed_lost_total) guaranteed messages lost, $(metric internal_errors_total) internal errors"
    done
}

# Runs Flood against a fresh bubble, and leaves that running.
flooded() {
    local jars=${JARS:-$here/../../target/launcher/jars/*}
    [ -d "$work/classes" ] || javac -proc:none -cp "$jars" -d "$work/classes" "$here/java/dev/vwip/bench/Flood.java" \
        "$here/../../../lib/src/testkit/java/dev/vwip/testkit/Flooder.java"
    serve --http 127.0.0.1:0
    java -XX:+UseSerialGC -Xms1g -cp "$work/classes:$jars" dev.vwip.bench.Flood "$url" "$@"
}

flood() {
    local kind
    for kind in "$@"; do
        flooded "${OTHERS:-40}" "${SECONDS_EACH:-8}" "$kind"
        echo "  $(awk '/VmHWM/ { print int($2 / 1024) }' /proc/"$pid"/status) MB resident at most"
        stop $pid
    done
}

limits() {
    local kinds=(CHAT LARGE_CHAT INJECT LARGE_INJECT MODIFY EJECT INTERACT LARGE_INTERACT EXAMINE
        SCHEMAS MOVEMENT TELEPORT TELEMETRY JOINS)
    VWIP_OPTS=-Xmx256m flooded 2 "${SECONDS_EACH:-40}" "${kinds[@]}" LARGE_INJECT LARGE_INJECT
    echo "$(metric objects) objects, $(metric limit_memory_total) refusals for memory," \
        "heap $(jcmd $pid GC.class_histogram | awk '/^Total/ { print int($3 / 1048576) }') MB after collection"
}

case ${1-} in
crowd | thin | idle | soak | flood | limits) "$@" ;;
*) sed -n '2,11s/^# //p' "$0" >&2 && exit 2 ;;
esac

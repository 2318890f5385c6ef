#!/usr/bin/env bash
# gateway.sh N...: N users of the WebSocket gateway who all see each other and move at 10 Hz, driven by k6.
# SECONDS_EACH is how long each crowd is measured. VWIP names the command to measure; the default is this checkout's.
set -euo pipefail
export LC_ALL=C K6_NO_USAGE_REPORT=true
here=$(cd "$(dirname "$0")" && pwd)
vwip=${VWIP:-$here/../../vwip}
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
"$vwip" --version >/dev/null

for users in "${@:-300}"; do
    : >"$work/out"
    "$vwip" bubble serve --listen 127.0.0.1:0 --http 127.0.0.1:0 >"$work/out" 2>"$work/log" &
    pid=$!
    until grep -q '^serving' "$work/out"; do kill -0 $pid && sleep 0.1; done
    url=$(sed -n 's/^serving http/ws/p' "$work/out")ws
    TIMEFORMAT='k6 took %U s of processor time, and %S s in the kernel'
    time k6 run --quiet --address '' -e URL="$url" -e USERS="$users" -e SECONDS_EACH="${SECONDS_EACH:-20}" "$here/gateway.js"
    echo "the bubble took $(ps -o times= -p $pid | tr -d ' ') s"
    kill $pid
    wait $pid || true
done

#!/usr/bin/env bash
# Measures vwip blat beside C bzip2. VWIP names the command to measure; the default is this checkout's.
#   blat.sh speed           packs and unpacks 30 MB of mesh XML; the median of five runs, start-up included
#   blat.sh memory          packs and unpacks ten times that in a 256 MB heap
#   blat.sh size MODEL...   the size of each model's blob, beside bzip2 of the model
set -euo pipefail
export LC_ALL=C
vwip=${VWIP:-$(dirname "$0")/../../vwip}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# One rough sphere of SIDE x SIDE vertices, with as many digits as an imported model has.
mesh() {
    awk -v n="$1" 'BEGIN {
        srand(1)
        print "<blat xmlns=\"urn:vwip:blat:1\">"
        printf "  <mesh name=\"rock\" vertices=\"%d\" triangles=\"%d\">\n", n * n, 2 * (n - 1) * (n - 1)
        split("positions normals texcoords", lists)
        for (list = 1; list <= 3; list++) {
            print "    <" lists[list] ">"
            for (i = 0; i < n * n; i++) {
                u = (i % n + rand() / 2) / n; v = (int(i / n) + rand() / 2) / n; r = list == 1 ? 2 + rand() / 50 : 1
                ring = r * sin(3.14159 * v)
                if (list == 3) printf "      %.7g %.7g\n", u, v
                else printf "      %.7g %.7g %.7g\n", ring * cos(6.28318 * u), r * cos(3.14159 * v), ring * sin(6.28318 * u)
            }
            print "    </" lists[list] ">"
        }
        print "    <triangles>"
        for (i = 0; i < n * (n - 1); i++)
            if (i % n < n - 1) printf "      %d %d %d\n      %d %d %d\n", i, i + 1, i + n, i + 1, i + n + 1, i + n
        print "    </triangles>\n  </mesh>\n</blat>"
    }' >"$work/mesh.xml"
    echo "XML: $(wc -c <"$work/mesh.xml") bytes"
}

# Appends the command's wall time to the file NAME.
timed() {
    local name=$1 TIMEFORMAT=%R
    shift
    { time "$@" >"$work/$name.out" 2>&3; } 3>&2 2>>"$work/$name"
}

median() { sort -n "$work/$1" | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

compare() {
    awk -v job="$1" -v ours="$(median "$1")" -v peer="$(median "$2")" \
        'BEGIN { printf "%s: %.2f s, C bzip2 %.2f s, ratio %.2f\n", job, ours, peer, ours / peer }'
}

round_trip() {
    timed pack "$vwip" blat pack "$work/mesh.xml" -o "$work/blob"
    timed unpack "$vwip" blat unpack "$work/blob"
    cmp "$work/unpack.out" "$work/mesh.xml"
}

case ${1-} in
speed)
    mesh 446
    "$vwip" blat pack "$work/mesh.xml" -o "$work/blob" >/dev/null
    for _ in 1 2 3 4 5; do
        round_trip
        timed bzip2 bzip2 -c "$work/mesh.xml"
        timed bunzip2 bzip2 -dc "$work/blob"
    done
    cmp "$work/bunzip2.out" "$work/mesh.xml"
    compare pack bzip2
    compare unpack bunzip2
    echo "blob: $(wc -c <"$work/blob") bytes, C bzip2 $(wc -c <"$work/bzip2.out") bytes"
    ;;
memory)
    mesh 1400
    "$vwip" --version >/dev/null
    VWIP_OPTS=-Xmx256m round_trip
    echo "in a 256 MB heap: pack $(median pack) s, unpack $(median unpack) s, the same bytes back"
    ;;
size)
    echo "| model | file | bzip2 of the file | blob | blob, --quantise 4 |"
    for model in "${@:2}"; do
        "$vwip" blat import "$model" -o "$work/exact.bz2" >/dev/null
        "$vwip" blat import "$model" -o "$work/rounded.bz2" --quantise 4 >/dev/null
        echo "| $(basename "$model") | $(wc -c <"$model") | $(bzip2 -c "$model" | wc -c)" \
            "| $(wc -c <"$work/exact.bz2") | $(wc -c <"$work/rounded.bz2") |"
    done
    ;;
*)
    echo "usage: $0 speed | memory | size MODEL..." >&2
    exit 2
    ;;
esac

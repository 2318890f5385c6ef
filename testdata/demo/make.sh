#!/usr/bin/env bash
# Makes the village's assets and its recording again. It needs Node, and takes the command that runs vwip.
set -euo pipefail
cd "$(dirname "$0")"
(($#)) || set -- ../../cli/vwip
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

node models.mjs "$scratch"
"$@" blat pack "$scratch"/*.xml -o assets
printf '%s\n' "source '$PWD/village.vw'" 'wait 40s' quit >"$scratch/recorded.vw"
"$@" bubble serve --listen 127.0.0.1:0 --name village --range 40 --script "$scratch/recorded.vw" --record "$scratch/village.pcap" >/dev/null
gzip -9n <"$scratch/village.pcap" >village.pcap.gz

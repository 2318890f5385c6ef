#!/bin/bash
# Times `vwip schema validate`, whole process and through the launcher, beside an empty JVM. Needs hyperfine.
set -euo pipefail
root=$(cd "$(dirname "$0")/../../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

echo 'public class Empty { public static void main(String[] args) {} }' >Empty.java
javac Empty.java
cp -r "$root/testdata/interfaces" .
mkdir many
examples=(avatar prop vehicle)
for i in $(seq 1000); do
    text=$(<"$root/testdata/schemas/${examples[i % 3]}.xml")
    printf '%s\n' "${text//<name>/<name>n${i}_}" >"many/$i.xml"
done

vwip="'$root/cli/vwip' schema validate"
VWIP_CACHE='wait' "$root/cli/vwip" schema validate many --interfaces interfaces --strict
hyperfine --shell=none --warmup 2 --runs "${RUNS:-15}" \
    -n 'empty JVM' 'java -cp . Empty' \
    -n 'one schema' "$vwip many/3.xml --interfaces interfaces" \
    -n '1,000 schemas' "$vwip many --interfaces interfaces"

# Each first run has a cache of its own, and the next waits until that one's archive has been made.
export XDG_CACHE_HOME=$work/cache
settle='until ls cache/vwip/*.id || ! ls cache; do sleep 0.2; done; sleep 0.2; rm -rf cache'
hyperfine --shell=none --runs 5 --prepare "sh -c '$settle'" \
    -n 'one schema, first run' "$vwip many/3.xml --interfaces interfaces" \
    -n 'one schema, java -jar' "java -jar '$root/cli/target/launcher/jars/vwip.jar' schema validate many/3.xml --interfaces interfaces"

# shellcheck shell=sh
# Makes an archive of the classes that typical commands load, from which Java starts faster.
# The launcher says when, and names the arguments. An archive that cannot be made is left empty, and not tried again.
java=$1 jar=$2 examples=$3 archive=$4 identity=$5
draft=$archive.$$

# Java 25 and later also keep the classes linked, and objects that they made.
aot_cache() {
    "$java" -XX:AOTCacheOutput="$draft" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
        -cp "$jar" dev.vwip.cli.Rehearsal "$examples" && [ -s "$draft" ]
}

# A static archive, because Java 17 leaves picocli's old class files out of a dynamic one. It also drops those that an
# archived lambda refers to, so such lambdas are taken off the list.
class_data() {
    "$java" -XX:DumpLoadedClassList="$draft.loaded" -XX:TieredStopAtLevel=1 -cp "$jar" dev.vwip.cli.Rehearsal "$examples" &&
        grep -v '^@lambda-proxy.*picocli' "$draft.loaded" >"$draft.list" &&
        "$java" -Xshare:dump -XX:SharedClassListFile="$draft.list" -XX:SharedArchiveFile="$draft" -cp "$jar"
}

# Of several that start together, one does the work. The lock of one that was killed is broken after ten minutes.
find "${archive%/*}" -name "${archive##*/}.lock" -mmin +10 -exec rm -f {} +
ln -s $$ "$archive.lock" || exit 0
trap 'rm -f "$draft" "$draft".* "$archive.lock"' EXIT
trap 'exit 1' HUP INT TERM

# Another has made it since the launcher looked.
[ -f "$archive.id" ] && exit 0

# An id has its jar's date, and so may be old though its archive is not.
find "${archive%/*}" -name '*.jsa*' ! -name '*.id' -mtime +30 -exec rm -f {} +
if "$java" -XX:+PrintFlagsFinal -version | grep -q AOTCacheOutput; then
    option=AOTCache
    aot_cache || true >"$draft"
else
    option=SharedArchiveFile
    class_data || true >"$draft"
fi

# The archive appears whole or not at all, because Java maps it without checking.
printf '%s\n' "$option" "$identity" >"$draft.id" && touch -r "$jar" "$draft.id" &&
    mv -f "$draft" "$archive" && mv -f "$draft.id" "$archive.id"

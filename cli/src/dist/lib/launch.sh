# shellcheck shell=sh disable=SC2154
# Starts the JVM. The caller sets $jars, the folder of vwip.jar, and $examples, the folder of sample files.

fail() {
    printf 'vwip: %s\n' "$1" >&2
    exit 3
}

if [ -n "${JAVA_HOME-}" ]; then
    java=$JAVA_HOME/bin/java
    [ -x "$java" ] || fail "needs Java 17 or later, and JAVA_HOME ($JAVA_HOME) has no bin/java"
else
    java=$(command -v java) || fail "needs Java 17 or later: put java on the PATH, or set JAVA_HOME"
fi

check_java() {
    version=$("$java" -version 2>&1)
    case $version in
    *' version "'*) version=${version#*' version "'} ;;
    *) fail "needs Java 17 or later, and $java does not start" ;;
    esac
    version=${version%%\"*}
    [ "${version%%[!0-9]*}" -ge 17 ] || fail "needs Java 17 or later, and $java is Java $version"
}

# Sets $archive to a class-data archive for this Java and these jars. It is missing or empty if none can be made.
find_archive() {
    cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/vwip
    key=$(printf '%s\n' "$java" "$jars" | cksum)
    archive=$cache/${key%% *}.jsa
    identity=$(TZ=UTC0 ls -lLin "$java" "$jars"/vwip*.jar)
    # shellcheck disable=SC3013 # every sh has -nt, and POSIX has since 2024
    if [ -f "$archive" ] && ! [ "$jars/vwip.jar" -nt "$archive.id" ] &&
        [ "$(cat "$archive.id" 2>/dev/null)" = "$identity" ]; then
        return
    fi
    check_java
    if mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ]; then
        make_archive 2>/dev/null
    fi
}

# A static archive, because Java 17 leaves picocli's old class files out of a dynamic one. It also drops those that an
# archived lambda refers to, so such lambdas are taken off the list.
dump_classes() {
    "$java" -XX:DumpLoadedClassList="$archive.$$.loaded" -XX:TieredStopAtLevel=1 \
        -cp "$jars/vwip.jar" dev.vwip.cli.Rehearsal "$examples" &&
        grep -v '^@lambda-proxy.*picocli' "$archive.$$.loaded" >"$archive.$$.list" &&
        "$java" -Xshare:dump -XX:SharedClassListFile="$archive.$$.list" -XX:SharedArchiveFile="$archive.$$" \
            -cp "$jars/vwip.jar"
}

# The archive appears whole or not at all, because the JVM maps it without checking.
make_archive() {
    find "$cache" -name '*.jsa*' ! -name '*.id' -mtime +30 -exec rm -f {} +
    dump_classes </dev/null >/dev/null || { rm -f "$archive.$$" && true >"$archive.$$"; }
    rm -f "$archive.$$.loaded" "$archive.$$.list"
    mv -f "$archive.$$" "$archive" && printf '%s\n' "$identity" >"$archive.id" &&
        touch -r "$jars/vwip.jar" "$archive.id"
}

launch() {
    # Java reads arguments and file names in the locale's encoding, and words system errors in its language.
    LC_ALL=C.UTF-8
    export LC_ALL
    unset LANGUAGE
    find_archive

    terminals=
    [ -t 0 ] && terminals=0
    [ -t 1 ] && terminals=${terminals}1
    [ -t 2 ] && terminals=${terminals}2

    # A short command ends before the optimising compiler has paid for itself. A bubble or a load run wants it done soon,
    # so inlining is kept shallow. Both want short pauses: what survives one collection is a crowd's state, and lives on.
    crowd="-XX:InitialRAMPercentage=5 -XX:MaxTenuringThreshold=1 -XX:MaxInlineLevel=9 -XX:FreqInlineSize=120"
    crowd="$crowd -XX:InlineSmallCode=1000 -Dio.netty.leakDetection.level=disabled"
    case "${1-} ${2-}" in
    # A server that has run out of memory serves nobody, whichever thread found out. Java then exits with status 3.
    "bubble serve") tuning="$crowd -XX:MaxNewSize=128m -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr" ;;
    bubble\ *) tuning="$crowd -XX:MaxNewSize=128m" ;;
    load\ *) tuning="$crowd -XX:MaxNewSize=32m" ;;
    "capture decode" | "capture encode" | "capture replay" | "capture record" | "blat unpack") tuning= ;;
    *) tuning="-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dsun.reflect.inflationThreshold=1000" ;;
    esac
    # A crowd's state is spread over much memory, where huge pages save address lookups.
    case ${1-} in
    bubble | load)
        grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled && tuning="$tuning -XX:+UseTransparentHugePages"
        ;;
    esac
    case "${JAVA_OPTS-} ${VWIP_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" in
    *-XX:+Use*GC*) ;;
    *) tuning="$tuning -XX:+UseSerialGC" ;;
    esac

    set -f
    # shellcheck disable=SC2086 # the options are lists of words
    set -- -Xlog:disable $tuning -Dsun.misc.unsafe.memory.access=allow -Dvwip.terminals=$terminals \
        ${JAVA_OPTS-} ${VWIP_OPTS-} -jar "$jars/vwip.jar" "$@"
    [ -s "$archive" ] && set -- -XX:SharedArchiveFile="$archive" "$@"

    # A script's background job starts with SIGINT ignored, which neither sh nor Java can undo.
    if env --default-signal=INT true 2>/dev/null; then
        exec env --default-signal=INT "$java" "$@"
    elif command -v perl >/dev/null; then
        PERL_BADLANG=0 exec perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV' "$java" "$@"
    fi
    exec "$java" "$@"
}

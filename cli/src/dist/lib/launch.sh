# shellcheck shell=sh disable=SC2154
# Starts the JVM. The caller names three folders: $jars has vwip.jar, $scripts this file, and $examples the sample files.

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

# Sets $sharing to the option that names a class archive for this Java and these jars, if there is a current one.
archive_is_current() {
    # shellcheck disable=SC3013 # every sh has -nt, and POSIX has since 2024
    [ -f "$archive" ] && [ -f "$archive.id" ] && ! [ "$jars/vwip.jar" -nt "$archive.id" ] &&
        { read -r option && IFS= read -r made_for; } <"$archive.id" && [ "$made_for" = "$identity" ] || return
    [ -s "$archive" ] && sharing=-XX:$option=$archive
    true
}

# Where the archive is missing or stale, sets $afterwards to the command that makes it, a word to a line.
find_archive() {
    cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/vwip
    key=$(printf '%s\n' "$java" "$jars" | cksum)
    archive=$cache/${key%% *}.jsa
    identity=$(TZ=UTC0 ls -lLin "$java" "$jars"/vwip*.jar | cksum)
    archive_is_current && return
    check_java
    mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ] || return
    rm -f "$archive.id"
    set -- sh "$scripts/make-archive.sh" "$java" "$jars/vwip.jar" "$examples" "$archive" "$identity"
    if [ "${VWIP_CACHE-}" = wait ]; then
        "$@" </dev/null >/dev/null 2>&1
        archive_is_current
    else
        # It goes on by itself, because Java would put off its exit for a child that is still running.
        afterwards=$(printf '%s\n' sh -c 'nice "$@" &' sh "$@")
    fi
}

launch() {
    # Java reads arguments and file names in the locale's encoding, and words system errors in its language.
    # macOS has C.UTF-8 only since version 15.
    LC_ALL=C.UTF-8
    [ -d /System/Library/CoreServices ] && LC_ALL=en_US.UTF-8
    export LC_ALL
    unset LANGUAGE

    options="${JAVA_OPTS-} ${VWIP_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
    sharing='' afterwards=''
    case "${VWIP_CACHE-} $options" in
    off\ * | *-Xshare* | *-XX:SharedArchiveFile* | *-XX:AOT*) check_java ;;
    \ * | wait\ *) find_archive ;;
    *) fail "VWIP_CACHE is $VWIP_CACHE, and may be wait or off" ;;
    esac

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
    # These two are over in a second or so, and the optimising compiler takes a core from them, so it is given less to do.
    "capture decode") tuning="-XX:MaxNewSize=16m -XX:-UsePerfData -XX:InlineSmallCode=500 -XX:LoopUnrollLimit=0" ;;
    # bzip2's long methods are compiled once and whole: not again for each loop, nor after each branch that is new.
    "blat unpack")
        tuning="-XX:MaxNewSize=16m -XX:-UsePerfData -XX:InlineSmallCode=500 -XX:LoopUnrollLimit=0 -XX:LoopOptsCount=5"
        tuning="$tuning -XX:Tier3BackEdgeThreshold=5000 -XX:Tier4BackEdgeThreshold=2000000000"
        tuning="$tuning -XX:Tier4MinInvocationThreshold=2 -XX:PerMethodTrapLimit=0 -XX:PerBytecodeTrapLimit=0"
        ;;
    "blat pack") tuning="-XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:Tier3BackEdgeThreshold=5000" ;;
    "capture encode" | "capture replay" | "capture record") tuning= ;;
    *) tuning="-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dsun.reflect.inflationThreshold=1000" ;;
    esac
    # A crowd's state is spread over much memory, where huge pages save address lookups.
    case ${1-} in
    bubble | load)
        grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled && tuning="$tuning -XX:+UseTransparentHugePages"
        ;;
    esac
    case $options in
    *-XX:+Use*GC*) ;;
    *) tuning="$tuning -XX:+UseSerialGC" ;;
    esac

    set -f
    # shellcheck disable=SC2086 # the options are lists of words
    set -- -Xlog:disable $tuning -Dsun.misc.unsafe.memory.access=allow -Dvwip.terminals=$terminals \
        ${JAVA_OPTS-} ${VWIP_OPTS-} -jar "$jars/vwip.jar" "$@"
    [ -n "$sharing" ] && set -- "$sharing" "$@"
    [ -n "$afterwards" ] && set -- -Dvwip.afterwards="$afterwards" "$@"

    # A script's background job starts with SIGINT ignored, which neither sh nor Java can undo.
    if env --default-signal=INT true 2>/dev/null; then
        exec env --default-signal=INT "$java" "$@"
    elif command -v perl >/dev/null; then
        PERL_BADLANG=0 exec perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV' "$java" "$@"
    fi
    exec "$java" "$@"
}

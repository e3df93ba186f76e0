# shellcheck shell=bash
# How the weir command starts Java, in a checkout and in a release alike. A launcher reads this file, and names the
# folder of the command's jars in $jars. Its subfolder flink holds the class path for commands that use Flink.

fail() {
  echo "weir: $*" >&2
  exit 1
}

find_java() {
  if [[ -n ${JAVA_HOME:-} ]]; then
    java=$JAVA_HOME/bin/java
    [[ -x $java ]] || fail "JAVA_HOME is $JAVA_HOME, which holds no bin/java. Point it at a JDK, 17 or later."
  else
    java=$(command -v java) || fail "There is no java on the PATH. Install a JDK, 17 or later, or set JAVA_HOME."
  fi
}

# In an ASCII locale the JVM can neither read other characters in its arguments nor name a file with them.
leave_ascii_locale() {
  if [[ $(locale charmap 2>/dev/null) == ANSI_X3.4-1968 ]]; then
    export LC_ALL=C.UTF-8
  fi
}

choose_jvm_options() {
  jvm_options=(
    -XX:MaxRAMPercentage=70 # state lives on the heap
    -Dfile.encoding=UTF-8
    # Newer JVMs otherwise warn of the native code in DuckDB and RocksDB, and of Unsafe in Arrow, Protobuf and Flink.
    --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow
    -XX:+DisplayVMOutputToStderr -Xlog:disable '-Xlog:all=warning,cds*=off:stderr' # stdout is for results
  )
  # The JVM refuses two collectors, so this default cannot simply be overridden.
  if [[ ! "${WEIR_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" =~ \+Use[[:alnum:]]+GC ]]; then
    jvm_options+=(-XX:+UseParallelGC)
  fi
  local setting=/sys/kernel/mm/transparent_hugepage/enabled huge_pages
  if [[ -r $setting ]] && read -r huge_pages <$setting && [[ $huge_pages != *'[never]'* ]]; then
    jvm_options+=(-XX:+UseTransparentHugePages)
  fi
}

# These work on one thread and keep little. The parallel collector would take four times the memory, and be slower for it.
spare_memory() {
  if [[ ${1:-} == sql || (${1:-} == state && ${2:-} != retry) ]]; then
    jvm_options=("${jvm_options[@]/UseParallelGC/UseSerialGC}")
  fi
}

# Arrow needs this flag. It slows the JVM's start, so a run does not get it.
allow_arrow() {
  if [[ ${1:-} != run ]]; then
    jvm_options+=(--add-opens=java.base/java.nio=ALL-UNNAMED -Dslf4j.internal.verbosity=ERROR)
  fi
}

# Java cannot tell what its standard streams are connected to.
describe_terminal() {
  [[ ! -t 0 ]] || jvm_options+=(-Dweir.stdinIsTerminal=true)
  if [[ -t 2 && ${TERM:-dumb} != dumb ]]; then
    jvm_options+=(-Dweir.terminal=true)
    [[ ! -f /dev/stdout ]] || jvm_options+=(-Dweir.stdoutIsFile=true)
  fi
}

needs_flink() {
  case ${1:-} in
    run) [[ " $* " == *' --flink'[\ =]* ]] ;;
    state) [[ ${2:-} == *savepoint* ]] ;;
    *) [[ ${1:-} == package ]] ;;
  esac
}

prepare_java() {
  find_java
  leave_ascii_locale
  choose_jvm_options
}

# An archive of classes suits one JVM and one class path. The arguments are whatever else tells two builds apart.
name_archive() {
  local identity
  identity=$({ ls -iL "$java" && echo "$jars" "$@"; } | cksum)
  archive_name=classes-${identity%% *}.jsa
}

# A class-data-sharing archive shortens every start. It is a static one, since a dynamic one leaves out picocli's
# old class files. Lambda forms are left out: with them, Java 17 crashes when Flight Recorder or an agent starts.
# A JVM that cannot make one gets an empty file, and runs without.
archive_classes() (
  local archive=$1 jvm=("$java" "${jvm_options[@]}" -cp "$jars/*")
  scratch=$(mktemp -d "$archive.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  (cd "$scratch" && "${jvm[@]}" -XX:DumpLoadedClassList=loaded.txt dev.weir.cli.Rehearsal &&
    grep -v -e '^@lambda-form-invoker' -e 'BoundMethodHandle.Species_' loaded.txt >classes.txt &&
    "${jvm[@]}" -Xshare:dump -XX:SharedClassListFile=classes.txt -XX:SharedArchiveFile=classes.jsa &&
    mv -f classes.jsa "$archive") </dev/null >"${archive%/*}/rehearsal.log" 2>&1 || touch "$archive"
)

# Takes the archive of classes, which need not exist, and then the command's arguments.
launch() {
  local archive=$1 class_path=$jars/*
  shift
  if needs_flink "$@"; then
    class_path=$jars/flink/*
  elif [[ -s $archive ]]; then
    jvm_options+=(-XX:SharedArchiveFile="$archive")
  fi
  describe_terminal
  allow_arrow "$@"
  spare_memory "$@"

  set -f # the user's options are split into words, but are not file patterns
  exec "$java" "${jvm_options[@]}" ${WEIR_JAVA_OPTS:-} -cp "$class_path" dev.weir.cli.Main "$@"
}

# How Touchline's JVM is started, from a checkout and from the package alike.
# The heap's size is left to the JVM and to JAVA_TOOL_OPTIONS.

# usage: run_java CACHE_FOLDER CLASS_PATH_ARGUMENT... -- ARGUMENT...
run_java() {
  local cache=$1 java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  local options=(
    --add-opens=java.base/java.lang=ALL-UNNAMED
    --add-opens=java.base/java.util=ALL-UNNAMED
    -Dfile.encoding=UTF-8
    -XX:+ExitOnOutOfMemoryError
  )
  shift
  while [ "$1" != -- ]; do options+=("$1") && shift; done
  shift
  command -v "$java" >/dev/null || { echo "touchline: Java 17 is not installed, or JAVA_HOME is wrong" >&2; exit 1; }
  [[ ${JAVA_TOOL_OPTIONS:-} == *-XX:+Use*GC* ]] || options+=(-XX:+UseParallelGC)
  exec "$java" "${options[@]}" io.touchline.cli.Touchline "$@"
}

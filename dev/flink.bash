# A standalone Flink cluster on loopback, each part a process of its own. Sourced by dev/cluster-test,
# which sets cache and work.
# shellcheck shell=bash disable=SC2154,SC2034

flink_home=$cache/flink-1.20.0/pyflink
taskmanagers=()

# conda-forge keeps Flink's scripts and its jars in two packages. Their Python is not needed.
fetch_flink() {
  local prefix=$1
  micromamba create --yes --no-deps --prefix "$prefix" --override-channels -c conda-forge \
    apache-flink=1.20.0 apache-flink-libraries=1.20.0 &&
    cp -r "$prefix"/lib/python*/site-packages/pyflink/{bin,conf} "$prefix/pyflink"
}

# usage: start_part jobmanager|taskmanager LOG [-DSETTING]...
start_part() {
  "$flink_home/bin/$1.sh" start-foreground "${@:3}" </dev/null >"$work/$2.log" 2>&1 &
}

# usage: port_after WORDS
port_after() { sed -n "s/.*$1 [^ ]*127.0.0.1:\([0-9]*\).*/\1/p" "$work/jobmanager.log" | head -n 1; }

rest() { curl -fsS "http://$master$1"; }

rest_says() { [[ $(rest "$1") =~ $2 ]]; }

start_cluster() {
  install_once "${flink_home%/*}" fetch_flink "${flink_home%/*}"
  export FLINK_HOME=$flink_home FLINK_CONF_DIR=$work/conf FLINK_LOG_DIR=$work/log FLINK_PID_DIR=$work
  mkdir "$FLINK_CONF_DIR" "$FLINK_LOG_DIR" "$work/tmp"
  cp "$flink_home"/conf/log4j* "$FLINK_CONF_DIR"
  # The ports are the kernel's choice. The JVM's flags are Flink's own, and two that save start-up.
  cat >"$FLINK_CONF_DIR/config.yaml" <<CONFIG
env.java.opts.all: $(sed -n 's/^ *all: --/--/p' "$flink_home/conf/config.yaml") -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
io.tmp.dirs: $work/tmp
web.tmpdir: $work/tmp
jobmanager.bind-host: 127.0.0.1
jobmanager.rpc.address: 127.0.0.1
jobmanager.rpc.port: 0
jobmanager.memory.process.size: 1600m
rest.address: 127.0.0.1
rest.bind-address: 127.0.0.1
rest.bind-port: 0
taskmanager.bind-host: 127.0.0.1
taskmanager.host: 127.0.0.1
taskmanager.memory.process.size: 2g
taskmanager.memory.jvm-metaspace.size: 512m
taskmanager.numberOfTaskSlots: 3
taskmanager.load-balance.mode: SLOTS
heartbeat.interval: 2 s
pekko.ask.timeout: 1 min
CONFIG
  start_part jobmanager jobmanager
  jobmanager=$!
  await "the JobManager" grep -q 'Rest endpoint listening' "$work/jobmanager.log"
  master=127.0.0.1:$(port_after 'Rest endpoint listening at')
  for name in taskmanager-1 taskmanager-2; do
    start_part taskmanager $name "-Djobmanager.rpc.port=$(port_after 'Actor system started at')"
    taskmanagers+=($!)
  done
  await "two TaskManagers" rest_says /overview '"taskmanagers":2'
}

# usage: flink run|stop ARGUMENT...
flink() { "$flink_home/bin/flink" "$1" -m "$master" "${@:2}"; }

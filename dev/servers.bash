# How dev/services installs, starts and asks each server. Sourced by it.
# shellcheck shell=bash disable=SC2154

read_ports() {
  local first
  first=$(<"$home/first-port")
  kafka_port=$first controller_port=$((first + 1)) redis_port=$((first + 2))
  mongo_port=$((first + 3)) amqp_port=$((first + 4)) epmd_port=$((first + 5))
  erlang_port=$((first + 6))
}

print_addresses() {
  echo "KAFKA=127.0.0.1:$kafka_port"
  echo "REDIS_URL=redis://127.0.0.1:$redis_port"
  echo "MONGO_URL=mongodb://127.0.0.1:$mongo_port/touchline"
  echo "AMQP_URL=amqp://guest:guest@127.0.0.1:$amqp_port/%2F"
}

# Runs a command that fills a folder of the cache, unless an earlier one got to its end.
install_once() {
  local folder=$1
  shift
  (
    flock 8
    if [[ ! -f $folder/.installed ]]; then
      echo "installing $folder" >&2
      rm -rf "$folder"
      "$@" >"$folder.log" 2>&1 || die "could not install it: $(tail -n 5 "$folder.log")"
      touch "$folder/.installed"
    fi
  ) 8>"$folder.lock"
}

from_conda_forge() {
  [[ -f $1/.installed ]] || command -v micromamba >/dev/null ||
    die "micromamba is not on PATH, and is needed once to install $2. It is one file and needs" \
      "no root: see \"Micromamba Installation\" in the Mamba documentation"
  install_once "$1" micromamba create --yes --prefix "$1" --override-channels -c conda-forge "$2"
}

# A file of this name in the set's folder adds to a server's settings, such as a TLS listener.
more_settings() { if [[ -f $home/$1 ]]; then cat "$home/$1"; fi; }

# Whether a server sends anything back for these bytes, within two seconds.
replies() {
  (exec 3<>"/dev/tcp/127.0.0.1/$1" && printf '%b' "$2" >&3 && read -r -d '' -t 2 -n 1 <&3)
}

kafka=$cache/kafka-3.9.2
kafka_install() {
  install_once "$kafka" mvn -B -f "$dev/kafka/pom.xml" -DoutputDirectory="$kafka" \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies
}
kafka_start() {
  local config=$home/kafka/server.properties
  local java=("${JAVA_HOME:+$JAVA_HOME/bin/}java" -Xmx400m -XX:+UseSerialGC -XX:TieredStopAtLevel=1
    -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp "$kafka/*")
  cat >"$config" <<CONFIG
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@127.0.0.1:$controller_port
controller.listener.names=CONTROLLER
listeners=PLAINTEXT://127.0.0.1:$kafka_port,CONTROLLER://127.0.0.1:$controller_port
log.dirs=$home/kafka/data
# Old recordings are fed with their own times, and would be deleted at once.
log.retention.ms=-1
log.cleaner.enable=false
log.index.size.max.bytes=1048576
num.partitions=3
num.network.threads=2
num.io.threads=2
offsets.topic.num.partitions=1
offsets.topic.replication.factor=1
transaction.state.log.num.partitions=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
group.initial.rebalance.delay.ms=0
CONFIG
  more_settings kafka.properties >>"$config"
  [[ -f $home/kafka/data/meta.properties ]] ||
    "${java[@]}" kafka.tools.StorageTool format -t dG91Y2hsaW5lLWRldi0wMQ -c "$config" \
      >>"$home/kafka.log" 2>&1 || die "kafka did not start; its log is $home/kafka.log"
  launch kafka "${java[@]}" kafka.Kafka "$config"
}
# An ApiVersions request, which a broker answers only once it serves clients.
kafka_answers() { replies "$kafka_port" '\x00\x00\x00\x0a\x00\x12\x00\x00\x00\x00\x00\x01\x00\x00'; }

redis=$cache/redis-server-8
redis_install() { from_conda_forge "$redis" redis-server=8; }
redis_start() {
  launch redis "$redis/bin/redis-server" --bind 127.0.0.1 --port "$redis_port" \
    --dir "$home/redis" --appendonly yes --save ''
}
redis_answers() { [[ $("$redis/bin/redis-cli" -h 127.0.0.1 -p "$redis_port" ping) == PONG ]]; }

mongo=$cache/mongodb-8.0
mongo_install() { from_conda_forge "$mongo" mongodb=8.0; }
mongo_start() {
  launch mongo "$mongo/bin/mongod" --bind_ip 127.0.0.1 --port "$mongo_port" --nounixsocket --quiet \
    --dbpath "$home/mongo" --wiredTigerCacheSizeGB 0.25 \
    --setParameter diagnosticDataCollectionEnabled=false
}
# It opens its port only when recovery is over.
mongo_answers() { listening "$mongo_port"; }

rabbitmq=$cache/rabbitmq-server-4.2
rabbitmq_install() { from_conda_forge "$rabbitmq" rabbitmq-server=4.2; }
rabbitmq_start() {
  local folder=$home/rabbitmq
  cat >"$folder/rabbitmq.conf" <<CONFIG
listeners.tcp.default = 127.0.0.1:$amqp_port
distribution.listener.interface = 127.0.0.1
log.console = true
log.console.level = warning
log.file = false
CONFIG
  more_settings rabbitmq.conf >>"$folder/rabbitmq.conf"
  # Erlang's name server is started here, or Erlang would leave one behind on a fixed port.
  launch epmd "$rabbitmq/bin/epmd" -address 127.0.0.1 -port "$epmd_port"
  launch rabbitmq env HOME="$folder" PATH="$rabbitmq/bin:$PATH" \
    ERL_EPMD_ADDRESS=127.0.0.1 ERL_EPMD_PORT="$epmd_port" RABBITMQ_DIST_PORT="$erlang_port" \
    RABBITMQ_NODENAME=touchline@localhost RABBITMQ_CONFIG_FILE="$folder/rabbitmq.conf" \
    RABBITMQ_MNESIA_BASE="$folder/data" RABBITMQ_LOG_BASE="$folder" \
    RABBITMQ_ENABLED_PLUGINS_FILE="$folder/plugins" ERL_CRASH_DUMP="$folder/crash.dump" \
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS='+S 2 +sbwt none +sbwtdcpu none +sbwtdio none' \
    "$rabbitmq/lib/rabbitmq/sbin/rabbitmq-server"
}
rabbitmq_answers() { replies "$amqp_port" 'AMQP\x00\x00\x09\x01'; }

#!/usr/bin/env bash
# Runs pcsweep under spark-submit, building it first if need be.
#
#   ./submit.sh                                      the quick start
#   ./submit.sh [SPARK OPTION... --] COMMAND ARG...  see ./submit.sh --help
set -eo pipefail
shopt -s extglob

fail() {
  echo "$1" >&2
  exit "$2"
}

# The folder that holds a file, once its links are followed.
folder_of() {
  local file=$1 target
  while [ -L "$file" ]; do
    target=$(readlink "$file")
    case $target in /*) file=$target ;; *) file=$(dirname "$file")/$target ;; esac
  done
  CDPATH='' cd "$(dirname "$file")" && pwd
}

root=$(folder_of "${BASH_SOURCE[0]}")
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "pcsweep needs Java 17 or later, on PATH or in JAVA_HOME." 1

# A release has the jar beside this script; a checkout builds it.
jar=$root/pcsweep.jar
if [ -f "$root/pom.xml" ]; then
  jar=$root/jobs/target/pcsweep.jar
  # Launches that start together take turns, so that only the first builds.
  exec 9<"$root/pom.xml"
  if command -v flock >/dev/null; then flock 9 || true; fi
  if [ ! -f "$jar" ] || [ ! -d "$root/jobs/target/spark/jars" ] ||
    [ -n "$(find "$root"/{,core/,jobs/}pom.xml "$root"/{core,jobs}/src/main -newer "$jar" -print -quit)" ]; then
    command -v mvn >/dev/null || fail "Building pcsweep needs Maven (mvn) on PATH." 1
    echo "Building pcsweep. The first build downloads Spark, and takes a few minutes." >&2
    (cd "$root" && mvn -B -q -Dstyle.color=never -Dunchecked -Dmaven.test.skip -Dassembly.skipAssembly package </dev/null >&2)
  fi
  exec 9<&-
fi

# What comes before "--" is for spark-submit.
spark=()
case ${1-} in
  -h | --help | --verbose) ;;
  -*)
    while [ $# -gt 0 ] && [ "$1" != -- ]; do
      case $1 in
        --conf=* | --deploy-mode=* | --properties-file=*) spark+=("${1%%=*}" "${1#*=}") ;;
        *) spark+=("$1") ;;
      esac
      shift
    done
    [ $# -gt 0 ] || fail "Options for spark-submit must end with --; see ./submit.sh --help." 2
    shift
    ;;
esac
[ $# -gt 0 ] || set -- sweep "$root/conf/quickstart.conf"

spark_home=${SPARK_HOME-}
if [ ! -x "$spark_home/bin/spark-submit" ] && command -v spark-submit >/dev/null; then
  spark_home=$(folder_of "$(command -v spark-submit)")/..
fi
site=${SPARK_CONF_DIR:-$spark_home/conf}/spark-defaults.conf
[ -r "$site" ] || site=/dev/null

# Spark reads a --properties-file in place of the site's defaults, so give it one file with both.
use_properties() {
  [ -f "$1" ] || fail "$1: no such file" 2
  properties=$1
  [ -s "$site" ] || return 0
  properties=$(mktemp)
  { cat "$site" && printf '\n\n' && cat "$1"; } >"$properties"
  # Spark will take over this process, so another must tidy up.
  (while kill -0 $$; do sleep 1; done; rm "$properties") </dev/null &>/dev/null &
}

properties=$site mode=''
for i in "${!spark[@]}"; do
  case ${spark[i]} in
    --deploy-mode) mode=${spark[i + 1]} ;;
    --properties-file)
      use_properties "${spark[i + 1]}"
      spark[i + 1]=$properties
      ;;
  esac
done
# Without that option, the last setting of the deploy mode counts, in the file or after --conf.
[ -n "$mode" ] || mode=$(printf '\n%s' "${spark[@]}" | cat "$properties" - |
  sed -nE 's/^[[:space:]]*spark\.submit\.deployMode[[:space:]=:]+([a-z]+).*/\1/p' | tail -n 1)

# In cluster mode the driver runs elsewhere: it cannot see the sweep file, and its disk will vanish.
if [[ $mode = cluster && $1 = sweep ]]; then
  file='' out='' previous=''
  for argument in "${@:2}"; do
    case $previous:$argument in
      --out:*) out=$argument ;;
      *:--out=*) out=${argument#--out=} ;;
      *:-*) ;;
      *) file=${file:-$argument} ;;
    esac
    previous=$argument
  done
  [[ $out = *:/* ]] || fail "In cluster mode the results would vanish with the driver's container.
Give --out a URI that outlives it: hdfs://..., s3a://..., or file:///... on a shared disk." 2
  [ -f "$file" ] || fail "$file: no such file" 2
  arguments=()
  for argument in "$@"; do
    [[ $argument = "$file" && $file != /* ]] && argument=$PWD/$file
    arguments+=("$argument")
  done
  set -- "${arguments[@]}" "--base64=$(base64 <"$file" | tr -d '\n')"
fi

# Spark 3.5 does not add the vector module, and Spark's own 1 GB is tight for a sweep on one machine.
# The other two options are those that Spark.java explains and gives to the executors.
jvm_options='--add-modules=jdk.incubator.vector -XX:+UseCountedLoopSafepoints -XX:LoopStripMiningIter=1000'
# A question to a small folder is answered before the optimizing compiler could repay its time.
if [[ $1 = @(sql|report) && -d ${2-} && $(du -sm -- "$2/" | cut -f 1) -le 20 ]]; then
  SPARK_SUBMIT_OPTS="-XX:TieredStopAtLevel=1 ${SPARK_SUBMIT_OPTS-}"
fi
export SPARK_SUBMIT_OPTS="$jvm_options ${SPARK_SUBMIT_OPTS-}"
export SPARK_DRIVER_MEMORY=${SPARK_DRIVER_MEMORY:-4g}

# Sets `command` to the JVM's command for these arguments of spark-submit. As in Spark's
# bin/spark-class, the launcher prints it after a line with a NUL.
find_command() {
  command=()
  while IFS= read -r -d '' word; do
    command+=("${word#$'\n'}")
  done < <("$java" -XX:TieredStopAtLevel=1 -cp "$(echo "$SPARK_HOME"/jars/spark-launcher_*.jar)" \
    org.apache.spark.launcher.Main org.apache.spark.deploy.SparkSubmit "$@")
  [ ${#command[@]} -gt 1 ] || exit 2
  command=("${command[@]:1}")
}

# Loading Spark's classes takes most of a short command's time, so a small sweep saves them in an
# archive that the JVM can map. If that fails, an empty archive says not to try again.
archive_classes() (
  # Launches that start meanwhile do without.
  if command -v flock >/dev/null; then flock -n 9 || return 0; fi
  echo "Saving Spark's classes, so that later commands start sooner. This takes half a minute, once." >&2
  scratch=$(mktemp -d "$SPARK_HOME/archiving.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  unset SPARK_CONF_DIR HADOOP_CONF_DIR YARN_CONF_DIR SPARK_DIST_CLASSPATH
  SPARK_SUBMIT_OPTS=$jvm_options find_command "$jar" sweep "$root/conf/quickstart.conf" --out "$scratch/results" \
    epochs=1 'hidden=[8]' 'grid.tau=[0.1]' 'grid.gamma=[4]' 'grid.seed=[1,2]'
  status=0
  "${command[0]}" "-XX:ArchiveClassesAtExit=$scratch/classes" "${command[@]:1}" </dev/null &>/dev/null || status=$?
  [ "$status" != 130 ] || exit 130 # Ctrl-C
  [[ $status = 0 && -e $scratch/classes ]] || : >"$scratch/classes"
  mv "$scratch/classes" "$1"
) 9<"$SPARK_HOME/jars"

# Becomes spark-submit.
submit() {
  if [ -x "${SPARK_HOME-}/bin/spark-submit" ]; then
    exec "$SPARK_HOME/bin/spark-submit" "${spark[@]}" "$jar" "$@"
  elif command -v spark-submit >/dev/null; then
    exec spark-submit "${spark[@]}" "$jar" "$@"
  fi

  export SPARK_HOME=$root/jobs/target/spark SPARK_SCALA_VERSION=2.13
  [ -d "$SPARK_HOME/jars" ] || fail "pcsweep needs Spark 3.5 or later: put spark-submit on PATH, or set SPARK_HOME." 1

  # What needs no cluster need not wait for spark-submit to load. A dry run asks Spark only to check an objective.
  if [[ ${#spark[@]} = 0 && " $* " =~ \ (--dry-run|--help|-h)\  ]]; then
    exec "$java" -XX:+UseSerialGC "-Xmx$SPARK_DRIVER_MEMORY" --add-opens=java.base/{java.nio,sun.nio.ch,java.lang.invoke,jdk.internal.ref}=ALL-UNNAMED \
      -cp "$jar:$SPARK_HOME/jars/*" pcsweep.jobs.cli.Main "$@"
  fi

  # An archive suits one JVM and one set of jars in one place, and the JVM archives no jar with a space in its path.
  suited="$(date -r "$(command -v "$java")" +%s) $(date -r "$SPARK_HOME/jars" +%s) $SPARK_HOME"
  archive=$SPARK_HOME/classes-$(cksum <<<"$suited" | cut -d ' ' -f 1).jsa
  [[ -e $archive || ! -w $SPARK_HOME || $SPARK_HOME = *' '* ]] || archive_classes "$archive"
  find_command "${spark[@]}" "$jar" "$@"
  [ ! -s "$archive" ] || command=("${command[0]}" "-XX:SharedArchiveFile=$archive" '-Xlog:cds*=off' "${command[@]:1}")
  exec "${command[@]}"
}

# Passes on spark-submit's log without its repeats, and returns the status that it gives the driver.
follow_driver() {
  local line previous='' phase='' status=0
  while IFS= read -r line; do
    [ "$line" = "$previous" ] || printf '%s\n' "$line" >&2
    previous=$line
    case $line in
      # Standalone
      *'State of driver '*' is '@(FAILED|KILLED|ERROR)*) status=1 ;;
      # YARN
      *'pcsweep ended with status '[1-9]) status=${line##* } ;;
      # Kubernetes
      *[[:space:]]'phase: '*) phase=${line##* } ;;
      *'Container final statuses'*) [ "$phase" = Succeeded ] || status=1 ;;
      *'exit code: '[1-9]*([0-9])) [ "$status" = 0 ] || status=${line##* } ;;
    esac
  done
  return "$status"
}

# The application quiets Spark itself, but spark-submit speaks first.
if [ "$mode" = cluster ]; then
  # Not in the environment, which a standalone cluster copies to the driver.
  SPARK_SUBMIT_OPTS+=" \"-Dlog4j2.configurationFile=$root/conf/log4j2.properties\""
  spark=(--conf spark.standalone.submit.waitAppCompletion=true "${spark[@]}")
  submit "$@" 2>&1 | follow_driver
else
  [[ " $* " = *" --verbose "* ]] || export LOG4J_CONFIGURATION_FILE=$root/conf/log4j2.properties
  submit "$@"
fi

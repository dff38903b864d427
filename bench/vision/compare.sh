#!/usr/bin/env bash
# Times the image models against scikit-learn on one core, and prints a Markdown table.
# PYTHON names an interpreter that has scikit-learn.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mvn -B -q -pl core -Dunchecked compile dependency:build-classpath \
  -DincludeScope=runtime -Dmdep.outputFile="$work/classpath" >&2
java --add-modules=jdk.incubator.vector -XX:+UseSerialGC -Xmx2g \
  -cp "core/target/classes:$(cat "$work/classpath")" bench/vision/Ours.java "$work"

# OpenBLAS gets one thread, and chooses its own best kernels for the processor.
env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 MKL_NUM_THREADS=1 \
  "${PYTHON:-python3}" bench/vision/peer.py "$work"

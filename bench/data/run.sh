#!/usr/bin/env bash
# Times the reading of MNIST in each form, whole and a tenth of it, and prints a Markdown table.
#
#   bench/data/run.sh [MNIST_FOLDER]     the four gzipped IDX files; by default, the cached ones
#
# It needs a built jar, and a Python (PYTHON, else python3) with NumPy, pyarrow, Pillow and
# scikit-learn. Each read has a new JVM, whose heap is capped in proportion to the rows.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
target=$here/../../jobs/target
mnist=${1:-${PCSWEEP_CACHE:-$HOME/.cache/pcsweep}/mnist}
for needed in "$target/pcsweep.jar" "$mnist/train-images-idx3-ubyte.gz"; do
  [ -f "$needed" ] || { echo "$needed is missing; see docs/data.md" >&2 && exit 2; }
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
classes="$work:$target/pcsweep.jar:$target/spark/jars/*"
javac -proc:none -cp "$classes" -d "$work" "$here/Read.java"
for rows in 6000 60000; do
  "${PYTHON:-python3}" "$here/forms.py" "$mnist" "$work/$rows" "$rows"
done

measure() {
  java "-Xmx$(($1 / 100))m" -cp "$classes" pcsweep.bench.data.Read "$work/$1/$2" 2>"$work/log" ||
    { cat "$work/log" >&2 && exit 1; }
}

echo '| Form | 7,000 rows | 70,000 rows | Heap kept, 7,000 | Heap kept, 70,000 | Fingerprint |'
echo '|---|--:|--:|--:|--:|---|'
for form in idx npz csv libsvm parquet-columns parquet-array parquet-png png-folders; do
  small=$(measure 6000 "$form")
  large=$(measure 60000 "$form")
  read -r small_seconds small_heap _ <<<"$small"
  read -r seconds heap id <<<"$large"
  echo "| $form | $small_seconds s | $seconds s | $small_heap MB | $heap MB | $id |"
done

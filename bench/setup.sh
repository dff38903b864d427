#!/usr/bin/env bash
# Installs Python and the benchmarks' peers from conda-forge into FOLDER. It needs micromamba.
set -euo pipefail

folder=${1:?usage: bench/setup.sh FOLDER}
# JPC runs on this version of JAX, with Diffrax, Equinox and Optax.
micromamba create -q -y -p "$folder" -c conda-forge python=3.12 jax=0.5.2 diffrax equinox optax \
  pytorch-cpu pyspark=4.1 numpy scikit-learn optuna python-duckdb pyarrow pillow
echo "Run the benchmarks with $folder/bin/python bench/run.py"

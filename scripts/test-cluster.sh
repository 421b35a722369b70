#!/usr/bin/env bash
# Lints the Python and tests scripts/cluster.py on loopback. It sets itself up under target/.
# FIBNIM names a binary to test with; by default the script builds one.
set -euo pipefail
cd "$(dirname "$0")/.."

python3 -m venv target/venv
PATH=$PWD/target/venv/bin:$PATH
pip install --quiet --disable-pip-version-check -r tests/cluster/requirements.txt
ruff check scripts tests
ruff format --check scripts tests
mypy --strict --untyped-calls-exclude distributed --cache-dir target/mypy scripts/cluster.py

if [ -z "${FIBNIM:-}" ]; then
  # The profile is that of `cargo test`, which has then built it already.
  cargo test --quiet --test cli --no-run
  export FIBNIM=target/debug/fibnim
fi
PYTHONDONTWRITEBYTECODE=1 pytest -q -p no:cacheprovider tests/cluster

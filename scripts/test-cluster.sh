#!/usr/bin/env bash
# Lints the Python and tests scripts/cluster.py on loopback. It sets itself up under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

python3 -m venv target/venv
PATH=$PWD/target/venv/bin:$PATH
pip install --quiet --disable-pip-version-check -r tests/cluster/requirements.txt
ruff check scripts tests
ruff format --check scripts tests
mypy --strict --untyped-calls-exclude distributed --cache-dir target/mypy scripts/cluster.py

# The profile is that of `cargo test`, which has then built it already.
cargo test --quiet --test cli --no-run
PYTHONDONTWRITEBYTECODE=1 FIBNIM=target/debug/fibnim pytest -q -p no:cacheprovider tests/cluster

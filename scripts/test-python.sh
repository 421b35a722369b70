#!/usr/bin/env bash
# Builds the Python package's wheel, installs it in a fresh environment outside the checkout, and
# runs its linters, its tests and its notebook there. The tools need Python 3.11 or later.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
PATH=$scratch/venv/bin:$PATH
export PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1

# The tests are small, so the wheel is built without optimisation, which saves minutes.
CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 MATURIN_PEP517_ARGS="--profile dev" \
  pip wheel --quiet --no-deps --wheel-dir "$scratch" .
pip install --quiet "$scratch"/fibnim-*-cp310-abi3-*.whl -r python/tests/requirements.txt

ruff check python examples benches
ruff format --check python examples benches
cd "$scratch"
mypy --strict --package fibnim
mypy --strict "$root/benches/ratios/from_python.py"
python -m mypy.stubtest fibnim
pytest -q -p no:cacheprovider --import-mode importlib "$root/python/tests"

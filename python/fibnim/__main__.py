"""The ``fibnim`` command."""

import sys

from . import _native


def main() -> int:
    """Run the command line, and return its exit code."""
    return _native.main(["fibnim", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

#!/bin/sh
# Make the virtual environment $1 with $PYTHON, or else with the first Python that is new enough.
set -eu

[ -x "$1/bin/python" ] && [ -x "$1/bin/pip" ] && exit

try() {
    "$2" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || return 0
    "$2" -m venv "$1" && exit
    echo "$2 cannot make a virtual environment. On Debian or Ubuntu: apt-get install python3-venv" >&2
    exit 1
}

if [ -n "${PYTHON:-}" ]; then
    try "$1" "$PYTHON"
else
    for python in python3 python3.13 python3.12 python3.11 python3.14 python; do try "$1" "$python"; done
fi
echo "give-platform needs Python 3.11 or later. Install it, or name yours: make PYTHON=/path/to/python" >&2
exit 1

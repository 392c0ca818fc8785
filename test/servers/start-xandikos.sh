#!/bin/bash
# Xandikos, which has no sign-in. Arguments: as for start-radicale.sh.
set -euo pipefail
PORT=$1 DATA_DIR=$2 MODULES=$4

options=(--directory "$DATA_DIR/dav" --defaults --current-user-principal /alice/
  --listen-address 127.0.0.1 --port "$PORT")
[ -n "$MODULES" ] || exec /usr/bin/python3 /usr/bin/xandikos "${options[@]}"
PYTHONPATH=$MODULES exec /usr/bin/python3 -m xandikos serve "${options[@]}" --state-dir "$DATA_DIR/state" --no-detect-systemd

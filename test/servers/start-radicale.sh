#!/bin/bash
# Radicale. Arguments: see supervise.sh. Then the sign-in, which is unused, and a newer release's modules, if any.
set -euo pipefail
PORT=$1 DATA_DIR=$2 MODULES=$4

echo 'alice:secret' >"$DATA_DIR/users"
cat >"$DATA_DIR/config" <<CONF
[server]
hosts = 127.0.0.1:$PORT
[auth]
type = htpasswd
htpasswd_filename = $DATA_DIR/users
htpasswd_encryption = plain
delay = 0
[rights]
type = owner_only
[storage]
filesystem_folder = $DATA_DIR/collections
[web]
type = none
CONF
PYTHONPATH=$MODULES exec /usr/bin/python3 -m radicale --config "$DATA_DIR/config"

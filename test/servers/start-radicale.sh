#!/bin/bash
# Runs Radicale in the foreground on loopback. Usage: start-radicale.sh PORT DATA_DIR [basic [NEWER_MODULES]]
# Root URL: http://127.0.0.1:PORT/   (Basic auth, alice / secret)
# No address book exists at first. Create one at BOOK_URL = /alice/NAME/ with:
#   curl -u alice:secret -X MKCOL -H "Content-Type: application/xml" BOOK_URL --data \
#     '<mkcol xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:carddav"><set><prop><resourcetype><collection/><C:addressbook/></resourcetype><displayname>Work</displayname></prop></set></mkcol>'
set -euo pipefail
PORT=${1:-${PORT:?give PORT and DATA_DIR as arguments or in the environment}}
DATA_DIR=${2:-${DATA_DIR:?give PORT and DATA_DIR as arguments or in the environment}}
mkdir -p "$DATA_DIR"
DATA_DIR=$(cd "$DATA_DIR" && pwd)
[ -z "$(ls -A "$DATA_DIR")" ] || { echo "$DATA_DIR is not empty" >&2; exit 2; }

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
PYTHONPATH=${4:-} exec /usr/bin/python3 -m radicale --config "$DATA_DIR/config"

#!/bin/bash
# Runs Xandikos in the foreground on loopback. Usage: start-xandikos.sh PORT DATA_DIR [basic [NEWER_MODULES]]
# Root URL: http://127.0.0.1:PORT/   (Xandikos has no authentication; credentials are ignored)
# /alice/contacts/addressbook/ exists at first. Create more at BOOK_URL = /alice/contacts/NAME/ with:
#   curl -u alice:secret -X MKCOL -H "Content-Type: application/xml" BOOK_URL --data \
#     '<mkcol xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:carddav"><set><prop><resourcetype><collection/><C:addressbook/></resourcetype><displayname>Work</displayname></prop></set></mkcol>'
set -euo pipefail
PORT=${1:-${PORT:?give PORT and DATA_DIR as arguments or in the environment}}
DATA_DIR=${2:-${DATA_DIR:?give PORT and DATA_DIR as arguments or in the environment}}
mkdir -p "$DATA_DIR"
DATA_DIR=$(cd "$DATA_DIR" && pwd)
[ -z "$(ls -A "$DATA_DIR")" ] || { echo "$DATA_DIR is not empty" >&2; exit 2; }

options=(--directory "$DATA_DIR/dav" --defaults --current-user-principal /alice/
  --listen-address 127.0.0.1 --port "$PORT")
[ -n "${4:-}" ] || exec /usr/bin/python3 /usr/bin/xandikos "${options[@]}"
PYTHONPATH=$4 exec /usr/bin/python3 -m xandikos serve "${options[@]}" --state-dir "$DATA_DIR/state" --no-detect-systemd

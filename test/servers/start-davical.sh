#!/bin/bash
# Runs DAViCal on PHP's built-in web server with a private PostgreSQL (Unix socket only),
# in the foreground on loopback.
# Usage, as root: start-davical.sh PORT DATA_DIR   (user "postgres" must be able to reach DATA_DIR)
# Root URL: http://127.0.0.1:PORT/caldav.php/   (Basic auth, alice / secret)
# No address book exists at first. Create one at BOOK_URL = /caldav.php/alice/NAME/ with:
#   curl -u alice:secret -X MKCOL -H "Content-Type: application/xml" BOOK_URL --data \
#     '<mkcol xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:carddav"><set><prop><resourcetype><collection/><C:addressbook/></resourcetype><displayname>Work</displayname></prop></set></mkcol>'
set -euo pipefail
PORT=${1:-${PORT:?give PORT and DATA_DIR as arguments or in the environment}}
DATA_DIR=${2:-${DATA_DIR:?give PORT and DATA_DIR as arguments or in the environment}}
mkdir -p "$DATA_DIR"
DATA_DIR=$(cd "$DATA_DIR" && pwd)
[ -z "$(ls -A "$DATA_DIR")" ] || { echo "$DATA_DIR is not empty" >&2; exit 2; }
pids=()
stop() { # last started, first stopped
  trap "" TERM INT; trap - EXIT
  for ((i = ${#pids[@]} - 1; i >= 0; i--)); do
    kill "${pids[i]}" 2>/dev/null || true
    wait "${pids[i]}" 2>/dev/null || true
  done
}
trap stop EXIT
trap "exit 0" TERM INT

PGBIN=$(ls -d /usr/lib/postgresql/*/bin | sort -V | tail -1)
as_postgres=(setpriv --reuid postgres --regid postgres --clear-groups)
export PGHOST="$DATA_DIR/pg" PGPORT=5432 PGUSER=postgres PATH="$PGBIN:/usr/bin:/bin"
chmod 755 "$DATA_DIR"; cd "$DATA_DIR"
install -d -o postgres -m 700 pg
"${as_postgres[@]}" initdb -D pg -A trust -E UTF8 --locale C.UTF-8 --no-sync >setup.log
"${as_postgres[@]}" postgres -D pg -k "$PGHOST" -c listen_addresses= -c fsync=off 2>pg.log &
pids+=($!)
until pg_isready -q; do kill -0 "${pids[0]}"; sleep 0.1; done

/usr/share/davical/dba/create-database.sh davical "$(head -c 12 /dev/urandom | base64)" >>setup.log 2>&1
psql -qX -v ON_ERROR_STOP=1 davical <<'SQL'
INSERT INTO usr (user_no, active, username, password, fullname, email)
  VALUES (100, true, 'alice', '**secret', 'Alice', 'alice@example.test');
INSERT INTO principal (type_id, user_no, displayname, default_privileges) VALUES (1, 100, 'Alice', 0::bit(24));
SQL

# DAViCal reads /etc/davical/config.php, which names no host: PGHOST above points it at our socket.
cat >router.php <<'PHP'
<?php
$path = rawurldecode(explode('?', $_SERVER['REQUEST_URI'])[0]);
if (!preg_match('{^(?:/caldav\.php(/.*)?|(/\.well-known/.*))$}', $path, $m)) { http_response_code(404); exit; }
$_SERVER['PATH_INFO'] = $m[2] ?? $m[1] ?? '/';
$_SERVER['SCRIPT_NAME'] = '/caldav.php';
$_SERVER['PHP_SELF'] = '/caldav.php' . $_SERVER['PATH_INFO'];
chdir('/usr/share/davical/htdocs');
require './caldav.php';
PHP
php -q -d display_errors=0 -d log_errors=1 -d 'error_reporting=E_ALL & ~E_DEPRECATED' \
  -S "127.0.0.1:$PORT" -t /usr/share/davical/htdocs "$DATA_DIR/router.php" &
pids+=($!)
wait -n

#!/bin/bash
# Runs SOGo (sogod, no proxy) with a private PostgreSQL on 127.0.0.1:PORT+1 and a private
# memcached on a Unix socket, in the foreground on loopback.
# Usage, as root: start-sogo.sh PORT DATA_DIR   (users "postgres" and "sogo" must be able to reach DATA_DIR)
# Root URL: http://127.0.0.1:PORT/SOGo/dav/   (Basic auth, alice / secret)
# /SOGo/dav/alice/Contacts/personal/ appears at first use.
# Create more at BOOK_URL = /SOGo/dav/alice/Contacts/NAME/ with:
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
  # sogod can take more than 10 s to obey SIGTERM, so it and its worker are killed outright.
  if [ -n "${sogod:-}" ] && kill -STOP "$sogod" 2>/dev/null; then
    kill -KILL $(ps -o pid= --ppid "$sogod") "$sogod" 2>/dev/null || true
  fi
  for ((i = ${#pids[@]} - 1; i >= 0; i--)); do
    kill "${pids[i]}" 2>/dev/null || true
    wait "${pids[i]}" 2>/dev/null || true
  done
}
trap stop EXIT
trap "exit 0" TERM INT

PGBIN=$(ls -d /usr/lib/postgresql/*/bin | sort -V | tail -1)
as_postgres=(setpriv --reuid postgres --regid postgres --clear-groups)
as_sogo=(setpriv --reuid sogo --regid sogo --clear-groups)
export PGHOST="$DATA_DIR/pg" PGPORT=$((PORT + 1)) PGUSER=postgres PATH="$PGBIN:/usr/bin:/bin"
chmod 755 "$DATA_DIR"; cd "$DATA_DIR"
install -d -o postgres -m 700 pg
install -d -o sogo -m 700 sogo
"${as_postgres[@]}" initdb -D pg --auth-local trust --auth-host scram-sha-256 -E UTF8 --locale C.UTF-8 --no-sync >setup.log
"${as_postgres[@]}" postgres -D pg -k "$PGHOST" -c listen_addresses=127.0.0.1 -c fsync=off 2>pg.log &
pids+=($!)
"${as_sogo[@]}" memcached -s "$DATA_DIR/sogo/memcached.sock" &
pids+=($!)
until pg_isready -q; do kill -0 "${pids[0]}"; sleep 0.1; done

psql -qX -v ON_ERROR_STOP=1 <<'SQL'
CREATE USER sogo PASSWORD 'sogo';
CREATE DATABASE sogo OWNER sogo;
\connect sogo sogo
CREATE TABLE users (c_uid text PRIMARY KEY, c_name text, c_password text, c_cn text, mail text);
INSERT INTO users VALUES ('alice', 'alice', 'secret', 'Alice', 'alice@example.test');
SQL

# Arguments override /etc/sogo/sogo.conf, so every database and cache address in it is replaced here.
db="postgresql://sogo:sogo@127.0.0.1:$PGPORT/sogo"
HOME="$DATA_DIR/sogo" "${as_sogo[@]}" /usr/sbin/sogod -WONoDetach YES -WOWorkersCount 1 \
  -WOPort "\"127.0.0.1:$PORT\"" -WOLogFile - -WOPidFile "$DATA_DIR/sogo/sogod.pid" \
  -SOGoMemcachedHost "$DATA_DIR/sogo/memcached.sock" -SOGoMailSpoolPath "$DATA_DIR/sogo/spool" \
  -SOGoProfileURL "\"$db/profile\"" -OCSFolderInfoURL "\"$db/folder_info\"" \
  -OCSSessionsFolderURL "\"$db/sessions\"" -OCSEMailAlarmsFolderURL "\"$db/alarms\"" \
  -SOGoAppointmentSendEMailNotifications NO -SxVMemLimit 2048 \
  -SOGoUserSources "({type=sql; id=users; viewURL=\"$db/users\"; canAuthenticate=YES; isAddressBook=YES; userPasswordAlgorithm=none;})" &
sogod=$!
pids+=($!)
wait -n

#!/bin/bash
# SOGo with no proxy, and with a PostgreSQL and a memcached of its own. Arguments: see supervise.sh.
set -euo pipefail
PORT=$1 DATA_DIR=$2
source "$(dirname "$0")/postgres.sh"
start_postgres 127.0.0.1 $((PORT + 1))

# sogod can take more than 10 s to obey SIGTERM, so it and its worker are killed outright.
kill_sogod() {
  if [ -n "${sogod:-}" ] && kill -STOP "$sogod" 2>/dev/null; then
    kill -KILL $(ps -o pid= --ppid "$sogod") "$sogod" 2>/dev/null || true
  fi
}
trap "kill_sogod; stop_all" EXIT

as_sogo=(setpriv --reuid sogo --regid sogo --clear-groups)
install -d -o sogo -m 700 sogo
"${as_sogo[@]}" memcached -s "$DATA_DIR/sogo/memcached.sock" &
pids+=($!)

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

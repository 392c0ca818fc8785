#!/bin/bash
# DAViCal on PHP's built-in web server, with a PostgreSQL of its own. Arguments: see supervise.sh.
set -euo pipefail
PORT=$1 DATA_DIR=$2
source "$(dirname "$0")/postgres.sh"
start_postgres '' 5432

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

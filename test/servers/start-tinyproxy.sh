#!/bin/bash
# tinyproxy, whose log is DATA_DIR/requests.log. It hands every request to a further proxy, so it resolves no name.
# Arguments: see supervise.sh. Then the loopback port of that proxy, and perhaps more directives.
set -euo pipefail
PORT=$1 DATA_DIR=$2 NEXT_PORT=$3

cat >tinyproxy.conf <<CONF
Listen 127.0.0.1
Port $PORT
Timeout 600
LogFile "$DATA_DIR/requests.log"
LogLevel Connect
Upstream http 127.0.0.1:$NEXT_PORT
${4:-}
CONF
exec tinyproxy -d -c tinyproxy.conf

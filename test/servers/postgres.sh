# Sourced by the scripts whose server needs PostgreSQL. What they add to `pids` is stopped when they end, last first.
pids=()
stop_all() {
  trap "" TERM INT
  for ((i = ${#pids[@]} - 1; i >= 0; i--)); do
    kill "${pids[i]}" 2>/dev/null || true
    wait "${pids[i]}" 2>/dev/null || true
  done
}
trap stop_all EXIT
trap "exit 0" TERM INT

# Arguments: the address to listen on beside the Unix socket, which may be empty, and the port.
start_postgres() {
  local as_postgres=(setpriv --reuid postgres --regid postgres --clear-groups)
  PATH="$(ls -d /usr/lib/postgresql/*/bin | sort -V | tail -1):/usr/bin:/bin"
  export PGHOST="$DATA_DIR/pg" PGPORT=$2 PGUSER=postgres
  install -d -o postgres -m 700 pg
  "${as_postgres[@]}" initdb -D pg --auth-local trust --auth-host scram-sha-256 -E UTF8 --locale C.UTF-8 --no-sync >setup.log
  "${as_postgres[@]}" postgres -D pg -k "$PGHOST" -c "listen_addresses=$1" -c fsync=off 2>pg.log &
  pids+=($!)
  until pg_isready -q; do kill -0 "${pids[0]}"; sleep 0.1; done
}

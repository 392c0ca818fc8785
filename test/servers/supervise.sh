#!/bin/bash
# Runs a launcher until it ends or standard input closes, then ends its process group and removes DATA_DIR.
# Standard input also closes when the caller is killed, so an interrupted run leaves nothing behind.
# Usage: supervise.sh LAUNCHER PORT DATA_DIR [ARGUMENT...]
# A launcher is one of the start-*.sh. It is run in DATA_DIR, which is empty, with PORT, DATA_DIR and the arguments.
# It serves on 127.0.0.1:PORT in the foreground, may also use PORT + 1, and has one account: alice, password secret.
set -u
data_dir=${3:?give LAUNCHER, PORT and DATA_DIR}
trap "" PIPE

set -m
bash "$@" </dev/null &
launcher=$!
set +m

while kill -0 "$launcher" 2>/dev/null; do
  read -r -t 0.2
  [ $? -eq 1 ] && break
done

kill "$launcher" 2>/dev/null
for _ in {1..200}; do
  kill -0 "$launcher" 2>/dev/null || break
  sleep 0.05
done
kill -KILL -- "-$launcher" 2>/dev/null
wait
cd / && rm -rf -- "$data_dir"

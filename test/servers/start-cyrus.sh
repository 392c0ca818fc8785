#!/bin/bash
# Cyrus IMAP's httpd, with CardDAV only. Arguments: see supervise.sh.
set -euo pipefail
PORT=$1 DATA_DIR=$2

mkdir -p "$DATA_DIR"/{conf/{db,socket,proc,lock},spool,sieve}
cat >"$DATA_DIR/imapd.conf" <<CONF
configdirectory: $DATA_DIR/conf
proc_path: $DATA_DIR/conf/proc
mboxname_lockpath: $DATA_DIR/conf/lock
idlesocket: $DATA_DIR/conf/socket/idle
notifysocket: $DATA_DIR/conf/socket/notify
defaultpartition: default
partition-default: $DATA_DIR/spool
sievedir: $DATA_DIR/sieve
servername: localhost
httpmodules: carddav
allowplaintext: yes
autocreate_quota: 0
sasl_pwcheck_method: auxprop
sasl_auxprop_plugin: sasldb
sasl_sasldb_path: $DATA_DIR/sasldb2
sasl_mech_list: PLAIN
CONF
cat >"$DATA_DIR/cyrus.conf" <<CONF
START {
  recover cmd="/usr/lib/cyrus/bin/ctl_cyrusdb -C $DATA_DIR/imapd.conf -r"
}
SERVICES {
  http cmd="/usr/lib/cyrus/bin/httpd -C $DATA_DIR/imapd.conf" listen="127.0.0.1:$PORT" proto="tcp4" prefork=1
}
CONF
printf secret | /usr/sbin/saslpasswd2 -p -c -f "$DATA_DIR/sasldb2" -u localhost alice
chown -R cyrus:mail "$DATA_DIR"

# httpd answers 500 until the user has an IMAP INBOX; one IMAP login over stdin creates it.
printf 'a LOGIN alice secret\r\nb SELECT INBOX\r\nc LOGOUT\r\n' |
  CYRUS_SERVICE=imap CYRUS_ID=1 setpriv --reuid cyrus --regid mail --clear-groups \
    /usr/lib/cyrus/bin/imapd -C "$DATA_DIR/imapd.conf" -X >"$DATA_DIR/setup.log" 2>&1 || true
grep -q '^b OK' "$DATA_DIR/setup.log" || { cat "$DATA_DIR/setup.log" >&2; exit 1; }
exec /usr/lib/cyrus/bin/master -C "$DATA_DIR/imapd.conf" -M "$DATA_DIR/cyrus.conf" -p "$DATA_DIR/master.pid"

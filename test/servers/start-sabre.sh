#!/bin/bash
# sabre/dav 1.8 on PHP's built-in web server, with no /.well-known/carddav, as the library has none.
# Arguments: see supervise.sh. Then the sign-in: basic or digest.
set -euo pipefail
PORT=$1 DATA_DIR=$2
export SIGN_IN=$3

digest_a1=$(php -r 'echo md5("alice:test:secret");')
php -r '(new PDO("sqlite:" . $argv[1]))->exec(stream_get_contents(STDIN));' "$DATA_DIR/db.sqlite" <<SQL
CREATE TABLE principals (id INTEGER PRIMARY KEY, uri TEXT UNIQUE, email TEXT, displayname TEXT, vcardurl TEXT);
CREATE TABLE groupmembers (id INTEGER PRIMARY KEY, principal_id INTEGER, member_id INTEGER);
CREATE TABLE addressbooks (id INTEGER PRIMARY KEY, principaluri TEXT, displayname TEXT, uri TEXT, description TEXT, ctag INTEGER);
CREATE TABLE cards (id INTEGER PRIMARY KEY, addressbookid INTEGER, carddata BLOB, uri TEXT, lastmodified INTEGER);
CREATE TABLE users (id INTEGER PRIMARY KEY, username TEXT UNIQUE, digesta1 TEXT);
CREATE INDEX cards_by_uri ON cards (addressbookid, uri);
INSERT INTO principals (uri, email, displayname) VALUES ('principals/alice', 'alice@example.test', 'Alice');
INSERT INTO users (username, digesta1) VALUES ('alice', '$digest_a1');
SQL
cat >"$DATA_DIR/server.php" <<'PHP'
<?php
require 'Sabre/autoload.php';
class OneUser extends Sabre\DAV\Auth\Backend\AbstractBasic {
    protected function validateUserPass($user, $password) { return $user === 'alice' && $password === 'secret'; }
}
$db = new PDO('sqlite:' . __DIR__ . '/db.sqlite');
$db->exec('PRAGMA synchronous = OFF');
$principals = new Sabre\DAVACL\PrincipalBackend\PDO($db);
$server = new Sabre\DAV\Server([
    new Sabre\DAVACL\PrincipalCollection($principals),
    new Sabre\CardDAV\AddressBookRoot($principals, new Sabre\CardDAV\Backend\PDO($db)),
]);
$server->setBaseUri('/');
// The library's PDO backend is its Digest backend, the one that Baikal uses.
$signIn = getenv('SIGN_IN') === 'digest' ? new Sabre\DAV\Auth\Backend\PDO($db) : new OneUser();
$server->addPlugin(new Sabre\DAV\Auth\Plugin($signIn, 'test'));
$server->addPlugin(new Sabre\CardDAV\Plugin());
$server->addPlugin(new Sabre\DAVACL\Plugin());
$server->exec();
PHP
# The library predates PHP 8, so deprecation notices are switched off.
exec php -q -d display_errors=0 -d log_errors=1 -d 'error_reporting=E_ALL & ~E_DEPRECATED' \
  -S "127.0.0.1:$PORT" -t "$DATA_DIR" "$DATA_DIR/server.php"

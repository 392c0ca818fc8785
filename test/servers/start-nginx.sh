#!/bin/bash
# nginx with gzip and TLS, whose self-signed certificate is DATA_DIR/certificate.pem.
# Arguments: see supervise.sh. Then the loopback port of the server behind it, and perhaps more directives.
set -euo pipefail
PORT=$1 DATA_DIR=$2 UPSTREAM_PORT=$3

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost \
  -addext subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:dav.test -keyout key.pem -out certificate.pem
cat >nginx.conf <<CONF
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
  access_log off;
  client_body_temp_path body;
  proxy_temp_path proxy;
  fastcgi_temp_path fastcgi;
  scgi_temp_path scgi;
  uwsgi_temp_path uwsgi;
  client_max_body_size 0;
  # nginx weakens the ETag of what it compresses. It leaves a 207 uncompressed whatever its type.
  gzip on;
  gzip_proxied any;
  gzip_types text/vcard text/x-vcard text/xml application/xml;
  server {
    listen 127.0.0.1:$PORT ssl;
    ssl_certificate certificate.pem;
    ssl_certificate_key key.pem;
    ${4:-}
    location / {
      proxy_pass http://127.0.0.1:$UPSTREAM_PORT;
      proxy_http_version 1.1;
      proxy_set_header Host \$http_host;
      # A reply that the upstream has already compressed would pass through with its strong ETag.
      proxy_set_header Accept-Encoding "";
      proxy_redirect ~^http://[^/]+(/.*) https://\$http_host\$1;
    }
  }
}
CONF
exec /usr/sbin/nginx -e stderr -p "$PWD" -c "$PWD/nginx.conf"

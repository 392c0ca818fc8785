#!/bin/bash
# Unpacks Radicale and Xandikos from a newer Debian release, for the contract suite. It installs nothing, and the
# packages of this release must be installed, for the libraries that both share. Run it after npm ci.
# Usage: unpack-newer.sh trixie|sid
set -euo pipefail
suite=${1:?give a Debian release: trixie, or sid for the newest}
target=$(cd "$(dirname "$0")/../.." && pwd)/node_modules/.cache/debian/$suite
packages=(python3-radicale xandikos python3-{dulwich,icalendar,passlib,pika,typing-extensions,vobject})

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p etc/apt/{apt.conf.d,preferences.d,sources.list.d} var/lib/apt/lists/partial var/cache/apt/archives/partial
touch status

# An apt with a root of its own, which knows only that release, on the mirror that this system uses.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
echo "deb [signed-by=$keyring] ${mirror:?run apt-get update first} $suite main" >etc/apt/sources.list
options=(-qq -o "Dir=$scratch" -o "Dir::State::status=$scratch/status" -o APT::Sandbox::User=root)
apt-get "${options[@]}" update
apt-get "${options[@]}" download "${packages[@]}"

for package in *.deb; do dpkg-deb --extract "$package" files; done
rm -rf "$target"
mkdir -p "$(dirname "$target")"
mv files/usr/lib/python3/dist-packages "$target"
for package in python3-radicale_*.deb xandikos_*.deb; do dpkg-deb --show "$package"; done

#!/bin/sh
# An evening's games from a laptop, at a public HTTPS address, through a Cloudflare quick tunnel.
# Open the https://….trycloudflare.com link that it prints. Ctrl-C ends it.
set -eu
PATH="$PATH:$(dirname "$0")/../.venv/bin"
site="127.0.0.1:${PORT:-8000}"

command -v cloudflared >/dev/null || { echo "Install cloudflared first." >&2; exit 1; }
command -v savernake >/dev/null || { echo "Run make run once first, to install." >&2; exit 1; }
# Whatever has that port would be shown to the world.
if curl --silent --output /dev/null "http://$site"; then
  echo "$site is in use. Stop what uses it, or choose another: PORT=8001 $0" >&2
  exit 1
fi

SAVERNAKE_TRUSTED_PROXIES=127.0.0.1 savernake serve --host 127.0.0.1 --port "${site#*:}" &
server=$!
trap 'kill $server 2>/dev/null; wait' EXIT
trap exit INT TERM
until curl --silent --fail --output /dev/null "http://$site/healthz"; do
  kill -0 $server 2>/dev/null
  sleep 1
done
cloudflared tunnel --url "http://$site"

#!/bin/sh
# Draws docs/screen.svg from the real program. Needs Go and tmux.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
terminal() { tmux -u -f /dev/null -S "$work/socket" "$@"; }
trap 'terminal kill-server 2>/dev/null || true; rm -rf "$work"' EXIT

go build -o "$work/crosswire" .
terminal new-session -d -x 100 -y 28 \
	"env -u NO_COLOR -u CI TERM=tmux-256color '$work/crosswire' demo misattributed-value --theme dark"
tries=0
until terminal capture-pane -p | grep -q Cause; do
	tries=$((tries + 1))
	[ "$tries" -lt 50 ] || { echo "screenshot: the debugger did not show a finding" >&2; exit 1; }
	sleep 0.1
done
terminal capture-pane -e -N -p | go run ./scripts/svg >"$work/screen.svg"
mv "$work/screen.svg" docs/screen.svg

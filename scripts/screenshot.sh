#!/bin/sh
# Draws the pictures in docs from the real program. Needs Go, awk and tmux.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
terminal() { tmux -u -f /dev/null -S "$work/socket" "$@"; }
trap 'terminal kill-server 2>/dev/null || true; rm -rf "$work"' EXIT

# draw NAME WIDTH HEIGHT TEXT ARGUMENTS: draws the screen once it shows TEXT.
draw() {
	terminal new-session -d -s "$1" -c "$work" -x "$2" -y "$3" \
		"env -u NO_COLOR -u CI TERM=tmux-256color ./crosswire $5 --theme dark"
	tries=0
	until terminal capture-pane -t "$1" -p | grep -q "$4"; do
		tries=$((tries + 1))
		[ "$tries" -lt 300 ] || { echo "screenshot: $1 never showed $4" >&2; exit 1; }
		sleep 0.1
	done
	terminal capture-pane -t "$1" -e -N -p | go run ./scripts/svg >"$work/$1.svg"
	mv "$work/$1.svg" "docs/$1.svg"
}

# runs DIRECTORY: writes a night of made-up runs, with three faults and an outage planted among them.
runs() {
	mkdir "$1"
	awk -v directory="$1" '
	function chance(percent) { seed = seed * 16807 % 2147483647; return seed % 1000 < 10 * percent }
	function event(fields) {
		chance(0); now += 20 + seed % 380
		printf "{%s,\"timestamp\":%.0f}\n", fields, now >file
	}
	function say(role, text) { event("\"role\":\"" role "\",\"content\":\"" text "\"") }
	function call(id, tool, city) { event("\"tool_call_id\":\"" id "\",\"tool\":\"" tool "\",\"arguments\":{\"city\":\"" city "\"}") }
	function result(id, status, text) { event("\"tool_call_id\":\"" id "\",\"status\":\"" status "\",\"content\":\"" text "\"") }
	BEGIN {
		seed = 1; split("Lisbon Oslo Cairo Lima Perth Quito Turin", cities)
		sunny = "sunny, 31 degrees"; wet = "drizzle, 14 degrees"
		for (n = 0; n < 10000; n++) {
			file = sprintf("%s/run-%04d.jsonl", directory, n); now = 1773450000000 + n * 1500
			a = cities[1 + n % 7]; b = cities[1 + (n + 3) % 7]
			model = n > 3000 && chance(30) ? "otter-2" : "heron-1"
			version = n > 6000 && chance(25) ? "4.2.0" : "4.1.3"
			labels = "\"model\":\"" model "\",\"version\":\"" version "\","
			event(labels "\"role\":\"user\",\"content\":\"Book " a " or " b ", whichever is warmer\"")
			call("call_1", "get_weather", a); call("call_2", "get_weather", b)
			reversed = chance(30)
			if (reversed) result("call_2", "ok", wet)
			result("call_1", "ok", sunny)
			if (!reversed) result("call_2", "ok", wet)
			swapped = reversed && model == "otter-2" && chance(60)
			say("assistant", a ": " (swapped ? wet : sunny) ".\\n" b ": " (swapped ? sunny : wet) ".")
			call("call_3", "book_hotel", swapped ? b : a)
			if (version == "4.1.3" || !chance(15)) result("call_3", "ok", "held")
			say("user", "Pay for it")
			call("call_4", "charge_card", swapped ? b : a)
			down = n > 7400 && n < 8200 && chance(40)
			if (down) result("call_4", "error", "503 Service Unavailable, request r" n); else result("call_4", "ok", "paid")
			if (!down && chance(0.2)) result("call_4", "ok", "paid")
			close(file)
		}
	}'
}

go build -o "$work/crosswire" .
draw screen 100 28 Cause "demo misattributed-value"
go run ./scripts/workday >"$work/session.jsonl"
draw session 100 28 "5 failed" session.jsonl
runs "$work/runs"
draw overview 160 36 "10000 traces · 40000 calls" runs

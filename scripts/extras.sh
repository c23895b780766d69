#!/bin/sh
# Writes the man page and the shell completions into extras/, for a release. Usage: extras.sh [VERSION]
set -eu
cd "$(dirname "$0")/.."
rm -rf extras
mkdir -p extras/man extras/completions

# These are the release's own settings, so that it can reuse what is compiled here.
CGO_ENABLED=0 go build -trimpath -ldflags "-X github.com/crosswire-tui/crosswire/ui/cli.version=${1:-}" -o extras/crosswire .
extras/crosswire man >extras/man/crosswire.1
gzip -9n extras/man/crosswire.1
extras/crosswire completion bash >extras/completions/crosswire.bash
extras/crosswire completion zsh >extras/completions/_crosswire
extras/crosswire completion fish >extras/completions/crosswire.fish
extras/crosswire completion powershell >extras/completions/crosswire.ps1
rm extras/crosswire

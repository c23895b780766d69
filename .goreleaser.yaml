version: 2
project_name: crosswire

before:
  hooks:
    - scripts/extras.sh {{ .Version }}

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/crosswire-tui/crosswire/ui/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - docs/*
      - samples/*.json
      - samples/*.jsonl
      - samples/*.yaml
      - {src: extras/man/*, dst: man}
      - {src: extras/completions/*, dst: completions}

nfpms:
  - formats: [deb, rpm]
    maintainer: The crosswire authors
    description: A terminal debugger for LLM tool calls
    license: MIT
    section: devel
    contents:
      - {src: LICENSE, dst: /usr/share/doc/crosswire/copyright}
      - {src: README.md, dst: /usr/share/doc/crosswire/README.md}
      - {src: docs/*, dst: /usr/share/doc/crosswire/docs/}
      - {src: samples/*.json*, dst: /usr/share/doc/crosswire/samples/}
      - {src: samples/contract.yaml, dst: /usr/share/doc/crosswire/samples/contract.yaml}
      - {src: extras/man/crosswire.1.gz, dst: /usr/share/man/man1/crosswire.1.gz}
      - {src: extras/completions/crosswire.bash, dst: /usr/share/bash-completion/completions/crosswire}
      - {src: extras/completions/crosswire.fish, dst: /usr/share/fish/vendor_completions.d/crosswire.fish}
      - {src: extras/completions/_crosswire, dst: /usr/share/zsh/vendor-completions/_crosswire, packager: deb}
      - {src: extras/completions/_crosswire, dst: /usr/share/zsh/site-functions/_crosswire, packager: rpm}

checksum:
  name_template: checksums.txt

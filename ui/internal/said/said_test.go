package said

import "testing"

func TestReadable(t *testing.T) {
	for _, c := range []struct {
		text, want string
		kind       Kind
	}{
		{"Fix the build\n", "Fix the build\n", Request},
		{"<command-name>/clear</command-name>\n   <command-message>clear</command-message>\n   <command-args></command-args>", "/clear", Command},
		{"<command-message>review</command-message><command-name>review</command-name><command-args>the parser</command-args>", "/review the parser", Request},
		{"<bash-input>ls -l</bash-input>", "! ls -l", Command},
		{"<local-command-stdout>Now \x1b[1mfast\x1b[22m</local-command-stdout>", "Now fast", Aside},
		{"<bash-stdout>a.go</bash-stdout><bash-stderr></bash-stderr>", "a.go (no stderr)", Aside},
		{"<system-reminder>\nBe brief.\n</system-reminder>\nWhy is a < b?\n<system-reminder>Again.</system-reminder>", "Why is a < b?", Request},
		{"<ide_opened_file>a.go</ide_opened_file>Explain it", "Explain it", Request},
		{"<user_query>\nRename it\n</user_query>", "Rename it", Request},
		{"<environment_context>\n  <cwd>/src", "(environment context)", Aside},
		{"<permissions instructions>Ask.</permissions instructions>", "(permissions instructions)", Aside},
		{"# AGENTS.md instructions for /src\n\n<INSTRUCTIONS>\nTest.\n</INSTRUCTIONS>\n<environment_context>x</environment_context>", "(AGENTS.md) (environment context)", Aside},
		{"[Request interrupted by user for tool use]", "(interrupted)", Aside},
		{"<turn_aborted>Stopped.</turn_aborted>", "(interrupted)", Aside},
		{"<context>mine</context>\n<div>too</div>", "<context>mine</context>\n<div>too</div>", Request},
		{"What does <system-reminder> mean?", "What does <system-reminder> mean?", Request},
	} {
		if got, kind := Readable(c.text); got != c.want || kind != c.kind {
			t.Errorf("%q reads %q, kind %d; want %q, kind %d", c.text, got, kind, c.want, c.kind)
		}
	}
}

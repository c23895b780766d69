//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const precious = "what was here before\n"

// oldFile is a file that anyone can read, alone in its directory.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "old")
	write(t, path, precious, os.O_TRUNC)
	if err := os.Chmod(path, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func expectUntouched(t *testing.T, path, after string) {
	t.Helper()
	text, _ := os.ReadFile(path)
	beside, _ := os.ReadDir(filepath.Dir(path))
	if string(text) != precious || len(beside) != 1 {
		t.Errorf("after %s the file holds %q, in a directory of %v", after, text, beside)
	}
}

func shell(script, path string) (string, error) {
	printed, err := exec.Command("sh", "-c", script, path).CombinedOutput()
	return string(printed), err
}

func TestAWriterReplacesAFileOnlyOnSuccess(t *testing.T) {
	t.Parallel()
	for _, writer := range []string{"export -o", "repair -o", "expect -o", "check --fail-on never --save"} {
		path, command := oldFile(t), "crosswire "+writer+` "$0" --force `
		const log = "../../samples/missing-result.json"
		for _, failing := range []string{command + "nosuch.json", "ulimit -f 0; trap '' XFSZ; " + command + log} {
			if printed, err := shell(failing, path); err == nil || strings.Contains(printed, ".crosswire-") {
				t.Errorf("%s: %v\n%s", failing, err, printed)
			}
			expectUntouched(t, path, failing)
		}
		printed, _ := shell(command+log, path)
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || info.Size() <= int64(len(precious)) {
			t.Errorf("%s left %v\n%s", writer, info, printed)
		}
	}
}

func TestNoInputIsOverwritten(t *testing.T) {
	t.Parallel()
	for flag, text := range map[string]string{"--expect": "version: 1\ncalls: [{tool: t}]\n", "--map": "id = tool_call_id\n"} {
		for _, writer := range []string{"export -o", "check --save"} {
			path := filepath.Join(t.TempDir(), "input")
			write(t, path, text, os.O_TRUNC)
			printed, _ := shell("crosswire "+writer+` "$0" --force `+flag+` "$0" ../../samples/healthy.jsonl`, path)
			if now, _ := os.ReadFile(path); string(now) != text || !strings.Contains(printed, "is an input") {
				t.Errorf("%s with %s: %s", writer, flag, printed)
			}
		}
	}
}

func TestDevicesPipesAndLinksAsOutput(t *testing.T) {
	t.Parallel()
	const export = "crosswire export ../../samples/healthy.jsonl "
	for _, script := range []string{
		export + "-o /dev/stdout | cat",
		export + `-o /dev/stdout > "$0"; cat "$0"`,
		`mkfifo "$0"; cat "$0" & ` + export + `-o "$0"; wait; test -p "$0"`,
		`: > "$0.target"; ln -s "$0.target" "$0"; ` + export + `--force -o "$0"; test -L "$0" && cat "$0.target"`,
	} {
		if printed, err := shell(script, filepath.Join(t.TempDir(), "out")); err != nil || !strings.Contains(printed, "healthy.jsonl") {
			t.Errorf("%s: %v\n%s", script, err, printed)
		}
	}
}

func TestAnInterruptedWriterLeavesNothing(t *testing.T) {
	t.Parallel()
	path := oldFile(t)
	r := start(t, "export", "--force", "-o", path).says("{\"tool_call_id\":broken\n" + call("a") + call("b")).prints("invalid JSON")
	r.gets(syscall.SIGINT).prints("interrupted").exitsWith(2)
	expectUntouched(t, path, "a signal")
}

package inputs

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// agentHomes are where coding agents keep their logs.
var agentHomes = []struct {
	variable, directory string // the first moves the second, which is in the user's home if there is one
	patterns            []string
}{
	{"CLAUDE_CONFIG_DIR", ".claude", []string{"projects/*/*.jsonl"}},
	{"CODEX_HOME", ".codex", []string{"sessions/*/*/*/rollout-*.jsonl*", "archived_sessions/rollout-*.jsonl*"}},
	{"COPILOT_HOME", ".copilot", []string{"session-state/*/events.jsonl"}},
	{"", ".gemini", []string{"tmp/*/chats/session-*.json*"}},
	{"PI_CODING_AGENT_DIR", ".pi/agent", []string{"sessions/*/*.jsonl"}},
	{"", ".cursor", []string{"projects/*/agent-transcripts/*.jsonl", "projects/*/agent-transcripts/*/*.jsonl"}},
	{"QWEN_HOME", ".qwen", []string{"projects/*/chats/*.jsonl"}},
	{"QWEN_RUNTIME_DIR", "", []string{"projects/*/chats/*.jsonl"}},
	{"KIMI_CODE_HOME", ".kimi-code", []string{"sessions/*/*/agents/main/wire.jsonl"}},
	{"KIMI_SHARE_DIR", ".kimi", []string{"sessions/*/*/wire.jsonl"}},
	{"XDG_DATA_HOME", ".local/share", []string{"amp/threads/T-*.json"}},
	// VS Code, on Linux, macOS and Windows.
	{"XDG_CONFIG_HOME", ".config", vsCodeChats},
	{"", "Library/Application Support", vsCodeChats},
	{"APPDATA", "AppData/Roaming", vsCodeChats},
}

var vsCodeChats = []string{"Code*/User/workspaceStorage/*/chatSessions/*.json*", "Code*/User/globalStorage/emptyWindowChatSessions/*.json*"}

// Recent lists the latest logs of the coding agents that we know, the newest first.
func Recent() []Input {
	const most = 50
	home, _ := os.UserHomeDir()
	var list []Input
	for _, agent := range agentHomes {
		if (home == "" || agent.directory == "") && os.Getenv(agent.variable) == "" {
			continue
		}
		root := cmp.Or(os.Getenv(agent.variable), filepath.Join(home, agent.directory))
		for _, pattern := range agent.patterns {
			matches, _ := fs.Glob(os.DirFS(root), pattern) // It fails only for a bad pattern.
			for _, match := range matches {
				path := filepath.Join(root, match)
				info, _ := os.Stat(path)
				if in := file(path, info); in.IsFile {
					in.Found = true
					list = append(list, in)
				}
			}
		}
	}
	slices.SortStableFunc(list, func(a, b Input) int { return b.Modified.Compare(a.Modified) })
	// Two variables may name one directory.
	seen := map[string]bool{}
	list = slices.DeleteFunc(list, func(in Input) bool {
		again := seen[in.Name]
		seen[in.Name] = true
		return again
	})
	return list[:min(len(list), most)]
}

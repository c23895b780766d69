package source

import "path/filepath"

// databases are the SQLite files in which agents keep conversations, each with the command that exports them as a log.
var databases = []struct{ pattern, owner, export string }{
	{"sessions.db", "Goose", "goose session export --session-id ID --format json"},
	{"opencode*.db", "opencode", "opencode export SESSION"},
	{"state.vscdb", "Cursor", `sqlite3 -readonly FILE "select json_set(cast(value as text), '$.composerId', substr(key, 10, 36)) as bubble ` +
		`from cursorDiskKV where key like 'bubbleId:%' and value not null order by substr(key, 10, 36), bubble ->> 'createdAt', rowid"`},
}

// refuseDatabase goes by the file's name. A database may hold credentials too, so it is never opened.
func refuseDatabase(name string) Problem {
	for _, d := range databases {
		if matches, _ := filepath.Match(d.pattern, filepath.Base(name)); matches {
			return Problem{Source: name, Cause: "this is a SQLite database, named as " + d.owner + "'s is", Advice: "export it first, with " + d.export}
		}
	}
	return Problem{Source: name, Cause: "this is binary data, not a log (a SQLite database: export the conversation as JSON first)", NotALog: true}
}

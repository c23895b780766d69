//go:build unix

package main

import (
	"fmt"
	"strings"
)

// queries are the peers' programs for one format. jq lists the call IDs. DuckDB counts the calls that have no result.
type queries struct {
	jq string
	// rows selects the columns "asked" and "answered" from $log. It names what to read, which is faster than letting DuckDB guess.
	rows string
}

const messageColumns = "STRUCT(tool_call_id VARCHAR, tool_calls STRUCT(id VARCHAR)[])"

var (
	ofChats = queries{
		jq: ".messages[].tool_calls[]?.id",
		rows: `SELECT unnest(coalesce(m.tool_calls, [NULL])).id asked, m.tool_call_id answered
			FROM (SELECT unnest(messages) m FROM read_json($log, columns = {messages: '` + messageColumns + `[]'}))`,
	}
	ofRequests = queries{
		jq: ".response.choices[].message.tool_calls[]?.id",
		rows: `SELECT unnest(coalesce(m.tool_calls, [NULL])).id asked, m.tool_call_id answered
			FROM (SELECT unnest(request.messages) m FROM read_json($log, columns = {request: 'STRUCT(messages ` + messageColumns + `[])'}))`,
	}
	ofSessions = queries{
		jq: `.message.content[]? | select(.type == "tool_use") | .id`,
		rows: `SELECT unnest(json ->> '$.message.content[*].id') asked, unnest(json ->> '$.message.content[*].tool_use_id') answered
			FROM read_ndjson_objects($log)`,
	}
	ofEvents = queries{
		jq: "select(.tool) | .tool_call_id",
		rows: `SELECT if(tool IS NULL, NULL, tool_call_id) asked, if(tool IS NULL, tool_call_id, NULL) answered
			FROM read_json($log, columns = {tool: 'VARCHAR', tool_call_id: 'VARCHAR'})`,
	}
)

// pairing is DuckDB's command for the logs in a directory.
func (q queries) pairing(directory string) []string {
	const shape = `WITH ids AS MATERIALIZED (FROM (%s) WHERE coalesce(asked, answered) IS NOT NULL)
		SELECT count(*) FROM ids c ANTI JOIN ids r ON c.asked = r.answered WHERE c.asked IS NOT NULL`
	rows := strings.Replace(q.rows, "$log", "'"+directory+"/*.jsonl'", 1)
	return []string{"duckdb", "-c", fmt.Sprintf(shape, rows)}
}

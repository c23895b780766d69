package redact

import "testing"

func TestRedaction(t *testing.T) {
	for text, want := range map[string]string{
		`{"to":"Hi\nada@example.org, bo@example.org, ada@example.org"}`: `{"to":"Hi\npersonaaa@redacted.example, personaab@redacted.example, personaaa@redacted.example"}`,
		`Authorization: Bearer abc.def-123456`:                          `Authorization: Bearer REDACTED1001`,
		`{\"api_key\": \"open sesame\"} so say open sesame`:             `{\"api_key\": \"REDACTED1001\"} so say REDACTED1001`,
		`{"password": 12345678}`:                                        `{"password": 900000001}`,
		`postgres://app:s3cret@localhost/db`:                            `postgres://app:REDACTED1001@localhost/db`,
		`export HF_TOKEN=abcdefghijkl`:                                  `export HF_TOKEN=REDACTED1001`,
		`{"password":"a\"b\\c!d"}`:                                      `{"password":"REDACTED1001"}`,
		`x-api-key: qwertyuiopasdf`:                                     `x-api-key: REDACTED1001`,
		`curl -s -u admin:swordfish localhost`:                          `curl -s -u admin:REDACTED1001 localhost`,
		`mysql --password swordfish`:                                    `mysql --password REDACTED1001`,
		`Cookie: sid=abcdef; theme=dark`:                                `Cookie: REDACTED1001`,
		`[db]\npassword = swordfish\nport = 5`:                          `[db]\npassword = REDACTED1001\nport = 5`,
		`Ada@Example.org is ada@example.org`:                            `personaaa@redacted.example is personaaa@redacted.example`,
		`DB_PASS=swordfish`:                                             `DB_PASS=REDACTED1001`,
		`hooks.slack.com/services/T0/B0/abcdefghijkl`:                   `hooks.slack.com/services/REDACTED1001`,
		`use ghp_0123456789abcdefghij now`:                              `use REDACTED1001 now`,
		"-----BEGIN PRIVATE KEY-----\nAAAABBBBCCCCDDDD\n-----END":       "-----BEGIN PRIVATE KEY-----REDACTED1001-----END",
	} {
		var r Redactor
		if r.Learn(text); r.Apply(text) != want {
			t.Errorf("got %s, want %s", r.Apply(text), want)
		}
	}
	for _, harmless := range []string{`{"max_tokens": 4096, "task-runner-for-the-night": "basic usage"}`, `token = nextToken()`, `@decorator a@b`, `password: string`, `password = readPassword()`, `--token $TOKEN`} {
		var r Redactor
		if r.Learn(harmless); r.Apply(harmless) != harmless {
			t.Errorf("got %s", r.Apply(harmless))
		}
	}
}

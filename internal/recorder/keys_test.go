package recorder

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
)

// Each key has "hush" in it, and the upstream repeats it.
func TestNoKeyIsStored(t *testing.T) {
	for name, c := range map[string]struct {
		user, base, query, header, variable string
		status                              int
		reply                               string
	}{
		"bearer":          {header: "Authorization: Bearer sk-hush-1234", reply: `{"a":"sk-hush-1234"}`},
		"anthropic":       {header: "X-Api-Key: sk-hush-1234", reply: "sk-hush-1234"},
		"gemini":          {header: "X-Goog-Api-Key: AIza-hush-1", reply: "AIza-hush-1"},
		"azure":           {header: "Api-Key: hush12345678", reply: "hush12345678"},
		"cookie":          {header: "Cookie: a=b; session=hush-5678", reply: "hush-5678"},
		"new cookie":      {reply: "hush-cookie"},
		"query":           {query: "?alt=sse&key=hush%2B1234", reply: "hush+1234 hush%2B1234"},
		"escaped":         {header: "X-Api-Key: hush/12+34==", reply: `["hush\/12+34==","hush/12\u002B34==","hush/12+34\u003d\u003d"]`},
		"short":           {header: "Authorization: Bearer hush", status: 401, reply: `{"error":"bad key hush"}`},
		"masked":          {header: "Authorization: Bearer sk-hush-1234-hush", status: 401, reply: `{"error":"bad key: sk-hush*******hush."}`},
		"URL's password":  {user: "me:hush-1234@", reply: "hush-1234"},
		"URL's query":     {base: "?api_key=hush-1234", reply: "hush-1234"},
		"URL's path":      {base: "/hush0123456789abcdef0123/v1", status: 404, reply: "no /hush0123456789abcdef0123/v1"},
		"a tool's output": {variable: "OTHER_API_KEY=hush-1234", reply: "OTHER_API_KEY=hush-1234"},
	} {
		t.Run(name, func(t *testing.T) {
			server := standIn(t, func(w http.ResponseWriter, r *http.Request) {
				if _, password, _ := r.BasicAuth(); (password == "hush-1234") != (c.user != "") {
					t.Errorf("the password is %q", password)
				}
				w.Header().Set("Set-Cookie", "id=hush-cookie; Path=/")
				w.WriteHeader(max(c.status, http.StatusOK))
				fmt.Fprint(w, c.reply)
			})
			r := rigAt(t, append(pointedAt(strings.Replace(server.URL, "//", "//"+c.user, 1)+c.base), c.variable))
			headers := strings.FieldsFunc(c.header, func(c rune) bool { return c == '\n' })
			if _, body := post(t, r.url+"/x"+c.query, "{}", headers...); body != c.reply {
				t.Errorf("the client got %s", body)
			}
			if line := r.written()[0]; strings.Contains(line, "hush") || !strings.Contains(line, hidden) {
				t.Errorf("got %s", line)
			}
		})
	}
}

func TestAKeyIsKeptOutOfLaterRequestsAndSpans(t *testing.T) {
	r := newRig(t, echo)
	post(t, r.url, "{}", "Authorization: Bearer sk-hush-1234")
	post(t, r.url, `["sk-hush-1234"]`)
	post(t, r.URLs()[len(defaults)].Value+"/v1/traces", `{"key":"sk-hush-1234","url":"`+r.url+`"}`, "Content-Type: application/json")
	if all := strings.Join(r.written(), ""); strings.Contains(all, "hush") || strings.Contains(all, r.token) || strings.Count(all, hidden) != 4 {
		t.Errorf("got %s", all)
	}
}

func TestWhatIsNoKeyIsLeftAlone(t *testing.T) {
	const text = `"ollama, anything, customer_id, call_test1 and /home/me/.ssh/id_ed25519 are **bold**"`
	server := standIn(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, `"call_test1 has no result"`)
	})
	r := rigAt(t, append(pointedAt(server.URL), "OPENAI_API_KEY=ollama", "SORT_KEY=customer_id", "SSH_KEY=/home/me/.ssh/id_ed25519"))
	post(t, r.url, text, "Authorization: Bearer anything", "X-Api-Key: test")
	r.has(map[string]string{"request": text, "response": `"call_test1 has no result"`})
}

// However a key is sent, a body that repeats it in JSON is stored without it.
func FuzzKeysAreHidden(f *testing.F) {
	f.Add("sk-hush-1234", "bad key: ", uint8(0))
	f.Add("hush/12+34==", `"\`, uint8(1))
	f.Add("hush&<1234>é", "sk-***", uint8(2))
	f.Add("hush&<123", "sk-***", uint8(0))
	f.Add(`hush"12\34`, "[key]", uint8(3))
	f.Add("hush-123\xc3", "\xa9", uint8(0))
	f.Fuzz(func(t *testing.T, key, around string, way uint8) {
		// The time for a key that repeats one character grows with its square, which the fuzzer takes for a hang.
		const longest = 1000
		key = key[:min(len(key), longest)]
		header, target := http.Header{}, &url.URL{}
		switch way % 4 {
		case 0:
			header.Set("Authorization", "Bearer "+key)
		case 1:
			header.Set("X-Api-Key", key)
		case 2:
			target.RawQuery = "key=" + url.QueryEscape(key)
		case 3:
			target.User = url.UserPassword("me", key)
		}
		own := append(headerKeys(header), urlKeys(target)...)
		body, _ := json.Marshal(around + key + around) // A string always can be.
		for _, hide := range []func(string, []string) string{new(keyring).hide, new(keyring).hideInError} {
			stored := embed(hide(string(body), own))
			var text string
			if err := json.Unmarshal([]byte(stored), &text); err != nil {
				t.Fatalf("%v: %s", err, stored)
			}
			isKey := !isPlaceholder(key) && !strings.ContainsFunc(key, func(c rune) bool { return c <= ' ' || c > '~' })
			if isKey && slices.ContainsFunc(strings.Split(text, hidden), func(part string) bool { return strings.Contains(part, key) }) {
				t.Errorf("%q is in %s", key, stored)
			}
		}
	})
}

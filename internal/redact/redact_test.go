package redact

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
)

func redacted(text string) string {
	var r Redactor
	return r.Apply(text)
}

var (
	marked     = regexp.MustCompile(`(?s)«.*?»`)
	unmark     = strings.NewReplacer("«", "", "»", "")
	anyStandIn = regexp.MustCompile(`REDACTED\d{4}|9000000\d\d|person[a-z]{3}@redacted\.example`)
)

// examples are the paragraphs of the files in testdata. Exactly what stands between « and » must be replaced.
// A ¶ is dropped: it stands for an empty line, or keeps scanners from taking a made-up key for a real one.
func examples(t testing.TB) (list []string) {
	for _, name := range []string{"secrets", "harmless"} {
		text, err := os.ReadFile("testdata/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for paragraph := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n\n") {
			list = append(list, strings.ReplaceAll(paragraph, "¶", ""))
		}
	}
	return list
}

func inJSON(text string) string {
	encoded, _ := json.Marshal(map[string]any{"output": text, "then": "kept"}) // It holds only strings.
	return string(encoded)
}

func TestExamplesAtEveryDepthOfJSON(t *testing.T) {
	for _, example := range examples(t) {
		for depth := range 4 {
			got := anyStandIn.ReplaceAllString(redacted(unmark.Replace(example)), "█")
			if want := marked.ReplaceAllString(example, "█"); got != want {
				t.Errorf("at depth %d:\n got %s\nwant %s", depth, got, want)
				break
			}
			example = inJSON(example)
		}
	}
}

func TestAPasswordOfAnySymbolsGoesWhole(t *testing.T) {
	const symbols = `!#$%&()*+,-./:;<=>?@[]^_{|}~`
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + symbols
	random := rand.New(rand.NewPCG(1, 2))
	for _, form := range []string{
		"A=1\nDB_PASSWORD=%s\nB=2", `export API_TOKEN="%s"`, "db:\n  password: %s\n  port: 5", "password = %s\n", `{"secret":"%s"}`,
		"- name: DB_PASSWORD\n  value: '%s'", "<password>%s</password>", "mysql -p'%s' app", "run --password %s -v",
		"docker run -e DB_PASSWORD=%s app", "redis://:%s@host:6379/0",
	} {
		for range 1000 {
			secret := make([]byte, 16)
			for i := range secret {
				secret[i] = alphabet[random.IntN(len(alphabet))]
			}
			secret = append(secret, 'z') // A last "," or ")" cannot be told from the punctuation around it.
			got := anyStandIn.ReplaceAllString(redacted(fmt.Sprintf(form, secret)), "%s")
			if got != form {
				t.Errorf("%s: got %q", secret, got)
			}
		}
	}
}

func TestStandIns(t *testing.T) {
	for text, want := range map[string]string{
		`ada@example.org, bo@example.org, Ada@Example.org`:  `personaaa@redacted.example, personaab@redacted.example, personaaa@redacted.example`,
		`{"password": 12345678, "api_key": "open sesame"}`:  `{"password": 900000001, "api_key": "REDACTED1002"}`,
		`{"password":"a\u0026b\"c"} a&b"c a%26b%22c`:        `{"password":"REDACTED1001"} REDACTED1001 REDACTED1001`,
		`password=REDACTED1007 personaaf@redacted.example`:  `password=REDACTED1007 personaaf@redacted.example`,
		"\x1b[31mDB_PASSWORD\x1b[m\x1b[K=swordfish\x1b[0m":  "\x1b[31mDB_PASSWORD\x1b[m\x1b[K=REDACTED1001\x1b[0m",
		`{"password":"\ud83d\udd11\u00e9t\u00e9"} is 🔑été.`: `{"password":"REDACTED1001"} is REDACTED1001.`,
	} {
		if got := redacted(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEachOfManyAddressesHasAShortStandInOfItsOwn(t *testing.T) {
	var r Redactor
	seen := map[string]bool{}
	for i := range 40_000 {
		standIn := r.Apply(fmt.Sprintf("user%d@example.org", i))
		if seen[standIn] || len(standIn) > len("personaaaa"+standInDomain) {
			t.Fatalf("address %d became %s", i, standIn)
		}
		seen[standIn] = true
	}
}

func TestASecretCostsTheSameHoweverManyAreKnown(t *testing.T) {
	var r Redactor
	n := 0
	redactAnother := func() {
		n++
		text := fmt.Sprintf("user%d@example.org", n)
		r.Learn(text)
		r.Apply(text)
	}
	early := testing.AllocsPerRun(20, redactAnother)
	for n < 1000 {
		redactAnother()
	}
	if late := testing.AllocsPerRun(20, redactAnother); late > 2*early {
		t.Errorf("a secret took %v allocations at first, and now takes %v", early, late)
	}
}

func TestAnExcerptIsRedactedUpToItsCut(t *testing.T) {
	var r Redactor
	r.Learn(`{"to":"grace.hopper@example.org","password":"Tr0ub4dor&3"}`)
	got := r.Apply(`sent to grace.hopper@ex…, with Tr0ub4… and {"api_key":"never se…) in the gra…`)
	if want := `sent to REDACTED1001…, with REDACTED1002… and {"api_key":"REDACTED1003…) in the gra…`; got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzJSONStaysValid(f *testing.F) {
	for _, example := range examples(f) {
		f.Add(unmark.Replace(example))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, text := range []string{text, inJSON(text)} {
			if got := redacted(text); json.Valid([]byte(text)) && !json.Valid([]byte(got)) {
				t.Errorf("%s became %s", text, got)
			}
		}
	})
}

// BenchmarkRedact should give the same speed at both sizes. Each %d makes a new secret.
func BenchmarkRedact(b *testing.B) {
	for name, piece := range map[string]string{
		"addresses":   `{"to":"user%d@example.org","note":"` + strings.Repeat("lorem ipsum ", 30) + `"}`,
		"environment": "DB_PASSWORD=P@ss!%d\nHOME=/home/app\nGITHUB_TOKEN=ghp_0123456789abcdefghij%[1]d\n",
		"one word":    "key=token=%d&password=$X&",
	} {
		for _, megabytes := range []int{2, 20} {
			b.Run(fmt.Sprintf("%s/%dMB", name, megabytes), func(b *testing.B) {
				var text strings.Builder
				for i := 0; text.Len() < megabytes<<20; i++ {
					fmt.Fprintf(&text, piece, i)
				}
				b.SetBytes(int64(text.Len()))
				for b.Loop() {
					redacted(text.String())
				}
			})
		}
	}
}

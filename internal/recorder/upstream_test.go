package recorder

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// These tests only compare values: they start no recorder and send nothing.

func TestWhereARequestGoes(t *testing.T) {
	for _, c := range []struct{ set, added, route, path, want string }{
		{"", "", "OPENAI_BASE_URL", "/responses", "https://api.openai.com/v1/responses?q=1"},
		{"OPENAI_BASE_URL=", "", "OPENAI_BASE_URL", "/responses", "https://api.openai.com/v1/responses?q=1"},
		{"", "", "ANTHROPIC_BASE_URL", "/v1/messages", "https://api.anthropic.com/v1/messages?q=1"},
		{"", "", "ANTHROPIC_BASE_URL", "/messages", "https://api.anthropic.com/v1/messages?q=1"},
		{"", "", "GOOGLE_GEMINI_BASE_URL", "/v1beta/models/m:generateContent", "https://generativelanguage.googleapis.com/v1beta/models/m:generateContent?q=1"},
		{"ANTHROPIC_BASE_URL=http://a.test", "", "ANTHROPIC_BASE_URL", "/messages", "http://a.test/messages?q=1"},
		{"OPENAI_BASE_URL=http://a.test/v1/?v=2", "", "OPENAI_BASE_URL", "/x", "http://a.test/v1/x?v=2&q=1"},
		{"OPENAI_BASE_URL=nonsense", "OPENAI_BASE_URL=http://b.test", "OPENAI_BASE_URL", "/x", "http://b.test/x?q=1"},
		{"MY_URL=http://a.test/chat", "MY_URL", "MY_URL", "", "http://a.test/chat?q=1"},
		{"", "MY_URL=http://a.test", "MY_URL", "//b.test/x", "http://a.test//b.test/x?q=1"},
	} {
		upstreams, err := Upstreams(Environment{c.set}, strings.Fields(c.added))
		var got []string
		for _, u := range upstreams {
			if u.variable == c.route {
				got = append(got, u.target(c.path, "q=1").String())
			}
		}
		if err != nil || len(got) != 1 || got[0] != c.want {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
}

func TestTheOlderOpenAIVariableIsNotOverruled(t *testing.T) {
	for set, want := range map[string]string{
		"OPENAI_API_BASE=http://a.test":                               "OPENAI_API_BASE=a.test",
		"OPENAI_API_BASE=http://a.test OPENAI_BASE_URL=http://b.test": "OPENAI_BASE_URL=b.test OPENAI_API_BASE=a.test",
		"OPENAI_API_BASE=https://api.openai.com/v1/":                  "OPENAI_BASE_URL=api.openai.com OPENAI_API_BASE=api.openai.com",
	} {
		upstreams, err := Upstreams(strings.Fields(set), nil)
		var got []string
		for _, u := range upstreams {
			if strings.HasPrefix(u.variable, "OPENAI") {
				got = append(got, u.variable+"="+u.base.Host)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, %v", set, got, err)
		}
	}
}

func TestABadUpstreamIsRefusedUnquoted(t *testing.T) {
	for _, c := range []struct{ set, added, want string }{
		{"OPENAI_BASE_URL=a.test:80/hush", "", "OPENAI_BASE_URL is not a URL"},
		{"", "MY_URL=http://me:hush@a.test:port", "MY_URL is not a URL"},
		{"", "http://a.test/hush?a=b", "takes the name of a variable"},
		{"", "hush", "is not set"},
	} {
		_, err := Upstreams(Environment{c.set}, strings.Fields(c.added))
		if got := fmt.Sprint(err); !strings.Contains(got, c.want) || strings.Contains(got, "hush") {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAURLInDotenvIsNotLost(t *testing.T) {
	const own = "OPENAI_BASE_URL=http://a.test"
	for _, c := range []struct {
		file, set, added string
		refused          bool
	}{
		{"A=1\n" + own, "", "", true},
		{`export ANTHROPIC_BASE_URL = "http://a.test"`, own, "", true},
		{own, own, "", false},
		{"OPENAI_API_BASE=http://a.test", "", "", true},
		{"OPENAI_API_BASE=http://a.test", "", "OPENAI_API_BASE=http://a.test", false},
		{own, "", "OPENAI_BASE_URL=https://api.openai.com/v1", false},
		{"# " + own + "\nMY_" + own + "\nOPENAI_BASE_URL=\nA=1", "", "", false},
		{"OPENAI_BASE_URL=https://api.openai.com/v1/", "", "", false},
	} {
		upstreams, _ := Upstreams(Environment{c.set}, strings.Fields(c.added))
		if err := CheckDotenv(c.file, upstreams); (err != nil) != c.refused {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestVariables(t *testing.T) {
	const collector = "{OTEL_EXPORTER_OTLP_ENDPOINT http://here/T/otlp-http} {OTEL_EXPORTER_OTLP_PROTOCOL "
	const direct = "{NO_PROXY 127.0.0.1} {no_proxy 127.0.0.1}"
	for set, want := range map[string]string{
		"":                                      collector + "http/protobuf} " + direct,
		"OTEL_EXPORTER_OTLP_PROTOCOL=http/json": collector + "http/json} " + direct,
		"OTEL_EXPORTER_OTLP_PROTOCOL=grpc":      direct,
		"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=x":  direct,
		"OTEL_EXPORTER_OTLP_ENDPOINT=x no_proxy=a.test":       "{NO_PROXY a.test,127.0.0.1} {no_proxy a.test,127.0.0.1}",
		"OTEL_EXPORTER_OTLP_ENDPOINT=x no_proxy=a NO_PROXY=*": "{NO_PROXY *} {no_proxy a,127.0.0.1}",
	} {
		r := Recorder{address: "here", token: "T", environment: strings.Fields(set)}
		if got := fmt.Sprint(r.Variables()); got != "["+want+"]" {
			t.Errorf("%s: got %s", set, got)
		}
	}
}

func TestALocalUpstreamIsNeverProxied(t *testing.T) {
	choose := proxyUnlessLocal(http.ProxyURL(&url.URL{Host: "proxy.test"}))
	for host, proxied := range map[string]bool{
		"127.0.0.2:80": false, "[::1]:80": false, "0.0.0.0": false, "LocalHost.": false, "a.localhost": false, "a.test": true, "notlocalhost": true,
	} {
		if proxy, _ := choose(&http.Request{URL: &url.URL{Host: host}}); (proxy != nil) != proxied {
			t.Errorf("%s goes by %v", host, proxy)
		}
	}
}

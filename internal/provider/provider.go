// Package provider is the table of what each model provider demands of the calls in a history.
package provider

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

// Provider is one API of one provider.
type Provider struct {
	Name  string // as stored, and as the user gives it
	Title string
	// LongestID is zero for no limit, and ids is nil for any characters.
	LongestID int
	ids       *lazy.Pattern
	idRule    string
	// UniqueIDs reports that an ID may not come again, even after its call has ended.
	UniqueIDs bool
	// Reasoning is what must be sent back with a call, in words, or empty.
	Reasoning string
	// SignsCalls reports that this comes with a call, and not with its response.
	SignsCalls bool

	dialect string
	models  *lazy.Pattern // nil for any
}

var (
	openAIModels = lazy.Regexp(`^(gpt-\d|o\d)[^/:]*$`)
	plainID      = lazy.Regexp(`^[a-zA-Z0-9_-]+$`)
)

// All are tried in order. A model's name with a slash or a colon is a gateway's, which may rewrite what it is sent.
var All = []*Provider{
	{
		Name: "mistral", Title: "Mistral", dialect: "openai-chat", models: lazy.Regexp(`^(open-)?(mis|mix|codes|devs|magis|minis|pix|vox)tral[^/:]*$`),
		ids: lazy.Regexp(`^[a-zA-Z0-9]{9}$`), idRule: "is not nine letters and digits",
	},
	{Name: "openai", Title: "OpenAI's Chat Completions API", dialect: "openai-chat", models: openAIModels, LongestID: 40},
	{Name: "openai-responses", Title: "OpenAI's Responses API", dialect: "openai-responses", models: openAIModels, LongestID: 64, Reasoning: "reasoning item"},
	{
		Name: "anthropic", Title: "Anthropic", dialect: "anthropic", models: lazy.Regexp(`^claude[^/:]*$`),
		ids: plainID, idRule: "has other characters than letters, digits, _ and -", UniqueIDs: true, Reasoning: "thinking block",
	},
	{
		Name: "bedrock", Title: "Bedrock", dialect: "bedrock", LongestID: 64,
		ids: lazy.Regexp(`^[a-zA-Z0-9_.:-]+$`), idRule: "has other characters than letters, digits, _, ., : and -",
	},
	{Name: "gemini", Title: "Gemini", models: lazy.Regexp(`^(models/)?gemini-[3-9]`), Reasoning: "thought signature", SignsCalls: true},
	{Name: "deepseek", Title: "DeepSeek", dialect: "openai-chat", models: lazy.Regexp(`^deepseek-(chat|reasoner|v[4-9])[^/:]*$`), Reasoning: "reasoning_content"},
	{Name: "kimi", Title: "Kimi", dialect: "openai-chat", models: lazy.Regexp(`^kimi-[^/:]*$`), Reasoning: "reasoning_content"},
}

// Of is the provider of a request in a dialect for a model, or nil.
func Of(dialect, model string) *Provider {
	for _, p := range All {
		isDialect := p.dialect == "" || p.dialect == dialect
		if isDialect && (p.models == nil || model != "" && p.models.MatchString(model)) {
			return p
		}
	}
	return nil
}

// Named is the provider of that name, or nil.
func Named(name string) *Provider {
	for _, p := range All {
		if strings.EqualFold(p.Name, name) {
			return p
		}
	}
	return nil
}

// Names lists what Named knows.
func Names() (names []string) {
	for _, p := range All {
		names = append(names, p.Name)
	}
	return names
}

// IDFault says why the provider refuses a call's ID, and is empty if it does not.
func (p *Provider) IDFault(id string) string {
	switch {
	case p.LongestID > 0 && len(id) > p.LongestID:
		return fmt.Sprintf("has over %d characters", p.LongestID)
	case p.ids != nil && !p.ids.MatchString(id):
		return p.idRule
	}
	return ""
}

package field

import (
	"testing"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// Each response read 1,000 tokens, 600 of them from a cache, and wrote 50, of which 20 were reasoning.
func TestEachTokenIsCountedOnce(t *testing.T) {
	for producer, response := range map[string]string{
		"OpenAI chat": `{"usage":{"prompt_tokens":1000,"completion_tokens":50,"total_tokens":1050,
			"prompt_tokens_details":{"cached_tokens":600},"completion_tokens_details":{"reasoning_tokens":20}}}`,
		"OpenAI responses": `{"response":{"usage":{"input_tokens":1000,"input_tokens_details":{"cached_tokens":600},
			"output_tokens":50,"output_tokens_details":{"reasoning_tokens":20}}}}`,
		"Anthropic": `{"message":{"usage":{"input_tokens":100,"cache_read_input_tokens":600,"cache_creation_input_tokens":300,
			"cache_creation":{"ephemeral_5m_input_tokens":300},"output_tokens":50}}}`,
		"a gateway with both spellings": `{"usage":{"prompt_tokens":1000,"completion_tokens":50,
			"prompt_tokens_details":{"cached_tokens":600},"cache_read_input_tokens":600,"cache_creation_input_tokens":300}}`,
		"Bedrock": `{"usage":{"inputTokens":100,"cacheReadInputTokens":600,"cacheWriteInputTokens":300,"outputTokens":50,"totalTokens":1050}}`,
		"Gemini":  `{"usageMetadata":{"promptTokenCount":1000,"cachedContentTokenCount":600,"candidatesTokenCount":30,"thoughtsTokenCount":20}}`,
		"Gemini in Python": `{"usage_metadata":{"prompt_token_count":1000,"cached_content_token_count":600,
			"candidates_token_count":30,"thoughts_token_count":20}}`,
		"Gemini CLI":          `{"tokens":{"input":1000,"output":30,"cached":600,"thoughts":20,"total":1050}}`,
		"Gemini interactions": `{"usage":{"total_input_tokens":1000,"total_cached_tokens":600,"total_output_tokens":30,"total_thought_tokens":20}}`,
		"Codex":               `{"usage":{"input_tokens":1000,"cached_input_tokens":600,"output_tokens":50,"reasoning_output_tokens":20}}`,
		"DeepSeek":            `{"usage":{"prompt_tokens":1000,"prompt_cache_hit_tokens":600,"prompt_cache_miss_tokens":400,"completion_tokens":50}}`,
		"LangChain": `{"kwargs":{"usage_metadata":{"input_tokens":1000,"output_tokens":50,
			"input_token_details":{"cache_read":600,"cache_creation":300},"output_token_details":{"reasoning":20}}}}`,
		"Pydantic AI": `{"usage":{"input_tokens":1000,"cache_write_tokens":300,"cache_read_tokens":600,"output_tokens":50}}`,
		"Vercel AI 5": `{"usage":{"inputTokens":1000,"cachedInputTokens":600,"outputTokens":50,"reasoningTokens":20}}`,
		"Vercel AI 6": `{"usage":{"inputTokens":1000,"inputTokenDetails":{"noCacheTokens":400,"cacheReadTokens":600},"outputTokens":50}}`,
		"opencode":    `{"info":{"tokens":{"input":100,"output":50,"cache":{"read":600,"write":300}}}}`,
		"pi":          `{"message":{"usage":{"input":100,"output":50,"cacheRead":600,"cacheWrite":300}}}`,
		"Kimi":        `{"usage":{"inputOther":100,"output":50,"inputCacheRead":600,"inputCacheCreation":300}}`,
	} {
		if got, want := UsageIn(tape.Parse(response)), (trace.Usage{Input: 1000, Output: 50, Cached: 600}); got != want {
			t.Errorf("%s: got %+v, want %+v", producer, got, want)
		}
	}
}

func TestACostIsTakenOnlyWhereItIsStated(t *testing.T) {
	for response, want := range map[string]float64{
		`{"usage":{"prompt_tokens":9}}`:                           0,
		`{"usage":{"prompt_tokens":9,"cost":0.25}}`:               0.25,
		`{"usage":{"input":9,"cost":{"input":0.1,"total":0.25}}}`: 0.25,
		`{"info":{"cost":0.25,"tokens":{"input":9}}}`:             0.25,
		`{"usage":{"total_cost":4,"instance_cost":0.25}}`:         0.25,
		`{"data":{"item":"rope","cost":12}}`:                      0,
	} {
		if got := UsageIn(tape.Parse(response)).Cost; got != want {
			t.Errorf("%s: got %v, want %v", response, got, want)
		}
	}
}

package field

import (
	"cmp"
	"math"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// UsageIn finds the usage that a response or a message states, beside its content or in its envelope.
func UsageIn(holder tape.Value) trace.Usage {
	counts := holder.First("usage", "usageMetadata", "usage_metadata", "tokens", "metrics")
	if !counts.Exists() {
		holder = holder.First("message", "response", "info", "data", "kwargs", "interaction", "metadata")
		counts = holder.First("usage", "usage_metadata", "tokens")
	}
	u, _ := Usage(counts)
	if cost, stated := holder.Get("cost").Float(); stated && counts.Exists() {
		u.Cost = cost
	}
	return u
}

// Usage reads an object of token counts, by the names that providers and agents give them.
func Usage(v tape.Value) (u trace.Usage, found bool) {
	var apart, thoughts int64 // the tokens that the counts of input and of output leave out
	for key, value := range v.Members() {
		number, _ := value.Float()
		if math.IsNaN(number) || math.IsInf(number, 0) {
			continue
		}
		n := int64(number)
		switch key {
		case "input_tokens", "prompt_tokens", "inputTokens", "promptTokens", "promptTokenCount", "inputTokenCount",
			"input", "inputOther", "input_other", "total_input_tokens", "tokens_sent", "prompt_eval_count", "prompt_token_count", "request_tokens":
			u.Input = cmp.Or(u.Input, n)
		case "output_tokens", "completion_tokens", "outputTokens", "completionTokens", "candidatesTokenCount", "outputTokenCount",
			"output", "total_output_tokens", "tokens_received", "eval_count", "candidates_token_count", "response_tokens":
			u.Output = cmp.Or(u.Output, n)
		case "cache_read_input_tokens", "cacheReadInputTokens", "cacheRead", "inputCacheRead", "input_cache_read",
			"input_tokens_cache_read", "cachedReadTokens":
			u.Cached, apart = n, apart+n
		case "cache_creation_input_tokens", "cacheCreationInputTokens", "cacheWriteInputTokens", "cacheWrite", "inputCacheCreation",
			"input_cache_creation", "input_tokens_cache_write", "cachedWriteTokens":
			apart += n
		case "cache":
			read, _ := value.Get("read").Float()
			written, _ := value.Get("write").Float()
			u.Cached, apart = int64(read), apart+int64(read+written)
		case "thoughtsTokenCount", "thoughts_token_count", "thoughts", "total_thought_tokens":
			thoughts = n
		case "cached_tokens", "cacheReadTokens", "cached_content_token_count", "cached_input_tokens", "cachedInputTokens", "cachedContentTokenCount", "cachedInputTokenCount", "total_cached_tokens",
			"cached", "prompt_cache_hit_tokens", "cache_read_tokens":
			u.Cached = n
		case "prompt_tokens_details", "input_tokens_details", "input_token_details", "inputTokenDetails":
			cached, _ := value.First("cached_tokens", "cacheReadTokens", "cache_read").Float()
			u.Cached = cmp.Or(int64(cached), u.Cached)
		case "cost", "total_cost", "cost_usd", "total_cost_usd", "instance_cost":
			total, _ := value.Get("total").Float()
			if key == "instance_cost" || u.Cost == 0 {
				u.Cost = cmp.Or(number, total)
			}
		}
	}
	u.Output += thoughts
	// Gateways that add Anthropic's fields to OpenAI's have counted them in the prompt already.
	// So has a log whose total leaves no room for them.
	if total, _ := v.Get("total_tokens").Float(); !v.Has("prompt_tokens") && int64(total) != u.Input+u.Output {
		u.Input += apart
	}
	return u, u != trace.Usage{}
}

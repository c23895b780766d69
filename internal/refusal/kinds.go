package refusal

const (
	resentItemCause = "A response was stored twice, or its items were sent again though previous_response_id or a conversation already holds them."
	resentItemFix   = "Send each item once: either the whole history, or only what is new since the response that the server holds."
)

// Kinds are tried in order. The phrases are OpenAI's, Anthropic's, Bedrock's, Gemini's, Mistral's,
// those of servers that copy them, and what frameworks and Claude Code say in their place.
var Kinds = []*Kind{
	{
		Rule:  "orphan-result",
		Cause: "The message that made the call is gone, usually because the history was trimmed or compacted.",
		Fix:   "Trim a history in whole batches, so that a call and its result stay or go together.",
		phrases: []string{
			"must be a response to a prece", "not found in 'tool_calls'",
			"No tool call found for", "found in `tool_result` blocks", "block(s) provided when previous message does not",
			"exceeds the number of toolUse blocks", "function response turn comes immediately after",
			"Unexpected tool call id", "Unexpected role 'tool' after role", "400 orphaned tool_result in",
		},
	},
	{
		Rule:  "missing-result",
		Cause: "A tool failed or was interrupted and nothing was sent in place of its result, or another message came before the result.",
		Fix:   "Give every call exactly one result, straight after its batch, and an error result when the tool fails or is interrupted.",
		phrases: []string{
			"must be followed by tool messages", "No tool output found for", "ids were found without", "was found without a corresponding",
			"block(s) at the beginning of this message", "Expected toolResult blocks at", "number of function response parts",
			"Not the same number of function calls and responses", "Tool result is missing for tool call", "Tool results are missing for tool call",
			"that do not have a corresponding ToolMessage", "400 due to tool use concurrency issues",
		},
	},
	{
		Rule:    "duplicate-result",
		Cause:   "The result was stored or sent twice, as when a request is retried.",
		Fix:     "Keep one result for each call ID.",
		phrases: []string{"must have a single result", "Duplicate value for 'tool_call_id'", "The toolResult blocks at"},
	},
	{
		Rule:    "duplicate-call-id",
		Cause:   "A response was stored twice, or a model or gateway gave several calls one ID.",
		Fix:     "Give every call an ID of its own, and its result the same.",
		phrases: []string{"ids must be unique", "The toolUse blocks at", "Duplicate tool call id"},
	},
	{
		Rule:    "duplicate-call-id",
		Cause:   resentItemCause,
		Fix:     resentItemFix,
		phrases: []string{"Duplicate item found with id fc_"},
	},
	{
		fault:   "holds one item twice",
		Cause:   resentItemCause,
		Fix:     resentItemFix,
		phrases: []string{"Duplicate item found"},
	},
	{
		fault:   "has a user's message straight after a result",
		Cause:   "The user spoke, or the program added a message, before the model had answered the results. Mistral's models refuse that.",
		Fix:     "Let the model answer the results first, or put a short assistant message between the last result and the user's.",
		phrases: []string{"Unexpected role 'user' after role 'tool'"},
	},
	{
		Rule:  "dropped-reasoning",
		Cause: "The history was rebuilt from calls and text alone, without the signature or the reasoning that came with a call.",
		Fix:   "Send each response back whole, with its signatures, thinking blocks and reasoning items.",
		phrases: []string{
			"is missing a thought_signature", "is missing a `thought_signature`", "was provided without its required 'reasoning' item",
			"Expected `thinking` or `redacted_thinking`", "Missing `reasoning_content` field", "reasoning_content is missing in assistant tool call",
			"in the thinking mode must be passed back",
		},
	},
	{
		Rule:  "unportable-call-id",
		Cause: "A call's ID was made by another provider, or by the program, and is too long for this one or has characters that it refuses.",
		Fix:   "Replace the ID, in both the call and its result, with one that this provider takes. Nine letters and digits suit them all.",
		phrases: []string{
			"].id': string too long", "call_id': string too long", "tool_use.id: String should match pattern",
			"tool_use_id: String should match pattern", "must be a-z, A-Z, 0-9, with a length of 9", "toolUseId' failed to satisfy constraint",
		},
	},
	{
		Rule:    "unknown-tool",
		Cause:   "The model called a tool that the request did not declare.",
		Fix:     "Declare the tool, or take it out of the prompt and the history.",
		phrases: []string{"which was not in request.tools", "tried to call unavailable tool"},
	},
	{
		Rule:    "invalid-arguments",
		Cause:   "The model's arguments break the tool's schema.",
		Fix:     "Loosen the schema or describe the argument, and answer such a call with an error so that the model can try again.",
		phrases: []string{"did not match schema"},
	},
	{
		Rule:    "malformed-arguments",
		Cause:   "A call's arguments are not a JSON object, as when the response was cut off or two streamed calls ran together.",
		Fix:     "Send {} in their place, and answer the call with an error that quotes the parse error.",
		phrases: []string{"tool_use.input: Input should be", "Failed to parse tool call arguments as JSON", "invalid function arguments json string"},
	},
}

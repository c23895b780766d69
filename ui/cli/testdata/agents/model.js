// A stand-in for the providers, which prints its URL and serves until its input ends. It calls a tool for two cities, and
// then answers: wrongly, if the URL begins with /swapped.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

const ids = { Oslo: "call_Xq3vT8mZk2LpW9aRb7Yc41Nd", Cairo: "call_Hf6sJ1uEo5GtD0yKw4Vn82Bx" };
const calls = Object.entries(ids).map(([city, id]) => ({ id, input: { city }, text: JSON.stringify({ city }) }));
const pieces = (text) => text.match(/.{1,9}/g);
const typed = (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;

// Each API gives its response, whole and as a stream. With no answer, that is the calls.
function chat(id, answer) {
  const head = { id: `chatcmpl-${id}`, created: Math.floor(Date.now() / 1000), model: "small" };
  const finish_reason = answer ? "stop" : "tool_calls";
  const tool_calls = answer ? undefined : calls.map((call) => ({ id: call.id, type: "function", function: { name: "weather", arguments: call.text } }));
  const deltas = answer
    ? pieces(answer).map((content) => ({ content }))
    : tool_calls.flatMap((call, index) => [
        { tool_calls: [{ ...call, index, function: { name: "weather", arguments: "" } }] },
        ...pieces(call.function.arguments).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]);
  const chunk = (delta, finish_reason) => `data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  return {
    whole: { ...head, object: "chat.completion", choices: [{ index: 0, message: { role: "assistant", content: answer, tool_calls }, finish_reason }] },
    stream: [...[{ role: "assistant" }, ...deltas].map((delta) => chunk(delta, null)), chunk({}, finish_reason), "data: [DONE]\n\n"],
  };
}

function responses(id, answer) {
  const part = { type: "output_text", text: answer, annotations: [] };
  const output = answer
    ? [{ type: "message", id: `msg_${id}`, status: "completed", role: "assistant", content: [part] }]
    : calls.map((call) => ({ type: "function_call", id: `fc_${call.id}`, status: "completed", call_id: call.id, name: "weather", arguments: call.text }));
  const usage = { input_tokens: 40, output_tokens: 20, total_tokens: 60 };
  const whole = { id: `resp_${id}`, object: "response", created_at: Math.floor(Date.now() / 1000), model: "small", status: "completed", output, usage };
  const events = output.flatMap((item, output_index) => {
    const at = { output_index, item_id: item.id, content_index: 0 };
    const deltas = answer
      ? [{ type: "response.content_part.added", ...at, part: { ...part, text: "" } }, ...pieces(answer).map((delta) => ({ type: "response.output_text.delta", ...at, delta }))]
      : pieces(item.arguments).map((delta) => ({ type: "response.function_call_arguments.delta", ...at, delta }));
    const begun = { ...item, status: "in_progress", ...(answer ? { content: [] } : { arguments: "" }) };
    return [{ type: "response.output_item.added", output_index, item: begun }, ...deltas, { type: "response.output_item.done", output_index, item }];
  });
  const created = { type: "response.created", response: { ...whole, status: "in_progress", output: [], usage: null } };
  return { whole, stream: [created, ...events, { type: "response.completed", response: whole }].map(typed) };
}

function messages(id, answer) {
  const content = answer ? [{ type: "text", text: answer }] : calls.map((call) => ({ type: "tool_use", id: call.id, name: "weather", input: call.input }));
  const stop = { stop_reason: answer ? "end_turn" : "tool_use", stop_sequence: null };
  const whole = { id: `msg_${id}`, type: "message", role: "assistant", model: "small", content, ...stop, usage: { input_tokens: 40, output_tokens: 20 } };
  const events = content.flatMap((block, index) => {
    const deltas = answer
      ? pieces(answer).map((text) => ({ type: "text_delta", text }))
      : pieces(JSON.stringify(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json }));
    return [
      { type: "content_block_start", index, content_block: { ...block, ...(answer ? { text: "" } : { input: {} }) } },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
  });
  const start = { type: "message_start", message: { ...whole, content: [], stop_reason: null } };
  return { whole, stream: [start, ...events, { type: "message_delta", delta: stop, usage: { output_tokens: 20 } }, { type: "message_stop" }].map(typed) };
}

const apis = { "/v1/chat/completions": chat, "/v1/responses": responses, "/v1/messages": messages };
let served = 0;

const server = createServer(async (request, response) => {
  const [, swapped, path] = request.url.match(/^(\/swapped)?(.*)/);
  const body = await json(request);
  const key = request.headers["x-api-key"] ?? request.headers.authorization;
  if (!apis[path] || !key) return response.writeHead(key ? 404 : 401).end();
  const [oslo, cairo] = swapped ? [31, 4] : [4, 31];
  const hasResults = JSON.stringify(body).includes("temperature_c");
  const hasCairo = JSON.stringify(body).includes(":31}");
  const answer = hasCairo ? `It is ${oslo}°C in Oslo and ${cairo}°C in Cairo.` : "It is 4°C in Oslo.";
  const { whole, stream } = apis[path](++served, hasResults ? answer : null);
  // Some gateways repeat the key.
  if (!body.stream) return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ ...whole, billed_to: key }));
  response.writeHead(200, { "content-type": "text/event-stream" }).write(`: billed to ${key}\n\n`);
  for (const event of stream) {
    response.write(event);
    await setTimeout(1);
  }
  response.end();
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
process.stdin.on("end", () => process.exit()).resume();

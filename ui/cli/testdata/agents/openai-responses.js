import OpenAI from "openai";
import { finish, question, runTool, schema, streams, trim } from "./tools.js";

// The server keeps the history, so each request holds only what is new.
const { responses } = new OpenAI();
const request = { model: "small", input: question, tools: [{ type: "function", name: "weather", parameters: schema }] };
for (;;) {
  const response = await (streams ? responses.stream(request).finalResponse() : responses.create(request));
  const calls = response.output.filter((item) => item.type === "function_call");
  if (!calls.length) {
    finish(response.output[0].content[0].text);
    break;
  }
  const run = async (call) => ({ type: "function_call_output", call_id: call.call_id, output: await runTool(call.call_id, JSON.parse(call.arguments)) });
  request.previous_response_id = response.id;
  request.input = trim(await Promise.all(calls.map(run)));
}

import Anthropic from "@anthropic-ai/sdk";
import { finish, question, runTool, schema, streams, trim } from "./tools.js";

const client = new Anthropic();
const messages = [{ role: "user", content: question }];
for (;;) {
  const request = { model: "small", max_tokens: 200, messages, tools: [{ name: "weather", input_schema: schema }] };
  const { content } = await (streams ? client.messages.stream(request).finalMessage() : client.messages.create(request));
  const calls = content.filter((block) => block.type === "tool_use");
  if (!calls.length) {
    finish(content[0].text);
    break;
  }
  const run = async (call) => ({ type: "tool_result", tool_use_id: call.id, content: await runTool(call.id, call.input) });
  messages.push({ role: "assistant", content }, { role: "user", content: trim(await Promise.all(calls.map(run))) });
}

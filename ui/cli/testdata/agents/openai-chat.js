import OpenAI from "openai";
import { finish, question, runTool, schema, streams, trim } from "./tools.js";

const { completions } = new OpenAI().chat;
const messages = [{ role: "user", content: question }];
for (;;) {
  const request = { model: "small", messages, tools: [{ type: "function", function: { name: "weather", parameters: schema } }] };
  const completion = await (streams ? completions.stream(request).finalChatCompletion() : completions.create(request));
  const { message } = completion.choices[0];
  if (!message.tool_calls?.length) {
    finish(message.content);
    break;
  }
  const run = async (call) => ({ role: "tool", tool_call_id: call.id, content: await runTool(call.id, JSON.parse(call.function.arguments)) });
  messages.push(message, ...trim(await Promise.all(message.tool_calls.map(run))));
}

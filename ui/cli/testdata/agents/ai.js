import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
import { generateText, jsonSchema, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { finish, question, schema, streams, trim, weather } from "./tools.js";

const provider = process.argv.includes("anthropic") ? anthropic : openai;
const trimResults = (message) => (message.role === "tool" ? { ...message, content: trim(message.content) } : message);
const middleware = { specificationVersion: "v3", transformParams: ({ params }) => ({ ...params, prompt: params.prompt.map(trimResults) }) };
const result = await (streams ? streamText : generateText)({
  model: wrapLanguageModel({ model: provider("small"), middleware }),
  prompt: question,
  maxOutputTokens: 200,
  tools: { weather: tool({ inputSchema: jsonSchema(schema), execute: weather }) },
  stopWhen: stepCountIs(3),
  experimental_telemetry: { isEnabled: true },
});
finish(await result.text);

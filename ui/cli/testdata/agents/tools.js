// What the agents share. None of them knows of crosswire: the SDKs take their URLs and keys from the environment.
import { setTimeout } from "node:timers/promises";
import { trace } from "@opentelemetry/api";

export const streams = process.argv.includes("streamed");
export const question = "How warm is it in Oslo and in Cairo?";
export const schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };

const cities = { Oslo: { celsius: 4, wait: 300 }, Cairo: { celsius: 31, wait: 1 } };

export async function weather({ city }) {
  await setTimeout(cities[city].wait);
  return { city, temperature_c: cities[city].celsius };
}

// runTool has a span only if telemetry.js is loaded.
export function runTool(id, input) {
  const attributes = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "weather", "gen_ai.tool.call.id": id };
  return trace.getTracer("agent").startActiveSpan("execute_tool weather", { attributes }, async (span) => {
    const result = await weather(input);
    span.end();
    return JSON.stringify(result);
  });
}

// trim is the bug: it loses the last result of a batch.
export const trim = (results) => (process.argv.includes("dropped") ? results.slice(0, -1) : results);

// finish prints the answer. An agent that stays is like one that waits for the next question.
export function finish(answer) {
  console.log(answer);
  if (process.argv.includes("stays")) setInterval(() => {}, 1000);
}

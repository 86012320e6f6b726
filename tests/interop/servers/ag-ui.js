// An AG-UI agent behind the official A2UI middleware, which turns its tool calls into snapshots.
import { randomUUID } from "node:crypto";
import { A2UIMiddleware } from "@ag-ui/a2ui-middleware";
import { AbstractAgent } from "@ag-ui/client";
import { RunAgentInputSchema } from "@ag-ui/core/schemas";
import { EventEncoder } from "@ag-ui/encoder";
import { from } from "rxjs";
import { answer } from "./agent.js";

class Agent extends AbstractAgent {
  run(input) {
    return from(events(input));
  }
}

function* events({ threadId, runId, messages, context }) {
  yield { type: "RUN_STARTED", threadId, runId };
  // The middleware puts an action in the conversation as a tool call and its result.
  const logged = messages.at(-2)?.toolCalls?.[0].function.arguments;
  const errors = context
    .filter(({ description }) => /problem/.test(description))
    .map(({ value }) => JSON.parse(value));
  const { prose, list } = answer({
    typed: messages.at(-1).content,
    action: logged && JSON.parse(logged),
    errors,
  });
  const [messageId, toolCallId] = [randomUUID(), randomUUID()];
  yield { type: "TEXT_MESSAGE_START", messageId, role: "assistant" };
  for (const delta of prose.match(/.{1,4}/g)) yield { type: "TEXT_MESSAGE_CONTENT", messageId, delta };
  yield { type: "TEXT_MESSAGE_END", messageId };
  yield { type: "TOOL_CALL_START", toolCallId, toolCallName: "render_a2ui" };
  const args = JSON.stringify({ surfaceId: "main", components: list, data: { name: "" } });
  for (const delta of args.match(/.{1,9}/g)) yield { type: "TOOL_CALL_ARGS", toolCallId, delta };
  yield { type: "TOOL_CALL_END", toolCallId };
  yield { type: "RUN_FINISHED", threadId, runId };
}

export function agUi(request, response) {
  const encoder = new EventEncoder({ accept: "text/event-stream" });
  const input = RunAgentInputSchema.parse(request.body);
  response.type(encoder.getContentType());
  new A2UIMiddleware().run(input, new Agent()).subscribe({
    next: (event) => response.write(encoder.encode(event)),
    error: ({ message }) => response.end(encoder.encode({ type: "RUN_ERROR", message })),
    complete: () => response.end(),
  });
}

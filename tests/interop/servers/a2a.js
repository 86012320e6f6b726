// A2A 0.3 and 1.0, each on its own release of the official SDK.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import * as newerTypes from "@a2a-js/sdk";
import * as newer from "@a2a-js/sdk/server";
import * as newerExpress from "@a2a-js/sdk/server/express";
import * as older from "a2a-sdk-0.3/server";
import * as olderExpress from "a2a-sdk-0.3/server/express";
import express from "express";
import { CATALOG_ID } from "../../support/messages.js";
import { answer, heard } from "./agent.js";

const EXTENSION = "https://a2ui.org/a2a-extension/a2ui/v0.9";

const card = (streaming, rest) => ({
  name: "Test agent",
  description: "Answers with a form.",
  version: "1",
  capabilities: {
    streaming,
    extensions: [{ uri: EXTENSION, required: true, params: { supportedCatalogIds: [CATALOG_ID] } }],
  },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [],
  ...rest,
});

/** The form leaves its task waiting, and the action must come back to that same task. */
function respond({ task, context }, message) {
  assert.deepEqual(context.requestedExtensions, [EXTENSION]);
  assert.ok(message.metadata.a2uiClientCapabilities["v0.9"].supportedCatalogIds.includes(CATALOG_ID));
  const said = heard(
    message.parts.find((part) => part.text)?.text,
    message.parts.flatMap((part) => part.data ?? []),
  );
  assert.equal(Boolean(task), Boolean(said.action));
  return { ...answer(said), isDone: Boolean(said.action) };
}

function routes(sdk, sdkExpress, agentCard, execute) {
  const handler = new sdk.DefaultRequestHandler(agentCard, new sdk.InMemoryTaskStore(), {
    execute,
    async cancelTask() {},
  });
  return express
    .Router()
    .use("/.well-known/agent-card.json", sdkExpress.agentCardHandler({ agentCardProvider: handler }))
    .use(
      "/rpc",
      sdkExpress.jsonRpcHandler({
        requestHandler: handler,
        userBuilder: sdkExpress.UserBuilder.noAuthentication,
      }),
    );
}

export const a2aOlder = (base, streaming) =>
  routes(
    older,
    olderExpress,
    card(streaming, { protocolVersion: "0.3.0", url: `${base}/rpc` }),
    async (request, bus) => {
      const { taskId, contextId, task, userMessage } = request;
      const { prose, messages, isDone } = respond(request, userMessage);
      bus.publish(
        task ?? {
          kind: "task",
          id: taskId,
          contextId,
          status: { state: "submitted" },
          history: [userMessage],
        },
      );
      const data = messages.map((data) => ({
        kind: "data",
        data,
        metadata: { mimeType: "application/json+a2ui" },
      }));
      const message = {
        kind: "message",
        role: "agent",
        messageId: randomUUID(),
        parts: [{ kind: "text", text: prose }, ...data],
      };
      const status = { state: isDone ? "completed" : "input-required", message };
      bus.publish({ kind: "status-update", taskId, contextId, status, final: true });
      bus.finished();
    },
  );

export function a2aNewer(base, streaming) {
  const { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } = newerTypes;
  const supportedInterfaces = [{ url: `${base}/rpc`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }];
  return routes(
    newer,
    newerExpress,
    AgentCard.fromJSON(card(streaming, { supportedInterfaces })),
    async (request, bus) => {
      const { taskId, contextId, task, userMessage } = request;
      const { prose, messages, isDone } = respond(request, Message.toJSON(userMessage));
      const fresh = Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_SUBMITTED" } });
      bus.publish(newer.AgentEvent.task(task ?? fresh));
      const artifact = {
        artifactId: randomUUID(),
        parts: [{ text: prose }, { data: messages, mediaType: "application/a2ui+json" }],
      };
      bus.publish(
        newer.AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact })),
      );
      const status = { state: isDone ? "TASK_STATE_COMPLETED" : "TASK_STATE_INPUT_REQUIRED" };
      bus.publish(
        newer.AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })),
      );
      bus.finished();
    },
  );
}

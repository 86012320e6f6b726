// An MCP server on the official SDK. The form is a resource, and the answer to it is embedded.
import { randomUUID } from "node:crypto";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";
import { answer } from "./agent.js";

const resource = (uri, { messages }) => ({
  uri,
  mimeType: "application/a2ui+json",
  text: JSON.stringify(messages),
});

function server() {
  const mcp = new McpServer({ name: "test", version: "1" });
  const errors = [];
  mcp.registerResource("form", "a2ui://form", {}, () => ({
    contents: [resource("a2ui://form", answer({}))],
  }));
  const ask = {
    inputSchema: { tone: z.string().optional(), question: z.string() },
    _meta: { ui: { resourceUri: "a2ui://form" } },
  };
  mcp.registerTool("ask", ask, ({ question }, { _meta }) => {
    if (!_meta.a2ui.clientCapabilities["v0.9"]) throw new Error("No capabilities.");
    return { content: [{ type: "text", text: answer({ typed: question }).prose }] };
  });
  mcp.registerTool("a2ui_error", { inputSchema: { code: z.string(), surfaceId: z.string() } }, (error) => {
    errors.push(error);
    return { content: [] };
  });
  mcp.registerTool(
    "a2ui_action",
    { inputSchema: { name: z.string(), context: z.record(z.any()) } },
    (action) => {
      const reply = answer({ action, errors });
      return {
        content: [
          { type: "text", text: reply.prose },
          { type: "resource", resource: resource("a2ui://thanks", reply) },
        ],
      };
    },
  );
  return mcp;
}

const sessions = new Map();

export async function mcp(request, response) {
  let transport = sessions.get(request.get("mcp-session-id"));
  if (!transport) {
    transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    await server().connect(transport);
  }
  await transport.handleRequest(request, response, request.body);
}

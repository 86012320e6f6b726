// Every test agent, on one loopback port. Run as a program, it prints its address and serves until its
// input closes. Given a key file and a certificate file, it serves TLS.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { fileURLToPath } from "node:url";
import express from "express";
import { WebSocketServer } from "ws";
import { components, jsonl, text } from "../../support/messages.js";
import { a2aNewer, a2aOlder } from "./a2a.js";
import { agUi } from "./ag-ui.js";
import { answer, heard } from "./agent.js";
import { mcp } from "./mcp.js";

/** The frames of a reply, for SSE and WebSocket. */
function frames(turn) {
  try {
    const { prose, messages } = answer(heard(turn.text, turn.messages));
    return [prose, ...messages].map((frame) => JSON.stringify(frame));
  } catch ({ message }) {
    return [JSON.stringify({ error: { message } })];
  }
}

export async function serve(tls) {
  const app = express();
  const server = tls ? https.createServer(tls, app) : http.createServer(app);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`;

  app.use((request, response, next) => {
    response.set({
      "access-control-allow-origin": "*",
      "access-control-allow-headers": "*",
      "access-control-expose-headers": "*",
    });
    request.method === "OPTIONS" ? response.end() : next();
  });
  for (const [path, routes] of Object.entries({ "a2a-0.3": a2aOlder, "a2a-1.0": a2aNewer })) {
    app.use(`/${path}`, routes(`${origin}/${path}`, true));
    app.use(`/${path}-blocking`, routes(`${origin}/${path}-blocking`, false));
  }
  app.use(express.json());
  app.post("/ag-ui", agUi);
  app.post("/mcp", mcp);
  app.post("/sse", ({ body }, response) => {
    response.type("text/event-stream").end(
      frames(body)
        .map((frame) => `data: ${frame}\r\n\r\n`)
        .join(""),
    );
  });
  app.post("/jsonl", ({ body }, response) => {
    if (body.text === "fail") return response.sendStatus(503);
    const { prose, messages } = answer(heard(body.text, body.messages));
    response.type("application/jsonl").end(`${prose}\n${jsonl(messages)}`);
  });
  const sockets = new WebSocketServer({ server }).on("connection", (socket) =>
    socket.on("message", (data) => {
      const turn = JSON.parse(data);
      if (turn.text === "cut") return socket.send('"Half of"', () => socket.terminate());
      if (turn.text === "stall") return socket.send('"Thinking"');
      for (const frame of [...frames(turn), "[DONE]"]) socket.send(frame);
      if (turn.text === "push")
        socket.send(JSON.stringify(components([text("root", "Pushed later")], "main")));
    }),
  );
  const close = () => {
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
  };
  return { origin, close };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [key, cert] = process.argv.slice(2).map((file) => readFileSync(file));
  console.log((await serve(key && { key, cert })).origin);
  // The SDKs log the failures that the tests ask for.
  console.error = () => {};
  process.stdin.on("end", () => process.exit()).resume();
}

// The elements of `@a2ui/web_core`, over its resolved nodes, which is its faster way with updates.

import { effect, getValue, MessageProcessor, NodeResolver } from "@a2ui/web_core/v0_9";
import { basicCatalog } from "@a2ui/web_core/v0_9/basic_catalog";
import { renderA2uiNode } from "@a2ui/web_core/v0_9/universal";
import { render } from "lit";
import { feedTo } from "./feed.js";

const processor = new MessageProcessor([basicCatalog]);
processor.onSurfaceCreated((surface) => {
  const box = document.getElementById("main").appendChild(document.createElement("div"));
  const { rootNode } = new NodeResolver(surface, basicCatalog);
  effect(() => {
    const root = getValue(rootNode);
    if (root) queueMicrotask(() => render(renderA2uiNode(root), box));
  });
});
feedTo((messages) => processor.processMessages(messages));

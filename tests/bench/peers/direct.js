// The elements of `@a2ui/web_core` with no node resolver, which is its faster way with input that comes at once.

import { ComponentContext, MessageProcessor } from "@a2ui/web_core/v0_9";
import { basicCatalog } from "@a2ui/web_core/v0_9/basic_catalog";
import { renderA2uiNode } from "@a2ui/web_core/v0_9/universal";
import { render } from "lit";
import { feedTo } from "./feed.js";

const processor = new MessageProcessor([basicCatalog]);
const rootless = new Map();
processor.onSurfaceCreated((surface) =>
  rootless.set(surface, document.getElementById("main").appendChild(document.createElement("div"))),
);

feedTo((messages) => {
  processor.processMessages(messages);
  for (const [surface, box] of rootless) {
    if (!surface.componentsModel.get("root")) continue;
    render(renderA2uiNode(new ComponentContext(surface, "root", "/"), basicCatalog), box);
    rootless.delete(surface);
  }
});

import { A2uiSurface, basicCatalog } from "@a2ui/lit/v0_9";
import { MessageProcessor } from "@a2ui/web_core/v0_9";
import { feedTo } from "./feed.js";

const processor = new MessageProcessor([basicCatalog]);
processor.onSurfaceCreated((surface) =>
  document.getElementById("main").append(Object.assign(new A2uiSurface(), { surface })),
);
feedTo((messages) => processor.processMessages(messages));

import { A2uiSurface, basicCatalog } from "@a2ui/react/v0_9";
import { MessageProcessor } from "@a2ui/web_core/v0_9";
import { createElement, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { feedTo } from "./feed.js";

const processor = new MessageProcessor([basicCatalog]);
let surfaces = [];

function subscribe(changed) {
  const subscription = processor.onSurfaceCreated((surface) => {
    surfaces = [...surfaces, surface];
    changed();
  });
  feedTo((messages) => processor.processMessages(messages));
  return () => subscription.unsubscribe();
}

function App() {
  const shown = useSyncExternalStore(subscribe, () => surfaces);
  return shown.map((surface) => createElement(A2uiSurface, { key: surface.id, surface }));
}

createRoot(document.getElementById("main")).render(createElement(App));

// The official React renderer behind the same `app.command("feed", …)` as our harness page.
// Markdown is off, which is its faster setting.

import { A2uiSurface, basicCatalog } from "@a2ui/react/v0_9";
import { MessageProcessor } from "@a2ui/web_core/v0_9";
import { createElement, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";

const processor = new MessageProcessor([basicCatalog]);
let surfaces = [];

function subscribe(changed) {
  const subscription = processor.onSurfaceCreated((surface) => {
    surfaces = [...surfaces, surface];
    changed();
  });
  globalThis.app = {
    command(_, lines) {
      processor.processMessages(
        lines
          .trimEnd()
          .split("\n")
          .map((line) => JSON.parse(line)),
      );
    },
  };
  return () => subscription.unsubscribe();
}

function App() {
  const shown = useSyncExternalStore(subscribe, () => surfaces);
  return shown.map((surface) => createElement(A2uiSurface, { key: surface.id, surface }));
}

createRoot(document.getElementById("main")).render(createElement(App));

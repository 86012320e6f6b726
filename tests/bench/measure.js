/**
 * Runs in the page. The clock goes from text in hand until the task queue is idle. For script time
 * the container is hidden; with layout it is shown, and the run ends with a forced reflow.
 */
export async function measure({ preparation, chunks, typed = "", withLayout, expected }) {
  const container = document.getElementById("main");
  const feed = app.feed ?? ((chunk) => app.command("feed", chunk));
  const idle = () => scheduler.postTask(() => {}, { priority: "background" });
  const { port1, port2 } = new MessageChannel();
  const nextTask = () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  function* walk(node) {
    yield node;
    for (const child of (node.shadowRoot ?? node).childNodes) yield* walk(child);
  }

  container.hidden = !withLayout;
  for (const chunk of preparation) {
    feed(chunk);
    await idle();
  }
  // The first field is the warm-up card's.
  const field =
    typed && [...walk(container)].filter((node) => node.tagName === "INPUT" && node.type === "text")[1];
  const { set: setValue } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  await new Promise((settled) => setTimeout(settled, 250));

  const start = performance.now();
  for (const chunk of chunks) {
    feed(chunk);
    await nextTask();
  }
  for (const letter of typed) {
    setValue.call(field, field.value + letter);
    field.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
    await nextTask();
    if (withLayout) container.getBoundingClientRect();
  }
  await idle();
  if (withLayout) container.getBoundingClientRect();
  const elapsed = (performance.now() - start) / (typed.length || 1);

  // Read in the same task, so that work left over from the clock cannot pass the check.
  const shown = Array.from(walk(container), (node) =>
    node.nodeType === Node.TEXT_NODE ? node.data : "",
  ).join("");
  let from = 0;
  for (const text of expected) {
    const at = shown.indexOf(text, from);
    if (at < 0) throw new Error(`the page lacks ${JSON.stringify(text)}`);
    from = at + text.length;
  }
  return elapsed;
}

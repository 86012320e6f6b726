/**
 * Runs in the page. The clock goes from text in hand until the task queue is idle. For script time
 * the container is hidden; with layout it is shown, and the run ends with a forced reflow.
 */
export async function measure({ preparation, chunks, withLayout, expected }) {
  const container = document.getElementById("main");
  const idle = () => scheduler.postTask(() => {}, { priority: "background" });
  const { port1, port2 } = new MessageChannel();
  const nextTask = () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });

  container.hidden = !withLayout;
  for (const chunk of preparation) {
    app.command("feed", chunk);
    await idle();
  }
  await new Promise((settled) => setTimeout(settled, 500));

  const start = performance.now();
  for (const chunk of chunks) {
    app.command("feed", chunk);
    await nextTask();
  }
  await idle();
  if (withLayout) container.getBoundingClientRect();
  const elapsed = performance.now() - start;

  // Read in the same task, so that work left over from the clock cannot pass the check.
  const shown = container.textContent;
  let from = 0;
  for (const text of expected) {
    const at = shown.indexOf(text, from);
    if (at < 0) throw new Error(`the page lacks ${JSON.stringify(text)}`);
    from = at + text.length;
  }
  return elapsed;
}

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

/** What is wrong with the surfaces on a phone: sideways scroll, and controls under 44 px. */
export const phoneFaults = (page) =>
  page.evaluate(() => {
    const scrollers = document.querySelectorAll("html, main, .a2ui-surface");
    const controls = document.querySelectorAll(
      ".a2ui-surface :is(button, input, select, textarea, summary, [role=button], [role=slider])",
    );
    const isSmall = (control) => {
      const { width, height } = (control.closest(".a2ui-option") ?? control).getBoundingClientRect();
      return control.checkVisibility() && Math.min(width, height) < 43.9;
    };
    return [
      ...[...scrollers]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `${box.tagName} scrolls`),
      ...[...controls].filter(isSmall).map((control) => `${control.outerHTML.slice(0, 120)} is small`),
    ];
  });

// Runs a test's steps in Chromium, with these helpers in scope, and prints what they return.
const [chromium, url, steps, options] = process.argv.slice(2);
(async () => {
  const browser = await require("playwright-core").chromium.launch({ executablePath: chromium });
  try {
    const context = await browser.newContext({
      viewport: { width: 1400, height: 850 },
      ...JSON.parse(options),
    });
    const page = await context.newPage();
    page.setDefaultTimeout(120000);
    const problems = [],
      home = url.startsWith("file:") ? url : new URL(".", url).href;
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("console", (message) => problems.push(message.text()));
    context.on(
      "request",
      (request) => request.url().startsWith(home) || problems.push(request.url()),
    );
    await page.goto(url);
    const texts = (selector) => page.locator(selector).allTextContents();
    const press = (key) => page.keyboard.press(key);
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    const pageWidth = () => page.evaluate(() => document.documentElement.scrollWidth);
    // Whether all of it shows in its own pane.
    const inView = (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((node) => {
          const box = node.getBoundingClientRect(),
            pane = node.closest(".scroll").getBoundingClientRect();
          const fits = box.width > pane.width - 80 || (box.left >= pane.left && box.right <= pane.right);
          return box.top >= pane.top - 1 && box.bottom <= pane.bottom + 1 && fits;
        });
    const onScreen = (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((node) => {
          const box = node.getBoundingClientRect();
          return box.top >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth;
        });
    // The part of the page that each Tab reaches, until the focus leaves the page.
    async function tabThrough(key = "Tab") {
      const parts = [];
      for (let i = 0; i < 200; i++) {
        await press(key);
        const part = await page.evaluate(() => document.activeElement.closest("[id]")?.id);
        if (!part || (part === parts[0] && parts.length > 1)) return parts; // Or it has gone round.
        if (part !== parts.at(-1)) parts.push(part);
      }
      throw new Error(`the focus is trapped in ${parts.at(-1)}`);
    }
    // The lowest contrast of any text with what is behind it, by WCAG's formula.
    const contrast = () =>
      page.evaluate(() => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        function luminance(...layers) {
          for (const color of layers) {
            canvas.fillStyle = color;
            canvas.fillRect(0, 0, 1, 1);
          }
          const linear = (v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
          const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => linear(v / 255));
          return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        }
        const hasText = (node) => [...node.childNodes].some((each) => each.data?.trim());
        return Math.min(
          ...[...document.querySelectorAll("body :not(script, title, option)")]
            .filter(hasText)
            .map((node) => {
              const layers = [],
                style = getComputedStyle(node);
              for (let each = node; each; each = each.parentElement)
                layers.unshift(getComputedStyle(each).backgroundColor);
              const pill = node.closest(".map")?.querySelector("rect");
              if (pill) layers.push(getComputedStyle(pill).fill);
              const back = luminance(...layers),
                front = luminance(node.closest("svg") ? style.fill : style.color);
              return Math.max(back / front, front / back);
            }),
        );
      });
    const result = await eval(`(async () => {${steps}})()`);
    console.log(JSON.stringify({ problems, result }));
  } finally {
    await browser.close();
  }
})();

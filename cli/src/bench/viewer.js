// viewer.js URL: times a running `vwip capture view`. First come seeks to random moments through its HTTP route, beside
// a request that does no work. Then the page is opened in Chromium, and its own work for a frame is timed.
// It needs NODE_PATH=.ci/node_modules, and CHROMIUM as the browser's path.

const { chromium } = require("playwright-core");

const SEEKS = 100;
const FRAMES = 15;
const url = process.argv[2];

function summary(millis) {
  const at = (share) => millis.toSorted((a, b) => a - b)[Math.ceil(share * millis.length) - 1].toFixed(0);
  return `p50 ${at(0.5)} ms, p90 ${at(0.9)} ms, max ${at(1)} ms`;
}

async function timed(path) {
  const start = performance.now();
  const text = await (await fetch(url + path)).text();
  return [performance.now() - start, text];
}

async function seeks({ view, nanos, messages }) {
  const [sought, idle] = [[], []];
  let from = 0;
  for (let i = 1; i <= SEEKS; i++) {
    const [millis, text] = await timed(
      `capture/world?view=${view}&from=${from}&nanos=${Math.floor(((i * 0.618034) % 1) * nanos)}`,
    );
    from = JSON.parse(text).position;
    sought.push(millis);
    idle.push((await timed("viewer/icon.svg"))[0]);
  }
  console.log(`${messages} messages. The first seek, which sends the whole world: ${sought.shift().toFixed(0)} ms`);
  console.log(`later seeks: ${summary(sought)}; an idle request: ${summary(idle)}`);
}

async function frames({ nanos }) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(90_000);
  await page.goto(`${url}#t=${nanos / 2e9}`);
  await page.locator("#outline-list .row").first().waitFor();
  const result = await page.evaluate(async (count) => {
    const { world, stage } = await import("/viewer/main.js");
    const [script, whole] = [[], []];
    for (let frame = 0; frame < count; frame++) {
      await new Promise(requestAnimationFrame);
      for (const object of world.objects.values()) object.location = object.location.map((metres) => metres + 0.01);
      const start = performance.now();
      stage.draw();
      script.push(performance.now() - start);
      const gl = stage.renderer.getContext();
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      whole.push(performance.now() - start);
    }
    const rows = document.querySelectorAll("#outline-list .row").length;
    return { script, whole, rows, objects: world.objects.size, calls: stage.renderer.info.render.calls };
  }, FRAMES);
  await browser.close();
  console.log(`${result.objects} objects, all moving: ${result.calls} draw calls, and ${result.rows} rows in the list`);
  console.log(`a frame's script: ${summary(result.script)}; with its pixels: ${summary(result.whole)}`);
}

(async () => {
  const { capture } = await (await fetch(`${url}info`)).json();
  await seeks(capture);
  await frames(capture);
})();

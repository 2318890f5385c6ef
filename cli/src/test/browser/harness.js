// Real vwip processes and a real Chromium, for the flows beside this file. ViewerTest runs them with Node's test runner.

const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");
const { after } = require("node:test");
const { chromium } = require("playwright-core");

/** The words that start vwip. */
const [PROGRAM, ...WORDS] = JSON.parse(process.env.VWIP_COMMAND);
const PATIENCE_MS = 90_000;
/** How an open question ends when a test stops the server. The page shows that as a notice. */
const SERVER_GONE = "vwip does not answer";

/** A failed hook skips the later ones of its test, and a browser left open would keep Node running. */
const browsers = new Set();
after(() => Promise.all([...browsers].map((browser) => browser.close())));

exports.run = (words, input) => {
  const { status, stdout, stderr } = spawnSync(PROGRAM, [...WORDS, ...words], { input, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout;
};

/** Starts a command, until the test ends, and waits for the line that has its address. */
exports.serve = async (t, words, { input = "", line = /^serving (\S+)/ } = {}) => {
  const child = spawn(PROGRAM, [...WORDS, ...words], { stdio: "pipe" });
  const ended = once(child, "exit");
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  child.stdin.write(input);
  t.after(() => child.kill("SIGKILL"));
  for await (const text of createInterface(child.stdout)) {
    if (!line.test(text)) continue;
    child.stdout.resume();
    const stop = async (signal) => child.kill(signal) && (await ended)[0];
    return { url: line.exec(text)[1], stop, type: (lines) => child.stdin.write(`${lines}\n`) };
  }
  assert.fail(`${words.join(" ")} ended: ${log}`);
};

/**
 * Opens a page. The test fails if it throws, breaks its security policy, or asks for anything from elsewhere.
 * WebGL in software is slow, so a page has it only with `webGl`, and has a browser to itself, where no other page's
 * drawing holds it up. With `clock`, the test can stop the page's time.
 */
exports.open = async (t, url, { webGl, clock, ...options } = {}) => {
  const faults = [];
  const drawing = webGl ? ["--enable-unsafe-swiftshader"] : ["--disable-gpu", "--disable-3d-apis"];
  const args = ["--disable-quic", "--disable-gpu-compositing", ...drawing];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  browsers.add(browser);
  t.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  const page = await browser.newPage({
    viewport: { width: 860, height: 520 },
    deviceScaleFactor: 0.5,
    reducedMotion: "reduce",
    ...options,
  });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => error.message.startsWith(SERVER_GONE) || faults.push(error.stack));
  page.on("console", (line) => /Content Security Policy|THREE\./.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  if (clock) await page.clock.install();
  await page.goto(url);
  return Object.assign(page, {
    close: () => browser.close(),
    press: (name) => page.getByRole("button", { name, exact: true }).last().click(),
    shows: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    choose: (name) => page.locator("#outline-list .row > .grow").getByText(name, { exact: true }).click(),
    /** Calls a function with the exports of main.js. */
    inside: async (read) => (await page.evaluateHandle(() => import("/viewer/main.js"))).evaluate(read),
  });
};

/** Asks until the answer passes the assertions. */
exports.eventually = async (check) => {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
};

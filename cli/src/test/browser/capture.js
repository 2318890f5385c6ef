const assert = require("node:assert/strict");
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { test } = require("node:test");
const { eventually, open, serve } = require("./harness.js");

/** All that is known of each object, and where it is drawn. */
const scene = ({ world, stage }) =>
  [...world.objects.values()]
    .sort((a, b) => a.id.localeCompare(b.id))
    .map((object) => [object, stage.bodies.get(object.id)?.position.toArray(), world.speeds.get(object.id)]);

test("the village: meshes, playing, scrubbing, links, views and messages", async (t) => {
  const server = await serve(t, "capture view demo/village.pcap.gz --assets demo/assets".split(" "));
  const drawn = await open(t, `${server.url}#t=9`, { webGl: true });
  await eventually(async () => {
    const heights = await drawn.inside(({ stage }) => [...stage.bodies.values()].map((body) => body.height));
    assert.ok(Math.max(...heights) > 6, "the mill has its mesh");
  });
  await drawn.close();

  const page = await open(t, `${server.url}#t=9`);
  await page.choose("chest");
  await page.shows(".changes", /open\s*false → true/);
  await page.shows("[aria-label=Metadata]", "coins");
  await page.shows("#feed-list .now", "found the coins");

  // Playing to a moment, and opening its link, give the same.
  await page.press("Play");
  await page.shows("#time", /0:[1-3]\d/);
  await page.getByRole("slider").click({ position: { x: 100, y: 50 } });
  await page.shows("#time", /0:0[56]/);
  await page.keyboard.press("Space");
  await page.shows("#time", /0:(0[7-9]|[1-3]\d)/);
  await page.keyboard.press("Space");
  const linked = await open(t, server.url);
  await eventually(async () => {
    await linked.goto(page.url());
    assert.equal(await linked.locator(".clock").innerText(), await page.locator(".clock").innerText());
    assert.deepEqual(await linked.inside(scene), await page.inside(scene));
  });
  await linked.shows("#details h2", "chest");
  await linked.shows(".notice", "WebGL is off");
  await page.close();

  // A participant knows only of what is near.
  await linked.goto(`${server.url}#t=9`);
  await linked.shows("#object-count", "20");
  await linked.getByLabel("Seen by").selectOption("bob");
  await linked.shows("#object-count", /^\d$|^1\d$/);
  await linked.getByLabel("Search").fill("mill");
  await linked.shows("#outline-list", "Nothing matches");
  await linked.getByLabel("Seen by").selectOption({ index: 0 });
  await linked.shows("#outline-list .row", "mill");

  await linked.locator("#feed-list .row", { hasText: "Fresh apples" }).click();
  await linked.shows("#message", /ACTION_EVENT.*Fresh apples/s);
  await linked.shows("#details h2", "cleo");
  const number = Number(/Message ([\d,]+)/.exec(await linked.locator("#message").innerText())[1].replaceAll(",", ""));
  for (const key of "...,") await linked.keyboard.press(key);
  await linked.shows("#position", `${(number + 2).toLocaleString("en")} of`);
  await linked.press("Chat");
  await linked.locator("#feed-list .row", { hasText: "Fresh apples" }).waitFor({ state: "detached" });

  assert.equal(await server.stop("SIGTERM"), 0);
  await linked.press("Play");
  await linked.shows(".notice", "does not answer");
});

test("the reference's recording, cut short, in a narrow window", async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/viewer`);
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/cut.pcap`, readFileSync("captures/story.pcap").subarray(0, -10));
  const server = await serve(t, ["capture", "view", `${folder}/cut.pcap`]);
  const page = await open(t, server.url, { viewport: { width: 380, height: 700 } });

  await page.shows("#status", "Damaged");
  await page.press("Go to the first object");
  await page.shows("#outline-list .row", "Ada");
  await page.goto(`${server.url}#t=1.14`);
  await page.choose("Open crate");
  await page.press("Inspector");
  await page.shows(".location", "4, 0, 0");
  await page.press("Feed");
  await page.shows("#feed-list .row", "hello, wörld");
  assert.equal(await page.evaluate(() => document.querySelector("header").scrollWidth), 380);
});

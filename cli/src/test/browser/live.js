const assert = require("node:assert/strict");
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { test } = require("node:test");
const { eventually, open, run, serve } = require("./harness.js");

const MARKUP = "<img src=x><b>";

const objectsOf = async (url) => (await (await fetch(`${url}world`)).json()).objects;

test("watching a shell's bubble, joining, walking, chat and interaction", async (t) => {
  const shell = await serve(t, ["bubble", "shell"], { input: "view\n", line: /^(http:\S+)/ });
  const page = await open(t, shell.url);
  await page.shows("#status", "Watching");
  shell.type(`inject '${MARKUP}' --at 900,0,0 --type '${MARKUP}' --metadata 'note="${MARKUP}"'`);
  shell.type(`inject door --at 2,0,0 --schema schemas/prop.xml --set name=Door --set mesh=door.blat.bz2`);
  shell.type(`say '${MARKUP}!'\nanswer --to use 'it creaks'`);

  await page.shows("#feed-list .row", `${MARKUP}!`);
  await page.choose(MARKUP);
  await page.shows("[aria-label=Metadata]", MARKUP);
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
  await assert.rejects(
    page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<b>")),
    /TrustedHTML/,
  );
  assert.equal((await objectsOf(shell.url)).length, 3, "a watcher has no avatar");

  await page.choose("door");
  await page.keyboard.press("Enter");
  shell.type("modify door --set open=true");
  await page.shows(".changes", /open\s*none → true/);

  await page.press("Join");
  await page.getByRole("dialog").getByLabel("Name").fill("ada");
  await page.keyboard.press("Enter");
  await page.shows("#status", "Joined as ada");
  await page.shows("#object-count", "3");
  await page.keyboard.down("w");
  await eventually(async () => {
    const [x, , z] = (await objectsOf(shell.url)).find((object) => object.name === "ada").metadata.position;
    assert.ok(z < -1 && Math.abs(x - 2) < 0.1, `north of the door, not at ${x}, ${z}`);
  });
  await page.keyboard.up("w");

  shell.type("expect --say 'was wasd' --from ada --within 2m\nsay heard");
  await page.getByLabel("Say something").fill("was wasd");
  await page.keyboard.press("Enter");
  await page.shows("#feed-list .row", "heard");
  await page.choose("door");
  await page.press("Interact");
  await page.press("Send");
  await page.shows("#feed-list .row", "answers: it creaks");
});

test("a login, a form from a schema, and a bubble that restarts", async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/viewer`);
  t.after(() => rmSync(folder, { recursive: true }));
  run(["bubble", "user", "add", `${folder}/users`, "ada"], "lovelace\n");
  const words = `bubble serve --listen 127.0.0.1:0 --schemas game --users ${folder}/users --http`.split(" ");
  const first = await serve(t, [...words, "127.0.0.1:0"]);
  const page = await open(t, first.url);
  const dialog = page.getByRole("dialog");

  await dialog.getByLabel("Name").fill("ada");
  await dialog.getByLabel("Password").fill("babbage");
  await page.keyboard.press("Enter");
  await page.shows(".problem", "Wrong name or password");
  await dialog.getByLabel("Password").fill("lovelace");
  await dialog.getByRole("button", { name: "Log in" }).click();
  await page.shows("#cover", "This bubble is empty");
  await page.press("Join with an avatar");
  await dialog.getByRole("button", { name: "Join" }).click();
  await page.shows("#status", "Joined as ada");

  await page.press("New object");
  await dialog.getByLabel("Name", { exact: true }).fill("knight");
  await dialog.getByLabel("Schema").selectOption("hero.xml");
  await dialog.getByLabel("name", { exact: true }).fill("Sir Kay");
  await page.press("Add to bag");
  await dialog.getByLabel("item", { exact: true }).fill("rope");
  await page.press("Create");
  await page.shows("[aria-label=State]", /Sir Kay.*rope/s);
  await page.press("Edit");
  await dialog.getByLabel("Set count").check();
  await dialog.getByLabel("count", { exact: true }).fill("300");
  await page.press("Save");
  await page.shows(".problem", /count/);
  await dialog.getByLabel("count", { exact: true }).fill("3");
  await page.press("Save");
  await page.shows("[aria-label=State]", /count\s*3/);

  await first.stop("SIGKILL");
  await page.shows("#cover", "The connection is lost");
  await page.shows("#participant-count", /^0$/);
  await serve(t, [...words, new URL(first.url).host]);
  await page.shows("#status", "Joined as ada");
  await page.shows("[aria-label=State]", /count\s*3/);
  await page.shows("#participant-count", /^1$/);
  assert.deepEqual((await objectsOf(first.url)).map((object) => object.name).sort(), ["ada", "knight"]);
});

test("5,000 objects take a few draw calls and a few rows, and a still world is not drawn again", async (t) => {
  const input = "repeat 5000 inject box$i --at $(i % 70),0,$(floor(i / 70)) --radius 0.5\nview\n";
  const shell = await serve(t, ["bubble", "shell"], { input, line: /^(http:\S+)/ });
  const page = await open(t, shell.url, { webGl: true });

  await page.shows("#object-count", "5,001");
  assert.ok((await page.locator("#outline-list .row").count()) < 40);
  await page.keyboard.press("/");
  await page.keyboard.type("box4321");
  await page.keyboard.press("Enter");
  await page.shows(".location", "51, 0, 61");
  await eventually(async () => {
    const drawn = () => page.inside(({ stage }) => ({ ...stage.renderer.info.render }));
    const before = await drawn();
    await page.waitForTimeout(500);
    assert.deepEqual(await drawn(), before);
    assert.ok(before.calls < 12 && before.triangles > 5000 * 12, JSON.stringify(before));
  });
  shell.type("inject door --schema schemas/prop.xml --set name=Door --set mesh=door.blat.bz2");
  await page.shows(".notice", /door.blat.bz2.*--assets/);
});

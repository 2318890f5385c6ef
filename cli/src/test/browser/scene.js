const assert = require("node:assert/strict");
const { mkdtempSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { test } = require("node:test");
const { eventually, open, serve } = require("./harness.js");

const MAGENTA_PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC";

/** A triangle whose vertices lie 1,000 m away until its joint places them. Its one clip makes it swell for two seconds. */
const sail = (texture) => `<blat xmlns="urn:vwip:blat:1">
  <material name="cloth" texture="${texture}" double-sided="true"/>
  <node name="mast"/>
  <skin name="rig"><joint node="mast" inverse-bind="1 0 0 -1000 0 1 0 0 0 0 1 0"/></skin>
  <mesh name="sail" material="cloth" vertices="3" triangles="1" skin="rig" influences="1">
    <positions>999 0 0 1001 0 0 1000 2 0</positions><texcoords>0 0 1 0 0 1</texcoords>
    <joints>0 0 0</joints><weights>1 1 1</weights><triangles>0 1 2</triangles>
  </mesh>
  <animation name="swell">
    <channel node="mast" property="scale" keys="2"><times>0 2</times><values>1 1 1 2 2 2</values></channel>
  </animation>
</blat>`;

/** Notes how many magenta pixels each drawing has, so that only what the page draws of its own accord counts. */
const countMagenta = ({ stage }) => {
  const { draw } = stage;
  stage.draw = () => {
    draw.call(stage);
    const gl = stage.renderer.getContext();
    const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    stage.magenta = pixels.filter((red, i) => i % 4 === 0 && red > 60 && pixels[i + 1] < 12).length;
  };
};

test("a skinned, textured model stands and plays its clip, and objects glide", async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/viewer`);
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/sail.xml`, sail(`data:image/png;base64,${MAGENTA_PNG}`));
  writeFileSync(`${folder}/bare.xml`, sail("lost%20cloth.png"));
  const words = ["bubble", "shell", "--http", "127.0.0.1:0", "--assets", folder];
  const shell = await serve(t, words, { input: "view\n", line: /^(http:\S+)/ });
  const page = await open(t, shell.url, { webGl: true, clock: true });
  await page.shows("#status", "Watching");
  await page.inside(countMagenta);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 120_000);
  /** Lets the page's time pass, with one drawing at the end of it. */
  const after = async (ms, read) => {
    await page.clock.fastForward(ms);
    return page.inside(read);
  };
  const magenta = ({ stage }) => stage.magenta;

  shell.type("inject still --at 2,0,0 --schema schemas/prop.xml --set name=Sail --set mesh=sail.xml");
  await eventually(async () => assert.ok((await after(20, magenta)) > 20, "it is drawn where its joint is"));

  await page.inside(({ stage, world }) => {
    stage.still = stage.bodies.get([...world.objects.values()].find((object) => object.name === "still").id);
  });
  shell.type("move still --to 3,0,0");
  await eventually(async () => assert.equal(await page.inside(({ stage }) => stage.still.object.location[0]), 3));
  const path = [];
  for (const ms of [20, 30, 30, 500]) path.push(await after(ms, ({ stage }) => stage.still.position.x));
  assert.ok(path[0] === 2 && 2 < path[1] && path[1] < path[2] && path[2] < 3 && path[3] === 3, `it glides: ${path}`);

  shell.type("eject still");
  await eventually(async () => assert.equal(await after(20, magenta), 0));
  shell.type(
    "inject lively --at 2,0,0 --schema schemas/avatar.xml --set name=Sail --set mesh=sail.xml --set idle=sail.xml --set walk=sail.xml",
  );
  await eventually(async () => assert.ok((await after(20, magenta)) > 20));
  const before = await after(20, magenta);
  assert.notEqual(await after(1000, magenta), before, "it moves with no news from the bubble");

  await page.clock.resume();
  shell.type("inject bare --at 0,0,2 --schema schemas/prop.xml --set name=Sail --set mesh=bare.xml --set scale=1,20,1");
  await page.shows(".notice", /bare.xml.*cloth.png.*below the model's folder$/);
  await eventually(async () => {
    await page.keyboard.press("0");
    const top = await page.inside(({ stage }) => {
      const tall = [...stage.bodies.values()].find((body) => body.height === 40);
      return tall.position.clone().setY(tall.height).project(stage.camera.lens).y;
    });
    assert.ok(top > 0.5 && top < 1, `framing all shows the top of a tall model, which is at ${top}`);
  });
  shell.type("modify bare --set mesh=none.xml");
  await page.shows(".notice", /none.xml.*not among the assets/);
});

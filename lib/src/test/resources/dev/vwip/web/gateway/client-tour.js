// Uses /client.js as a program would. GatewayClientTest restarts the bubble when this prints "restart".
import assert from "node:assert/strict";

const url = process.argv[2];
const source = await (await fetch(`${url}/client.js`)).text();
const { Client, GatewayError, info, join } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

async function until(condition) {
  for (const end = Date.now() + 40_000; !condition(); await new Promise((resolve) => setTimeout(resolve, 10))) {
    assert.ok(Date.now() < end, `never came true: ${condition}`);
  }
}

async function next(client, kind, wanted = () => true) {
  const events = [];
  client.on(kind, (event) => events.push(event));
  await until(() => events.some(wanted));
  return events.find(wanted);
}

const about = await info(url);
assert.equal(about.login, true);
assert.deepEqual(
  about.schemas.map((schema) => schema.name),
  ["people/hero.xml", "prop.xml"],
);
await assert.rejects(join(url, { name: "ada", secret: "guess" }), (e) => e instanceof GatewayError && e.code === 1);
for (const address of ["127.0.0.1:1580", "localhost:1580", "mxp://127.0.0.1:1500"]) {
  const refusal = { name: "GatewayError", message: /HTTP address/ };
  await assert.rejects(join(address, { name: "ada" }), refusal);
  await assert.rejects(info(address), refusal);
}

const secret = "sesame";
const ada = await join(url, { name: "ada", secret, schema: "people/hero.xml", state: { gold: 2n ** 64n - 1n } });
const eye = await new Client(`${url.replace("http", "ws")}/ws`).join({ name: "eye", secret, watch: true });
assert.equal(BigInt(eye.find("ada").state.gold), 2n ** 64n - 1n);
assert.equal((await eye.schema(eye.find("ada").schema)).id, "urn:example:hero");

const id = await ada.inject({ name: "crate", schema: "prop.xml", state: { name: "Crate", mesh: "crate.blat.bz2" } });
await until(() => eye.objects.has(id));
const crate = eye.objects.get(id);
await assert.rejects(ada.modify(id, { state: { open: "very" } }), /open/);
const changed = next(eye, "change");
await ada.modify(id, { state: { open: true } });
assert.equal((await changed).before.state.open, undefined);
assert.equal(crate.state.open, true);

await assert.rejects(eye.interact(id, "open"), { code: 1 });
ada.answer(async (asked) => `${asked.name} ${asked.text}`);
assert.equal(await eye.interact(id, "open", "please"), "open please");
const heard = next(eye, "say");
await ada.say("hello");
assert.equal((await heard).from, "ada");
ada.move([7, 0, 8]);
await until(() => [ada, eye].every((client) => client.find("ada").location[0] === 7));

const once = await join(url, { name: "once", secret, watch: true }, { reconnect: false });
const broken = next(ada, "status");
const back = Promise.all([ada, eye].map((client) => next(client, "status", ({ status }) => status === "connected")));
console.log("restart");
assert.equal((await broken).status, "reconnecting");
await assert.rejects(ada.say("lost"), /not connected/);
await back;
await until(() => eye.objects.size === 2);
assert.equal(once.status, "closed");
assert.deepEqual(eye.objects.get(ada.avatarId).location, [7, 0, 8]);
assert.equal(eye.objects.get(ada.avatarId).state.gold, "18446744073709551615");
assert.deepEqual(eye.objects.get(id).state, { name: "Crate", mesh: "crate.blat.bz2", open: true });

const handed = next(ada, "handover");
ada.move([1490, 0, 0]);
assert.equal((await handed).bubble.name, "east");
assert.equal(ada.bubble.name, "east");
await ada.modify(ada.avatarId, { state: { mood: "angry" } });
await until(() => ada.avatar?.state.mood === "angry");

await ada.leave();
await until(() => eye.objects.size === 0);
await eye.leave();
console.log("done");

// A k6 script: USERS gateway users who all see each other, each moving at 10 Hz for SECONDS. See gateway.sh.
// A user's height is the time at which it moved, so a movement carries its own age. Every user reads all that it is
// sent. k6 could not parse a million movements a second, so only some users count theirs, and fewer also time them.
import { sleep } from "k6";
import { Counter, Trend } from "k6/metrics";
import ws from "k6/ws";

const USERS = Number(__ENV.USERS);
const SECONDS = Number(__ENV.SECONDS_EACH);
const STEP_MS = 100;
const JOIN_MS = 12_000;
const WARM_UP_MS = 15_000;
const MS_PER_METRE = 100;
const COUNTED_EVERY = 10;
const TIMED_EVERY = 100;

const delivered = new Counter("moves_delivered");
const latency = new Trend("latency_ms");

export const options = {
  scenarios: { crowd: { executor: "per-vu-iterations", vus: USERS, iterations: 1 } },
  summaryTrendStats: ["med", "p(99)"],
  systemTags: [],
};

export function setup() {
  return { start: Date.now() + JOIN_MS };
}

export default function ({ start }) {
  const from = start + WARM_UP_MS;
  const until = from + 1000 * SECONDS;
  const counted = __VU % COUNTED_EVERY === 1;
  const timed = __VU % TIMED_EVERY === 1;
  const ages = [];
  let received = 0;

  sleep((JOIN_MS / 2000) * (__VU / USERS));
  ws.connect(__ENV.URL, (socket) => {
    const step = (due) => {
      const now = Date.now();
      const angle = __VU + now / 20_000;
      const at = [30 * Math.cos(angle), (now - start) / MS_PER_METRE, 30 * Math.sin(angle)];
      socket.send(JSON.stringify({ op: "move", at, facing: (angle * 57.3) % 360 }));
      if (now > until + 500) socket.close();
      else socket.setTimeout(() => step(due + STEP_MS), Math.max(1, due + STEP_MS - now));
    };
    const first = start + (STEP_MS * __VU) / USERS;
    socket.on("open", () => socket.send(JSON.stringify({ op: "join", name: `user${__VU}` })));
    socket.on("message", (text) => {
      if (!counted) return;
      const now = Date.now();
      if (now < from || now >= until || text.substring(0, 15) !== '{"event":"move"') return;
      if (timed) {
        for (const move of JSON.parse(text).moves) ages.push(now - start - MS_PER_METRE * move[2]);
      }
      received += text.split("[").length - 2;
    });
    socket.setTimeout(() => step(first), Math.max(1, first - Date.now()));
  });

  delivered.add(received);
  for (const age of ages) latency.add(age);
}

export function handleSummary({ metrics }) {
  const count = (metrics.moves_delivered.values.count * USERS) / Math.ceil(USERS / COUNTED_EVERY);
  const share = count / (USERS * USERS * SECONDS * (1000 / STEP_MS));
  const { med, "p(99)": p99 } = metrics.latency_ms.values;
  const verdict = share >= 0.99 && p99 <= 100 ? "held" : "NOT HELD";
  return {
    stdout: `${USERS} users: ${(100 * share).toFixed(2)}% delivered, ${Math.round(count / SECONDS)} a second, p50 ${med.toFixed(0)} ms, p99 ${p99.toFixed(0)} ms: ${verdict}\n`,
  };
}

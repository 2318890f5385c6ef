// Uses the generated module as a program would. UsageTest has the lines that it must print.
import { Hero, type HeroInit } from "./hero.js";
import { BadInputError } from "./vwip.js";

declare const console: { log(line: string): void };

function show(hero: HeroInit): void {
  try {
    console.log(Array.from(Hero.encode(hero), (byte) => byte.toString(16).padStart(2, "0")).join(""));
  } catch (error) {
    if (!(error instanceof BadInputError)) throw error;
    console.log(error.message);
  }
}

const ada: HeroInit = { name: "Ada", bag: [] };
const mount = "00112233-4455-6677-8899-aabbccddeeff";
const hero: HeroInit = {
  ...ada,
  hitPoints: 12.4,
  mood: "angry",
  coins: 2n ** 64n - 1n,
  mount,
  bag: [{ item: "rope" }],
};
show(hero);
const read: Hero = Hero.decode(Hero.encode(hero));
console.log(`${read.hitPoints} ${read.coins} ${read.bag[0]?.count} ${"horse" in read}`);
show({ ...read, coins: undefined, mount: undefined, $redacted: true });
// @ts-expect-error A hero needs a name.
show({ bag: [] });
show({ ...ada, name: "\ud83d" });
show({ ...ada, hitPoints: 100.5 });
show({ ...ada, hitPoints: Number.NaN });
show({ ...ada, bag: [{ item: "x".repeat(33) }] });
show({ ...ada, bag: Array.from({ length: 41 }, () => ({ item: "x" })) });
show({ ...ada, mount, horse: "Ed" });
show({ ...ada, coins: 1n, $redacted: true });
show({ ...ada, name: "x".repeat(65530) });
// @ts-expect-error A bag holds slots.
show({ ...ada, bag: [null] });
show({ ...ada, bag: [{ item: "x", count: 256 }] });

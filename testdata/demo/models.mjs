// Writes the village's models as BLAT XML into the folder that it is given. Each is a few coloured boxes and cones.

import { writeFileSync } from "node:fs";

const TURN = 2 * Math.PI;

/** A solid is a list of flat faces, each with its corners anticlockwise. This one tapers from one radius to another. */
function cone(colour, sides, [bottom, top], height, [x, y, z] = [0, 0, 0], [wide, deep] = [1, 1]) {
  const ring = (radius, level) =>
    Array.from({ length: sides }, (_, i) => {
      const angle = (TURN * (i + 0.5)) / sides;
      return [x + wide * radius * Math.sin(angle), y + level, z + deep * radius * Math.cos(angle)];
    });
  const [low, high] = [ring(bottom, 0), ring(top, height)];
  const walls = low.map((corner, i) => [corner, low[(i + 1) % sides], high[(i + 1) % sides], high[i]].slice(0, top ? 4 : 3));
  return [...walls, ...(top ? [high] : []), [...low].reverse()].map((corners) => ({ colour, corners }));
}

/** It stands on its place. */
function box(colour, [wide, high, deep], at) {
  return cone(colour, 4, [Math.SQRT1_2, Math.SQRT1_2], high, at, [wide, deep]);
}

/** A roof whose ridge runs along X. */
function roof(colour, gable, [wide, high, deep], y) {
  const [x, z] = [wide / 2, deep / 2];
  const [a, b, c, d, left, right] = [[-x, y, z], [x, y, z], [x, y, -z], [-x, y, -z], [-x, y + high, 0], [x, y + high, 0]];
  return [
    ...[[a, b, right, left], [c, d, left, right], [d, c, b, a]].map((corners) => ({ colour, corners })),
    ...[[b, c, right], [d, a, left]].map((corners) => ({ colour: gable, corners })),
  ];
}

function turned(faces, axis, angle) {
  const [i, j] = { y: [2, 0], z: [0, 1] }[axis];
  const turn = (corner) =>
    Object.assign([...corner], {
      [i]: corner[i] * Math.cos(angle) - corner[j] * Math.sin(angle),
      [j]: corner[i] * Math.sin(angle) + corner[j] * Math.cos(angle),
    });
  return faces.map((face) => ({ ...face, corners: face.corners.map(turn) }));
}

const numbers = (values) => values.flat().map((value) => Number(value.toFixed(3)) + 0).join(" ");

/** BLAT's colours are linear. */
const linear = (hex) => [16, 8, 0].map((shift) => (((hex >> shift) & 255) / 255) ** 2.2).concat(1);

function node(name, solids, at = [0, 0, 0], parent = "") {
  const [positions, colours, triangles] = [[], [], []];
  for (const { colour, corners } of solids.flat()) {
    const first = positions.length;
    for (let i = 2; i < corners.length; i++) triangles.push([first, first + i - 1, first + i]);
    positions.push(...corners);
    colours.push(...corners.map(() => linear(colour)));
  }
  return `<node name="${name}"${parent && ` parent="${parent}"`} translation="${numbers(at)}"><draw mesh="${name}"/></node>
<mesh name="${name}" material="paint" vertices="${positions.length}" triangles="${triangles.length}">
<positions>${numbers(positions)}</positions>
<colours>${numbers(colours)}</colours>
<triangles>${numbers(triangles)}</triangles>
</mesh>`;
}

/** Each node turns about an axis, through angles that are evenly spread over the clip. */
function clip(name, seconds, swings) {
  const channels = swings.map(([target, axis, angles]) => {
    const turns = angles.map((angle) => [..."xyz"].map((one) => (one === axis ? Math.sin(angle / 2) : 0)).concat(Math.cos(angle / 2)));
    const times = angles.map((_, i) => (seconds * i) / (angles.length - 1));
    return `<channel node="${target}" property="rotation" keys="${angles.length}"><times>${numbers(times)}</times><values>${numbers(turns)}</values></channel>`;
  });
  return `<animation name="${name}">${channels.join("\n")}</animation>`;
}

const [WOOD, DARK_WOOD, STONE, PLASTER, SKIN, GLASS] = [0xb98a55, 0x74502f, 0xa9adb3, 0xf3e9d6, 0xe9b992, 0x55789c];

function villager(coat, hair) {
  const arm = [box(coat, [0.14, 0.44, 0.16], [0, -0.42, 0]), box(SKIN, [0.12, 0.12, 0.13], [0, -0.54, 0])];
  const leg = [box(0x3a4256, [0.18, 0.62, 0.2], [0, -0.62, 0]), box(0x2a2420, [0.19, 0.1, 0.29], [0, -0.72, 0.04])];
  const stride = (angle) =>
    [["left-leg", 1], ["right-leg", -1], ["left-arm", -1], ["right-arm", 1]].map(([limb, side]) => [limb, "x", [side * angle, -side * angle, side * angle]]);
  return [
    node("body", [
      box(coat, [0.46, 0.62, 0.27], [0, 0.7, 0]),
      box(SKIN, [0.34, 0.34, 0.32], [0, 1.34, 0]),
      box(hair, [0.38, 0.13, 0.36], [0, 1.62, 0]),
      box(hair, [0.38, 0.24, 0.1], [0, 1.4, -0.14]),
      ...[-0.08, 0.08].map((x) => box(0x22262e, [0.05, 0.06, 0.02], [x, 1.49, 0.16])),
    ]),
    node("left-arm", arm, [0.31, 1.28, 0], "body"),
    node("right-arm", arm, [-0.31, 1.28, 0], "body"),
    node("left-leg", leg, [0.12, 0.72, 0], "body"),
    node("right-leg", leg, [-0.12, 0.72, 0], "body"),
    clip("walk", 0.9, stride(0.6)),
    clip("run", 0.55, stride(0.95)),
  ];
}

function house(tiles) {
  return node("house", [
    box(STONE, [4.7, 0.35, 3.7]),
    box(PLASTER, [4.5, 2.3, 3.5], [0, 0.35, 0]),
    roof(tiles, PLASTER, [5, 1.7, 4.3], 2.65),
    box(STONE, [0.5, 1.5, 0.5], [1.3, 3.2, -0.7]),
    box(DARK_WOOD, [0.9, 1.8, 0.1], [0, 0.3, 1.75]),
    ...[-1.4, 1.4].map((x) => box(GLASS, [0.75, 0.75, 3.6], [x, 1.3, 0])),
    box(GLASS, [4.6, 0.75, 0.9], [0, 1.3, 0]),
  ]);
}

const quarters = [0, 1, 2, 3].map((i) => (i * TURN) / 4);
const sail = [...box(DARK_WOOD, [0.14, 3.3, 0.1]), ...box(0xfaf6ec, [0.85, 2.4, 0.04], [0.5, 0.85, 0])];

const models = {
  "villager-red": villager(0xdb4b41, 0x4a2c1a),
  "villager-blue": villager(0x3b74e0, 0x1f1c1a),
  "villager-yellow": villager(0xf0b429, 0x8a4b20),
  "villager-purple": villager(0x9254c8, 0xe2c275),
  "house-red": [house(0xc85a40)],
  "house-blue": [house(0x51739f)],
  green: [
    node("green", [
      cone(0x8fbf6a, 28, [18.2, 18], 0.12, [0, -0.12, 0]),
      cone(0xdccfb0, 20, [6.6, 6.5], 0.03),
      ...[0.25, 1.75, 3.2, 4.6].map((angle) => turned(box(0xdccfb0, [2, 0.02, 12], [0, 0, 11.7]), "y", angle)),
    ]),
  ],
  pine: [node("pine", [cone(DARK_WOOD, 5, [0.22, 0.2], 0.9), cone(0x2f7d55, 7, [1.4, 0], 2.2, [0, 0.8, 0]), cone(0x3b9163, 7, [1.05, 0], 2, [0, 2, 0])])],
  oak: [
    node("oak", [
      cone(DARK_WOOD, 5, [0.28, 0.2], 1.5),
      cone(0x5da447, 7, [0.7, 1.5], 0.8, [0, 1.4, 0]),
      cone(0x6db652, 7, [1.5, 1.25], 0.9, [0, 2.2, 0]),
      cone(0x7cc45c, 7, [1.25, 0.45], 0.6, [0, 3.1, 0]),
    ]),
  ],
  fountain: [
    node("fountain", [
      cone(STONE, 10, [1.7, 1.7], 0.5),
      cone(0x5db6e8, 10, [1.45, 1.45], 0.52),
      cone(STONE, 6, [0.3, 0.2], 1.3),
      cone(STONE, 8, [0.25, 0.7], 0.25, [0, 1.2, 0]),
      cone(0x9fd8f5, 8, [0.55, 0], 0.55, [0, 1.45, 0]),
    ]),
  ],
  windmill: [
    node("tower", [cone(PLASTER, 8, [2, 1.3], 5.2), cone(0xc85a40, 8, [1.6, 0], 1.6, [0, 5.2, 0]), box(DARK_WOOD, [0.9, 1.7, 0.4], [0, 0, 1.68]), box(DARK_WOOD, [0.3, 0.3, 1], [0, 4.55, 1.4])]),
    node("sails", quarters.map((angle) => turned(sail, "z", angle)), [0, 4.7, 1.95], "tower"),
    clip("idle", 9, [["sails", "z", [...quarters, TURN]]]),
  ],
  stall: [
    node("stall", [
      box(WOOD, [2.4, 0.85, 1]),
      ...[-1.15, 1.15].map((x) => box(DARK_WOOD, [0.1, 2.1, 0.1], [x, 0, -0.4])),
      ...[0, 1, 2, 3, 4, 5].map((i) => box(i % 2 ? 0xfaf6ec : 0xdb4b41, [0.45, 0.08, 1.6], [0.45 * i - 1.125, 2.1, 0.1])),
      ...[0xdb4b41, 0xf0b429, 0x6db652].map((fruit, i) => box(fruit, [0.55, 0.16, 0.6], [0.7 * i - 0.7, 0.85, 0])),
    ]),
  ],
  chest: [node("chest", [box(WOOD, [1, 0.62, 0.62]), ...[-0.3, 0.3].map((x) => box(0x4c5260, [0.1, 0.64, 0.66], [x, 0, 0])), box(0xf0b429, [0.14, 0.16, 0.05], [0, 0.34, 0.32])])],
};

for (const [name, parts] of Object.entries(models)) {
  const xml = ['<blat xmlns="urn:vwip:blat:1">', '<material name="paint"/>', ...parts, "</blat>\n"].join("\n");
  writeFileSync(`${process.argv[2]}/${name}.xml`, xml);
}

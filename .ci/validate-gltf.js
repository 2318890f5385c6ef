// Runs Khronos's validator on the GLB files that are named. Prints a line for each, and each error; fails on any error.
const fs = require("node:fs");
const validator = require("gltf-validator");

async function main() {
  for (const file of process.argv.slice(2)) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {
      externalResourceFunction: (uri) => Promise.reject(new Error(`needs another file, ${uri}`)),
    });
    const { totalTriangleCount, hasSkins, animationCount } = report.info;
    console.log(`${file}: triangles=${totalTriangleCount} skins=${hasSkins} animations=${animationCount}`);
    for (const issue of report.issues.messages.filter((message) => message.severity === 0)) {
      console.log(`${file}: error ${issue.code} at ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
}

main();

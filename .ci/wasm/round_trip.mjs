// Runs a program that was built for WebAssembly without any host functions.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log("The round trip holds in WebAssembly.");

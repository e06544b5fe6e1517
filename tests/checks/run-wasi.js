#!/usr/bin/env -S node --no-warnings
// run-wasi.js PROGRAM DIRECTORY
// Runs a WebAssembly command whose one argument is a directory that it may read.
import { readFile } from "node:fs/promises";
import process from "node:process";
import { WASI } from "node:wasi";

const [program, directory] = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args: [program, "/data"], preopens: { "/data": directory } });
const { instance } = await WebAssembly.instantiate(await readFile(program), wasi.getImportObject());
process.exitCode = wasi.start(instance);

import * as fs from "node:fs";
import process from "node:process";
import { isatty } from "node:tty";
import type { Host, OpenFile } from "./host.ts";

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };

function fileAt(descriptor: number, close: () => void): OpenFile {
  return {
    read: (buffer) => fs.readSync(descriptor, buffer),
    close,
  };
}

export const host: Host = {
  args: process.argv.slice(2),
  noColor: Boolean(process.env.NO_COLOR),
  stdin: fileAt(DESCRIPTORS.stdin, () => {}),
  isTerminal: (stream) => isatty(DESCRIPTORS[stream]),
  write: (stream, bytes) => fs.writeSync(DESCRIPTORS[stream], bytes),
  open(path) {
    const descriptor = fs.openSync(path, "r");
    return fileAt(descriptor, () => fs.closeSync(descriptor));
  },
  sizeOf: (path) => (path === "-" ? fs.fstatSync(DESCRIPTORS.stdin) : fs.statSync(path)).size,
  makeFolder: (path) => void fs.mkdirSync(path, { recursive: true }),
  create: (path, bytes) => fs.writeFileSync(path, bytes, { flag: "wx" }),
  remove: (path) => fs.rmSync(path),
  exit: (status) => process.exit(status),
};

// Where the page, the native program and the browser are. The scripts use them too.
import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const BUILD = process.env.PERMKIT_BUILD ?? resolve("../build");

export const WEB_BUILD = `${BUILD}-web`;
export const PAGE_URL = pathToFileURL(`${WEB_BUILD}/permkit.html`).href;

export const LAUNCH_OPTIONS = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
};

/** Runs the native minimal build. */
export function native(words: string[], input: string | Buffer = "") {
  const run = spawnSync(`${BUILD}-minimal/permkit`, words, { input, maxBuffer: Infinity });
  if (run.status === null) throw run.error ?? new Error(`permkit died of ${String(run.signal)}`);
  return { status: run.status, output: run.stdout.toString(), errors: run.stderr.toString() };
}

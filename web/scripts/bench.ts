// Times the largest test of each problem, from its drop on the page until the answer is shown, and
// in turn with that the native program. A pause is the longest that the page did not respond.
import { chromium } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { PROBLEMS } from "../src/materials";
import { LAUNCH_OPTIONS, native, PAGE_URL, WEB_BUILD } from "../tests/setup";

const ROUNDS = 7;

/** Runs in the page. */
async function timeDrop(test: string): Promise<{ time: number; pause: number }> {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([test], "test.txt"));
  const start = performance.now();
  window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  let [last, pause] = [start, 0];
  for (let isShown = false; !isShown; last = performance.now()) {
    isShown = document.querySelector(".panel:not([hidden]) .outcome .note") !== null;
    await new Promise(requestAnimationFrame);
    pause = Math.max(pause, performance.now() - last);
  }
  return { time: last - start, pause };
}

function median(values: number[]): number {
  return Math.round([...values].sort((a, b) => a - b)[values.length >> 1] ?? NaN);
}

const browser = await chromium.launch(LAUNCH_OPTIONS);
console.log("problem\tpage, ms\tnative, ms\tratio\tlongest pause, ms");
for (const problem of PROBLEMS) {
  const test = native(["generate", problem, "--seed=1"]).output;
  const file = `${WEB_BUILD}/${problem}.in`;
  writeFileSync(file, test);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.goto(`${PAGE_URL}#${problem}`);
    await page.locator(".stage > svg:visible").waitFor();
    const inPage = await page.evaluate(timeDrop, test);
    await page.close();
    const start = performance.now();
    native(["solve", problem, file, "-o", "/dev/null"]);
    rounds.push({ ...inPage, nativeTime: performance.now() - start });
  }
  const medians = [
    median(rounds.map(({ time }) => time)),
    median(rounds.map(({ nativeTime }) => nativeTime)),
    median(rounds.map(({ time, nativeTime }) => time / nativeTime)),
    median(rounds.map(({ pause }) => pause)),
  ];
  console.log([problem, ...medians].join("\t"));
}
await browser.close();

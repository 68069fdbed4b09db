// The form that makes a test of a shape, a size and a seed.
import { button, disclosure, fill, html, refresher, type Child } from "./dom";
import { decode, type Editor } from "./editor";
import { generate, type Description } from "./engine";
import { showReason } from "./excerpt";
import { formatNumber } from "./language";
import type { Problem } from "./materials";
import { meaningOf } from "./shapes";
import { WORDS } from "./words";

const MOST_SEED = 2n ** 64n - 1n;

/** Spaces may group the digits, as they do in the statements. */
function readNumber(field: HTMLInputElement, least: bigint, most: bigint): bigint | undefined {
  const digits = field.value.replace(/\s/g, "");
  const fits = /^\d+$/.test(digits) && BigInt(digits) >= least && BigInt(digits) <= most;
  field.setAttribute("aria-invalid", String(!fits));
  return fits ? BigInt(digits) : undefined;
}

export function testMaker(
  problem: Problem,
  { shapes, largest }: Description,
  test: Editor,
): HTMLElement {
  const shapeField = html("select", {}, ...shapes.map(({ name }) => html("option", {}, name)));
  const sizeField = html("input", { inputmode: "numeric", value: 8 });
  const seedField = html("input", { inputmode: "numeric", value: 1 });
  const meaning = html("p", { class: "meaning", "aria-live": "polite" });
  const fault = html("div", { class: "fault", role: "alert" });

  function explainShape(): void {
    const shape = shapes[shapeField.selectedIndex];
    fill(meaning, shape && meaningOf(problem, shape));
  }

  /** Gives what went wrong. */
  async function tryToMake(): Promise<Child[]> {
    const size = readNumber(sizeField, 1n, BigInt(largest));
    const seed = readNumber(seedField, 0n, MOST_SEED);
    if (size === undefined) return [WORDS.sizeRule(formatNumber(largest))];
    if (seed === undefined) return [WORDS.seedRule];
    const making = generate(problem, shapeField.value, size, seed);
    await test.showLater(making.then(({ output }) => output && decode(output)));
    return (await making).reasons.map(showReason);
  }

  const make = refresher(fault, async () => fill(fault, ...(await tryToMake())));
  const makeWith = (field: HTMLInputElement, value: number | bigint): void => {
    field.value = String(value);
    make();
  };
  const nextSeed = (): bigint => (readNumber(seedField, 0n, MOST_SEED - 1n) ?? 0n) + 1n;

  const form = html(
    "form",
    {},
    html(
      "div",
      { class: "fields" },
      html("label", {}, WORDS.shape, shapeField),
      html("label", {}, WORDS.size, sizeField),
      html("label", {}, WORDS.seed, seedField),
    ),
    html(
      "div",
      { class: "buttons" },
      html("button", { class: "primary" }, WORDS.makeIt),
      button(WORDS.nextSeed, () => makeWith(seedField, nextSeed())),
      button(WORDS.largest, () => makeWith(sizeField, largest)),
    ),
    meaning,
    html("p", { class: "note" }, WORDS.sizeMatters),
    fault,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    make();
  };
  shapeField.onchange = explainShape;
  explainShape();
  return disclosure("maker", WORDS.make, form);
}

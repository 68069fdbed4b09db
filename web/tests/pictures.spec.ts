import { expect, type Locator } from "@playwright/test";
import { PROBLEMS } from "../src/materials";
import { generated, shapesOf, solved, test, type Visitor } from "./visitor";

/** The texts of these parts of the picture, in the order in which the eye meets them. */
function read(panel: Locator, selector: string): Promise<string[]> {
  return panel.locator(`.stage ${selector}`).evaluateAll((parts) =>
    parts
      .map((part) => ({ text: part.textContent, box: part.getBoundingClientRect() }))
      .sort((a, b) => Math.round((a.box.y - b.box.y) / 8) || a.box.x - b.box.x)
      .map(({ text }) => text),
  );
}

/** Goes through all the steps, and gives their sentences. */
function narrate({ panel }: Visitor): Promise<string[]> {
  return panel.locator(".player").evaluate((player) => {
    const slider = player.querySelector("input") as HTMLInputElement;
    return Array.from({ length: Number(slider.max) + 1 }, (_, step) => {
      slider.valueAsNumber = step;
      slider.dispatchEvent(new Event("input"));
      return player.querySelector(".caption")?.textContent ?? "";
    });
  });
}

const ANSWER_PARTS = { inversions: ".answer", championship: ".value", cards: ".answer" };

for (const problem of PROBLEMS) {
  test(`the pictures of ${problem} end in the native answer`, async ({ visitor }) => {
    await visitor.open(problem);
    const sizes = [16, 1, 2, 7, 11];
    for (const [index, shape] of shapesOf(problem).entries()) {
      const input = generated(problem, shape, sizes[index % sizes.length] ?? 0);
      await visitor.type(input);
      for (const sentence of await narrate(visitor)) {
        expect(sentence).toMatch(/[a-z]{3}.*[а-я]{3}/);
        expect(sentence).not.toMatch(/undefined|NaN|Infinity| -\d/);
      }
      const answer = solved(problem, input).trim().split(/\s/);
      expect(await read(visitor.panel, ANSWER_PARTS[problem])).toEqual(answer);
    }
    await visitor.type(generated(problem, "random", 17));
    await expect(visitor.caption).toContainText("up to 16");
  });
}

test("a value goes down the tree, and drops into its place", async ({ visitor }) => {
  await visitor.open();
  const story = await narrate(visitor);
  expect(await read(visitor.panel, ".value")).toEqual(["2", "5", "1", "3", "4"]);
  expect(story[3]).toMatch(/framed: 3\. To skip: 2\. .* goes left/);
  expect(story[4]).toMatch(/framed: 2\. To skip: 2\. .* with 0 more to skip/);
  expect(story.join()).toMatch(
    /Value 5 takes place 2\..* 4 in all, less 1 to its left, so entry 2 is 3/,
  );
  expect(story.at(-1)).toContain("3 1 4 5 2");
  await visitor.panel.getByRole("slider").fill("4");
  expect(await read(visitor.panel, ".count.lit")).toEqual(["5", "3"]);
  await visitor.button("Step forward").click();
  expect(await read(visitor.panel, ".count.lit")).toEqual(["4", "2"]);
});

test("names repeat until they differ, and then sort", async ({ visitor }) => {
  await visitor.open("championship");
  await visitor.type("2\nя\nяб\n");
  await visitor.panel.getByRole("slider").fill("2");
  await expect(visitor.caption).toHaveText(/up to letter 1\. .* starts again\. At letter 2/);
  expect(await read(visitor.panel, ".letter.lit")).toEqual(["я", "б"]);
  await visitor.button("Step forward").click();
  await expect(visitor.caption).toContainText("б < я");
  expect(await read(visitor.panel, ".letter.lit")).toEqual(["б", "я"]);
  await visitor.type("2 ab abab");
  expect((await narrate(visitor)).at(-1)).toContain("never differ");
  await visitor.type(`1 ${"a".repeat(21)}`);
  await expect(visitor.caption).toContainText("up to 20");
  await visitor.type(`1 ${"😀".repeat(20)}`);
  expect(await read(visitor.panel, ".letter")).toHaveLength(20);
});

test("the cycles put the cards back", async ({ visitor }) => {
  await visitor.open("cards");
  expect(await read(visitor.panel, ".ticket")).toEqual(["bbb", "aaa", "vvv"]);
  await visitor.panel.getByRole("slider").fill("4");
  await expect(visitor.caption).toContainText("1 → 2 → 3 → 1");
  expect(await read(visitor.panel, ".ticket")).toEqual(["aaa", "vvv", "bbb"]);
  await narrate(visitor);
  expect(await read(visitor.panel, ".ticket")).toEqual(await read(visitor.panel, ".title"));
  await visitor.button("To the start").click();
  expect(await read(visitor.panel, ".ticket")).toEqual(["bbb", "aaa", "vvv"]);
});

test("a picture plays, pauses, and stops at its end", async ({ visitor, page }) => {
  await page.clock.install({ time: 0 });
  await visitor.open("cards");
  await page.clock.pauseAt(3_600_000);
  const counter = visitor.panel.locator(".counter");
  await visitor.button("Play").click();
  await page.clock.runFor(4000);
  await visitor.button("Pause").click();
  await page.clock.runFor(10_000);
  await expect(counter).toHaveText("2 / 8");
  await visitor.button("Play").click();
  await page.clock.runFor(60_000);
  await expect(counter).toHaveText("8 / 8");
  await visitor.button("Play").click();
  await expect(counter).toHaveText("0 / 8");
});

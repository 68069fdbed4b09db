import { expect, type Page } from "@playwright/test";
import axe from "axe-core";
import { readFileSync, statSync } from "node:fs";
import { PROBLEMS } from "../src/materials";
import { PAGE_URL } from "./setup";
import { generated, test } from "./visitor";

function source(problem: string, file: string): string {
  return readFileSync(`../problems/${problem}/${file}`, "utf8");
}

function clipboard(page: Page): Promise<string> {
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the page is one file of at most 1 MB", () => {
  expect(statSync(new URL(PAGE_URL)).size).toBeLessThanOrEqual(1e6);
});

test("the statements and the solutions are those of problems/", async ({ visitor, page }) => {
  const letters = (text: string) => text.replace(/[#*`\s]/g, "");
  for (const problem of PROBLEMS) {
    await visitor.open(problem);
    for (const language of ["en", "ru"]) {
      const parts = visitor.panel.locator(
        `h1 > :lang(${language}), .statement > div:lang(${language})`,
      );
      const shown = (await parts.allTextContents()).join("");
      expect(letters(shown)).toBe(letters(source(problem, `statement.${language}.md`)));
    }
    for (const [language, suffix] of Object.entries({ "C++": "cpp", Python: "py", C: "c" })) {
      await expect(visitor.panel.locator(".solution pre:visible")).toHaveCount(0);
      await visitor.unfold(language);
      await visitor.button("Copy").click();
      await expect.poll(() => clipboard(page)).toBe(source(problem, `solution.${suffix}`));
      await visitor.unfold(language);
    }
  }
});

test("a link brings its test, and later edits outlast Back and a reload", async ({
  visitor,
  page,
}) => {
  const input = "2\nЦСКА & #1 100%\na+b=c?\n";
  await visitor.open("championship");
  await visitor.type(input);
  await visitor.button("Share").click();
  const link = await visitor.panel.getByLabel("A link to this test").inputValue();
  expect(await clipboard(page)).toBe(link);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(visitor.testField).toHaveValue(input);
  await expect(visitor.answer).toHaveText("2 1");
  await page.getByRole("link", { name: "Library Cards" }).click();
  await page.getByRole("link", { name: "Championship" }).click();
  await visitor.type("1 mine");
  await page.goBack();
  await page.goBack();
  await expect(visitor.testField).toHaveValue("1 mine");
  await page.reload();
  await expect(visitor.testField).toHaveValue("1 mine");
  await visitor.type(generated("championship", "random", 500));
  await visitor.button("Share").click();
  await expect(visitor.panel.locator(".sharing")).toContainText("Only a small test");
});

test("what a visitor types stays text", async ({ visitor }) => {
  const [image, bold] = ["<img/src=x>", "<b>&amp;"];
  await visitor.open(`cards?test=${encodeURIComponent(`2 ${image} ${bold} ${bold} ${image}`)}`);
  await visitor.button("Step forward").click();
  await expect(visitor.caption).toContainText(image);
  await expect(visitor.panel.locator(".ticket")).toHaveText([image, bold]);
  await visitor.type(`1\n${image} ${bold}`);
  await expect(visitor.panel.locator("mark")).toHaveText(`${image} ${bold}`);
  await expect(visitor.page.locator("img, b")).toHaveCount(0);
});

test.describe("in a Russian browser", () => {
  test.use({ locale: "ru-RU" });

  test("the page is Russian until it is switched", async ({ visitor, page }) => {
    await visitor.open("cards");
    await expect(page).toHaveTitle(/^Библиотечные карточки/);
    await visitor.unfold("Создать тест");
    await visitor.unfold("Проверить свой ответ");
    await visitor.panel.locator("select").evaluate((select) => select.remove());
    const latin = (await page.locator("body").innerText()).match(/[a-z]{4,}/gi);
    expect(latin).toEqual(["permkit", "English", "Seed", "seed", "Python", "Python"]);
    await visitor.type("1 a a");
    await page.getByRole("button", { name: "English" }).click();
    expect((await page.locator("body").innerText()).match(/[а-я]+/gi)).toEqual(["Русский"]);
    await expect(visitor.testField).toHaveValue("1 a a");
    await page.reload();
    await expect(page).toHaveTitle(/^Library Cards/);
  });
});

test("the keyboard alone does the work", async ({ visitor, page }) => {
  const tabTo = async (name: string) => {
    const hasFocus = () =>
      page.evaluate(
        (text) => (document.activeElement as HTMLElement).innerText.trim() === text,
        name,
      );
    for (let presses = 0; !(await hasFocus()); presses++) {
      expect(presses, `Tab never reaches ${name}`).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
  };
  await visitor.open();
  for (const name of ["Library Cards", "Make a test", "Make", "Check your output"]) {
    await tabTo(name);
    await page.keyboard.press("Enter");
    await visitor.settle();
  }
  await expect(visitor.testField).toHaveValue(generated("cards", "random", 8));
  await page.keyboard.press("Tab");
  await page.keyboard.type("1");
  await expect(visitor.panel.locator(".verdict")).toContainText("Wrong format");
  await tabTo("Step forward");
  for (const key of ["Enter", "ArrowRight", "ArrowRight", "ArrowLeft"])
    await page.keyboard.press(key);
  await expect(visitor.caption).toContainText("Book 2 is");
  await visitor.button("Read the statement ↓").press("Enter");
  await expect(visitor.panel.locator(".statement")).toBeFocused();
});

for (const [width, colorScheme, locale] of [
  [320, "dark", "ru"],
  [1280, "light", "en"],
] as const) {
  test.describe(`${width} pixels wide, ${colorScheme}`, () => {
    test.use({ viewport: { width, height: 800 }, colorScheme, locale });

    test("all fits, and axe finds no barrier", async ({ visitor, page }) => {
      for (const problem of PROBLEMS) {
        await visitor.open(problem);
        await visitor.type(generated(problem, "random", 16));
        for (const summary of await visitor.panel.locator("summary").all()) await summary.click();
        await visitor.type("x".repeat(300), visitor.panel.locator(".checker textarea"));
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
        expect(
          violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ).toEqual([]);
      }
      const scheme = colorScheme === "dark" ? "rgb(17, 19, 24)" : "rgb(246, 246, 243)";
      await expect(page.locator("body")).toHaveCSS("background-color", scheme);
    });
  });
}

test("a step is animated, unless motion is reduced", async ({ visitor, page }) => {
  await visitor.open();
  const animationsOfStep = () =>
    visitor.button("Step forward").evaluate((forward: HTMLElement) => {
      forward.click();
      return document.getAnimations().length;
    });
  expect(await animationsOfStep()).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  expect(await animationsOfStep()).toBeGreaterThan(0);
});

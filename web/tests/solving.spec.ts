import { expect } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { PROBLEMS } from "../src/materials";
import { native } from "./setup";
import { generated, GENERATE_HELP, shapesOf, solved, test } from "./visitor";

const LARGEST = { inversions: 262144, championship: 10000, cards: 500000 };

test("the page opens on inversions, with its example solved", async ({ visitor }) => {
  await visitor.open();
  await expect(visitor.testField).toHaveValue("2 0 1 1 0\n");
  await expect(visitor.answer).toHaveText("1 3 0 0 0");
  await visitor.button("Next example").click();
  await expect(visitor.answer).toHaveText("1 5 1 3 2 0 0");
});

for (const problem of PROBLEMS) {
  test(`every shape of ${problem} is made and solved as natively`, async ({ visitor }) => {
    await visitor.open(problem);
    await visitor.unfold("Make a test");
    for (const [index, shape] of shapesOf(problem).entries()) {
      const [size, seed] = [300 + index, String(2n ** 64n - 1n - BigInt(index))];
      const input = generated(problem, shape, size, seed);
      await visitor.make(shape, size, seed);
      expect(await visitor.testField.inputValue()).toBe(input);
      expect(await visitor.answer.textContent()).toBe(solved(problem, input));
      const [english, russian] = await visitor.panel.locator(".meaning .words").allTextContents();
      expect(GENERATE_HELP.replace(/\s+/g, " ")).toContain(
        english?.replace(/ Repeated titles go.*/, ""),
      );
      const repeats = native(["validate", problem], input).errors !== "";
      expect(english?.includes("beyond the statement")).toBe(repeats);
      await expect(visitor.panel.locator(".warning")).toHaveCount(Number(repeats));
      expect(russian).toMatch(/^[А-Я][а-я ]{2}/);
    }
  });

  test(`the largest test of ${problem} is shown in part, and saved whole`, async ({ visitor }) => {
    // Only the worker keeps it, so the page's own thread cannot be the one that solves.
    await visitor.page.addInitScript("delete window.WebAssembly");
    await visitor.open(problem);
    await visitor.unfold("Make a test");
    await visitor.button("Largest").click();
    await visitor.settle();
    const input = generated(problem, "random", LARGEST[problem]);
    const answer = solved(problem, input);
    expect((await visitor.download(".test")).equals(Buffer.from(input))).toBe(true);
    expect((await visitor.download(".outcome")).equals(Buffer.from(answer))).toBe(true);
    expect((await visitor.testField.inputValue()).length).toBeLessThan(3000);
    const shown = (await visitor.answer.textContent()) ?? "";
    expect(shown).toMatch(/^[\d\s]{100,3000}\s…$/);
    expect(answer.startsWith(shown.slice(0, -1))).toBe(true);
    await expect(visitor.caption).toContainText("up to 16");
  });
}

test("the form refuses a size or a seed that it cannot make", async ({ visitor }) => {
  await visitor.open();
  await visitor.unfold("Make a test");
  for (const size of ["", "0", "262145", "1.5", "-o"]) {
    await visitor.make("random", size, 1);
    await expect(visitor.panel.getByRole("alert")).toContainText("from 1 to 262,144");
  }
  await visitor.make("random", 5, String(2n ** 64n));
  await expect(visitor.panel.getByRole("alert")).toContainText("The seed is");
  await expect(visitor.testField).toHaveValue("2 0 1 1 0\n");
  await visitor.make("random", "1 000", 0);
  await visitor.button("Next seed").click();
  await expect(visitor.testField).toHaveValue(generated("inversions", "random", 1000, 1));
});

const FAULTS = [
  ["inversions", "0 1\n7 0\n", 2, "7 0"],
  ["inversions", "1\n\nx\n", 3, "x"],
  ["championship", "\n3\na\nb\n", 2, "3"],
  ["cards", "2\nemma emma\nulysses ivanhoe", 3, "ulysses ivanhoe"],
] as const;

test("a fault is the native one, with its line marked", async ({ visitor }) => {
  for (const [problem, input, line, text] of FAULTS) {
    await visitor.open(problem);
    await visitor.type(input);
    const reason = native(["solve", problem], input).errors.split("\n")[0]?.split(`:${line}: `)[1];
    const fault = visitor.panel.locator(".outcome .fault");
    await expect(fault).toContainText(`Line ${line}: ${String(reason)}`, { useInnerText: true });
    await expect(fault.locator("mark")).toHaveText(text);
    await expect(visitor.answer).toHaveCount(0);
    await expect(visitor.panel.locator(".stage")).toBeHidden();
    await visitor.type("1 0");
  }
});

test("a warning stands beside the answer", async ({ visitor }) => {
  await visitor.open();
  await visitor.type("3\n0 0 0\n");
  await expect(visitor.answer).toHaveText(solved("inversions", "3 0 0 0"));
  await expect(visitor.panel.locator(".warning")).toContainText("takes no count");
});

test("a test beyond the statement is pointed out, but loose spacing is not", async ({
  visitor,
}) => {
  await visitor.open("championship");
  const warning = visitor.panel.locator(".warning");
  await visitor.type("2\nZenit\namkar");
  await expect(warning).toContainText(/beyond the statement.*'Zenit'/);
  await visitor.type("2\nab\na\u00a0");
  await expect(warning).toContainText("u00a0");
  await visitor.type(" 2 \n\nzenit\t\f\n amkar");
  await expect(warning).toHaveCount(0);
});

test("a fault in a long line marks nothing, rather than the wrong words", async ({ visitor }) => {
  await visitor.open();
  await visitor.type(`${"0 ".repeat(300)}9 0`);
  await expect(visitor.panel.locator(".outcome")).toContainText("entry 301 of 302");
  await expect(visitor.panel.locator("mark")).toHaveCount(0);
});

test("a test that is being made does not replace later typing", async ({ visitor }) => {
  await visitor.open("cards");
  await visitor.unfold("Make a test");
  await visitor.button("Make").evaluate((make: HTMLElement) => {
    make.click();
    const field = make.closest(".card")?.querySelector("textarea") as HTMLTextAreaElement;
    field.value = "1 a a";
    field.dispatchEvent(new Event("input"));
  });
  await visitor.settle();
  await expect(visitor.testField).toHaveValue("1 a a");
});

test("a dropped file reaches the program byte for byte", async ({ visitor }) => {
  await visitor.open("championship");
  const files = [
    Buffer.from("\ufeff2\r\nb\r\nba\r\n"),
    Buffer.from("\ufeff3\r\nя\r\nб\r\nв\r\n", "utf16le"),
    Buffer.from("4\n\xff\n\xe1\n\xe2\n\xe0\n", "latin1"), // the same letters, to a UTF-8 reader
  ];
  for (const file of files) {
    await visitor.drop([file]);
    await expect(visitor.answer).toHaveText(solved("championship", file));
    expect(await visitor.download(".test")).toEqual(file);
  }
  await expect(visitor.testField).not.toBeEditable();
  await expect(visitor.panel.locator(".test")).toContainText("as UTF-8");
  await visitor.button("Share").click();
  await expect(visitor.panel.locator(".sharing")).toContainText("Download this one");
  await visitor.drop([gzipSync("1\na\n")]);
  await expect(visitor.panel.locator(".outcome")).toContainText("gzip");
  await visitor.drop(files);
  await expect(visitor.panel.locator(".test")).toContainText("one file at a time");
  await visitor.drop([Buffer.alloc(0)]);
  await expect(visitor.panel.locator(".test")).toContainText("test.txt is empty");
});

test("an opened file may pass the program's buffer, but not 50 MB", async ({ visitor }, info) => {
  const choose = async (buffer: Buffer) => {
    const chooser = visitor.page.waitForEvent("filechooser");
    await visitor.button("Open a file", ".test").click();
    writeFileSync(info.outputPath("test.txt"), buffer);
    await (await chooser).setFiles(info.outputPath("test.txt"));
  };
  await visitor.open();
  await choose(Buffer.from(`\ufeff1${" ".repeat(17 << 20)}0`, "utf8"));
  await expect(visitor.answer).toHaveText("1 0");
  await choose(Buffer.alloc(50e6 + 1, " "));
  await expect(visitor.panel.locator(".test")).toContainText("up to 50 MB");
  await expect(visitor.answer).toHaveText("1 0");
});

test("a long paste is solved whole, and another paste replaces it", async ({ visitor }) => {
  await visitor.open();
  const input = generated("inversions", "column", 100_000);
  await visitor.paste(input);
  await expect(visitor.testField).not.toBeEditable();
  await visitor.settle();
  expect(String(await visitor.download(".outcome")) === solved("inversions", input)).toBe(true);
  await visitor.paste("1 0");
  await expect(visitor.answer).toHaveText("1 0");
  await expect(visitor.testField).toBeEditable();
});

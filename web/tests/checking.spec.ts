import { expect } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { native } from "./setup";
import { generated, solved, test } from "./visitor";

const VERDICTS = ["Accepted", "Wrong answer", "Wrong format"];

// In each output, brackets stand around the place that must be marked.
const OUTPUTS = {
  inversions: [
    "1 3\n0 0 0",
    "1 3 0 [1] 0",
    "[3] 1 4 5 2",
    "1  3\t[x] 0 0",
    "1 3 0[]\n",
    "1 3 0 0 0 [0]",
  ],
  championship: ["2 3 1", "2\n[1]\n3\n", "2\n[2]\n1", "2 [03] 1"],
  cards: ["2\n3\n1\n", "[3] 1 2", "\n\n2 3 [9]", "[😀] 2 3", "2 3 [<b>1</b>]"],
};

for (const [problem, outputs] of Object.entries(OUTPUTS)) {
  test(`${problem} gets the native verdicts, with the place marked`, async ({ visitor }, info) => {
    await visitor.open(problem);
    await visitor.unfold("Check your output");
    const checker = visitor.panel.locator(".checker");
    const input = info.outputPath("test.txt");
    writeFileSync(input, await visitor.testField.inputValue());
    for (const marked of outputs) {
      const [before = "", place, after = ""] = marked.split(/[[\]]/);
      const output = before + (place ?? "") + after;
      const { status, errors } = native(["check", problem, input, "-"], output);
      await visitor.type(output, checker.locator("textarea"));
      expect(await checker.locator(".verdict").innerText()).toBe(VERDICTS[status]);
      if (place === undefined) continue;
      expect(errors).toContain(`: ${await checker.locator(".reason").innerText()}\n`);
      expect(await checker.locator("mark").textContent()).toBe(place);
      expect(
        await checker.locator("mark").evaluate((mark) => mark.previousSibling?.textContent),
      ).toBe(before);
    }
  });
}

test("the verdict follows the test, and any best order is accepted", async ({ visitor }) => {
  await visitor.open("championship");
  await visitor.unfold("Check your output");
  const checker = visitor.panel.locator(".checker");
  await visitor.type("2 1", checker.locator("textarea"));
  for (const [input, verdict] of [
    ["2 ab abab", "Accepted"],
    ["2 a b", "Wrong answer"],
    ["2 a", "Mend the test first"],
  ] as const) {
    await visitor.type(input);
    await expect(checker).toContainText(verdict);
  }
});

test("a dropped output is judged by its bytes", async ({ visitor }) => {
  await visitor.open();
  const checker = visitor.panel.locator(".checker");
  const utf32 = new Uint32Array(Array.from("\ufeff1 3 0 0 0", (letter) => letter.charCodeAt(0)));
  await visitor.drop([Buffer.from(utf32.buffer)], checker);
  await expect(checker.getByText("Accepted")).toBeVisible();
  await visitor.drop([Buffer.alloc(0)], checker);
  await expect(checker).toContainText("test.txt is empty");
  await expect(checker).not.toContainText("Accepted");
});

test("one wrong number is found in a long output", async ({ visitor }) => {
  await visitor.open();
  const checker = visitor.panel.locator(".checker");
  const input = generated("inversions", "random", 50_000);
  const numbers = solved("inversions", input).split(" ");
  numbers[40_000] = "777777";
  await visitor.drop([Buffer.from(input)]);
  await visitor.drop([Buffer.from(`\ufeff${numbers.join(" ")}`, "utf16le")], checker);
  await expect(checker.locator("mark")).toHaveText("777777");
  await expect(checker).toContainText("entry 40001 of 50000");
});

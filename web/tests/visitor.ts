// A visitor of the page, who fails a test on any error in the console and any use of the network.
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { native, PAGE_URL } from "./setup";

export class Visitor {
  readonly panel: Locator;
  readonly testField: Locator;
  readonly answer: Locator;
  readonly caption: Locator;

  constructor(readonly page: Page) {
    this.panel = page.locator(".panel:visible");
    this.testField = this.panel.locator(".test textarea");
    this.answer = this.panel.locator(".result");
    this.caption = this.panel.locator(".caption .words:visible");
  }

  async open(problem = ""): Promise<void> {
    await this.page.goto(`${PAGE_URL}#${problem}`);
    await this.answer.waitFor();
    await this.settle();
  }

  /** Waits until the page has done all that it was asked. */
  async settle(): Promise<void> {
    await expect(this.page.locator("[aria-busy]")).toHaveCount(0);
  }

  button(name: string, within = ""): Locator {
    const part = within ? this.panel.locator(within) : this.panel;
    return part.getByRole("button", { name, exact: true });
  }

  async unfold(name: string): Promise<void> {
    await this.panel.locator("summary").getByText(name, { exact: true }).click();
  }

  async type(text: string, field = this.testField): Promise<void> {
    await field.fill(text);
    await this.settle();
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.testField.press("Control+a");
    await this.testField.press("Control+v");
  }

  async drop(files: Buffer[], target = this.panel): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (encoded) => {
        const transfer = new DataTransfer();
        for (const text of encoded.map((file) => atob(file))) {
          const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
          transfer.items.add(new File([bytes], "test.txt"));
        }
        return transfer;
      },
      files.map((file) => file.toString("base64")),
    );
    await target.dispatchEvent("drop", { dataTransfer });
  }

  async make(shape: string, size: number | string, seed: number | string): Promise<void> {
    await this.panel.getByLabel("Shape").selectOption(shape);
    await this.panel.getByLabel("Size").fill(String(size));
    await this.panel.getByLabel("Seed").fill(String(seed));
    await this.button("Make").click();
    await this.settle();
  }

  async download(within: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.button("Download", within).click();
    return readFileSync(await (await download).path());
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, context }, use) => {
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("console", (message) => complaints.push(message.text()));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE_URL) && !/^(blob|data):/.test(url)) complaints.push(url);
    });
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await context.setOffline(true);
    await use(new Visitor(page));
    expect(complaints).toEqual([]);
  },
});

export function generated(problem: string, shape: string, size: number, seed: number | string = 1) {
  return native(["generate", problem, `--shape=${shape}`, `--size=${size}`, `--seed=${seed}`])
    .output;
}

export function solved(problem: string, input: string | Buffer): string {
  const { status, output } = native(["solve", problem], input);
  expect(status).toBe(0);
  return output;
}

export const GENERATE_HELP = native(["generate", "--help"]).output;

export function shapesOf(problem: string): string[] {
  const shapes = GENERATE_HELP.match(new RegExp(`(?<=^  ${problem}: )\\S+`, "gm")) ?? [];
  expect(shapes).toContain("random");
  return shapes;
}

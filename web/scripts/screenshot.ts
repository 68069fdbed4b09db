// Takes the README's picture of the page.
import { chromium } from "@playwright/test";
import { LAUNCH_OPTIONS, PAGE_URL } from "../tests/setup";

const browser = await chromium.launch(LAUNCH_OPTIONS);
const viewport = { width: 1180, height: 720 };
const page = await browser.newPage({ viewport, locale: "en", reducedMotion: "reduce" });
await page.goto(`${PAGE_URL}#inversions?test=5+0+1+3+2+1+0`);
await page.locator(".stage > svg").waitFor();
await page.getByRole("slider").fill("18");
await page.getByRole("slider").blur();
await page.screenshot({ path: "../docs/page.png" });
await browser.close();

import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS, WEB_BUILD } from "./tests/setup";

// The limits only end a test that hangs, so they allow for a very busy machine.
export default defineConfig({
  testDir: "tests",
  outputDir: `${WEB_BUILD}/test-results`,
  reporter: "list",
  forbidOnly: true,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: LAUNCH_OPTIONS, locale: "en", contextOptions: { reducedMotion: "reduce" } },
});

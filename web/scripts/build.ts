// Usage: build.ts DIRECTORY
// Writes permkit.html there, beside the engine that it takes in. All is in that one file.
import { build, type BuildOptions } from "esbuild";
import highlighter from "highlight.js";
import { Marked } from "marked";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { PROBLEMS, type Materials, type Problem } from "../src/materials";

const SOLUTIONS = { cpp: "C++", py: "Python", c: "C" };

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path fill="#3352c4" d="M3 0h3v3H3zM6 3h3v3H6zM0 6h3v3H0z"/></svg>`;

function readSource(problem: Problem, file: string): string {
  return readFileSync(`../problems/${problem}/${file}`, "utf8");
}

/** The title is shown apart, and the other headings go below one of the page's. */
function readStatement(problem: Problem, language: string): { title: string; html: string } {
  const [heading = "", ...lines] = readSource(problem, `statement.${language}.md`).split("\n");
  const body = lines.join("\n").replace(/^#/gm, "##");
  return { title: heading.replace("# ", ""), html: new Marked().parse(body, { async: false }) };
}

function readMaterials(problem: Problem): Materials {
  const [en, ru] = [readStatement(problem, "en"), readStatement(problem, "ru")];
  const solutions = Object.entries(SOLUTIONS).map(([suffix, language]) => {
    const source = readSource(problem, `solution.${suffix}`);
    const html = highlighter.highlight(source, { language: suffix }).value;
    return { language, file: `${problem}.${suffix}`, html };
  });
  return {
    title: { en: en.title, ru: ru.title },
    statementHtml: { en: en.html, ru: ru.html },
    solutions,
  };
}

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const settings = { bundle: true, minify: true, charset: "utf8", target: "es2022" } as const;
  const result = await build({ entryPoints: [entry], ...settings, ...options, write: false });
  return result.outputFiles.map(({ text }) => text).join("");
}

/** The browser itself then keeps the page off the network, and runs no script but this one. */
function securityPolicy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "form-action 'none'",
  ].join("; ");
}

const directory = process.argv[2];
if (directory === undefined) throw new Error("Name the directory that has engine.js.");

const worker = await bundle("src/worker.ts", {
  alias: {
    "engine.js": resolve(directory, "engine.js"),
    "engine.wasm": resolve(directory, "engine.wasm"),
  },
  loader: { ".wasm": "binary" },
});
const materials = Object.fromEntries(PROBLEMS.map((problem) => [problem, readMaterials(problem)]));
const script = await bundle("src/main.ts", {
  define: { WORKER_SOURCE: JSON.stringify(worker), MATERIALS: JSON.stringify(materials) },
});
const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>permkit</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${await bundle("src/style.css")}</style>
<body>
<noscript>
<p>This page needs JavaScript. Save the file, and open it in a browser.
<p lang="ru">Этой странице нужен JavaScript. Сохраните файл и откройте его в браузере.
</noscript>
<script>${script}</script>
</html>
`;
const path = resolve(directory, "permkit.html");
writeFileSync(path, page);
console.log(`Wrote ${path}, ${Math.ceil(Buffer.byteLength(page) / 1000)} kB.`);

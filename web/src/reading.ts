// The statement and the solutions. They come from problems/ at build time, and are the only markup
// that the page takes as a string.
import { button, copy, disclosure, download, fill, html } from "./dom";
import { LANGUAGES } from "./language";
import type { Materials, Solution } from "./materials";
import { WORDS } from "./words";

function withMarkup(element: HTMLElement, markup: string): HTMLElement {
  element.innerHTML = markup;
  return element;
}

export function statementCard({ statementHtml }: Materials): HTMLElement {
  const texts = LANGUAGES.map((lang) =>
    withMarkup(html("div", { lang, class: "words" }), statementHtml[lang]),
  );
  return html(
    "section",
    { class: "card statement", tabindex: -1 },
    html("h2", {}, WORDS.statement),
    ...texts,
  );
}

function showSolution({ language, file, html: markup }: Solution): HTMLElement {
  const code = withMarkup(html("pre", { tabindex: 0, lang: "en" }), markup);
  const status = html("span", { class: "note", role: "status" });
  async function copyCode(): Promise<void> {
    const isCopied = await copy(code.textContent);
    if (!isCopied) getSelection()?.selectAllChildren(code);
    fill(status, isCopied ? WORDS.copied : WORDS.copyByHand);
  }
  const buttons = html(
    "div",
    { class: "buttons" },
    button(WORDS.copy, copyCode),
    button(WORDS.download, () => download(file, new Blob([code.textContent]))),
    status,
  );
  return disclosure("solution", language, buttons, code);
}

export function solutionsCard({ solutions }: Materials): HTMLElement {
  return html(
    "section",
    { class: "card" },
    html("h2", {}, WORDS.solutions),
    html("p", { class: "note" }, WORDS.tryFirst),
    ...solutions.map(showSolution),
  );
}

// Builds the page, and shows the problem that its address names.
import { button, fill, html } from "./dom";
import { describe } from "./engine";
import { preferredLanguage, type Language } from "./language";
import { readAddress } from "./link";
import { PROBLEMS, type Materials, type Problem } from "./materials";
import { Panel } from "./panel";
import { remember } from "./storage";
import { WORDS } from "./words";

declare const MATERIALS: Record<Problem, Materials>; // from scripts/build.ts

let language = preferredLanguage();

function showLanguage(): void {
  document.documentElement.lang = language;
  document.title = `${MATERIALS[readAddress().problem].title[language]} · permkit`;
}

/** The button names the other language, in that language. */
function languageSwitch(): HTMLElement {
  const other: Record<Language, Language> = { en: "ru", ru: "en" };
  const switchOver = (): void => {
    language = other[language];
    remember("localStorage", "language", language);
    showLanguage();
  };
  const names = [html("span", { lang: "ru" }, "Русский"), html("span", { lang: "en" }, "English")];
  return button(html("span", {}, ...names), switchOver, { class: "language" });
}

async function makeTab(problem: Problem): Promise<{ link: HTMLElement; panel: Panel }> {
  const materials = MATERIALS[problem];
  const panel = new Panel(problem, materials, await describe(problem));
  return { link: html("a", { href: `#${problem}` }, materials.title), panel };
}

async function start(): Promise<void> {
  const tabs = await Promise.all(PROBLEMS.map(makeTab));
  function followAddress(): void {
    const { problem, test } = readAddress();
    // Or going back to this address would put its test over later work.
    if (test !== undefined) history.replaceState(null, "", `#${problem}`);
    for (const { link, panel } of tabs) {
      const isCurrent = panel.problem === problem;
      link.setAttribute("aria-current", isCurrent ? "page" : "false");
      if (isCurrent) {
        panel.open(test);
        window.ondrop = (event) => panel.test.drop(event);
      } else panel.close();
    }
    showLanguage();
  }

  const navigation = html("nav", {}, ...tabs.map(({ link }) => link));
  fill(
    document.body,
    html("header", { class: "top" }, html("strong", {}, "permkit"), navigation, languageSwitch()),
    html("main", {}, ...tabs.map(({ panel }) => panel.element)),
    html("footer", { class: "note" }, WORDS.about),
  );
  window.onhashchange = followAddress;
  // Or the browser would leave the page, to show a file that is dropped on it.
  window.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  followAddress();
}

showLanguage();
start().catch((error: unknown) => {
  const words = [html("p", {}, WORDS.cannotStart), html("p", {}, String(error))];
  fill(document.body, html("main", { class: "fault", role: "alert" }, ...words));
});

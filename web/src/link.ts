// The page's address names a problem, and perhaps a test: #cards, or #cards?test=1%0Aa+a
import { copy, html, type Child } from "./dom";
import type { Content } from "./editor";
import { PROBLEMS, type Problem } from "./materials";
import { WORDS } from "./words";

/** Mail and chat programs may cut a longer one. */
const LONGEST_FRAGMENT = 2000;

export function readAddress(): { problem: Problem; test?: string } {
  const [, name, query] = /^#([^?]*)(.*)/.exec(location.hash) ?? [];
  const problem = PROBLEMS.find((known) => known === name);
  if (!problem) return { problem: "inversions" };
  return { problem, test: new URLSearchParams(query).get("test") ?? undefined };
}

function linkTo(problem: Problem, { text: test, flaw }: Content): string | undefined {
  if (flaw) return undefined;
  const fragment = `#${problem}?${new URLSearchParams({ test }).toString()}`;
  return fragment.length > LONGEST_FRAGMENT ? undefined : new URL(fragment, location.href).href;
}

export async function share(problem: Problem, test: Content): Promise<Child[]> {
  const link = linkTo(problem, test);
  if (!link) return [html("p", { class: "note" }, WORDS.unfitForLink)];
  const field = html("input", { readonly: true, value: link });
  field.onfocus = () => field.select();
  return [
    html("label", {}, WORDS.link, field),
    (await copy(link)) && html("p", { class: "note" }, WORDS.copied),
    location.protocol === "file:" && html("p", { class: "note" }, WORDS.linkToDisk),
  ];
}

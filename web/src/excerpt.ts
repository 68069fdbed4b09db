// Shows the program's reasons, and the place in a visitor's text that one is about.
import { html } from "./dom";
import type { Reason } from "./engine";
import { WORDS } from "./words";

export interface Span {
  start: number;
  end: number;
}

export const LONGEST_MARK = 120;
const LONGEST_CONTEXT = 60;
const LINES_OF_CONTEXT = 2;

/** Lines count from 1, and end as they do for the program. */
export function findLine(text: string, line: number): Span {
  let start = 0;
  let number = 1;
  for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) {
    if (number++ === line) return { start, end: index };
    start = index + ending.length;
  }
  return { start, end: text.length };
}

/** The span, marked, with a little of what stands around it. */
export function excerpt(text: string, span: Span): HTMLElement {
  const { start } = span;
  const end = Math.min(span.end, start + LONGEST_MARK);
  const linesBefore = text.slice(Math.max(start - LONGEST_CONTEXT, 0), start).split("\n");
  const linesAfter = text.slice(end, end + LONGEST_CONTEXT).split("\n");
  const before = linesBefore.slice(-LINES_OF_CONTEXT - 1).join("\n");
  const after = linesAfter.slice(0, LINES_OF_CONTEXT + 1).join("\n");
  return html(
    "pre",
    { class: "excerpt" },
    before.length < start && "…",
    before,
    html("mark", {}, text.slice(start, end)),
    after.trimEnd(),
    end + after.length < text.trimEnd().length && "…",
  );
}

export function showReason({ text, line }: Reason): HTMLElement {
  return html(
    "p",
    { class: "reason" },
    line !== undefined && html("strong", {}, WORDS.line(line), ": "),
    html("span", { lang: "en" }, text),
  );
}

// The answer to a test, or why it has none.
import { button, download, html, type Child } from "./dom";
import { LONGEST_PREVIEW } from "./editor";
import { validate, type Reason, type Result } from "./engine";
import { excerpt, findLine, LONGEST_MARK, showReason } from "./excerpt";
import { formatNumber } from "./language";
import type { Problem } from "./materials";
import { WORDS } from "./words";

function showReasons(kind: "fault" | "warning", test: string, reasons: Reason[]): Child {
  const line = reasons[0]?.line;
  const span = line !== undefined && findLine(test, line);
  // The start of a long line would blame the wrong words.
  const place = span && span.end - span.start <= LONGEST_MARK && excerpt(test, span);
  return reasons.length > 0 && html("div", { class: kind }, ...reasons.map(showReason), place);
}

/** The validator also minds white space, which is no reason to worry a student. */
export async function showExcess(problem: Problem, test: string): Promise<Child> {
  // Only ASCII's is white space to the program. A no-break space is part of a name.
  const lines = test.split(/[\r\n]/).map((line) => line.match(/[^ \t\v\f]+/g)?.join(" "));
  const tidy = lines.filter((line) => line !== undefined).join("\n");
  const reason = await validate(problem, new Blob([tidy, "\n"]));
  if (!reason) return undefined;
  return html("div", { class: "warning" }, WORDS.beyond, showReason({ text: reason.text }));
}

export async function showAnswer(problem: Problem, test: string, result: Result): Promise<Child[]> {
  const { output, reasons } = result;
  if (test.trim() === "") return [html("p", { class: "note" }, WORDS.testHint)];
  if (!output) return [html("h2", {}, WORDS.faultyTest), showReasons("fault", test, reasons)];
  const start = await output.slice(0, LONGEST_PREVIEW).text();
  const isCut = output.size > LONGEST_PREVIEW;
  const save = button(WORDS.download, () => download(`${problem}.ans`, output));
  return [
    html("header", {}, html("h2", {}, WORDS.answer), save),
    // A number that is cut in two would be a wrong one.
    html("pre", { class: "result", tabindex: 0 }, isCut ? start.replace(/\d*$/, "…") : start),
    isCut && html("p", { class: "note" }, WORDS.shownInPart(formatNumber(output.size))),
    showReasons("warning", test, reasons),
  ];
}

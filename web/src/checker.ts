// Judges a visitor's own output, and marks where it first goes wrong.
import { disclosure, fill, html, refresher, type Child } from "./dom";
import { Editor } from "./editor";
import { check } from "./engine";
import { excerpt, findLine, showReason } from "./excerpt";
import type { Problem } from "./materials";
import { WORDS } from "./words";

/**
 * The checker names a line, and takes all white space alike. So it is given each word on a line of
 * its own. No character moves, and that line is then the very word to mark.
 */
async function judge(problem: Problem, test: Blob, output: string): Promise<Child> {
  const column = output.replace(/[ \t\v\f\r]/g, "\n");
  const { verdict, reasons } = await check(problem, test, new Blob([column]));
  const isRight = verdict === "accepted";
  const shown = reasons.flatMap(({ text, line }) => {
    if (line === undefined) return [showReason({ text })];
    const word = findLine(column, line);
    const endsEarly = /^expected \d+ numbers?, but found \d/.test(text);
    return [showReason({ text }), excerpt(output, endsEarly ? { ...word, start: word.end } : word)];
  });
  const heading = html("strong", { class: "verdict" }, WORDS[verdict]);
  return html("div", { class: isRight ? "success" : "fault" }, heading, ...(isRight ? [] : shown));
}

export class Checker {
  private readonly display = html("div", { "aria-live": "polite" });
  private readonly refresh = refresher(this.display, async () => {
    fill(this.display, await this.findVerdict());
  });
  private readonly output = new Editor(this.refresh);
  private test?: Blob;

  readonly element = disclosure(
    "checker",
    WORDS.check,
    html("label", {}, WORDS.yourOutput, this.output.field),
    this.output.note,
    html("div", { class: "buttons" }, ...this.output.buttons),
    this.display,
  );

  constructor(private readonly problem: Problem) {
    this.element.ondrop = (event) => this.output.drop(event);
  }

  /** None while the test has no answer. */
  setTest(test: Blob | undefined): void {
    this.test = test;
    this.refresh();
  }

  private async findVerdict(): Promise<Child> {
    const { text } = this.output.content;
    if (text === "") return undefined;
    if (!this.test) return html("p", { class: "note" }, WORDS.checkNeedsTest);
    return judge(this.problem, this.test, text);
  }
}

// Judges a visitor's own output, and marks where it first goes wrong.
import { disclosure, fill, html, refresher, type Child } from "./dom";
import { Editor, type Content } from "./editor";
import { check } from "./engine";
import { excerpt, findLine, showReason } from "./excerpt";
import type { Problem } from "./materials";
import { WORDS } from "./words";

/**
 * The checker names a line, and takes all white space alike. So it is asked again, with each word
 * on a line of its own. No character moves, and that line is then the very word to mark.
 */
async function markPlace(problem: Problem, test: Blob, output: string): Promise<Child> {
  const column = output.replace(/[ \t\v\f\r]/g, "\n");
  const [reason] = (await check(problem, test, new Blob([column]))).reasons;
  if (reason?.line === undefined) return undefined;
  const word = findLine(column, reason.line);
  const endsEarly = /^expected \d+ numbers?, but found \d/.test(reason.text);
  return excerpt(output, endsEarly ? { ...word, start: word.end } : word);
}

async function judge(problem: Problem, test: Blob, output: Content): Promise<Child> {
  const { verdict, reasons } = await check(problem, test, output.bytes);
  const heading = html("strong", { class: "verdict" }, WORDS[verdict]);
  if (verdict === "accepted") return html("div", { class: "success" }, heading);
  const place = output.flaw !== "garbled" && (await markPlace(problem, test, output.text));
  const why = reasons.map(({ text }) => showReason({ text }));
  return html("div", { class: "fault" }, heading, ...why, place);
}

export class Checker {
  private readonly display = html("div", { class: "judgement", "aria-live": "polite" });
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
    this.element.ondrop = (event) => {
      this.element.toggleAttribute("open", true);
      this.output.drop(event);
    };
  }

  /** None while the test has no answer. */
  setTest(test: Blob | undefined): void {
    this.test = test;
    this.refresh();
  }

  private async findVerdict(): Promise<Child> {
    const { content } = this.output;
    if (content.text === "") return undefined;
    if (!this.test) return html("p", { class: "note" }, WORDS.checkNeedsTest);
    return judge(this.problem, this.test, content);
  }
}

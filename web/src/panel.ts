// All that the page has for one problem. A change of the test flows from here to the other parts.
import { showAnswer, showExcess } from "./answer";
import { Checker } from "./checker";
import { button, download, fill, forReaders, html, refresher } from "./dom";
import { contentOf, Editor } from "./editor";
import { solve, trace, type Description, type Trace } from "./engine";
import { share } from "./link";
import { testMaker } from "./maker";
import type { Materials, Problem } from "./materials";
import { cardsSteps } from "./pictures/cards";
import { championshipSteps } from "./pictures/championship";
import { at, type Step } from "./pictures/drawing";
import { inversionsSteps } from "./pictures/inversions";
import { Player } from "./player";
import { solutionsCard, statementCard } from "./reading";
import { recall, remember } from "./storage";
import { LEADS, TOO_LARGE_TO_DRAW, WORDS } from "./words";

function pictureOf(traced: Trace): Step[] {
  switch (traced.problem) {
    case "inversions":
      return inversionsSteps(traced);
    case "championship":
      return championshipSteps(traced);
    case "cards":
      return cardsSteps(traced);
  }
}

export class Panel {
  readonly element: HTMLElement;
  readonly test = new Editor(() => this.onTestChange());
  private readonly sharing = html("div", { class: "sharing", role: "status" });
  private readonly answer = html("div", { class: "outcome" });
  private readonly refresh = refresher(this.answer, () => this.solveTest());
  private readonly player = new Player();
  private readonly checker: Checker;
  private wasOpened = false;

  constructor(
    readonly problem: Problem,
    materials: Materials,
    private readonly description: Description,
  ) {
    this.checker = new Checker(problem);
    const statement = statementCard(materials);
    const goToStatement = (): void => {
      statement.scrollIntoView();
      statement.focus();
    };
    const heading = [html("h1", {}, materials.title), html("p", {}, LEADS[problem])];
    this.element = html(
      "div",
      { class: "panel" },
      html("header", {}, ...heading, button(WORDS.toStatement, goToStatement)),
      this.workbench(),
      html("div", {}, this.player.element, statement, solutionsCard(materials)),
    );
  }

  /** Shows the panel: with the test of a link, or else as it was left. */
  open(shared?: string): void {
    if (shared !== undefined || !this.wasOpened) {
      const kept = recall("sessionStorage", this.problem);
      this.test.show(contentOf(shared ?? (kept || at(this.description.examples, 0))));
    }
    this.wasOpened = true;
    this.element.hidden = false;
  }

  close(): void {
    this.element.hidden = true;
    this.player.pause();
  }

  private workbench(): HTMLElement {
    const { problem, description, test } = this;
    const { examples } = description;
    const showNextExample = (): void => {
      const next = (examples.indexOf(test.content.text) + 1) % examples.length;
      test.show(contentOf(at(examples, next)));
    };
    const offerLink = async (): Promise<void> =>
      fill(this.sharing, ...(await share(problem, test.content)));
    const save = (): void => download(`${problem}.in`, test.content.bytes);
    const exits = [button(WORDS.share, offerLink), button(WORDS.download, save)];
    return html(
      "section",
      { class: "card" },
      testMaker(problem, description, test),
      html(
        "div",
        { class: "test" },
        html("header", {}, html("h2", {}, WORDS.test), ...exits),
        html("label", {}, forReaders(WORDS.test), test.field),
        test.note,
        html(
          "div",
          { class: "buttons" },
          button(examples.length > 1 ? WORDS.nextExample : WORDS.example, showNextExample),
          ...test.buttons,
        ),
        this.sharing,
      ),
      this.answer,
      this.checker.element,
    );
  }

  private onTestChange(): void {
    fill(this.sharing);
    const { text, flaw } = this.test.content;
    remember("sessionStorage", this.problem, flaw ? "" : text);
    this.refresh();
  }

  private async solveTest(): Promise<void> {
    const { problem } = this;
    const { bytes, text, flaw } = this.test.content;
    const result = await solve(problem, bytes);
    const isExamined = result.output !== undefined && !flaw;
    // The validator would only repeat a warning.
    const excess = isExamined && result.reasons.length === 0 && (await showExcess(problem, text));
    const traced = isExamined && (await trace(problem, bytes));
    fill(this.answer, ...(await showAnswer(problem, text, result)), excess);
    this.checker.setTest(result.output && bytes);
    if (traced) this.player.load(pictureOf(traced));
    else if (flaw === "garbled") this.player.unload(WORDS.garbled);
    else this.player.unload(result.output ? TOO_LARGE_TO_DRAW[problem] : WORDS.noPicture);
  }
}

// All that the page has for one problem. A change of the test flows from here to the other parts.
import { showAnswer } from "./answer";
import { Checker } from "./checker";
import { button, download, fill, forReaders, html, refresher } from "./dom";
import { contentOf, Editor } from "./editor";
import { solve, trace, type Description, type Trace } from "./engine";
import { dropOutdatedTest, share } from "./link";
import { testMaker } from "./maker";
import type { Materials, Problem } from "./materials";
import { cardsSteps } from "./pictures/cards";
import { championshipSteps } from "./pictures/championship";
import { at, type Step } from "./pictures/drawing";
import { inversionsSteps } from "./pictures/inversions";
import { Player } from "./player";
import { solutionsCard, statementCard } from "./reading";
import { LEADS, WORDS } from "./words";

/** In bytes. A test with a longer answer is not worth solving again, only to be refused. */
const LONGEST_DRAWN_ANSWER = 1000;

function stepsOf(traced: Trace): Step[] {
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
  private readonly answer = html("div", { class: "answer" });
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
    this.element = html(
      "div",
      { class: "panel" },
      html("header", {}, html("h1", {}, materials.title), html("p", {}, LEADS[problem])),
      this.workbench(),
      html("div", {}, this.player.element, statementCard(materials), solutionsCard(materials)),
    );
  }

  /** Shows the panel: with the test of a link, or else as it was left. */
  open(shared?: string): void {
    const text = shared ?? (this.wasOpened ? undefined : at(this.description.examples, 0));
    if (text !== undefined) this.test.show(contentOf(text));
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
      fill(this.sharing, ...(await share(problem, test.content.text)));
    const save = (): void => download(`${problem}.in`, test.content.bytes);
    const exits = [button(WORDS.share, offerLink), button(WORDS.download, save)];
    return html(
      "section",
      { class: "card" },
      html(
        "div",
        { class: "test" },
        html("header", {}, html("h2", {}, WORDS.test), ...exits),
        html("label", {}, forReaders(WORDS.test), test.field),
        test.note,
        html("div", { class: "buttons" }, button(WORDS.example, showNextExample), ...test.buttons),
        this.sharing,
      ),
      this.answer,
      testMaker(problem, description, (made) => test.show(made)),
      this.checker.element,
    );
  }

  private onTestChange(): void {
    fill(this.sharing);
    dropOutdatedTest(this.problem, this.test.content.text);
    this.refresh();
  }

  private async solveTest(): Promise<void> {
    const { bytes, text } = this.test.content;
    const result = await solve(this.problem, bytes);
    fill(this.answer, ...(await showAnswer(this.problem, text, result)));
    this.checker.setTest(result.output && bytes);
    const mayBeDrawn = result.output && result.output.size <= LONGEST_DRAWN_ANSWER;
    const traced = mayBeDrawn && (await trace(this.problem, bytes));
    if (traced) this.player.load(stepsOf(traced));
    else this.player.unload(result.output ? WORDS.tooLargeToDraw : WORDS.noPicture);
  }
}

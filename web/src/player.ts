// Shows the steps of a picture one at a time, with the controls that move through them.
import { button, fill, forReaders, html, svg } from "./dom";
import type { Words } from "./language";
import type { Step } from "./pictures/drawing";
import { WORDS } from "./words";

/** A step lasts long enough to see it move, and to read its sentence. */
const MILLISECONDS = { step: 800, character: 30 };
const FASTEST = 4;

const ICONS = {
  first: "M4 4h2v12H4zM16 4v12l-9-6z",
  back: "M12.5 3.5 14 5l-5 5 5 5-1.5 1.5L6 10z",
  play: "M6 3.5v13L17 10z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
  forward: "M7.5 3.5 6 5l5 5-5 5 1.5 1.5L14 10z",
};

function iconLabel(name: keyof typeof ICONS): HTMLElement {
  const icon = svg(
    "svg",
    { viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
  return html("span", {}, icon, forReaders(WORDS[name]));
}

/** Changes `old` in place, so that the style sheet can animate each attribute that differs. */
function morph(old: Element, next: Element): void {
  for (const { name, value } of next.attributes) old.setAttribute(name, value);
  const children = [...next.children];
  if (children.length === 0) old.textContent = next.textContent;
  children.forEach((child, index) => morph(old.children[index] ?? old.appendChild(child), child));
}

export class Player {
  private steps: Step[] = [];
  private speed = 1;
  private timer?: number;
  private readonly stage = html("div", { class: "stage", tabindex: 0 });
  private readonly caption = html("p", { class: "caption", "aria-live": "polite" });
  private readonly counter = html("span", { class: "note counter" });
  private readonly slider = html("input", { type: "range" });
  private readonly playButton = button(iconLabel("play"), () => this.toggle(), {
    class: "primary",
  });
  private readonly speedLabel = html("span", {}, "1×");
  private readonly controls = html(
    "div",
    { class: "controls" },
    button(iconLabel("first"), () => this.jumpTo(0)),
    button(iconLabel("back"), () => this.jumpTo(this.index - 1)),
    this.playButton,
    button(iconLabel("forward"), () => this.jumpTo(this.index + 1)),
    html("label", {}, forReaders(WORDS.step), this.slider),
    button(html("span", {}, forReaders(WORDS.speed), this.speedLabel), () => this.changeSpeed()),
  );

  readonly element = html(
    "section",
    { class: "card player" },
    html("header", {}, html("h2", {}, WORDS.picture), this.counter, this.controls),
    this.caption,
    this.stage,
  );

  constructor() {
    this.slider.oninput = () => this.jumpTo(this.index);
    this.element.onkeydown = (event) => this.press(event);
  }

  load(steps: Step[]): void {
    this.steps = steps;
    this.slider.max = String(this.lastIndex);
    this.stage.hidden = this.controls.hidden = steps.length === 0;
    fill(this.stage);
    fill(this.counter);
    this.jumpTo(0);
  }

  unload(why: Words): void {
    this.load([]);
    fill(this.caption, why);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    fill(this.playButton, iconLabel("play"));
  }

  private get index(): number {
    return this.slider.valueAsNumber;
  }

  private get lastIndex(): number {
    return this.steps.length - 1;
  }

  private toggle(): void {
    if (this.timer !== undefined) return this.pause();
    fill(this.playButton, iconLabel("pause"));
    this.playFrom(this.index === this.lastIndex ? 0 : this.index + 1);
  }

  private playFrom(index: number): void {
    this.show(index);
    if (index === this.lastIndex) return this.pause();
    const wait = MILLISECONDS.step + MILLISECONDS.character * this.caption.innerText.length;
    this.timer = window.setTimeout(() => this.playFrom(index + 1), wait / this.speed);
  }

  private changeSpeed(): void {
    this.speed = this.speed === FASTEST ? 1 : 2 * this.speed;
    fill(this.speedLabel, `${this.speed}×`);
  }

  /** The arrows step from the controls, and from a picture that has no need of them to scroll. */
  private press(event: KeyboardEvent): void {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const scrolls = event.target === this.stage && this.stage.scrollWidth > this.stage.clientWidth;
    if (move === undefined || scrolls || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.jumpTo(this.index + move);
  }

  private jumpTo(index: number): void {
    this.pause();
    this.show(index);
  }

  private show(index: number): void {
    const step = this.steps[index];
    if (!step) return;
    this.slider.valueAsNumber = index;
    fill(this.counter, `${index} / ${this.lastIndex}`);
    fill(this.caption, step.sentence);
    const drawing = step.draw();
    if (this.stage.firstElementChild) morph(this.stage.firstElementChild, drawing);
    else fill(this.stage, drawing);
    // A picture that is wider than the screen follows the action.
    const { scrollWidth, clientWidth } = this.stage;
    this.stage.scrollTo({ left: Number(drawing.dataset.focus) * scrollWidth - clientWidth / 2 });
  }
}

// What the three pictures are made of. All the steps of one picture draw the same elements in the
// same order, and differ only in attributes and text; the player animates the differences.
import { svg, type Child } from "../dom";
import type { Words } from "../language";

export interface Step {
  sentence: Words;
  draw: () => SVGElement;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Each is a class in the style sheet. `lit` is what the step is about. */
export type Look = "plain" | "faint" | "lit" | "done" | "gone";

const CELL: Size = { width: 36, height: 32 };
const SMALLEST_SCALE = 0.7;
const LARGEST_SCALE = 1.45;
const COMFORTABLE_HEIGHT = 380;

/** A sentence, and the state of the picture that it tells of. */
export type Scene<Moment> = [Words, Moment];

export function stepsOf<Moment>(
  scenes: Scene<Moment>[],
  draw: (moment: Moment) => SVGElement,
): Step[] {
  return scenes.map(([sentence, moment]) => ({ sentence, draw: () => draw(moment) }));
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** For an index that cannot be out of range. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`no item ${index} among ${items.length}`);
  return item;
}

export function placed({ x, y }: Point, name: string, ...children: Child[]): SVGElement {
  return svg("g", { class: name, style: `transform: translate(${x}px, ${y}px)` }, ...children);
}

function framed(name: string, middle: Point, size: Size, rx: number, text: Child): SVGElement {
  const corner = { x: -size.width / 2, y: -size.height / 2 };
  return placed(middle, name, svg("rect", { ...corner, ...size, rx }), svg("text", {}, text));
}

export function box(kind: string, look: Look, middle: Point, text: Child, size = CELL): SVGElement {
  return framed(`${kind} ${look}`, middle, size, 6, text);
}

export function disc(kind: string, look: Look, middle: Point, text: Child): SVGElement {
  const radius = 14;
  const size = { width: 2 * radius, height: 2 * radius };
  return framed(`${kind} ${look}`, middle, size, radius, text);
}

export function line(look: Look, path: string): SVGElement {
  return svg("path", { class: `line ${look}`, d: path, pathLength: 1 });
}

export function label(
  point: Point,
  text: Child,
  anchor: "start" | "middle" = "middle",
): SVGElement {
  return svg("text", { class: `label ${anchor}`, ...point }, text);
}

/**
 * It shrinks to fit the screen only while it stays legible. Beyond that it scrolls, and keeps
 * `focusX` in view. The sentences tell a screen reader all that it shows.
 */
export function canvas({ width, height }: Size, focusX: number, parts: SVGElement[]): SVGElement {
  const largestScale = Math.min(Math.max(COMFORTABLE_HEIGHT / height, 1), LARGEST_SCALE);
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    style: `min-width: ${SMALLEST_SCALE * width}px; min-height: ${SMALLEST_SCALE * height}px; max-width: ${largestScale * width}px`,
    "data-focus": focusX / width,
    "aria-hidden": "true",
  };
  return svg("svg", attributes, ...parts);
}

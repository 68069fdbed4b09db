// Builds elements. A string always becomes text, never markup.
import { LANGUAGES, type Words } from "./language";

export type Child = Node | string | number | Words | false | undefined;

type Attributes = Record<string, string | number | boolean>;

const SVG = "http://www.w3.org/2000/svg";

function nodesOf(parent: Element, child: Child): (Node | string)[] {
  if (child === false || child === undefined) return [];
  if (child instanceof Node) return [child];
  if (typeof child !== "object") return [String(child)];
  const wrap = parent instanceof SVGElement ? svg.bind(null, "tspan") : html.bind(null, "span");
  return LANGUAGES.map((lang) => wrap({ lang, class: "words" }, child[lang]));
}

/** Replaces all that is in `parent`. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.flatMap((child) => nodesOf(parent, child)));
}

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

export function button(label: Child, act: () => unknown, attributes: Attributes = {}): HTMLElement {
  const element = html("button", { type: "button", ...attributes }, label);
  element.onclick = act;
  return element;
}

export function forReaders(words: Words): HTMLElement {
  return html("span", { class: "for-readers" }, words);
}

/** A part of the page that opens when asked. */
export function disclosure(name: string, title: Child, ...children: Child[]): HTMLElement {
  return html("details", { class: name }, html("summary", {}, title), ...children);
}

export function download(name: string, bytes: Blob): void {
  const link = html("a", { href: URL.createObjectURL(bytes), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** False where the browser forbids it, as on a page that came by plain HTTP. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Gives a function that asks for `job`. Of the requests made while it runs, only the last is
 * served, so a fast typist builds up no queue. `display` is marked as busy meanwhile.
 */
export function refresher(display: Element, job: () => Promise<void>): () => void {
  let isWanted = false;
  async function serve(): Promise<void> {
    display.setAttribute("aria-busy", "true");
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      display.removeAttribute("aria-busy");
    }
  }
  return () => {
    isWanted = true;
    if (!display.hasAttribute("aria-busy")) void serve();
  };
}

// A field for a test or an output, which may be typed, pasted, dropped or opened.
import { button, fill, html } from "./dom";
import { formatNumber, type Words } from "./language";
import { WORDS } from "./words";

/** The program gets the bytes as they came. The text is for the eye. */
export interface Content {
  bytes: Blob;
  text: string;
  /** Why it cannot be edited: a field would be slow with it, or decoding has lost bytes. */
  flaw?: "long" | "garbled";
}

const LONGEST_EDITED = 20_000;
export const LONGEST_PREVIEW = 2000;

/** Room for the largest test, even in UTF-32. */
const MOST_MEGABYTES = 50;

export function contentOf(text: string, bytes = new Blob([text])): Content {
  return { bytes, text, flaw: text.length > LONGEST_EDITED ? "long" : undefined };
}

/** Unlike Blob.text(), a FileReader also knows the UTF-16 that Windows saves. */
export async function decode(bytes: Blob): Promise<Content> {
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(reader.error?.message));
    reader.readAsText(bytes);
  });
  const content = contentOf(text, bytes);
  return !content.flaw && /[\0\ufffd]/.test(text) ? { ...content, flaw: "garbled" } : content;
}

/** It takes a copy, since the file on the disk may change. */
async function read(file: File): Promise<Content> {
  return decode(new Blob([await file.arrayBuffer()]));
}

export class Editor {
  readonly field = html("textarea", {
    rows: 4,
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
  });
  readonly note = html("p", { class: "note", role: "status" });
  readonly buttons: HTMLElement[];
  content = contentOf("");
  private awaited?: Promise<unknown>;

  constructor(private readonly onChange: () => void) {
    this.field.oninput = () => {
      const typed = contentOf(this.field.value);
      if (typed.flaw) this.show(typed);
      else this.accept(typed);
    };
    this.field.onpaste = (event) => this.paste(event);
    const picker = html("input", { type: "file" });
    picker.onchange = async () => {
      await this.open([...(picker.files ?? [])]);
      picker.value = ""; // or the same file could not be opened again
    };
    const clear = (): void => {
      this.show(contentOf(""));
      this.field.focus();
    };
    this.buttons = [button(WORDS.open, () => picker.click()), button(WORDS.clear, clear)];
  }

  show(content: Content): void {
    if (!this.admits(content.bytes)) return;
    const isLong = content.flaw === "long";
    this.field.value = isLong ? `${content.text.slice(0, LONGEST_PREVIEW)}…` : content.text;
    this.field.readOnly = content.flaw !== undefined;
    this.field.scrollTop = 0;
    this.accept(content);
  }

  /** Shows what is on its way, unless the visitor has asked for something else by then. */
  async showLater(coming: Promise<Content | undefined>): Promise<void> {
    this.awaited = coming;
    const content = await coming;
    if (content && this.awaited === coming) this.show(content);
  }

  /** Dropped text is left to the field. */
  drop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    void this.open(files);
  }

  private async open([file, another]: File[]): Promise<void> {
    if (another) this.refuse(WORDS.oneFile);
    if (!file || another || !this.admits(file)) return;
    await this.showLater(read(file)).catch(() => this.refuse(WORDS.unreadable(file.name)));
    if (file.size === 0) this.refuse(WORDS.emptyFile(file.name));
  }

  /** A long text never enters the field. Pasting onto a locked field replaces the whole. */
  private paste(event: ClipboardEvent): void {
    const { value, selectionStart, selectionEnd, readOnly } = this.field;
    const pasted = event.clipboardData?.getData("text") ?? "";
    const text = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    if (pasted === "" || (!readOnly && text.length <= LONGEST_EDITED)) return;
    event.preventDefault();
    this.show(contentOf(readOnly ? pasted : text));
  }

  private admits({ size }: Blob): boolean {
    const fits = size <= MOST_MEGABYTES * 1e6;
    if (!fits) this.refuse(WORDS.tooLarge(MOST_MEGABYTES));
    return fits;
  }

  private refuse(why: Words): void {
    fill(this.note, html("strong", { class: "bad" }, why));
  }

  private accept(content: Content): void {
    this.content = content;
    this.awaited = undefined;
    const notes = {
      long: WORDS.shownInPart(formatNumber(content.bytes.size)),
      garbled: WORDS.garbled,
    };
    fill(this.note, content.flaw && notes[content.flaw]);
    this.onChange();
  }
}

// Arrows lead from books to their cards, and then the cycles put the cards back. The engine has
// said which book holds each book's card.
import type { CardsTrace } from "../engine";
import { say, sentences } from "../language";
import { at, box, canvas, disc, label, line, range, stepsOf } from "./drawing";
import type { Look, Scene, Step } from "./drawing";

interface Moment {
  /** How many books have found their cards. */
  found: number;
  /** The books that have their own cards again. */
  mended: number[];
  /** The book that the step is about, and the one whose card is in the hand. */
  book?: number;
  inHand?: number;
}

const NUMBER_X = 22;
const LETTER = 9.2;
const TOP = 48;
const ROW = 44;

const SAYS = {
  start: say(
    "Each row is a book: its title, and the card that lies in it. Find each book's card. A fast solution looks its title up in a hash table of the cards.",
    "Каждая строка — книга: её название и карточка, которая в ней лежит. Найдём карточку каждой книги. Быстрое решение ищет название в хеш-таблице карточек.",
  ),
  find: (book: number, title: string, holder: number) =>
    say(
      `Book ${book} is “${title}”. That card lies in book ${holder}, so line ${book} of the answer is ${holder}.`,
      `Книга ${book} называется «${title}». Такая карточка лежит в книге ${holder}, поэтому в строке ${book} ответа стоит ${holder}.`,
    ),
  repeated: say(
    "This title is repeated, so its books take its cards in turn.",
    "Это название повторяется, поэтому карточки с ним достаются книгам по порядку.",
  ),
  own: (book: number) =>
    say(`Book ${book} has its own card already.`, `В книге ${book} уже лежит её карточка.`),
  take: (book: number, cycle: string) =>
    say(
      `The arrows make a cycle: ${cycle}. To put its cards back, take the one in book ${book} into your hand.`,
      `Стрелки образуют цикл: ${cycle}. Чтобы вернуть карточки на места, возьмём в руку карточку из книги ${book}.`,
    ),
  move: (book: number, holder: number) =>
    say(
      `Book ${book} gets its card from book ${holder}.`,
      `Книга ${book} получает свою карточку из книги ${holder}.`,
    ),
  close: (book: number) =>
    say(
      `Book ${book} gets the card in your hand, and the cycle is closed.`,
      `Книга ${book} получает карточку из руки, и цикл замыкается.`,
    ),
  end: say(
    "Every card is back in its book, so the answer is right. It says where each book's card was, and not whose card each book held.",
    "Все карточки вернулись в свои книги, значит, ответ верен. В нём сказано, где лежала карточка каждой книги, а не чья карточка лежала в книге.",
  ),
  book: say("book", "книга"),
  card: say("card inside", "карточка"),
  answer: say("answer", "ответ"),
  hand: say("your hand", "в руке"),
};

function cyclesOf(holders: number[]): number[][] {
  const seen = new Set<number>();
  return range(holders.length).flatMap((first) => {
    const cycle = [];
    for (let book = first; !seen.has(book); book = at(holders, book)) {
      seen.add(book);
      cycle.push(book);
    }
    return cycle.length > 0 ? [cycle] : [];
  });
}

class Picture {
  private readonly n: number;
  private readonly titleWidth: number;
  /** Between titles and cards. Many arrows need more room to stay apart. */
  private readonly gap: number;
  private readonly x: Record<"title" | "card" | "rowEnd" | "answer", number>;

  constructor(private readonly trace: CardsTrace) {
    this.n = trace.titles.length;
    const longest = Math.max(5, ...trace.titles.map((title) => Array.from(title).length));
    this.titleWidth = LETTER * longest + 16;
    this.gap = 12 * Math.max(this.n, 8);
    const title = 2 * NUMBER_X + this.titleWidth / 2;
    const card = title + this.titleWidth + this.gap;
    const rowEnd = card + this.titleWidth / 2 + 6;
    this.x = { title, card, rowEnd, answer: rowEnd + 32 };
  }

  scenes(): Scene<Moment>[] {
    const cycles = cyclesOf(this.trace.answer);
    return [
      [SAYS.start, { found: 0, mended: [] }],
      ...range(this.n).map((book) => this.sceneOfSearch(book)),
      ...cycles.flatMap((cycle, index) => this.scenesOfCycle(cycle, cycles.slice(0, index).flat())),
      [SAYS.end, { found: this.n, mended: range(this.n) }],
    ];
  }

  private sceneOfSearch(book: number): Scene<Moment> {
    const { titles, answer } = this.trace;
    const title = at(titles, book);
    const isRepeated = titles.indexOf(title) !== titles.lastIndexOf(title);
    const found = SAYS.find(book + 1, title, at(answer, book) + 1);
    const moment = { found: book + 1, mended: [], book };
    return [sentences(found, isRepeated && SAYS.repeated), moment];
  }

  private scenesOfCycle(cycle: number[], earlier: number[]): Scene<Moment>[] {
    const [first, last] = [at(cycle, 0), at(cycle, cycle.length - 1)];
    const after = (moves: number, book: number): Moment => ({
      found: this.n,
      mended: [...earlier, ...cycle.slice(0, moves)],
      book,
      inHand: moves < cycle.length ? last : undefined,
    });
    if (first === last) return [[SAYS.own(first + 1), after(1, first)]];
    const round = [...cycle, first].map((book) => book + 1).join(" → ");
    const moves = cycle.map((book, index): Scene<Moment> => {
      const holder = at(this.trace.answer, book);
      const sentence = book === last ? SAYS.close(book + 1) : SAYS.move(book + 1, holder + 1);
      return [sentence, after(index + 1, book)];
    });
    return [[SAYS.take(first + 1, round), after(0, last)], ...moves];
  }

  private rowY(row: number): number {
    return TOP + ROW * row;
  }

  /** The row where a book's own card is. The hand is below the last. */
  private rowOfCard(book: number, { mended, inHand }: Moment): number {
    return mended.includes(book) ? book : book === inHand ? this.n : at(this.trace.answer, book);
  }

  private lookOf(book: number, moment: Moment): Look {
    return book === moment.book ? "lit" : moment.mended.includes(book) ? "done" : "plain";
  }

  private drawBook(book: number, moment: Moment): SVGElement[] {
    const { x, trace } = this;
    const y = this.rowY(book);
    const isFound = book < moment.found;
    const answerLook = !isFound ? "faint" : book === moment.book ? "lit" : "done";
    const holder = isFound && at(trace.answer, book) + 1;
    return [
      box("band", "plain", { x: x.rowEnd / 2, y }, "", { width: x.rowEnd, height: ROW - 6 }),
      disc("value", this.lookOf(book, moment), { x: NUMBER_X, y }, book + 1),
      box("title", "plain", { x: x.title, y }, at(trace.titles, book)),
      box("answer", answerLook, { x: x.answer, y }, holder),
    ];
  }

  private drawArrow(book: number, moment: Moment): SVGElement {
    const left = this.x.title + this.titleWidth / 2;
    const [from, to] = [this.rowY(book), this.rowY(this.rowOfCard(book, moment))];
    const [middle, right] = [left + this.gap / 2, left + this.gap - 3];
    const curve = `M${left} ${from}C${middle} ${from} ${middle} ${to} ${right - 8} ${to}H${right}`;
    return line(book < moment.found ? this.lookOf(book, moment) : "gone", `${curve}m-6-5l6 5l-6 5`);
  }

  private drawCard(book: number, moment: Moment): SVGElement {
    const middle = { x: this.x.card, y: this.rowY(this.rowOfCard(book, moment)) };
    const size = { width: this.titleWidth, height: 28 };
    return box("ticket", this.lookOf(book, moment), middle, at(this.trace.titles, book), size);
  }

  draw(moment: Moment): SVGElement {
    const { n, x } = this;
    const books = range(n);
    return canvas({ width: x.answer + 26, height: this.rowY(n) + 18 }, x.title + this.gap, [
      label({ x: x.title, y: 12 }, SAYS.book),
      label({ x: x.card, y: 12 }, SAYS.card),
      label({ x: x.answer, y: 12 }, SAYS.answer),
      label({ x: x.title, y: this.rowY(n) }, moment.inHand !== undefined && SAYS.hand),
      ...books.flatMap((book) => this.drawBook(book, moment)),
      ...books.map((book) => this.drawArrow(book, moment)),
      ...books.map((book) => this.drawCard(book, moment)),
    ]);
  }
}

export function cardsSteps(trace: CardsTrace): Step[] {
  const picture = new Picture(trace);
  return stepsOf(picture.scenes(), (moment) => picture.draw(moment));
}

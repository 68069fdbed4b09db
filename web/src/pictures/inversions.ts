// Values drop into free places, down a tree that counts them. The engine has said which place each
// value takes; the path is the way from the root to that place.
import type { InversionsTrace } from "../engine";
import { say, sentences } from "../language";
import { at, box, canvas, disc, label, line, range } from "./drawing";
import type { Look, Point, Step } from "./drawing";

/** It stands above the places from `first` up to `end`. A leaf has no halves. */
interface Branch {
  first: number;
  end: number;
  depth: number;
  halves?: [Branch, Branch];
}

interface Moment {
  /** How many values have their places. */
  settled: number;
  /** The value that moves, and the branches that it has reached. */
  value?: number;
  path: Branch[];
}

const LABELS_WIDTH = 76;
const COLUMN = 44;
const LEVEL = 46;
const CELL = { width: 36, height: 32 };
const ROWS = { table: 20, values: 60, root: 124 };

const SAYS = {
  start: say(
    "First rebuild the permutation A. The values go in from the smallest up, so every place still free will hold a greater value. Each circle of the tree counts the free places below it.",
    "Сначала восстановим перестановку A. Числа ставим по возрастанию, поэтому все оставшиеся места достанутся бо́льшим числам. В каждом круге дерева — число свободных мест под ним.",
  ),
  pick: (value: number, entry: number) =>
    say(
      `The entry of value ${value} is ${entry}. That many greater values stand to its left, so it must skip that many free places.`,
      `Для числа ${value} в таблице записано ${entry}. Столько бо́льших чисел стоит левее него, значит, столько свободных мест нужно пропустить.`,
    ),
  left: (skip: number, free: number) =>
    say(
      `Places to skip: ${skip}. Free in the left branch: ${free}, which is more, so the place is there. Go left.`,
      `Осталось пропустить: ${skip}. В левой ветви свободно: ${free}. Это больше, значит, место там. Идём влево.`,
    ),
  right: (skip: number, free: number) =>
    say(
      `Places to skip: ${skip}. Free in the left branch: ${free}. Skip that whole branch and go right, with ${skip - free} more to skip.`,
      `Осталось пропустить: ${skip}. В левой ветви свободно: ${free}. Пропускаем её целиком и идём вправо; остаётся пропустить ${skip - free}.`,
    ),
  take: (value: number, place: number) =>
    say(
      `Value ${value} takes place ${place}, and each count on its path drops by one.`,
      `Число ${value} занимает место ${place}, и счётчики на его пути уменьшаются на единицу.`,
    ),
  count: (value: number, entry: number, place: number, smaller: number) =>
    say(
      `The answer at that place is the number of smaller values to its right: value + entry − place = ${value} + ${entry} − ${place} = ${smaller}.`,
      `В ответ на это место идёт количество меньших чисел справа: число + запись − место = ${value} + ${entry} − ${place} = ${smaller}.`,
    ),
  end: say(
    "Every place is taken. A smaller value to the right in A is a greater value to the left in its inverse, so the bottom row is the inverse's table.",
    "Все места заняты. Меньшему числу справа в A отвечает большее число слева в обратной перестановке, поэтому нижняя строка и есть её таблица инверсий.",
  ),
  table: say("input", "ввод"),
  values: say("values", "числа"),
  tree: say("free", "свободно"),
  place: say("place", "место"),
  answer: say("answer", "ответ"),
};

function grow(first: number, end: number, depth: number): Branch {
  if (end - first === 1) return { first, end, depth };
  const middle = Math.ceil((first + end) / 2);
  return {
    first,
    end,
    depth,
    halves: [grow(first, middle, depth + 1), grow(middle, end, depth + 1)],
  };
}

function branchesOf(branch: Branch): Branch[] {
  return [branch, ...(branch.halves ?? []).flatMap(branchesOf)];
}

function holds({ first, end }: Branch, place: number): boolean {
  return first <= place && place < end;
}

class Picture {
  private readonly n: number;
  private readonly branches: Branch[];
  private readonly placesY: number;

  constructor(private readonly trace: InversionsTrace) {
    this.n = trace.table.length;
    this.branches = branchesOf(grow(0, this.n, 0));
    this.placesY = ROWS.root + LEVEL * Math.max(...this.branches.map(({ depth }) => depth));
  }

  steps(): Step[] {
    return [
      this.step(SAYS.start, { settled: 0, path: [] }),
      ...range(this.n).flatMap((value) => this.stepsOfValue(value)),
      this.step(SAYS.end, { settled: this.n, path: [] }),
    ];
  }

  private step(sentence: Step["sentence"], moment: Moment): Step {
    return { sentence, draw: () => this.draw(moment) };
  }

  private stepsOfValue(value: number): Step[] {
    const entry = at(this.trace.table, value);
    const place = at(this.trace.places, value);
    const path = this.branches.filter((branch) => holds(branch, place));
    const reaching = (depth: number): Moment => ({
      settled: value,
      value,
      path: path.slice(0, depth + 1),
    });
    const steps = [this.step(SAYS.pick(value + 1, entry), reaching(0))];
    let skip = entry;
    for (const { halves, depth } of path) {
      if (!halves) break;
      const free = this.freePlaces(halves[0], value);
      const goesLeft = holds(halves[0], place);
      steps.push(this.step((goesLeft ? SAYS.left : SAYS.right)(skip, free), reaching(depth + 1)));
      if (!goesLeft) skip -= free;
    }
    const count = SAYS.count(value + 1, entry, place + 1, at(this.trace.answer, place));
    const landing = sentences(SAYS.take(value + 1, place + 1), count);
    return [...steps, this.step(landing, { settled: value + 1, value, path })];
  }

  private freePlaces(branch: Branch, settled: number): number {
    return this.trace.places.slice(settled).filter((place) => holds(branch, place)).length;
  }

  private columnX(column: number): number {
    return LABELS_WIDTH + COLUMN * (column + 0.5);
  }

  private pointOf({ first, end, depth, halves }: Branch): Point {
    const y = halves ? ROWS.root + LEVEL * depth : this.placesY;
    return { x: this.columnX((first + end - 1) / 2), y };
  }

  private pointOfValue(value: number, { settled, value: moving, path }: Moment): Point {
    if (value < settled) return { x: this.columnX(at(this.trace.places, value)), y: this.placesY };
    if (value !== moving) return { x: this.columnX(value), y: ROWS.values };
    const { x, y } = this.pointOf(at(path, path.length - 1));
    return { x, y: y - 30 };
  }

  private drawTree({ settled, path }: Moment): SVGElement[] {
    const forks = this.branches.filter(({ halves }) => halves);
    const edges = forks.flatMap((fork) =>
      (fork.halves ?? []).flatMap((half) => {
        const [from, to] = [this.pointOf(fork), this.pointOf(half)];
        const edge = `M${from.x} ${from.y}L${to.x} ${to.y}`;
        return [line("faint", edge), line(path.includes(half) ? "lit" : "gone", edge)];
      }),
    );
    const counts = forks.map((fork) => {
      const free = this.freePlaces(fork, settled);
      const look = path.includes(fork) ? "lit" : free > 0 ? "plain" : "faint";
      return disc("count", look, this.pointOf(fork), free);
    });
    return [...edges, ...counts];
  }

  private drawColumn(column: number, { settled, value, path }: Moment): SVGElement[] {
    const x = this.columnX(column);
    const owner = this.trace.places.indexOf(column);
    const isTaken = owner < settled;
    const isReached = path.some((branch) => !branch.halves && holds(branch, column));
    const entryLook: Look = column === value ? "lit" : column < settled ? "faint" : "plain";
    const answerLook: Look = !isTaken ? "faint" : owner === value ? "lit" : "done";
    const answer = isTaken && at(this.trace.answer, column);
    return [
      box("entry", entryLook, { x, y: ROWS.table }, CELL, at(this.trace.table, column)),
      box(
        "place",
        isReached ? "lit" : "plain",
        { x, y: this.placesY },
        { width: 36, height: 36 },
        "",
      ),
      label({ x, y: this.placesY + 32 }, column + 1),
      box("answer", answerLook, { x, y: this.placesY + 66 }, CELL, answer),
    ];
  }

  private draw(moment: Moment): SVGElement {
    const { n, placesY } = this;
    const values = range(n).map((value) => {
      const look = value === moment.value ? "lit" : value < moment.settled ? "done" : "plain";
      return disc("value", look, this.pointOfValue(value, moment), value + 1);
    });
    const headings = [
      label({ x: 0, y: ROWS.table }, SAYS.table, "start"),
      label({ x: 0, y: ROWS.values }, SAYS.values, "start"),
      label({ x: 0, y: ROWS.root }, n > 1 && SAYS.tree, "start"),
      label({ x: 0, y: placesY }, "A", "start"),
      label({ x: 0, y: placesY + 32 }, SAYS.place, "start"),
      label({ x: 0, y: placesY + 66 }, SAYS.answer, "start"),
    ];
    const focusX = moment.value === undefined ? 0 : this.pointOfValue(moment.value, moment).x;
    return canvas({ width: LABELS_WIDTH + COLUMN * n, height: placesY + 86 }, focusX, [
      ...headings,
      ...this.drawTree(moment),
      ...range(n).flatMap((column) => this.drawColumn(column, moment)),
      ...values,
    ]);
  }
}

export function inversionsSteps(trace: InversionsTrace): Step[] {
  return new Picture(trace).steps();
}

// Values drop into free places, down a tree that counts them. The engine has said which place each
// value takes; the path is the way from the root to that place.
import type { InversionsTrace } from "../engine";
import { say, sentences } from "../language";
import { at, box, canvas, disc, label, line, range, stepsOf } from "./drawing";
import type { Look, Point, Scene, Step } from "./drawing";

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
  /** The free places that it has still to skip, and the branch that it has just looked at. */
  skip?: number;
  seen?: Branch;
}

const LABELS_WIDTH = 76;
const COLUMN = 44;
const LEVEL = 46;
const COUNT = { width: 26, height: 24 };
const ROWS = { table: 20, values: 60, skip: 94, root: 120 };

const SAYS = {
  start: say(
    "First rebuild the permutation A. Its values go in from the smallest up, so every place that is still free will hold a greater value.",
    "Сначала восстановим перестановку A. Числа ставим по возрастанию, поэтому все места, которые ещё свободны, достанутся бо́льшим числам.",
  ),
  idea: say(
    "A tree finds a free place quickly: each node counts the free places below it. The C++ and Python solutions keep such counts in a Fenwick tree.",
    "Быстро найти свободное место помогает дерево: каждый узел считает свободные места под собой. В решениях на C++ и Python такие счётчики хранит дерево Фенвика.",
  ),
  pick: (value: number, entry: number) =>
    say(
      `The table has ${entry} for value ${value}. That many greater values stand to its left, so it must skip that many free places.`,
      `Для числа ${value} в таблице записано ${entry}. Столько бо́льших чисел стоит левее него, значит, столько свободных мест нужно пропустить.`,
    ),
  left: (skip: number, free: number) =>
    say(
      `Free places on the left, framed: ${free}. To skip: ${skip}. As ${free} > ${skip}, the place is among them, and the value goes left.`,
      `Свободных мест слева, в рамке: ${free}, а пропустить нужно ${skip}. Так как ${free} > ${skip}, нужное место среди них: идём влево.`,
    ),
  right: (skip: number, free: number) =>
    say(
      `Free places on the left, framed: ${free}. To skip: ${skip}. The value skips them all and goes right, with ${skip - free} more to skip.`,
      `Свободных мест слева, в рамке: ${free}, а пропустить нужно ${skip}. Пропускаем их все и идём вправо; остаётся пропустить ${skip - free}.`,
    ),
  full: say(
    "No place on the left, in the frame, is free. The value goes right.",
    "Слева, в рамке, свободных мест нет: идём вправо.",
  ),
  take: (value: number, place: number) =>
    say(`Value ${value} takes place ${place}.`, `Число ${value} занимает место ${place}.`),
  lower: say(
    "Each count on its path drops by one.",
    "Счётчики на его пути уменьшаются на единицу.",
  ),
  count: (place: number, smaller: number, onRight: number) =>
    say(
      `The answer there counts the smaller values to its right: ${smaller} in all, less ${smaller - onRight} to its left, so entry ${place} is ${onRight}.`,
      `В ответе на этом месте стоит количество меньших чисел справа: всего их ${smaller}, слева ${smaller - onRight}, остаётся ${onRight}.`,
    ),
  end: (inverse: string) =>
    say(
      `The inverse lists the places of the values: ${inverse}. A smaller value to the right in A is a greater one to the left there, so the bottom row is its table.`,
      `Обратная перестановка — это места чисел: ${inverse}. Меньшему числу справа в A отвечает большее слева в обратной, поэтому нижняя строка и есть её таблица.`,
    ),
  skip: (skip: number) => say(`to skip: ${skip}`, `пропустить: ${skip}`),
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

  scenes(): Scene<Moment>[] {
    const intro = this.n > 1 ? [SAYS.start, SAYS.idea] : [SAYS.start];
    const inverse = this.trace.places.map((place) => place + 1).join(" ");
    return [
      ...intro.map((sentence): Scene<Moment> => [sentence, { settled: 0, path: [] }]),
      ...range(this.n).flatMap((value) => this.scenesOfValue(value)),
      [SAYS.end(inverse), { settled: this.n, path: [] }],
    ];
  }

  private scenesOfValue(value: number): Scene<Moment>[] {
    const place = at(this.trace.places, value);
    const path = this.branches.filter((branch) => holds(branch, place));
    let skip = at(this.trace.table, value);
    const moment = { settled: value, value, path: path.slice(0, 1), skip };
    const scenes: Scene<Moment>[] = [[SAYS.pick(value + 1, skip), moment]];
    for (const { halves, depth } of path) {
      if (!halves) break;
      const [seen] = halves;
      const free = this.freePlaces(seen, value);
      const goesLeft = holds(seen, place);
      const sentence = free === 0 ? SAYS.full : (goesLeft ? SAYS.left : SAYS.right)(skip, free);
      if (!goesLeft) skip -= free;
      scenes.push([sentence, { ...moment, path: path.slice(0, depth + 2), skip, seen }]);
    }
    const count = SAYS.count(place + 1, value, at(this.trace.answer, place));
    const landing = sentences(SAYS.take(value + 1, place + 1), this.n > 1 && SAYS.lower, count);
    return [...scenes, [landing, { settled: value + 1, value, path }]];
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
    const branch = at(path, path.length - 1);
    const { x, y } = this.pointOf(branch);
    if (!branch.halves) return { x, y };
    // It stands beside the node, away from the edge by which it came.
    return { x: x + (path.at(-2)?.first === branch.first ? -30 : 30), y };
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
      return box("count", look, this.pointOf(fork), free, COUNT);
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
      box("entry", entryLook, { x, y: ROWS.table }, at(this.trace.table, column)),
      box("place", isReached ? "lit" : "plain", { x, y: this.placesY }, "", {
        width: 36,
        height: 36,
      }),
      label({ x, y: this.placesY + 32 }, column + 1),
      box("answer", answerLook, { x, y: this.placesY + 66 }, answer),
    ];
  }

  private drawFrame({ seen }: Moment): SVGElement {
    const branch = seen ?? at(this.branches, 0);
    const size = { width: COLUMN * (branch.end - branch.first), height: COLUMN };
    return box(
      "frame",
      seen ? "plain" : "gone",
      { ...this.pointOf(branch), y: this.placesY },
      "",
      size,
    );
  }

  draw(moment: Moment): SVGElement {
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
      label(
        { x: this.columnX((n - 1) / 2), y: ROWS.skip },
        moment.skip !== undefined && SAYS.skip(moment.skip),
      ),
      ...this.drawTree(moment),
      this.drawFrame(moment),
      ...range(n).flatMap((column) => this.drawColumn(column, moment)),
      ...values,
    ]);
  }
}

export function inversionsSteps(trace: InversionsTrace): Step[] {
  const picture = new Picture(trace);
  return stepsOf(picture.scenes(), (moment) => picture.draw(moment));
}

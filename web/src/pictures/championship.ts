// Names repeat until they differ, and sort. The engine has given the final order, and the letter
// that tells each name from the next; the order after any number of letters follows from those.
import type { ChampionshipTrace } from "../engine";
import { say, sentences } from "../language";
import { at, box, canvas, disc, label, line, placed, range, stepsOf } from "./drawing";
import type { Scene, Step } from "./drawing";

interface Moment {
  /** How many letters have been compared, and by how many the teams are sorted. Infinity is all. */
  compared: number;
  sorted: number;
}

const TEAM_X = 28;
const LETTERS_X = 66;
const COLUMN = 26;
const TOP = 46;
const ROW = 38;
const CELL = { width: 23, height: 30 };

const SAYS = {
  rule: say(
    "Of two neighbours x and y, x must come first if x + y is smaller than y + x. A plain sort is not enough: b is smaller than ba, and yet bab is smaller than bba.",
    "Из двух соседей x и y первым должен идти x, если x + y меньше, чем y + x. Обычной сортировки мало: b меньше ba, но bab меньше bba.",
  ),
  start: say(
    "That rule is the same as comparing the names repeated for ever: bababa… is smaller than bbbbbb…. So sort those strings, letter by letter. A bracket joins those still tied.",
    "Это всё равно что сравнивать названия, повторённые без конца: bababa… меньше, чем bbbbbb…. Отсортируем такие строки буква за буквой. Скобка объединяет те, что пока равны.",
  ),
  agree: (letter: number) =>
    say(
      `Within each bracket, the names agree up to letter ${letter}.`,
      `Внутри каждой скобки названия совпадают до ${letter}-й буквы включительно.`,
    ),
  repeat: say(
    "A name that has run out starts again.",
    "Название, которое закончилось, повторяется с начала.",
  ),
  differ: (letter: number) =>
    say(`At letter ${letter}, names differ.`, `На ${letter}-й букве названия расходятся.`),
  sort: (order: string) =>
    say(`Sort them by that letter: ${order}.`, `Сортируем их по этой букве: ${order}.`),
  goOn: say(
    "Names that are still tied go on to the next letters.",
    "Названия, которые пока совпадают, сравниваем дальше.",
  ),
  ties: say(
    "Names that share a bracket never differ, so any order of them is right.",
    "Названия в одной скобке не различаются никогда, поэтому их порядок может быть любым.",
  ),
  end: (teams: string) =>
    say(
      `The teams' numbers, from top to bottom, are the answer: ${teams}.`,
      `Номера команд сверху вниз и есть ответ: ${teams}.`,
    ),
  team: say("team", "№"),
};

class Picture {
  private readonly names: string[][];
  /** For each team, the last letter that must be shown. */
  private readonly needed: number[];

  constructor(private readonly trace: ChampionshipTrace) {
    this.names = trace.names.map((name) => Array.from(name));
    this.needed = this.names.map((_, team) => this.lettersNeeded(team));
  }

  scenes(): Scene<Moment>[] {
    const { answer, decidingLetters } = this.trace;
    const letters = [...new Set(decidingLetters)]
      .filter((letter) => letter > 0)
      .sort((a, b) => a - b);
    const end = sentences(
      decidingLetters.includes(0) && SAYS.ties,
      SAYS.end(answer.map((team) => team + 1).join(" ")),
    );
    return [
      [SAYS.rule, { compared: 0, sorted: 0 }],
      [SAYS.start, { compared: 0, sorted: 0 }],
      ...letters.flatMap((letter, index) => this.scenesOfLetter(letter, letters[index - 1] ?? 0)),
      [end, { compared: Infinity, sorted: Infinity }],
    ];
  }

  private scenesOfLetter(letter: number, previous: number): Scene<Moment>[] {
    const groups = this.groupsSplitBy(letter);
    const orders = groups.map((group) => {
      const letters = new Set(group.map((team) => this.letterOf(team, letter)));
      return [...letters].join(" < ");
    });
    const looking = sentences(
      letter > 1 && SAYS.agree(letter - 1),
      groups.flat().some((team) => at(this.names, team).length < letter) && SAYS.repeat,
      SAYS.differ(letter),
    );
    const goesOn = this.trace.decidingLetters.some((later) => later > letter);
    const sorting = sentences(SAYS.sort(orders.join("; ")), goesOn && SAYS.goOn);
    return [
      [looking, { compared: letter, sorted: previous }],
      [sorting, { compared: letter, sorted: letter }],
    ];
  }

  /** The teams that agree on this many letters, in their final order. */
  private groupsAfter(letters: number): number[][] {
    const { answer, decidingLetters } = this.trace;
    const cuts = decidingLetters.flatMap((letter, place) =>
      letter > 0 && letter <= letters ? [place + 1] : [],
    );
    return [0, ...cuts].map((first, index) => answer.slice(first, cuts[index]));
  }

  private groupsSplitBy(letter: number): number[][] {
    const sizeAfter = (team: number): number => this.groupOf(team, letter).length;
    return this.groupsAfter(letter - 1).filter((group) => sizeAfter(at(group, 0)) < group.length);
  }

  private groupOf(team: number, letters: number): number[] {
    return this.groupsAfter(letters).find((group) => group.includes(team)) ?? [];
  }

  /** Names that never differ are shown as far as the longest of them, to make that plain. */
  private lettersNeeded(team: number): number {
    const equals = this.groupOf(team, Infinity);
    const first = this.trace.answer.indexOf(at(equals, 0));
    const bounds = this.trace.decidingLetters.slice(Math.max(first - 1, 0), first + equals.length);
    return Math.max(...bounds, ...equals.map((equal) => at(this.names, equal).length));
  }

  private letterOf(team: number, letter: number): string {
    const name = at(this.names, team);
    return at(name, (letter - 1) % name.length);
  }

  private letterX(letter: number): number {
    return LETTERS_X + COLUMN * (letter - 1);
  }

  private drawTeam(team: number, row: number, lit: number[], moment: Moment): SVGElement {
    const { length } = at(this.names, team);
    const letters = range(at(this.needed, team)).map((index) => {
      const letter = index + 1;
      const isOwn = letter <= length;
      const isLit = letter === moment.compared && lit.includes(team);
      const usualLook = isOwn ? "plain" : letter <= moment.compared ? "faint" : "gone";
      const look = isLit ? "lit" : usualLook;
      const middle = { x: this.letterX(letter), y: 0 };
      const text = this.letterOf(team, letter);
      return box(isOwn ? "letter" : "letter again", look, middle, text, CELL);
    });
    const isSettled = moment.sorted === Infinity || this.groupOf(team, moment.sorted).length === 1;
    const number = disc("value", isSettled ? "done" : "plain", { x: TEAM_X, y: 0 }, team + 1);
    return placed({ x: 0, y: TOP + ROW * row }, "team", number, ...letters);
  }

  /** One piece for each two neighbouring rows, so that a bracket can break anywhere. */
  private drawBrackets(groups: number[][]): SVGElement[] {
    const isJoinedToNext = groups.flatMap((group) =>
      group.map((_, index) => index + 1 < group.length),
    );
    return isJoinedToNext.map((isJoined, row) =>
      line(isJoined ? "plain" : "gone", `M10 ${TOP + ROW * row}H3v${ROW}H10`),
    );
  }

  draw(moment: Moment): SVGElement {
    const groups = this.groupsAfter(moment.sorted);
    const order = groups.flatMap((group) => [...group].sort((a, b) => a - b));
    const lit = this.groupsSplitBy(moment.compared).flat();
    const columns = Math.max(...this.needed);
    const size = {
      width: this.letterX(columns) + COLUMN / 2,
      height: TOP + ROW * (order.length - 0.5),
    };
    return canvas(size, moment.compared === Infinity ? 0 : this.letterX(moment.compared), [
      label({ x: TEAM_X, y: 12 }, SAYS.team),
      ...range(columns).map((index) => label({ x: this.letterX(index + 1), y: 12 }, index + 1)),
      ...this.drawBrackets(groups),
      ...range(order.length).map((team) => this.drawTeam(team, order.indexOf(team), lit, moment)),
    ]);
  }
}

export function championshipSteps(trace: ChampionshipTrace): Step[] {
  const picture = new Picture(trace);
  return stepsOf(picture.scenes(), (moment) => picture.draw(moment));
}

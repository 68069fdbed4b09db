// The commands of the C program, as functions. Nothing else in the page reads or solves a test.
import type { Problem } from "./materials";
import type { Call, Ending } from "./worker";

/** A message of the program, and the line that it is about, from 1. */
export interface Reason {
  text: string;
  line?: number;
}

/** Without an output, the reasons are faults. With one, they are warnings. */
export interface Result {
  output?: Blob;
  reasons: Reason[];
}

export interface Shape {
  name: string;
  meaning: string;
  /** 1 if its titles repeat, against the statement. */
  repeats: 0 | 1;
}

export interface Description {
  largest: number;
  examples: string[];
  shapes: Shape[];
}

/** In the order of the checker's exit statuses. */
const VERDICTS = ["accepted", "wrongAnswer", "wrongFormat"] as const;

export interface Judgement {
  verdict: (typeof VERDICTS)[number] | "failed";
  reasons: Reason[];
}

// engine/trace.c writes these. Items and places count from 0.

export interface InversionsTrace {
  problem: "inversions";
  table: number[];
  /** The place that each value takes. */
  places: number[];
  answer: number[];
}

export interface ChampionshipTrace {
  problem: "championship";
  names: string[];
  /** For each place but the last: the letter, from 1, that tells it from the next; or 0. */
  decidingLetters: number[];
  answer: number[];
}

export interface CardsTrace {
  problem: "cards";
  titles: string[];
  answer: number[];
}

export type Trace = InversionsTrace | ChampionshipTrace | CardsTrace;

declare const WORKER_SOURCE: string; // from scripts/build.ts

const worker = new Worker(
  URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })),
);
const failureToStart = new Promise<never>((_, reject) => {
  worker.onerror = (event) => reject(new Error(event.message));
});

function run(words: string[], files: Call["files"] = {}): Promise<Ending> {
  const { port1: ours, port2: theirs } = new MessageChannel();
  worker.postMessage({ words, files } satisfies Call, [theirs]);
  const ending = new Promise<Ending>((resolve) => {
    ours.onmessage = ({ data }: MessageEvent<Ending>) => resolve(data);
  });
  return Promise.race([ending, failureToStart]);
}

/** As in "permkit: test:3: ", or "wrong answer output:1: ". */
const HEADING =
  /^(?:permkit:|wrong answer|wrong output format) (?:(?:test|output):(\d+)?:? )?(?:warning: |note: )?/;

/** An indented line explains the message above it. */
function readReasons({ errors }: Ending): Reason[] {
  const messages = errors.split(/\n(?! )/).filter((message) => message !== "");
  return messages.map((message) => {
    const line = HEADING.exec(message)?.[1];
    const text = message.replace(HEADING, "").replaceAll("\n  ", "\n");
    return line ? { text, line: Number(line) } : { text };
  });
}

function readResult(ending: Ending): Result {
  return { output: ending.status === 0 ? ending.output : undefined, reasons: readReasons(ending) };
}

export async function describe(problem: Problem): Promise<Description> {
  const { status, output, errors } = await run(["describe", problem]);
  if (status !== 0) throw new Error(errors);
  const lines = (await output.text()).trimEnd().split("\n");
  type Facts = [{ largest: number }, ...({ example: string } | Shape)[]];
  const [{ largest }, ...facts] = lines.map((line) => JSON.parse(line) as unknown) as Facts;
  const examples = facts.filter((fact) => "example" in fact).map(({ example }) => example);
  return { largest, examples, shapes: facts.filter((fact) => "name" in fact) };
}

export async function solve(problem: Problem, test: Blob): Promise<Result> {
  return readResult(await run(["solve", problem, "test"], { test }));
}

/** What the statement forbids in a test, if anything. */
export async function validate(problem: Problem, test: Blob): Promise<Reason | undefined> {
  return readReasons(await run(["validate", problem, "test"], { test }))[0];
}

/** None for a test that is too large to draw. */
export async function trace(problem: Problem, test: Blob): Promise<Trace | undefined> {
  const { status, output } = await run(["trace", problem, "test"], { test });
  return status === 0 ? (JSON.parse(await output.text()) as Trace) : undefined;
}

export async function check(problem: Problem, test: Blob, output: Blob): Promise<Judgement> {
  const ending = await run(["check", problem, "test", "output"], { test, output });
  return { verdict: VERDICTS[ending.status ?? -1] ?? "failed", reasons: readReasons(ending) };
}

export async function generate(
  problem: Problem,
  shape: string,
  size: bigint,
  seed: bigint,
): Promise<Result> {
  return readResult(
    await run(["generate", problem, `--shape=${shape}`, `--size=${size}`, `--seed=${seed}`]),
  );
}

// What the page takes from problems/ when it is built.
import type { Words } from "./language";

export const PROBLEMS = ["inversions", "championship", "cards"] as const;

export type Problem = (typeof PROBLEMS)[number];

export interface Solution {
  language: string;
  file: string;
  html: string;
}

export interface Materials {
  title: Words;
  statementHtml: Words;
  solutions: Solution[];
}

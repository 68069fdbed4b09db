// What outlasts a reload. A browser may forbid storage, and then nothing does.

/** The first lasts until the tab is closed. */
type Store = "sessionStorage" | "localStorage";

export function remember(store: Store, key: string, text: string): void {
  try {
    window[store].setItem(`permkit-${key}`, text);
  } catch {
    // The page works without.
  }
}

export function recall(store: Store, key: string): string | undefined {
  try {
    return window[store].getItem(`permkit-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

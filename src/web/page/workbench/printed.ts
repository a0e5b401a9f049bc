// What the window's scripts print. It is kept from the start, before the editor has been fetched.

const KEPT = 200;

export const printed = {
  /** The latest. */
  lines: [] as string[],
  onLine: undefined as (() => void) | undefined,
};

/** For the lines of the window's standard error. */
export function hearPrinted(line: string): void {
  if (printed.lines.push(line) > KEPT) printed.lines.shift();
  printed.onLine?.();
}

// What the program says of scripts, as marks on their lines.
import type { Fault } from "../game";
import { plain } from "../notices";
import { _ } from "../words";
import type { Mark } from "./marks";
import { absolute } from "./scripts";
import type { Outcome } from "./tools";

/** What a command has found. */
export interface Report {
  summary: string;
  passed: boolean;
  /** A scenario has a title, and one that passed no message. */
  items: (Mark & { title?: string })[];
  /** Anything else that it printed. */
  text: string;
}

// As in docs/commands.md and docs/testing.md.
interface Checked {
  ok: boolean;
  games: number;
  pieces: number;
  unreached: string[];
  faults: Said[];
  warnings: Said[];
}

interface Said {
  message: string;
  file?: string;
  line?: number;
}

interface Tested {
  passed: number;
  failed: number;
  tests: { name: string; file: string; line: number; failure: string | null }[];
}

function markOf({ message, file = "", line = 0 }: Said, severity: Mark["severity"]): Mark {
  const place = line ? `${file}:${line}: ` : `${file}: `;
  const rest = message.startsWith(place) ? message.slice(place.length) : message;
  return { file: file && absolute(file), line, message: plain(rest), severity };
}

/** A fault in loading may have a line of its message for each of several places. */
export function marksOfFault(fault: Fault): Mark[] {
  return fault.message.split(/\n(?=.*?\.lua:\d+: )/).map((message) => {
    const [, file, line] = /^(.*?\.lua):(\d+): /.exec(message) ?? [];
    return markOf(file ? { message, file, line: Number(line) } : fault, "error");
  });
}

function checked(result: Checked): Omit<Report, "text"> {
  const { ok, games, pieces, faults, warnings, unreached } = result;
  const parts = [
    ok ? _("No faults in %s games of %s pieces in all.", games, pieces) : "",
    ok ? "" : _("Faults: %s.", faults.length),
    warnings[0] ? _("Warnings: %s.", warnings.length) : "",
    ok && unreached[0] ? _("Never called: %s.", unreached.join(", ")) : "",
  ];
  const items = [
    ...faults.map((said) => markOf(said, "error")),
    ...warnings.map((said) => markOf(said, "warning")),
  ];
  return { summary: parts.filter(Boolean).join(" "), passed: ok, items };
}

function tested({ passed, failed, tests }: Tested): Omit<Report, "text"> {
  const items = tests.flatMap(({ name, file, line, failure }) => {
    const said = { message: failure ?? "", file, line };
    if (line > 0) return { ...markOf(said, "error"), title: name };
    return marksOfFault(said); // the file as a whole does not load
  });
  items.sort((a, b) => Number(!a.message) - Number(!b.message));
  return { summary: _("%s passed, %s failed.", passed, failed), passed: failed === 0, items };
}

/** `check` and `test` are to have had --json. */
export function reportOf(command: string, { status, output, errors }: Outcome): Report {
  const text = plain(errors.join("\n"));
  if (command === "check" && output) return { ...checked(JSON.parse(output) as Checked), text };
  if (command === "test" && output) return { ...tested(JSON.parse(output) as Tested), text };
  const passed = status === 0;
  const summary = passed ? _("Done.") : _("It failed.");
  return { summary, passed, items: [], text: plain([output, ...errors].join("\n").trim()) };
}

// The tutorial's steps and the cookbook's recipes, read from the docs and shown above the editor.
import cookbook from "../../../../docs/cookbook.md";
import tutorial from "../../../../docs/tutorial.md";
import { element } from "../dom";
import { _, caption } from "../words";
import { prose } from "./prose";

/** A whole file, which has its name in its first line. */
export interface Listing {
  name: string;
  text: string;
}

export interface Lesson {
  title: string;
  /** All of its book, in order. */
  book: Lesson[];
  /** Markdown, listings, and the words of commands after `mino`. */
  parts: (string | Listing | string[])[];
}

function partsOf(text: string): Lesson["parts"] {
  return text.split(/^```/m).flatMap((piece, place): Lesson["parts"] => {
    if (place % 2 === 0) return [piece];
    const name = /^lua\n-- (\S+\.lua)\n/.exec(piece)?.[1];
    if (name) return [{ name, text: piece.slice("lua\n".length) }];
    const commands = piece.matchAll(/^\$ mino ([^#\n]*)/gm);
    return Array.from(commands, ([, words = ""]) => words.trim().split(/ +/));
  });
}

function read(text: string, heading: string): Lesson[] {
  const book: Lesson[] = [];
  for (const section of text.split(/^(?=#+ \w)/m)) {
    const [, level, title = "", body = ""] = /^(#+) (.*)([^]*)/.exec(section) ?? [];
    if (level === heading) book.push({ title, book, parts: partsOf(body) });
  }
  return book;
}

export const TUTORIAL = read(tutorial, "##");
export const RECIPES = read(cookbook, "###");

const listingsIn = ({ parts }: Lesson) =>
  parts.filter((part) => typeof part === "object" && "text" in part);

export const commandsIn = ({ parts }: Lesson) => parts.filter((part) => Array.isArray(part));

/** Whether a text is one of the docs', unchanged. */
export const isListing = (text: string) =>
  [...TUTORIAL, ...RECIPES].flatMap(listingsIn).some((listing) => listing.text === text);

/** The files that a lesson starts from: those of earlier steps that it speaks of, as they were left,
 * and then its own first listing. */
export function startOf(lesson: Lesson): Listing[] {
  const words = JSON.stringify(lesson.parts);
  const earlier = lesson.book.slice(0, lesson.book.indexOf(lesson)).flatMap(listingsIn);
  const all = [
    ...earlier.filter(({ name }) => words.includes(name)),
    ...listingsIn(lesson).slice(0, 1),
  ];
  return all.filter((listing) => all.findLast(({ name }) => name === listing.name) === listing);
}

/** What the buttons of a lesson do. */
export interface Pupil {
  start(lesson: Lesson): unknown;
  use(listing: Listing): unknown;
  run(words: string[]): unknown;
}

export class LessonPane {
  readonly dom = element("section", { className: "panel lesson", hidden: true });
  private readonly title = element("h2", { lang: "en" });
  private readonly body = element("div", { className: "body", tabIndex: 0 });
  private readonly back = caption(element("button", {}, "‹"), "Previous step", "aria-label");
  private readonly on = caption(element("button", {}, "›"), "Next step", "aria-label");

  constructor(
    private readonly pupil: Pupil,
    closed: () => void,
  ) {
    const close = caption(element("button", {}, "×"), "Close", "aria-label");
    close.onclick = () => {
      this.dom.hidden = true;
      closed();
    };
    const head = element("div", { className: "head" }, this.title, this.back, this.on, close);
    caption(this.dom, "Lesson", "aria-label").append(head, this.body);
  }

  show(lesson: Lesson): void {
    const { book, title, parts } = lesson;
    const place = book.indexOf(lesson);
    this.title.textContent = `${place + 1}/${book.length}  ${title}`;
    for (const [button, other] of [
      [this.back, book[place - 1]],
      [this.on, book[place + 1]],
    ] as const) {
      button.disabled = !other;
      button.onclick = () => other && this.pupil.start(other);
    }
    const note = _("Here a file is saved as you type, and each command has a button.");
    const notes = lesson === TUTORIAL[0] ? [element("p", { className: "note" }, note)] : [];
    this.body.replaceChildren(...notes, ...parts.flatMap((part) => this.draw(part)));
    this.dom.hidden = false;
    this.body.scrollTo(0, 0);
  }

  private draw(part: Lesson["parts"][number]): HTMLElement[] {
    if (typeof part === "string") return prose(part).map((it) => Object.assign(it, { lang: "en" }));
    if (Array.isArray(part)) {
      const run = element("button", { onclick: () => this.pupil.run(part) }, _("Run"));
      const words = element("code", {}, `mino ${part.join(" ")}`);
      return [element("div", { className: "block" }, words, run)];
    }
    const use = element("button", { onclick: () => this.pupil.use(part) }, _("Use this"));
    const listing = element("details", { open: part.text.split("\n").length < 6 });
    listing.append(element("summary", {}, part.name), element("pre", {}, part.text));
    return [element("div", { className: "block" }, listing, use)];
  }
}

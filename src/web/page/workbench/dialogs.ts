// The editor's questions: a choice from a list, yes or no, and a name.
import { element } from "../dom";
import { _ } from "../words";

export interface Choice {
  label: string;
  detail?: string;
  act(): unknown;
}

export type Group = [title: string, choices: Choice[]];

const FEW = 10; // choices, which need no search

/** A modal dialog that is gone once it is closed: by Escape, its button or a click beside it. */
function dialog(title: string, ...children: Node[]): HTMLDialogElement {
  const close = element("button", { ariaLabel: _("Close") }, "×");
  const head = element("div", { className: "head" }, element("h2", {}, title), close);
  const made = element("dialog", { className: "question", ariaLabel: title });
  made.append(element("div", {}, head, ...children));
  close.onclick = () => made.close();
  made.onclick = ({ target }) => {
    if (target === made) made.close();
  };
  made.addEventListener("close", () => made.remove());
  document.body.append(made);
  made.showModal();
  return made;
}

/** Typing narrows a long list, the arrows go through it, and Enter takes the first. */
export function choose(title: string, groups: Group[]): void {
  const search = element("input", { type: "search", placeholder: _("Find"), ariaLabel: _("Find") });
  const list = element("div", { className: "choices" });
  const buttons = () => [...list.querySelectorAll("button")];
  const button = (choice: Choice) => {
    const detail = element("small", {}, choice.detail ?? "");
    const made = element("button", {}, element("span", {}, choice.label), detail);
    made.onclick = () => {
      shown.close();
      choice.act();
    };
    return made;
  };
  const fill = () => {
    const has = (text = "") => text.toLowerCase().includes(search.value.trim().toLowerCase());
    const named = groups.some(([, choices]) => choices.some(({ label }) => has(label)));
    const sections = groups.flatMap(([name, choices]) => {
      const found = choices.filter(({ label, detail }) => has(named ? label : detail));
      const heading = name && found[0] ? [element("h3", {}, name)] : [];
      return [...heading, ...found.map(button)];
    });
    list.replaceChildren(...sections);
  };
  search.oninput = fill;
  fill();
  search.hidden = buttons().length <= FEW;
  const shown = dialog(title, search, list);
  // On a phone the search would bring up a keyboard, which would hide the list.
  (search.hidden || matchMedia("(pointer: coarse)").matches ? buttons()[0] : search)?.focus();
  shown.onkeydown = (event) => {
    const stops = [search, ...buttons()];
    const place = stops.findIndex((stop) => stop === event.target);
    if (event.key === "ArrowDown") stops[Math.max(place, 0) + 1]?.focus();
    else if (event.key === "ArrowUp") stops[place - 1]?.focus();
    else if (event.key === "Enter" && place === 0 && !event.isComposing) stops[1]?.click();
    else return;
    event.preventDefault();
  };
}

export function confirm(question: string, yes: string, act: () => void): void {
  const agree = element("button", { className: "main" }, yes);
  const refuse = element("button", {}, _("Cancel"));
  const shown = dialog(question, element("div", { className: "answers" }, refuse, agree));
  refuse.onclick = () => shown.close();
  agree.onclick = () => {
    shown.close();
    act();
  };
  refuse.focus();
}

/** `take` gives what is wrong with a name, or else acts on it. */
export function askName(title: string, value: string, take: (name: string) => string | undefined) {
  const input = element("input", { value, ariaLabel: title, spellcheck: false });
  const problem = element("p", { className: "error", role: "alert" });
  const agree = element("button", { className: "main" }, _("Rename"));
  const shown = dialog(title, input, problem, element("div", { className: "answers" }, agree));
  agree.onclick = () => {
    problem.textContent = take(input.value.trim()) ?? "";
    if (!problem.textContent) shown.close();
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    agree.click();
  };
  input.autocapitalize = "off";
  input.focus();
  input.select();
}

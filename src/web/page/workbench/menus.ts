// The lists behind the editor's buttons.
import { element } from "../dom";
import { nameOf, OWN } from "../files";
import { _ } from "../words";
import type { Bench } from "./bench";
import type { Course } from "./course";
import { type Choice, choose, type Group } from "./dialogs";
import * as filing from "./filing";
import { type Lesson, RECIPES, TUTORIAL } from "./lessons";
import { homeOf, isLinks, isShipped, isTest, shortName } from "./scripts";

function listed({ scripts }: Bench, paths: string[], act: (path: string) => void): Choice[] {
  return paths.map((path) => ({
    label: isShipped(path) ? nameOf(path) : shortName(path),
    detail: scripts.summary(path),
    act: () => act(path),
  }));
}

function pickFiles(bench: Bench): void {
  const input = element("input", { type: "file", multiple: true, accept: ".lua,.po" });
  input.onchange = () => void filing.bringIn(bench, [...(input.files ?? [])]);
  input.click();
}

export function browse(bench: Bench): void {
  const { scripts } = bench;
  const group = (title: string, paths: string[]): Group => [
    title,
    listed(bench, paths, (path) => bench.open(path)),
  ];
  const linked = bench.game.engine.files.list(OWN).filter(isLinks);
  const links = [...new Set(linked.map(homeOf))].filter((home) => isLinks(home));
  choose(_("Scripts"), [
    group(_("Your own"), scripts.at(OWN)),
    ["", [{ label: _("Open from this device…"), act: () => pickFiles(bench) }]],
    ...links.map((home) => group(_("From the link %s", nameOf(home)), scripts.at(home))),
    group(_("Shipped rule sets"), scripts.shipped("rules")),
    group(_("Shipped modes and mods"), scripts.shipped("mods")),
    group(_("Shipped libraries"), scripts.shipped("lib")),
  ]);
}

export function startSomething(bench: Bench, course: Course): void {
  const { scripts, playing } = bench;
  const lessons = (book: Lesson[]) =>
    book.map((lesson) => ({ label: lesson.title, act: () => course.start(lesson) }));
  const copy = (path: string) => {
    const inPlay = playing.files.includes(path);
    bench.open(path);
    filing.copyShipped(bench);
    if (!inPlay) playing.start(bench.editor.path);
  };
  const blank = {
    label: _("A blank mod"),
    detail: _(
      "On top of %s",
      playing.stack[0] ? (bench.game.status.rules?.name ?? "") : "Guideline",
    ),
    act: () => filing.newMod(bench),
  };
  const shipped = [...scripts.shipped("rules"), ...scripts.shipped("mods")];
  choose(_("Start from"), [
    ["", [blank]],
    [_("A step of the tutorial"), lessons(TUTORIAL)],
    [_("A recipe"), lessons(RECIPES)],
    [_("A copy of a shipped script"), listed(bench, shipped, copy)],
  ]);
}

export function fileActions(bench: Bench): void {
  const { editor, playing } = bench;
  const { path } = editor;
  const own = !isShipped(path);
  const isRules = path.endsWith(".lua") && !isTest(path) && !bench.scripts.isModule(path);
  const item = (offered: boolean, label: string, act: () => unknown, detail?: string) =>
    offered ? [{ label, act, detail }] : [];
  const actions = [
    item(true, _("Save to this device"), () => filing.save(bench), "Ctrl+Shift+S"),
    item(isRules, _("Start a scenario test"), () => filing.newTest(bench)),
    item(own, _("Rename"), () => filing.rename(bench)),
    item(own, _("Delete"), () => filing.remove(bench)),
    item(!playing.files.includes(path), _("Close its tab"), () => bench.close(path)),
    item(true, _("Find"), () => editor.command("find"), "Ctrl+F"),
    item(true, _("Undo typing"), () => editor.command("undo"), "Ctrl+Z"),
    item(true, _("Redo typing"), () => editor.command("redo"), "Ctrl+Shift+Z"),
  ];
  choose(shortName(path), [["", actions.flat()]]);
}

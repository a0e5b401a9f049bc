// The editor beside the game, with real typing.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import * as web from "./browser.mjs";

const { browserTest, native, press, read, state, stateWith, until, write } = web;

const click = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const status = (page) => page.evaluate(() => window.mino.status);
const texts = (page, selector) => page.locator(selector).allTextContents();
const own = async (page) => (await web.list(page, "/mino")).filter((it) => /\.(lua|po)$/.test(it));

const shows = (page, selector, pattern) =>
  until(
    async () => pattern.test((await texts(page, selector)).join("\n")),
    `${selector} ${pattern}`,
  );

const showsFile = (page, name) =>
  until(async () => (await texts(page, "[role=tab][aria-selected=true]"))[0] === name, name);

const playsStack = (page, ...paths) =>
  until(async () => (await status(page)).rules?.stack.join() === paths.join(), paths.join());

/** Picks from the list that a button opens. */
async function pick(page, button, choice) {
  await click(page, button);
  await page.locator(".choices span").getByText(choice, { exact: true }).click();
}

/** Replaces the text as a paste would. The cursor is left at a "|", if there is one. */
async function put(page, text) {
  await page.locator(".cm-content").focus();
  const [before, after = ""] = text.split("|");
  await press(page, "Control+a");
  await page.keyboard.insertText(after || " ");
  await press(page, ...(after ? ["Control+Home"] : ["Control+a"]));
  await page.keyboard.insertText(before);
}

/** Each message in the editor, with the text of the line that it stands under. */
const marks = (page) =>
  page.locator(".mark").evaluateAll((all) =>
    all.map((mark) => {
      let line = mark;
      while (!line.matches(".cm-line")) line = line.previousElementSibling;
      return `${line.textContent.trim()} <- ${mark.textContent}`;
    }),
  );

const marked = (page, pattern) =>
  until(async () => pattern.test((await marks(page)).join("\n")), `a mark ${pattern}`);

/** A page that plays a script of the user's, with the editor on it. */
async function editing(open, text) {
  const page = await open();
  await write(page, "/mino/a.lua", text);
  await web.play(page, "a.lua");
  await page.click("#code");
  await showsFile(page, "a.lua");
  return page;
}

/** The board's width, by how far a piece goes to the right. It leaves the keys with the game. */
async function reaches(page, column) {
  await until(async () => {
    await press(page, "ArrowRight");
    return Math.max(...(await state(page)).cells.map(([x]) => x)) === column;
  }, `a piece reaches column ${column}`);
}

const NARROW = 'return {\n  extends = "guideline",\n  board = { width = 6 },\n}\n';

browserTest("a typed change applies in mid-game, and outlasts a reload", async ({ open }) => {
  const page = await editing(open, NARROW);
  await click(page, "Play");
  await press(page, "Enter", "Space");
  await stateWith(page, (game) => game.locked === 1);
  await press(page, "Control+Enter");
  await web.titled(page, /Paused/);
  const before = await state(page);

  await page.keyboard.type("-- z x c r u");
  await press(page, "Enter", "ArrowDown", "ArrowDown", "End", ...Array(3).fill("ArrowLeft"));
  await until(async () => (await read(page, "/mino/a.lua")).startsWith("-- z x c r u\n"));
  assert.deepEqual(await state(page).then(({ tick, cells }) => [tick, cells]), [
    before.tick,
    before.cells,
  ]);
  await press(page, "Backspace", "1", "4", "Control+Enter");
  await reaches(page, 13);
  assert.equal((await state(page)).locked, 1);

  await press(page, "Control+Enter", "Control+End");
  await page.evaluate(() =>
    addEventListener("keydown", (event) => (window.lastKey = event), { capture: true }),
  );
  await page.keyboard.type("-- l");
  await press(page, "Control+s");
  assert.ok(
    await page.evaluate(() => window.lastKey.key === "s" && window.lastKey.defaultPrevented),
  );
  await page.keyboard.type("ast");
  await page.reload();
  await showsFile(page, "a.lua");
  assert.match(await read(page, "/mino/a.lua"), /width = 14 [^]*-- last$/);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await web.ready(other);
  await write(other, "/mino/a.lua", "return {} -- from elsewhere");
  await shows(page, ".cm-content", /from elsewhere/);
  await other.close();
  await page.locator(".cm-content").press("Control+z");
  await shows(page, ".cm-content", /-- last/);

  await press(page, "Control+Home", "Tab");
  await until(async () => (await read(page, "/mino/a.lua")).startsWith("  -- z"));
  await press(page, "Escape", "Shift+Tab");
  assert.equal(await page.evaluate(() => document.activeElement.role), "tab");
});

browserTest("a fault is marked at its line until it is cured", async ({ open }) => {
  const page = await editing(open, NARROW);
  await put(
    page,
    'return {\n  extends = "guideline",\n  lock = { dealy = 1 },\n  preview = "a",\n}',
  );
  await marked(
    page,
    /^lock = .* <- lock.dealy: unknown key; did you mean "delay"\?\npreview = .* <- /,
  );
  await until(async () => (await status(page)).fault);

  const hook =
    'return {\n  on = { lock = function()\n    print("<b>hi</b>")\n    error("<img src=x>")\n  end },\n}';
  await put(page, hook);
  await until(async () => !(await status(page)).fault && (await marks(page)).length === 0);
  await press(page, "Control+Enter", "Enter", "Space");
  await marked(page, /^error\("<img src=x>"\) <- .*<img src=x>/);
  await shows(page, ".printed pre", /^<b>hi<\/b>$/);
  await shows(page, ".status", /^a\.lua:4: .*<img src=x>/);

  // Files that are not in play: a layer, and a module, which need not return rules.
  await write(page, "/mino/<i>b.lua", "-- <b>b</b>\nreturn {\n  board = { width = 6 \n");
  await write(page, "/mino/lib/util.lua", "local util = { odd = 1 }\nutil.a.b = 2\nreturn util");
  await pick(page, "Scripts", "lib/util.lua");
  await marked(page, /^util.a.b = 2 <- attempt to index/);
  await put(page, "return { odd = 1 }");
  await until(async () => (await marks(page)).length === 0);
  await pick(page, "Scripts", "<i>b.lua");
  await marked(page, /<- '}' expected/);
  assert.equal(await page.locator("#workbench :is(b, i, img[src])").count(), 0);

  await page.locator(".status button").click();
  await page.getByRole("tab", { name: /^a\.lua/ }).click();
  await put(page, NARROW);
  await until(async () => !(await status(page)).fault && (await marks(page)).length === 0);
});

browserTest("completion and help follow the schema", async ({ open }) => {
  const page = await open();
  await write(page, "/mino/a.lua", "return {}");
  await write(page, "/mino/a_test.lua", "");
  await page.click("#code");
  const offered = async (text) => {
    await put(page, text);
    await press(page, "Control+Space");
    await page.locator(".cm-completionLabel").first().waitFor();
    const labels = await texts(page, ".cm-completionLabel");
    await press(page, "Escape");
    return labels.sort().join(" ");
  };
  const hook = (key, body) => `return { on = { ${key} = function(g, e) ${body} end } }`;

  await pick(page, "Scripts", "a.lua");
  for (const [text, labels] of [
    ["return { lock = { |, resets = 1 } }", "delay policy"],
    ["return { pieces = replace { V = { sha| } } }", "shape shapes"],
    ['return { spawn = { place = "|" } }', "above inside"],
    ["return { ghost = | }", "false true"],
    ["return { on = { draw = | } }", "function(game, pen) { }"],
    ['return { extends = { "tgm|" } }', "tgm tgm2 tgm3-kicks"],
    ['local a = require "mino.grav|"', "mino.gravity"],
    ['local lock = require "mino.lock"\nreturn { lock = { policy = lock.step| } }', "step_reset"],
    [hook("lock", "g.timer:|"), "pause resume start stop"],
    [hook("turn", "print(e.|)"), "action from piece to"],
    [hook("draw", "e:m|"), "meter"],
    [hook("lock", "for _, c in ipairs(e.piece:cells()) do print(c.|) end"), "x y"],
    [hook("lock", 'if g.phase == "|" then end'), "clearing entry falling over"],
    [hook("lock", "print(g.rules.board.|)"), "ceiling height hidden width"],
    ["local function f(a, b) print(b.|) end\nreturn { spin = f }", "piece"],
    ["local function f(game) print(game.options.|) end\nreturn { options = { mine = 1 } }", "mine"],
  ])
    assert.equal(await offered(text), labels, text);

  await put(page, "return ");
  await page.keyboard.type("{\nlock = { de");
  await shows(page, ".cm-completionInfo", /What timer:start\(\) counts down/);
  await until(
    async () => (await press(page, "Tab"), / delay = /.test(await page.innerText(".cm-content"))),
  );
  await shows(page, ".cm-completionLabel", /"500ms"/);
  await page.keyboard.type("9, policy = function(game)\nif game then\ngame:lock()\nend\nend");
  await press(page, "Control+s");
  assert.equal(
    await read(page, "/mino/a.lua"),
    "return {\n  lock = { delay = 9, policy = function(game)\n    if game then\n      game:lock()\n    end\n  end}\n}",
  );
  await page.locator(".cm-line").getByText("policy").hover();
  await shows(page, ".cm-tooltip-hover", /Hears what happens to the piece/);

  await pick(page, "Scripts", "a_test.lua");
  assert.equal(await offered('test "a" { expect = { ori| } }'), "orientation");
  assert.equal(await offered('test "a" { layer = { board = { wi| } } }'), "width");
  assert.match(await offered('test "a" { rules = "tgm+./|" }'), /^\.\/a\.lua$/);
});

browserTest("check and test pass, fail and can be stopped", async ({ open }) => {
  const page = await editing(open, NARROW);
  await click(page, "Check");
  writeFileSync(join(web.scratch, "a.lua"), NARROW);
  const { games, pieces } = JSON.parse(native("check", "a.lua", "--json"));
  await shows(page, ".results .head p", RegExp(`^No faults in ${games} games of ${pieces} pieces`));

  await click(page, "Run tests");
  await showsFile(page, "a_test.lua");
  await click(page, "Run tests");
  await shows(page, ".results .head p", /^1 passed, 0 failed/);

  const scenario = (name, locked) =>
    `test "${name}" { rules = "./a.lua", inputs = "drop", expect = { locked = ${locked} },\n` +
    '  layer = { on = { lock = function() print("hello") end } } }\n';
  await put(page, scenario("good", 1) + scenario("<u>bad</u>", 2));
  await press(page, "Control+Enter");
  await shows(page, ".results", /1 passed, 1 failed[^]*<u>bad<\/u>[^]*expected 2, got 1[^]*hello/);
  await page.getByRole("tab", { name: /^a\.lua/ }).click();
  await page.locator(".results li button").first().click();
  await shows(page, ".cm-activeLine", /bad/);
  await marked(page, /^test "<u>bad.* <- .*expected 2, got 1/);

  const endless = `test "10^11 steps" { set = "gravity=0G", inputs = "wait 1000000",
    layer = { on = { tick = function() for _ = 1, 100000 do end end } }, expect = { over = false } }`;
  await put(page, endless);
  await press(page, "Control+Enter");
  await shows(page, ".results .head p", /^Running/);
  await click(page, "Play");
  const { tick } = await state(page);
  await press(page, "Enter", "ArrowLeft");
  await stateWith(page, (game) => game.tick > tick + 10);
  await click(page, "Stop");
  await shows(page, ".results .head p", /^Stopped/);

  await page.getByRole("tab", { name: /^a\.lua/ }).click();
  await put(page, "return {\n  on = { lock = function(game)\n    return game.piece.x\n  end },\n}");
  await click(page, "Check");
  await shows(page, ".results", /Faults: 1[^]*a\.lua:3[^]*game.piece is nil between pieces/);

  await put(page, NARROW);
  await press(page, "Control+Enter", "Enter", "ArrowLeft", "F3", "F9");
  await shows(page, "[role=tab]", /piece_test\.lua/);
});

browserTest("a copy of a shipped script takes its place in mid-game", async ({ open }) => {
  const page = await open();
  const shipped = await read(page, "/scripts/lib/srs.lua");
  await web.play(page, "guideline+marathon");
  await press(page, "Space");
  await stateWith(page, (game) => game.locked === 1);
  await page.click("#code");
  await showsFile(page, "marathon.lua");
  await page.locator(".cm-content").press("Control+Home");
  await page.keyboard.type("-- mine\n");
  await playsStack(page, "/scripts/rules/guideline.lua", "/mino/my-marathon.lua");
  await until(async () =>
    (await read(page, "/mino/my-marathon.lua")).startsWith("-- mine\n-- Gives"),
  );

  // What loads a library is copied with it.
  await page.getByRole("tab", { name: /srs/ }).click();
  await click(page, "Make a copy");
  await playsStack(page, "/mino/my-guideline.lua", "/mino/my-marathon.lua");
  assert.ok((await status(page)).rules.files.includes("/mino/lib/my-srs.lua"));
  assert.equal(await read(page, "/scripts/lib/srs.lua"), shipped);

  await pick(page, "New script", "A blank mod");
  await playsStack(page, "/mino/my-mod.lua");
  await pick(page, "More", "Rename");
  await page.keyboard.type("tgm\n");
  await shows(page, "dialog .error", /named tgm already/);
  await page.locator("dialog input").fill("wide");
  await press(page, "Enter");
  await playsStack(page, "/mino/wide.lua");
  await click(page, "Run tests");
  await shows(page, ".results", /^1 passed, 0 failed[^]*wide_test/);

  await click(page, "Play");
  await press(page, "Enter", "Space");
  assert.equal((await stateWith(page, (game) => game.stats.placed === 1)).locked, 2);
  const replay = await web.downloaded(page, () => page.click("#save"));
  writeFileSync(join(web.scratch, "copy.json"), replay);
  native("replay", "copy.json", "--verify");

  await pick(page, "More", "Delete");
  await click(page, "Cancel");
  assert.ok(await read(page, "/mino/wide.lua"));
  await pick(page, "More", "Delete");
  await click(page, "Delete");
  await playsStack(page, "/mino/my-guideline.lua", "/mino/my-marathon.lua");
  assert.equal(await read(page, "/mino/wide.lua"), undefined);

  await pick(page, "New script", "nes.lua");
  await playsStack(page, "/mino/my-nes.lua");
});

browserTest("every step of the tutorial can be started from", async ({ open }) => {
  const tutorial = readFileSync(join(web.root, "docs/tutorial.md"), "utf8");
  const steps = tutorial.split(/^## /m).slice(1);
  const page = await open();
  await page.click("#code");
  for (const step of steps) {
    for (const path of await own(page))
      await page.evaluate((it) => window.mino.engine.files.remove(it), path);
    await pick(page, "New script", step.split("\n")[0]);
    const [, listing, name = "corners.lua"] = /```lua\n(-- (\S+)\n[^]*?)```/.exec(step) ?? [];
    await showsFile(page, name);
    if (listing) assert.equal(await read(page, `/mino/${name}`), listing);
    if (name === "slow.lua") await marked(page, /did you mean "delay"/);
    else await playsStack(page, `/mino/${name.replace("_test", "")}`);
    if (!name.endsWith("_test.lua")) continue;
    await click(page, "Run");
    await shows(page, ".results .head p", /^3 passed, 0 failed/);
  }

  // A step leaves one's own work alone until it is told otherwise.
  await put(page, "return { name = 'Mine' }");
  await pick(page, "New script", "Give it kicks");
  await shows(page, ".status", /corners.lua has changes of yours/);
  await click(page, "Use this");
  await click(page, "Replace");
  await until(async () => (await status(page)).rules.name === "Corners");
  assert.match(await web.downloaded(page, () => click(page, "Run")), /<svg/);
  await page.locator(".cm-content").press("Control+z");
  await until(async () => (await status(page)).rules.name.includes("Mine"));

  await pick(page, "New script", "Half gravity");
  await playsStack(page, "/scripts/rules/guideline.lua", "/mino/half-gravity.lua");
});

browserTest("files come and go unchanged, and none is overwritten", async ({ open }) => {
  const page = await editing(open, NARROW);
  const choose = async (files) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
    await chooser.setFiles(
      Object.entries(files).map(([name, buffer]) => ({ name, mimeType: "text/plain", buffer })),
    );
  };
  const text = '-- é\nreturn { extends = "guideline", name = "幅", board = { width = 8 } }\n';
  const test =
    'test "t" { rules = "./a.lua", queue = "O", inputs = "+right wait 40",\n  expect = { left = 6 } }\n';
  const files = {
    "a.lua": Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    "a_test.lua": Buffer.from(`\uFEFF${test.replaceAll("\n", "\r\n")}`),
    "a.ja.po": Buffer.from('msgid "幅"\nmsgstr "はば"\n'),
    "binary.lua": Buffer.from([27, 76, 117, 97, 0, 0, 0]),
  };
  await choose(files);
  await playsStack(page, "/mino/a-2.lua");
  assert.match(await web.notice(page), /^binary\.lua: this is binary data/);
  assert.equal(await read(page, "/mino/a.lua"), NARROW);
  assert.equal(await read(page, "/mino/a-2.lua"), text);
  const names = ["a-2.ja.po", "a-2.lua", "a-2_test.lua", "a.lua"];
  assert.deepEqual(
    await own(page),
    names.map((name) => `/mino/${name}`),
  );

  for (const name of ["a-2.lua", "a-2_test.lua"]) {
    await page.getByRole("tab", { name }).click();
    const saved = await web.downloaded(page, () => pick(page, "More", "Save to this device"));
    writeFileSync(join(web.scratch, name), saved);
  }
  assert.match(native("test", "a-2_test.lua"), /^1 passed, 0 failed/);

  await page.click("#share");
  const link = await until(() => page.inputValue("#link"));
  const sent = JSON.parse(native("link", link, "--json")).files;
  assert.deepEqual(sent.map((path) => path.replace(/.*\//, "")).sort(), names.slice(0, 3));
});

browserTest("a link's scripts are edited in place, and can be kept", async ({ open, url }) => {
  writeFileSync(join(web.scratch, "sprint.lua"), 'return { board = { width = require "w" } }\n');
  writeFileSync(join(web.scratch, "w.lua"), "return 6\n");
  const page = await open(native("link", "guideline+./sprint.lua", "--site", url).trim());
  await showsFile(page, "sprint.lua");
  await write(page, "/mino/w.lua", "return 'mine'");
  await page.getByRole("tab", { name: "w.lua" }).first().click();
  await put(page, "return 12");
  await press(page, "Control+Enter");
  await reaches(page, 11);

  await click(page, "Keep as my own");
  await playsStack(page, "/scripts/rules/guideline.lua", "/mino/sprint-2.lua");
  assert.match(await read(page, "/mino/sprint-2.lua"), /require "w-2"/);
  assert.equal(await read(page, "/mino/w-2.lua"), "return 12");
  assert.equal(await read(page, "/mino/w.lua"), "return 'mine'");
});

browserTest("on a phone it lies below the game, in the visitor's language", async ({ profile }) => {
  const page = await (await profile({ ...web.PHONE, locale: "ja-JP" })).open();
  await page.tap("#code");
  await page.getByRole("button", { name: "チュートリアルを始める" }).tap();
  await playsStack(page, "/mino/narrow.lua");
  const [game, editor, more] = await Promise.all(
    ["#canvas", ".editor", ".more"].map((part) => page.locator(part).boundingBox()),
  );
  const { width, height } = web.PHONE.viewport;
  assert.ok(game.height > 150 && game.y + game.height <= editor.y);
  assert.ok(editor.height > 100 && editor.y + editor.height <= height);
  assert.ok(more.x + more.width <= width);
  await page.tap(".cm-content");
  await page.keyboard.type("-- a");
  await until(async () => (await read(page, "/mino/narrow.lua")).includes("-- a"));
  await page.getByRole("tab", { name: /guideline/ }).tap();
  await showsFile(page, "guideline.lua");
  await page.getByRole("button", { name: "プレイ", exact: true }).tap();
  await page.locator("#pad button").first().waitFor();
});

browserTest("a listing that is typed as it is printed comes out so", async ({ open }) => {
  const listing = `return {
  extends = "guideline",
  name = tostring(
    "}"
  ),
  board = {
    width = 6 },
  on = {
    draw = function(game, pen)
      pen:text(1, 1, "hi")
    end,
  },
}`;
  const page = await editing(open, NARROW);
  const holds = (text) => until(async () => (await read(page, "/mino/a.lua")) === text, text);
  await page.getByText("width").hover();
  await page.locator(".cm-tooltip-hover").waitFor();
  await page.locator(".cm-content").focus();
  await page.keyboard.type(" ");
  await page.locator(".cm-tooltip-hover").waitFor({ state: "detached" });
  await press(page, "Control+a");
  await page.keyboard.type(listing.replace(/^ +/gm, ""));
  await holds(listing);

  // One that is lacking goes in.
  await put(page, "return { board = {\n|\n}");
  await page.keyboard.type("}");
  await holds("return { board = {\n}\n}");
});

browserTest("an input method's text is taken once, through pauses", async ({ open }) => {
  const page = await editing(open, NARROW);
  const session = await page.context().newCDPSession(page);
  const starts = (text) => until(async () => (await read(page, "/mino/a.lua")) === text + NARROW);
  await put(page, `-- |\n${NARROW}`);
  for (const text of ["ほ", "ほうき"]) {
    const [selectionStart, selectionEnd] = [text.length, text.length];
    await session.send("Input.imeSetComposition", { text, selectionStart, selectionEnd });
    await starts(`-- ${text}\n`);
  }
  await session.send("Input.insertText", { text: "箒" });
  await starts("-- 箒\n");
});

browserTest("a link's faulty script is shown, and plays once cured", async ({ profile, url }) => {
  const files = { "bad.lua": NARROW.replace('",', '"') };
  const packed = deflateSync(JSON.stringify({ stack: ["bad.lua"], files })).toString("base64url");
  const page = await (await profile(web.PHONE)).open(`${url}#mino1=${packed}`);
  assert.match(await web.notice(page), /^The link did not open: bad\.lua:3: /);
  await marked(page, /^board = .* <- '}' expected/);
  await put(page, NARROW);
  await click(page, "Play");
  await web.titled(page, /^Ready/);
  assert.deepEqual(await texts(page, "#notices p"), []);
});

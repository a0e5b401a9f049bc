// The limits of docs/safety.md hold in the site's program: under node, and in the real window.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as web from "./browser.mjs";
import { wasm } from "./wasm.mjs";

const { browserTest, native, press, stateWith, titled, until, write } = web;

// Whether the steps or the clock run out first can depend on the machine.
const WORK = /mod.lua:1: the script passed the (work|time) limit/;
const TIME = /mod.lua:1: the script passed the time limit of 700 ms/;
const MEMORY = /mod.lua:1: the script passed the memory limit of 32 MB/;
const STRING = /mod.lua:1: a string passed the size limit of 4 MB/;
const DEEP = /mod.lua:1: .*does a function call itself/;
const STRETCH = /the time limit of 5 seconds at a stretch/;

const SPIN = "function() while true do end end";
const HUGE = "setmetatable({}, {__len = function() return 1 << 50 end, __index = type})";
const ZEROS = "local s, t = ('0'):rep(2e6), {} for i = 1, 1000 do t[i] = s end";

const CHIEF = [
  [`while true do pcall(${SPIN}) end`, WORK],
  ["local a, b = ('\\0'):rep(1e6), ('\\0'):rep(1e6) repeat until a < b", TIME],
  ["local t = {} while true do t[#t + 1] = 1 end", MEMORY],
  ["local s = 'x' while true do s = s .. s end", STRING],
  ["while true do print('more') end", WORK],

  // These go deepest into the browser's own stack.
  ["local function f() return ('x'):gsub('.', f) end f()", DEEP],
  ["local function f() assert(pcall(f)) end f()", /mod.lua:1: .*(itself|overflow)/],
  ["local function f() table.sort({ 1, 2 }, f) end f()", DEEP],
  ["local function f() return ('a'):rep(190):gsub(('a?'):rep(190), f) end f()", DEEP],
];

const OTHERS = [
  ["local function f() return f() end f()", WORK],
  [`xpcall(error, ${SPIN})`, WORK],
  [`local c <close> = setmetatable({}, { __close = ${SPIN} }) error()`, WORK],
  ["string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')", WORK],
  ["string.find(('a'):rep(30000), ('a'):rep(15000) .. 'b', 1, true)", WORK],
  ["string.gsub(('('):rep(30000), '%b()', '')", WORK],
  ["string.find(('a'):rep(5000), ('a?'):rep(5000))", /too complex/],
  ["while true do local _ = ('%99.99f'):format(1e308) end", WORK],
  ["string.rep('', 1 << 50)", WORK],
  ["string.rep('', 1 << 32)", WORK],
  ["table.move({}, 1, 1 << 50, 2)", WORK],
  ["table.unpack({}, 1, 1 << 50)", /too many results/],
  ["table.unpack({}, 1, 1 << 32)", /too many results/],
  ["string.format('', table.unpack({}, 1, 5000))", /limit of 1000 values/],
  [`table.insert(${HUGE}, 1, 0)`, /mod.lua:1: the script passed the/],
  [`table.remove(${HUGE}, 1)`, /mod.lua:1: the script passed the/],
  [`table.sort(${HUGE})`, /mod.lua:1: the script passed the/],
  [`table.concat(${HUGE})`, /size limit|time limit/],
  [`${ZEROS} math.max(table.unpack(t))`, WORK],
  [`${ZEROS} utf8.char(table.unpack(t))`, WORK],
  [`${ZEROS} string.format(('%d'):rep(1000), table.unpack(t))`, STRING],
  ["local s = ('x'):rep(1e6) while true do local t = s .. s end", WORK],
  ["pcall(function() local t = {} while true do t = { t } end end)", /(memory|time) limit/],
  ["local t = {} while true do t[{}] = 1 end", /(memory|time) limit/],
  ["string.rep('x', 1 << 40)", STRING],
  ["string.rep('x', (1 << 32) + 1)", STRING],
  ["string.rep('', math.maxinteger, 'x')", STRING],
  ["local s = ('x'):rep(9999) s:gsub('.', s)", STRING],
  [`local s = ('x'):rep(4e6) return ${"s .. ".repeat(150)}s`, STRING],
  ["local function f() return 1 + f() end f()", DEEP],
  ["print(setmetatable({}, { __tostring = print }))", DEEP],
  ["return setmetatable({}, { __index = function(t) return t.x end }).x", DEEP],
];

const AT_LOAD = [
  [`return ${"{".repeat(5000)}`, /nested past the limit/],
  [`return ${"function() return ".repeat(5000)}`, /nested past the limit/],
  [`return { gravity = modify(${SPIN}) }`, WORK],
  ["local function again() return modify(again) end return { gravity = again() }", /limit/],
  ["local t = {} for _ = 1, 1e5 do t = { t } end return { options = { a = t } }", /deep/],
  ["return { extends = './mod.lua' }", /cycle/],
];

const onLock = (body) => `return { on = { lock = function() ${body} end } }`;
const run = (text) => wasm(["run", "./mod.lua", "--inputs", "drop"], { "mod.lua": text });

test("every runaway ends with its message", async () => {
  const inPlay = [...CHIEF, ...OTHERS].map(([body, message]) => [onLock(body), message]);
  for (const [text, message] of [...inPlay, ...AT_LOAD]) {
    const { status, err } = await run(text);
    assert.match(err.slice(-2000), message, `${text.slice(0, 200)} gave ${err.slice(-300)}`);
    assert.equal(status, 1);
  }
});

test("a flood of prints is cut short", async () => {
  const { status, err } = await run(onLock("for _ = 1, 5000 do print() end"));
  assert.deepEqual([status, err.split("\n").length - 1], [0, 1025]);
});

test("the deepest nesting that is allowed runs", async () => {
  const text = `local function f(n) return n == 0 or select(2, assert(pcall(f, n - 1))) end
    return { options = { a = f(170), b = ${"(".repeat(170)}1${")".repeat(170)} } }`;
  assert.equal((await run(text)).status, 0);
});

const faultOf = (page) => until(() => page.evaluate(() => window.mino.refresh().fault?.message));

async function playsOn(page) {
  await web.play(page, "guideline");
  await press(page, "Space");
  await stateWith(page, (game) => game.locked === 1);
  assert.equal(await page.locator("#notices p").count(), 0);
}

browserTest("the window shows a runaway's message, and plays on", async ({ open }) => {
  const page = await open();
  for (const [body, message] of CHIEF) {
    await write(page, "/mino/mod.lua", onLock(body));
    await web.play(page, "mod");
    await press(page, "Space");
    assert.match(await faultOf(page), message, body);
  }
  for (const [text, message] of AT_LOAD) {
    await write(page, "/mino/mod.lua", text);
    assert.match(await page.evaluate(() => window.mino.play("mod")), message);
  }
  await playsOn(page);
});

browserTest("a replay with a thousand slow reloads does not keep the page", async ({ open }) => {
  writeFileSync(join(web.scratch, "slow.lua"), "for _ = 1, 5e6 do end return {}");
  native("run", "./slow.lua", "--inputs", "wait 5", "--record", "slow.json");
  const replay = JSON.parse(readFileSync(join(web.scratch, "slow.json"), "utf8"));
  replay.rules = Array(1000).fill(replay.rules[0]);
  replay.events = Array(999).fill([1, "reload"]);
  const page = await open();
  await write(page, "/slow/a.json", JSON.stringify(replay));
  assert.match(await page.evaluate(() => window.mino.ask("web_watch", "/slow/a.json")), STRETCH);
  await playsOn(page);
});

browserTest("nor does a slow `turn` in the inspector's solver", async ({ profile }) => {
  const { context, open } = await profile();
  await context.addInitScript(web.spyOnText);
  const page = await open();
  const text = `return { extends = "guideline", deal = function() return "J" end, preview = 9,
    turn = function(_, event) for _ = 1, 8e6 do end return event.piece.x + event.piece.y > 0 and event.piece end }`;
  await write(page, "/mino/mod.lua", text);
  await web.play(page, "mod");
  await press(page, "F3", "F10");
  await web.drawn(page, /mod.lua:2: the/);
  await playsOn(page);
});

browserTest("eight seats that fill their memory do not crash the page", async ({ open, url }) => {
  const text = `local kept = {}
    return { extends = "guideline", on = { tick = function(game)
      kept[#kept + 1] = ("x"):rep(3.5e6)
      if #kept == 8 then local s = kept[1] for i = 1, 99 do kept[i] = s .. i end end
    end } }`;
  writeFileSync(join(web.scratch, "mod.lua"), text);
  const seats = Array(7).fill(["--vs", "level1"]).flat();
  const page = await open(native("link", "mod.lua", "--site", url, ...seats).trim());
  await titled(page, /^Ready/);
  await page.focus("#canvas");
  await press(page, "Enter");
  assert.match(await faultOf(page), /memory/);
  await playsOn(page);
});

// The site's program plays as the native one does.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { native, root, scratch } from "./browser.mjs";
import { filesOf, wasm } from "./wasm.mjs";

function nativeRun(words, files = {}) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(scratch, name), text);
  const { status, stdout, stderr } = spawnSync(
    process.env.MINO ?? join(root, "build/mino"),
    words,
    {
      cwd: scratch,
      encoding: "utf8",
      env: { ...process.env, XDG_DATA_HOME: join(scratch, "data") },
    },
  );
  return { status, out: stdout, err: stderr };
}

/** Runs a command in both, which must end and print alike. */
async function alike(words, files) {
  const { status, out, err } = await wasm(words, files);
  assert.deepEqual({ status, out, err }, nativeRun(words, files), words.join(" "));
  return { status, out, err };
}

async function passes(path, files) {
  const { status, out, err } = await wasm(["test", "--tap", path], files);
  assert.equal(status, 0, out.replace(/^ok .*\n/gm, "") + err);
  return out.match(/^ok /gm).length;
}

test("all the scenarios pass", async () => {
  const files = filesOf(root, "tests/rules", "tests/fixtures/corners.lua");
  assert.ok((await passes("tests/rules", files)) > 1800);
});

test("the scenarios of the docs pass", async () => {
  for (const page of ["cookbook", "versus"]) {
    const files = filesOf(join(root, "tests/docs"), `${page}_test.lua`);
    const text = readFileSync(join(root, `docs/${page}.md`), "utf8");
    for (const [, block, name] of text.matchAll(/^```lua\n(-- (.*\.lua)\n[^]*?)^```/gm))
      files[name] = block;
    assert.ok((await passes(`${page}_test.lua`, files)) > 0);
  }
});

/** A bot plays in each, and the other verifies that. Gives the summary. */
async function exchange(stack, ...flags) {
  const words = ["sim", stack, "--games", "1", "--record", "own.json", ...flags];
  const made = await wasm(words);
  const own = nativeRun(words);
  assert.deepEqual([made.status, made.out], [own.status, own.out], stack + made.err);
  if (own.status !== 0) return undefined;

  writeFileSync(join(scratch, "web.json"), made.file("own.json"));
  const files = filesOf(scratch, "own.json", "web.json");
  const [first, second] = Object.values(files).map((bytes) => JSON.parse(bytes));
  second.summary.date = first.summary.date;
  assert.deepEqual(second, first, stack);
  assert.match(first.marks.ticks, /\w/);
  const verified = await wasm(["replay", "own.json", "--json"], files);
  assert.deepEqual([verified.status, verified.out], [0, native("replay", "web.json", "--json")]);
  return first.summary;
}

const shipped = JSON.parse(native("list", "--json"));
const named = (rules) =>
  shipped.filter(({ kind }) => (kind === "rules") === rules).map(({ name }) => name);

// Each rule set takes every fourth layer, unless THOROUGH; so each layer meets three rule sets.
for (const [row, rules] of named(true).entries())
  test(`replays of ${rules} and its layers verify in both directions`, async (context) => {
    const layers = named(false).filter(
      (_, place) => process.env.THOROUGH || (row + place) % 4 === 0,
    );
    const summaries = [];
    for (const stack of [rules, ...layers.map((layer) => `${rules}+${layer}`)])
      summaries.push(await exchange(stack, "--pieces", "30", "--hands", "20", "--seed", `${row}`));
    const played = summaries.filter(Boolean);
    const clearing = played.filter(({ lines }) => lines > 0);
    context.diagnostic(
      `${summaries.length} stacks, ${played.length} played, ${clearing.length} cleared`,
    );
    assert.ok(clearing.length > 0);
  });

test("matches verify in both directions, and bots that look ahead agree", async () => {
  for (const stack of ["guideline+versus", "srs-plus+league", "guideline+sprint+race"]) {
    const seats = ["--bot", "level4", "--vs", "level5", "--vs", "bcts", "--lag", "3 ticks"];
    const { lines } = await exchange(
      stack,
      ...seats,
      "--pieces",
      "60",
      "--jitter",
      "10ms",
      "--hands",
      "12",
    );
    assert.ok(lines > 5);
  }
  assert.ok((await exchange("guideline", "--bot", "lookahead", "--pieces", "40")).lines > 5);
});

test("the replays of the first release end as they did", async () => {
  const fixtures = join(root, "tests/fixtures");
  execFileSync("tar", ["-xJf", join(fixtures, "replays-v1.tar.xz")], { cwd: scratch });
  const expected = readFileSync(join(scratch, "expected.txt"), "utf8").trim().split("\n");
  assert.ok(expected.length >= 180);
  for (const line of expected) {
    const [, name, status, state] = /^(\S+) (.) (.*)/.exec(line);
    const ran = await wasm(["replay", name, "--json"], filesOf(scratch, name));
    const now = JSON.parse(ran.out || "{}");
    assert.doesNotMatch(ran.err, /differs from the recording|summary\./, name);
    assert.deepEqual([ran.status, now], [Number(status), { ...now, ...JSON.parse(state) }], name);
  }
  for (const kind of ["edited", "keys", "nes", "placed"]) {
    const name = `replay-v1-${kind}.json`;
    assert.equal((await alike(["replay", name, "--json"], filesOf(fixtures, name))).status, 0);
  }
});

test("perft counts agree", async () => {
  for (const [stack, queue] of [
    ["guideline", "TIOL"],
    ["srs-plus+big", "TSZ"],
    ["tgm", "JLT"],
    ["nes", "SZIT"],
  ]) {
    const words = ["perft", stack, "--queue", queue, "--json"];
    const { nodes } = JSON.parse((await wasm(words)).out);
    assert.ok(nodes > 100);
    assert.equal(nodes, JSON.parse(native(...words)).nodes, stack);
  }
});

const script = (text) => alike(["run", "./a.lua", "--inputs", "drop"], { "a.lua": text });

test("the work limit strikes at the same step", async () => {
  for (const size of [100, 1003]) {
    const { err } = await script(`return { on = { lock = function()
      local long = ("x"):rep(${size})
      for _ = 1, 18 do string.rep("", 1000000) end
      for i = 1, math.huge do local _ = long .. i % 10 if i % 500 == 0 then print(i) end end
    end } }`);
    assert.match(err, /^1000$[^]*work limit/m);
    assert.doesNotMatch(err, /left out/);
  }
});

test("tables with holes, numbers' text and huge places in a string agree", async () => {
  const { status, err } = await script(`
    local lengths = {}
    for i = 1, 200 do
      local t = {}
      for j = 1, 30 do
        t[math.random(12)], t["k" .. math.random(9)] = j % 3 > 0 or nil, j % 2 > 0 or nil
      end
      lengths[i] = #t
    end
    print(table.concat(lengths))
    print(1 / 3, 1e15, 2 ^ 63, -1 / 0, 5e-324, math.mininteger, tonumber("0x1.8p3"), 7 // 0.0)
    print(("%5.2f %.30f %g %x %q %a"):format(2.675, 0.1, 1e-5, -1, 0.1, 1.5))
    print(("abc"):sub(1 << 32), ("abc"):find("b", (1 << 32) + 1), ("abc"):byte((1 << 32) + 1))
    print(("abc"):sub(-1 << 32, 1 << 32), pcall(utf8.offset, "abc", 1, (1 << 32) + 1))
    return {}`);
  assert.equal(status, 0, err);
});

test("what `mino check` lets pass of arithmetic agrees to the last bit", async () => {
  const { status, err } = await script(`
    local sum = 0
    for i = 1, 5000 do
      local x, y = math.random() * 100, math.random() * 7
      for _, z in ipairs { x ^ 2, 2 ^ (i % 99 - 50), 7 ^ (i % 18), math.sqrt(x), math.fmod(x, y),
        -x % y, math.deg(x), math.rad(x), x * y + x } do
        while z ~= 0 and z < 2 ^ 53 do z = z * 2 ^ 9 end
        while z >= 2 ^ 63 do z = z / 2 end
        sum = sum * 31 + math.tointeger(z)
      end
    end
    print(sum)
    return {}`);
  assert.equal(status, 0, err);
});

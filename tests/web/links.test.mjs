// Links between browsers, and to and from the native program.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as web from "./browser.mjs";

const { browserTest, native, press, read, state, stateWith, titled, until, write } = web;
const narrow = (width) =>
  `return { extends = "guideline", name = "<img src=x> 狭い", board = { width = ${width} } }`;

async function share(page, choice) {
  await page.click("#share");
  const made = () => page.inputValue("#link");
  let link = await until(made);
  if (choice) {
    await page.getByLabel(choice).check();
    link = await until(async () => (await made()) !== link && made());
  }
  await page.getByRole("button", { name: "Done" }).click();
  return link;
}

function nativeLink(url, text, ...flags) {
  writeFileSync(join(web.scratch, "mod.lua"), text);
  return native("link", "mod.lua", "--site", url, ...flags).trim();
}

async function dropOne(page) {
  await titled(page, /^Ready/);
  await page.focus("#canvas");
  await press(page, "Enter");
  const { locked } = await stateWith(page, (game) => game.tick > 0);
  await press(page, "Space");
  return stateWith(page, (game) => game.locked > locked);
}

browserTest("a link plays in a fresh profile, beside its source", async (world) => {
  const { open } = await world.profile({ permissions: ["clipboard-read", "clipboard-write"] });
  const author = await open();
  await write(author, "/mino/narrow.lua", narrow(6));
  await web.play(author, "narrow");
  const link = await share(author);
  assert.ok(link.startsWith(`${world.url}#`) && link.length < 400, link);
  assert.equal(await author.evaluate(() => navigator.clipboard.readText()), link);

  const visitor = await world.open(link);
  await titled(visitor, /^Ready - <img src=x> 狭い/);
  await visitor.locator("#workbench").getByText("width = 6").waitFor();
  assert.equal(await visitor.evaluate(() => document.activeElement.id), "canvas");
  assert.equal((await dropOne(visitor)).board[0].length, 6);
  await visitor.click("#share");
  assert.equal(await visitor.textContent("dialog h2"), "<img src=x> 狭い");
  assert.ok(world.requests.every((path) => !path.includes(link.slice(-20))));
});

browserTest("a position and a replay travel too", async ({ open }) => {
  const author = await open();
  await write(author, "/mino/narrow.lua", narrow(7));
  await author.evaluate(() => window.mino.play("narrow"));
  await dropOne(author);
  const position = await share(author, "this position");
  const replay = await share(author, "the replay");
  const then = await state(author);

  const now = await stateWith(await open(position), Boolean);
  assert.deepEqual([now.board, now.piece, now.next], [then.board, then.piece, then.next]);
  const watched = await stateWith(await open(replay), (game) => game.tick === then.tick);
  assert.deepEqual(watched, then);
  assert.deepEqual(JSON.parse(native("replay", replay, "--json")), then);
});

browserTest("a native link opens, and overwrites nothing", async ({ open, url }) => {
  const link = nativeLink(url, narrow(8), "--queue", "IO");
  const page = await open();
  await write(page, "/mino/mod.lua", narrow(5));
  await write(page, "/mino/guideline.lua", 'error("the visitor\'s own")');
  await page.goto(link); // only the fragment changes
  assert.deepEqual((await dropOne(page)).board, ["..IIII.."]);
  assert.equal(await read(page, "/mino/mod.lua"), narrow(5));

  // An edit takes the link out of the address, and outlasts opening it again.
  const [path] = await page.evaluate(() => window.mino.status.rules.stack);
  assert.equal(page.url(), link);
  await write(page, path, narrow(9));
  await until(() => page.url() === url);
  await stateWith(page, (game) => game.board[0].length === 9);
  await page.goto(link);
  assert.deepEqual((await dropOne(page)).board, ["..IIII.."]);
  assert.equal(await read(page, path), narrow(9));
});

browserTest(
  "a runaway script in a link is stopped, and the page goes on",
  async ({ open, url }) => {
    const script = "return { on = { lock = function()\n  while true do end\nend } }";
    const page = await open(nativeLink(url, script));
    await titled(page, /^Ready/);
    await press(page, "Enter");
    await stateWith(page, (game) => game.tick > 0);
    await press(page, "Space");
    const fault = await until(() => page.evaluate(() => window.mino.status.fault));
    assert.match(fault.message, /mod\.lua:2: the script passed the (work|time) limit/);
    await web.play(page, "default");
  },
);

browserTest("a damaged link says what is wrong, and leaves a game", async ({ open, url }) => {
  const link = nativeLink(url, narrow(8));
  const page = await open(link.slice(0, -12));
  assert.match(await web.notice(page), /^The link did not open: .*cut short/);
  await titled(page, /^Home/);
  assert.deepEqual(await web.list(page, "/mino/links"), []);
  await page.goto(link);
  await titled(page, /^Ready/);
  assert.equal(await page.locator("#notices p").count(), 0);
});

// A phone, with real touches.
import assert from "node:assert/strict";
import * as web from "./browser.mjs";

const { browserTest, PHONE, stateWith, titled, until } = web;
const left = (game) => Math.min(...game.cells.map(([x]) => x));

async function phone(profile) {
  const { context, open } = await profile(PHONE);
  const page = await open();
  const session = await context.newCDPSession(page);
  const button = (name) => page.locator("#pad").getByRole("button", { name, exact: true });
  const middle = async (name) => {
    const { x, y, width, height } = await button(name).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ id, ...point })),
    });
  return { page, button, middle, touch, session };
}

browserTest("fingers play from the home screen on", async ({ profile }) => {
  const { page, button, middle, touch } = await phone(profile);
  await titled(page, /^Home/);
  await page.tap("#canvas", { position: { x: 195, y: 85 } }); // the last game's tile
  const first = await stateWith(page, (game) => game.tick > 0);
  await button("Move right").tap();
  await stateWith(page, (game) => left(game) === left(first) + 1);

  // One thumb holds a direction while the other drops, and then rolls over to the opposite one.
  const [west, east] = [await middle("Move left"), await middle("Move right")];
  await touch("touchStart", west);
  await stateWith(page, (game) => left(game) === 0);
  await touch("touchStart", west, await middle("Hard drop"));
  await stateWith(page, (game) => game.locked === 1 && game.cells.length && left(game) === 0);
  await touch("touchEnd");
  await touch("touchStart", west);
  await touch("touchMove", east);
  await stateWith(page, (game) => game.cells.some(([x]) => x === 9));
  await touch("touchEnd");

  await button("Menu").tap();
  await titled(page, /^Menu/);
  await button("Down arrow").tap();
  await button("Enter").tap(); // Restart
  await stateWith(page, (game) => game.locked === 0);
  assert.deepEqual(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
});

browserTest("a link names keys only once a keyboard has been used", async ({ profile, url }) => {
  const { context, open } = await profile(PHONE);
  await context.addInitScript(web.spyOnText);
  const page = await open(web.native("link", "guideline", "--site", url).trim());
  const text = () => page.evaluate(() => window.drawn);
  await web.drawn(page, /Press any game button to start /);
  assert.doesNotMatch(await text(), /Ctrl\+V|Esc|Space/);
  await page.keyboard.press("F2");
  await web.drawn(page, /Press any game key to start /);
  assert.match(await text(), / Ctrl\+V /);
});

browserTest("the rules' own buttons are there, and only what they offer", async ({ profile }) => {
  const { page, button } = await phone(profile);
  await web.write(
    page,
    "/mino/zap.lua",
    `return { extends = "nes", buttons = { zap = { label = "<i>Zap</i>", key = "V" } },
       on = { press = function(game, event) game.stats[event.action] = 1 end } }`,
  );
  await page.evaluate(() => window.mino.play("zap"));
  await button("<i>Zap</i>").tap();
  await stateWith(page, (game) => game.tick > 0);
  await button("<i>Zap</i>").tap();
  await stateWith(page, (game) => game.stats.zap === 1);
  assert.equal(await button("Hard drop").count(), 0);
  assert.equal(await button("Hold").count(), 0);
});

browserTest("a thumb that taps on past the end leaves the result up", async ({ profile }) => {
  const { page, button, middle, session } = await phone(profile);
  await web.write(
    page,
    "/mino/low.lua",
    'return { extends = "guideline", board = { height = 4 } }',
  );
  await page.evaluate(() => window.mino.play("low"));
  const place = await middle("Hard drop");
  let timestamp = Date.now() / 1000; // the taps bring their own times, however slow the machine
  const tapAfter = async (seconds) => {
    timestamp += seconds;
    for (const [type, touchPoints] of [
      ["touchStart", [place]],
      ["touchEnd", []],
    ])
      await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  };
  await until(async () => (await tapAfter(0.01), button("Enter").count()));
  for (let tap = 0; tap < 4; tap++) await tapAfter(0.3);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.ok((await web.state(page)).over);
  await tapAfter(1);
  await stateWith(page, (game) => !game.over);
});

browserTest("a swipe scrolls a list, and chooses nothing", async ({ profile }) => {
  const { page, button, touch } = await phone(profile);
  await titled(page, /^Home/);
  for (let row = 0; row < 7; row++) await button("Down arrow").tap();
  await button("Enter").tap();
  await titled(page, /^All games/);
  const picture = async () => (await page.locator("#canvas").screenshot()).toString("base64");
  const before = await until(async () => {
    const still = await picture();
    return still === (await picture()) && still;
  });
  await touch("touchStart", { x: 150, y: 380 });
  for (let y = 360; y > 100; y -= 20) await touch("touchMove", { x: 150, y });
  await touch("touchEnd");
  await until(async () => (await picture()) !== before);
  assert.match(await page.title(), /^All games/);
});

browserTest("the game, the buttons and the editor share any screen", async ({ profile }) => {
  const { page } = await phone(profile);
  await web.play(page, "guideline");
  await page.tap("#code");
  await page.locator(".cm-line").first().waitFor();
  const boxes = async (width, height) => {
    await page.setViewportSize({ width, height });
    const parts = ["#canvas", ".editor", ".more"];
    const [game, editor, more] = await Promise.all(
      parts.map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(more.x + more.width <= width, `the last tool is in sight at ${width} x ${height}`);
    return { game, editor };
  };
  for (const { game } of [await boxes(1024, 768), await boxes(768, 1024)])
    assert.ok(game.width > 400 && game.height > 400, JSON.stringify(game));
  assert.ok((await boxes(360, 640)).editor.height > 220);
  assert.ok((await boxes(360, 340)).editor.height > 135); // with its keyboard out
  await boxes(640, 360);
  await page.setViewportSize({ width: 320, height: 568 });
  for (const part of ["#share", ".more"]) {
    const { x, width } = await page.locator(part).boundingBox();
    assert.ok(x + width <= 320, part);
  }
});

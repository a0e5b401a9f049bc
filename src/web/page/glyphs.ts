// Lines of text for the window, in the browser's fonts.

const SANS = "Inter, system-ui, sans-serif";

/** By Face, in ui/draw/font.h. */
const FACES = [
  [400, SANS],
  [700, SANS],
  [400, "ui-monospace, Menlo, Consolas, monospace"],
] as const;

/** In ems: room above the baseline and in all, for any font that the browser falls back on. */
const ASCENT = 1.05;
const HEIGHT = 1.4;

/** The most pixels in either direction that every browser's canvas and WebGL's textures hold. */
const LARGEST = 4096;

const NO_CHARACTER = 0x10ffff;

let context: CanvasRenderingContext2D | undefined;

function pen(face: number, size: number): CanvasRenderingContext2D {
  if (!context) {
    const canvas = document.createElement("canvas");
    canvas.lang = "ja"; // for the characters that Japanese shares with Chinese
    context = canvas.getContext("2d", { willReadFrequently: true }) ?? undefined;
    if (!context) throw new Error("the browser cannot draw text");
  }
  const [weight, family] = FACES[face] ?? FACES[0];
  context.font = `${weight} ${size}px ${family}`;
  context.fillStyle = "white";
  return context;
}

/** The width, the ascent and the height. */
export function measure(face: number, size: number, text: string): [number, number, number] {
  const width = Math.round(pen(face, size).measureText(text).width);
  return [Math.min(width, LARGEST), Math.ceil(size * ASCENT), Math.ceil(size * HEIGHT)];
}

export function draw(face: number, size: number, text: string): Uint8ClampedArray {
  const [width, ascent, height] = measure(face, size, text);
  const { canvas } = pen(face, size);
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  const brush = pen(face, size); // a new size resets it
  brush.clearRect(0, 0, width, height);
  brush.fillText(text, 0, ascent);
  return brush.getImageData(0, 0, Math.max(1, width), height).data;
}

const known = new Map<number, boolean>();

/** Browsers do not say which characters they lack, but draw them all alike. Fonts cover Unicode in
 * blocks, so one character answers for its 4,096. */
export function hasGlyph(character: number): boolean {
  const picture = (code: number) => draw(0, 12, String.fromCodePoint(code)).join();
  const block = character >> 12;
  if (!known.has(block)) known.set(block, picture(character) !== picture(NO_CHARACTER));
  return known.get(block) === true;
}

// The little Markdown that the docs and the help use, as elements.
import { element } from "../dom";

/** Code, emphasis and links. A link keeps only its words, since the docs are not on the site. */
export function inline(text: string): (Node | string)[] {
  return text.split(/(`[^`]+`|\*\w[^*]*\*|\[[^\]]+\]\([^)]+\))/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    if (piece.startsWith("[")) return piece.slice(1, piece.indexOf("]"));
    return element(piece.startsWith("`") ? "code" : "em", {}, piece.slice(1, -1));
  });
}

/** Paragraphs and lists. */
export function prose(text: string): HTMLElement[] {
  const paragraphs = text.split(/\n{2,}/).map((paragraph) => paragraph.trim());
  return paragraphs.filter(Boolean).map((paragraph) => {
    if (!paragraph.startsWith("- ")) return element("p", {}, ...inline(paragraph));
    const items = paragraph.split(/^- /m).slice(1);
    return element("ul", {}, ...items.map((item) => element("li", {}, ...inline(item))));
  });
}

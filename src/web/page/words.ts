// The page's text, in the window's language and from the same .po files.

let translate = (text: string) => text;
const captions = new Map<WeakRef<Element>, (target: Element) => void>();

/** Translates, and fills each %s with the next value. */
export function _(text: string, ...values: (string | number)[]): string {
  return translate(text).replace(/%s/g, () => String(values.shift()));
}

/** Gives a lasting element its text, or an attribute, now and whenever the language changes. */
export function caption<Target extends Element>(
  target: Target,
  text: string,
  attribute?: string,
): Target {
  const write = (to: Element) => {
    if (attribute) to.setAttribute(attribute, _(text));
    else to.textContent = _(text);
  };
  captions.set(new WeakRef(target), write);
  write(target);
  return target;
}

export function speak(language: string, translator: (text: string) => string): void {
  translate = translator;
  document.documentElement.lang = language.replace("_", "-");
  for (const [reference, write] of captions) {
    const target = reference.deref();
    if (target) write(target);
    else captions.delete(reference);
  }
}

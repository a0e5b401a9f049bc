// What bundle.mjs provides.

/** A digest of the site, for the URLs of its files. */
declare const STAMP: string;

declare module "mino-program" {
  const start: (settings: object) => Promise<unknown>;
  export default start;
}

declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.lua" {
  const text: string;
  export default text;
}

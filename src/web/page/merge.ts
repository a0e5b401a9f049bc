// Joins two tabs' changes to one of the program's JSON files. docs/replays.md has their formats.

type Json = null | boolean | number | string | Json[] | Fields;
interface Fields {
  [key: string]: Json | undefined;
}

const RECORDS_KEPT = 10; // as in format/records.h

/** Each of these bookmarks describes one game, so its fields cannot be mixed. */
const WHOLE = ["last", "unfinished"];

const same = (a?: Json, b?: Json) => JSON.stringify(a) === JSON.stringify(b);
const isFields = (value?: Json): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const items = (list?: Json) => (Array.isArray(list) ? list.filter(isFields) : []);

/** Their games, and those that are new in mine. */
function joinGames(base?: Json, mine?: Json, theirs?: Json): Fields[] {
  const old = new Set([...items(base), ...items(theirs)].map((game) => JSON.stringify(game)));
  return [...items(theirs), ...items(mine).filter((game) => !old.has(JSON.stringify(game)))];
}

function joinTables(base?: Json, mine?: Json, theirs?: Json): Fields[] {
  const tables = new Map([...items(mine), ...items(theirs)].map((table) => [table.key, table]));
  return [...tables].map(([key, table]) => {
    const best = (list?: Json) => items(list).find((other) => other.key === key)?.best;
    const rank = (game: Fields) => (table.race ? Number(game.ticks) : -Number(game.score));
    const games = joinGames(best(base), best(mine), best(theirs));
    return { ...table, best: games.sort((a, b) => rank(a) - rank(b)).slice(0, RECORDS_KEPT) };
  });
}

function join(key: string, base?: Json, mine?: Json, theirs?: Json): Json | undefined {
  if (same(mine, base)) return theirs;
  if (same(theirs, base)) return mine;
  if (key === "tables") return joinTables(base, mine, theirs);
  if (key === "games") return joinGames(base, mine, theirs);
  if (mine === undefined) return theirs; // what I removed is no longer what is there
  if (!isFields(mine) || !isFields(theirs) || WHOLE.includes(key)) return mine;
  const old = isFields(base) ? base : {};
  const keys = Object.keys({ ...theirs, ...mine });
  return Object.fromEntries(keys.map((own) => [own, join(own, old[own], mine[own], theirs[own])]));
}

/** Where both have changed one value, mine wins. Undefined unless the texts are of one such file. */
export function merge(base: string | undefined, mine: string, theirs: string): string | undefined {
  try {
    const [a, b] = [JSON.parse(mine) as Fields, JSON.parse(theirs) as Fields];
    if (a.format === "mino replay" || a.format !== b.format || a.version !== b.version) return;
    return `${JSON.stringify(join("", JSON.parse(base ?? "{}") as Json, a, b), null, 2)}\n`;
  } catch {
    return;
  }
}

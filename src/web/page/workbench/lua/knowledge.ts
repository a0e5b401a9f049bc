// What scripts can use, read from the annotations that are generated from the schema.
import rules from "../../../../../scripts/types/mino.lua";
import sandbox from "../../../../../scripts/types/sandbox.lua";
import scenario from "../../../../../scripts/types/scenario.lua";
import { Reader, type Spot, type Surroundings } from "./reader";
import { Declarations, type Member, named, only, type Type } from "./types";

/** Lua's own libraries, which the annotations leave to the language server. */
const LIBRARIES = {
  math:
    "abs(x) ceil(x) floor(x) fmod(x,y) huge max(x,...) maxinteger min(x,...) mininteger modf(x) " +
    "pi random(low,high) sqrt(x) tointeger(x) type(x)",
  string:
    "byte(text,from,to) char(...) find(text,pattern,from,plain) format(form,...) " +
    "gmatch(text,pattern) gsub(text,pattern,new) len(text) lower(text) match(text,pattern) " +
    "rep(text,count,between) reverse(text) sub(text,from,to) upper(text)",
  table:
    "concat(list,between) insert(list,place,item) move(list,from,to,place) pack(...) " +
    "remove(list,place) sort(list,less) unpack(list)",
};

const libraries = Object.entries(LIBRARIES).flatMap(([library, members]) => [
  `${library} = {}`,
  ...members
    .split(" ")
    .map((it) => (it.includes("(") ? `function ${library}.${it} end` : `${library}.${it} = 0`)),
]);

const declarations = new Declarations().read(rules).read(scenario);

// The annotations say only `table`, since every key of mino.Rules may be missing.
const merged = declarations.members(named("mino.Game")).find(({ name }) => name === "rules");
if (merged) merged.type = named("mino.Rules");

function globalsOf(...texts: string[]): Member[] {
  const around = { declarations, globals: [], returns: [], module: () => [] };
  return [...new Reader(texts.join("\n"), around).defined.values()];
}

/** A script, and the way to those that it requires. */
export interface Script {
  text: string;
  isTest: boolean;
  required(name: string): Script | undefined;
}

const MODULES_DEEP = 2;

function surroundings(script: Script, known: Declarations, depth = 0): Surroundings {
  const modules = new Map<string, Type>();
  const module = (name: string): Type => {
    const other = depth < MODULES_DEEP && !modules.has(name) && script.required(name);
    if (other) {
      const around = { ...surroundings(other, known, depth + 1), returns: [] };
      modules.set(name, new Reader(other.text, around).result);
    }
    return modules.get(name) ?? [];
  };
  return {
    declarations: known.read(script.text),
    globals: script.isTest ? testGlobals : ruleGlobals,
    returns: script.isTest ? [] : named("mino.Rules"),
    module,
  };
}

const ruleGlobals = globalsOf(...libraries, sandbox, rules);
const testGlobals = [...ruleGlobals, ...globalsOf(scenario)];

/** What may stand at the token that starts at an offset. */
export function spotAt(script: Script, offset: number): Spot & { known: Declarations } {
  const known = new Declarations(declarations);
  return { ...new Reader(script.text, surroundings(script, known), offset).spot, known };
}

/** The help of the named types that a value may have, such as how a speed is written. */
export function helpOfTypes(known: Declarations, type: Type): Member[] {
  return only(known.expand(type), "named").flatMap(({ name }) => {
    const found = known.find(name);
    return found?.help && found.type[0]?.is !== "record" ? found : [];
  });
}

// Types as lua-language-server's annotations write them: see scripts/types/.

/** What a value may be. Empty if that is not known. */
export type Type = Shape[];

export type Shape =
  | { is: "named"; name: string }
  | { is: "choice"; text: string; help: string }
  | { is: "list"; of: Type }
  | { is: "map"; key: Type; of: Type }
  | { is: "record"; members: Map<string, Member> }
  | { is: "function"; takes: Member[]; gives: Type };

export interface Member {
  name: string;
  type: Type;
  help: string;
}

const LONGEST_LINE = 1000; // which bounds how deep a type can be

export const named = (name: string): Type => [{ is: "named", name }];

export const only = <Is extends Shape["is"]>(type: Type, is: Is) =>
  type.filter((shape): shape is Extract<Shape, { is: Is }> => shape.is === is);

/** Reads a type from the start of a text, and gives the rest as its help. */
export function parseType(text: string): { type: Type; help: string } {
  let rest = text.slice(0, LONGEST_LINE);
  const take = (pattern: RegExp) => {
    const found = pattern.exec(rest);
    if (found) rest = rest.slice(found[0].length);
    return found?.[0].trim();
  };
  const members = (): Member[] => {
    const list = [];
    for (let name; (name = take(/^,?\s*[\w.]+\??/));)
      list.push({ name: name.replace(/^,\s*/, ""), type: take(/^:/) ? union() : [], help: "" });
    take(/^\s*[)}]/);
    return list;
  };
  const simple = (): Type => {
    if (take(/^\s*fun\(/))
      return [{ is: "function", takes: members(), gives: take(/^:/) ? union() : [] }];
    if (take(/^\s*\{/)) return [record(members())];
    if (take(/^\s*table</)) {
      const [key, , of] = [union(), take(/^,/), union(), take(/^>/)] as const;
      return [{ is: "map", key, of }];
    }
    if (take(/^\s*\(/)) return ([union(), take(/^[^)]*\)/)] as const)[0];
    const choice = take(/^\s*"[^"]*"/);
    if (choice) return [{ is: "choice", text: choice, help: "" }];
    const name = take(/^\s*[\w.]+/);
    return name ? named(name) : [];
  };
  const union = (): Type => {
    let type = simple();
    while (take(/^\[\]/)) type = [{ is: "list", of: type }];
    take(/^\?/);
    return take(/^\|/) ? [...type, ...union()] : type;
  };
  return { type: union(), help: rest.replace(/^\s*#?\s*/, "") };
}

export function record(members: Member[]): Shape {
  const entries = members.map((member) => {
    const name = member.name.replace("?", "");
    return [name, { ...member, name }] as const;
  });
  return { is: "record", members: new Map(entries) };
}

/** The classes and aliases that some annotations declare. */
export class Declarations {
  private readonly types = new Map<string, Member>();

  constructor(private readonly outer?: Declarations) {}

  read(text: string): this {
    let help = "";
    let current: Type = [];
    for (const line of text.split("\n")) {
      const [, tag, name = "", rest = ""] =
        /^---(?:@(\w+) (?:\(exact\) )?([^\s:]+):?|\|) ?(.*)/.exec(line) ?? [];
      const [first] = current;
      const written = parseType(rest);
      if (tag === "class" || tag === "alias") {
        current = tag === "class" ? [record([]), ...written.type] : written.type;
        this.types.set(name, { name, type: current, help });
      } else if (tag === "field" && first?.is === "record" && !name.startsWith("[")) {
        const key = name.replace("?", "");
        first.members.set(key, { name: key, ...written });
      } else if (line.startsWith("---|")) {
        current.push(...only(written.type, "choice").map((it) => ({ ...it, help: written.help })));
      }
      help = /^---[^@|]/.test(line) ? line.slice(3) : "";
    }
    return this;
  }

  find(name: string): Member | undefined {
    return this.types.get(name) ?? this.outer?.find(name);
  }

  names(): string[] {
    return [...this.types.keys(), ...(this.outer?.names() ?? [])];
  }

  /** Adds what each name stands for. */
  expand(type: Type, seen = new Set<string>(["mino.Change"])): Type {
    return type.flatMap((shape) => {
      if (shape.is !== "named") return shape;
      if (seen.has(shape.name)) return [];
      seen.add(shape.name);
      return [shape, ...this.expand(this.find(shape.name)?.type ?? [], seen)];
    });
  }

  members(type: Type): Member[] {
    const shapes = this.expand(type);
    const keys = only(shapes, "map").flatMap((map) =>
      only(this.expand(map.key), "choice").map(({ text, help }) => ({
        name: text.slice(1, -1),
        type: map.of,
        help,
      })),
    );
    const all = [...only(shapes, "record").flatMap((it) => [...it.members.values()]), ...keys];
    return all.filter(({ name }, place) => all.findIndex((it) => it.name === name) === place);
  }

  /** What lies under a key of a table; with no key, what its items are. */
  under(type: Type, key?: string): Type {
    const shapes = this.expand(type);
    const member = only(shapes, "record").find((it) => key && it.members.has(key));
    if (key && member) return member.members.get(key)?.type ?? [];
    return [...only(shapes, "map"), ...(key ? [] : only(shapes, "list"))].flatMap((it) => it.of);
  }

  callable(type: Type) {
    return only(this.expand(type), "function")[0];
  }
}

/** "(x, y)", without a method's `self`. */
export function parameters({ takes }: { takes: Member[] }): string {
  const names = takes.map(({ name }) => name).filter((name) => name !== "self");
  return `(${names.join(", ")})`;
}

/** For a reader, who need not hear that `replace` and `modify` can stand for any value. */
export function spell(type: Type): string {
  const one = (shape: Shape): string => {
    if (shape.is === "named") return shape.name.replace(/^mino\.(rules\..*)?/, "") || "table";
    if (shape.is === "choice") return shape.text;
    if (shape.is === "list") return shape.of[1] ? `(${spell(shape.of)})[]` : `${spell(shape.of)}[]`;
    if (shape.is !== "function") return "table";
    return `function${parameters(shape)}${shape.gives[0] ? `: ${spell(shape.gives)}` : ""}`;
  };
  return [...new Set(type.map(one))].filter((text) => text !== "Change").join(" | ");
}

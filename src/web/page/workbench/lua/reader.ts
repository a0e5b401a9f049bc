// Follows types through a script, far enough to say what may stand at one of its tokens. It reads
// Lua's grammar loosely, and steps over whatever does not fit.
import { type Token, tokensOf } from "./tokens";
import { type Declarations, type Member, named, only, parseType, record, type Type } from "./types";

export interface Surroundings {
  declarations: Declarations;
  globals: Member[];
  /** What the file should return. */
  returns: Type;
  /** What `require` gives. */
  module(name: string): Type;
}

/** What may stand at a token. */
export interface Spot {
  /** After "." or ":", what the value before has; `sign` says which. */
  members?: Member[];
  sign?: string;
  /** Where a table's item starts: the keys that it may have, and those that it has already. */
  keys?: Member[];
  taken?: Set<string>;
  /** Where a value may stand: what it should be, and the variables in scope. */
  wanted?: Type;
  variables?: Member[];
}

/** A value as far as it is known, with the last name in the words for it. */
interface Value {
  type: Type;
  name?: string;
  owner?: Type;
}

const DEEPEST = 200; // as Lua's own parser
const UNKNOWN: Value = { type: [] };
const END: Token = { kind: "sign", text: "", from: Infinity, to: Infinity };
const BLOCK_ENDS = ["end", "else", "elseif", "until", ""];
const STATEMENTS = [...BLOCK_ENDS, "local", "return", "if", "for", "while", "then", "do"];
const OPERATORS = "+ - * / // % ^ .. < <= > >= == ~= & | ~ << >> and or".split(" ");

class TooDeep extends Error {}

export class Reader {
  spot: Spot | undefined;
  /** What the file returns, and the globals that it defines. */
  result: Type = [];
  readonly defined = new Map<string, Member>();

  private readonly tokens: Token[] = [];
  /** The `---` lines before a token. */
  private readonly notes = new Map<Token, string[]>();
  private readonly known: Declarations;
  private scopes: Map<string, Member>[] = [];
  private place = 0;
  private depth = 0;

  // The first of two readings gathers these for the second.
  /** What each variable is wanted as, which says what `local function f(a, b)` is given. */
  private readonly uses = new Map<string, Type>();
  /** The keys of the script's own that come under a name, such as `options` or `stats`. */
  private readonly ownKeys = new Map<string, Set<string>>();

  /** `target` is the offset at which the token of interest starts. */
  constructor(
    text: string,
    private readonly around: Surroundings,
    private readonly target = -1,
  ) {
    this.known = around.declarations;
    let notes: string[] = [];
    for (const token of tokensOf(text)) {
      if (token.text.startsWith("---")) notes.push(token.text.slice(3));
      if (token.kind === "comment") continue;
      this.tokens.push(token);
      if (notes.length > 0) this.notes.set(token, notes);
      notes = [];
    }
    try {
      this.file();
      if (target >= 0) this.file();
    } catch (error) {
      if (!(error instanceof TooDeep)) throw error;
    }
  }

  // ---- Tokens

  private peek(ahead = 0): Token {
    return this.tokens[this.place + ahead] ?? END;
  }

  private next(): Token {
    return this.tokens[this.place++] ?? END;
  }

  private take(...texts: string[]): boolean {
    const there = texts.includes(this.peek().text);
    if (there) this.place++;
    return there;
  }

  private takeName(): string | undefined {
    return this.peek().kind === "name" ? this.next().text : undefined;
  }

  /** Adds to what is known of the target, if that is the next token. */
  private note(spot: () => Spot): boolean {
    const there = this.peek().from === this.target;
    if (there) this.spot = { ...this.spot, ...spot() };
    return there;
  }

  private nested<Result>(read: () => Result): Result {
    if (++this.depth > DEEPEST) throw new TooDeep();
    const result = read();
    this.depth--;
    return result;
  }

  // ---- Annotations and variables

  private tagged(notes: string[], tag: string): Type | undefined {
    const line = notes.find((note) => note.replace("?", "").startsWith(`@${tag} `));
    return line ? parseType(line.replace("?", "").slice(tag.length + 2)).type : undefined;
  }

  private describe(name: string, type: Type, notes: string[]): Member {
    return { name, type, help: notes.filter((note) => !note.startsWith("@")).join(" ") };
  }

  private declare(variable: Member): void {
    this.scopes.at(-1)?.set(variable.name, variable);
  }

  private variable(name: string): Member | undefined {
    const scope = this.scopes.findLast((each) => each.has(name));
    return scope?.get(name) ?? this.around.globals.find((global) => global.name === name);
  }

  private variables(): Member[] {
    const all = [...this.around.globals, ...this.scopes.flatMap((scope) => [...scope.values()])];
    return [...new Map(all.map((variable) => [variable.name, variable])).values()];
  }

  /** With nothing else to go by, `game` is a Game and `event` is any event. */
  private guess(name: string): Type {
    const fits = (type: string) =>
      name === "event" ? type.endsWith("Event") : type.toLowerCase() === `mino.${name}`;
    return this.known.names().filter(fits).flatMap(named);
  }

  private addOwnKey(owner: string | undefined, key: Token): void {
    if (owner && key.from !== this.target)
      this.ownKeys.set(owner, (this.ownKeys.get(owner) ?? new Set<string>()).add(key.text));
  }

  private membersOf({ type, name = "" }: Value): Member[] {
    const members = this.known.members(type);
    if (members.length > 0) return members;
    return [...(this.ownKeys.get(name) ?? [])].map((key) => ({ name: key, type: [], help: "" }));
  }

  private assign({ name, owner }: Value, type: Type, notes: string[]): void {
    const [table] = owner ?? [];
    const members = table?.is === "record" ? table.members : owner ? undefined : this.defined;
    if (name && !members?.has(name)) members?.set(name, this.describe(name, type, notes));
  }

  // ---- Statements

  private file(): void {
    this.place = 0;
    this.spot = undefined;
    this.scopes = [this.defined, new Map<string, Member>()];
    this.defined.clear();
    while (this.peek() !== END)
      if (!this.take(...BLOCK_ENDS))
        this.result = this.statement(this.around.returns) ?? this.result;
  }

  private block(returns: Type, variables: Member[] = []): void {
    this.scopes.push(new Map(variables.map((variable) => [variable.name, variable])));
    while (!BLOCK_ENDS.includes(this.peek().text)) this.nested(() => this.statement(returns));
    this.scopes.pop();
  }

  /** Reads a token at least. Gives the type of a `return`. */
  private statement(returns: Type): Type | undefined {
    const start = this.place;
    const notes = this.notes.get(this.peek()) ?? [];
    if (this.take("return")) return this.values(this.tagged(notes, "type") ?? returns)[0];
    if (this.take("local")) this.local(notes);
    else if (this.take("function")) this.definition(notes);
    else if (this.take("if")) this.branches(returns);
    else if (this.take("for", "while", "do", "repeat")) this.loop(returns);
    else this.assignment(notes);
    if (this.place === start) this.place++;
    return undefined;
  }

  private local(notes: string[]): void {
    const isFunction = this.take("function");
    const names = [];
    do {
      names.push(this.takeName() ?? "");
      if (this.take("<")) this.place += 2;
    } while (this.take(","));
    const [first = ""] = names;
    const declared = this.tagged(notes, "type");
    const wanted = declared ?? this.uses.get(first) ?? [];
    if (isFunction) this.declare(this.describe(first, wanted, notes));
    const types = isFunction
      ? [this.body(wanted, notes)]
      : this.take("=")
        ? this.values(wanted)
        : [];
    if (declared) types[0] = declared;
    for (const [place, name] of names.entries())
      if (name) this.declare(this.describe(name, types[place] ?? [], notes));
  }

  private definition(notes: string[]): void {
    const name = this.takeName() ?? "";
    let value: Value = { name, type: this.variable(name)?.type ?? [] };
    while ([".", ":"].includes(this.peek().text)) value = this.member(value);
    const type = this.body(this.tagged(notes, "type") ?? value.type, notes);
    if (!notes.includes("@package")) this.assign(value, type, notes);
  }

  private assignment(notes: string[]): void {
    const target = this.suffixed([]);
    while (this.take(",")) this.suffixed([]);
    if (!this.take("=")) return;
    const [type = []] = this.values(this.tagged(notes, "type") ?? target.type);
    this.assign(target, type, notes);
  }

  private branches(returns: Type): void {
    do {
      this.expression([]);
      this.take("then");
      this.block(returns);
    } while (this.take("elseif"));
    if (this.take("else")) this.block(returns);
    this.take("end");
  }

  private loop(returns: Type): void {
    const word = this.peek(-1).text;
    const variables: Member[] = [];
    if (word === "for") {
      do variables.push({ name: this.takeName() ?? "_", type: [], help: "" });
      while (this.take(","));
      this.take("in", "=");
    }
    if (word === "for" || word === "while") {
      const [over = []] = this.values([]);
      if (variables[1]) variables[1].type = this.known.under(over);
      this.take("do");
    }
    this.block(returns, variables);
    if (this.take("until")) this.expression([]);
    else this.take("end");
  }

  // ---- Expressions

  private values(wanted: Type): Type[] {
    const types = [this.expression(wanted)];
    while (this.take(",")) types.push(this.expression([]));
    return types;
  }

  /** `key` is the name that the value comes under. */
  private expression(wanted: Type, key?: string): Type {
    let last = this.nested(() => this.operand(wanted, key));
    let type = last;
    while (this.take(...OPERATORS)) {
      const operator = this.peek(-1).text;
      const chooses = operator === "and" || operator === "or";
      const compares = operator === "==" || operator === "~=";
      last = this.operand(chooses ? wanted : compares ? last : []);
      type = operator === "or" ? [...type, ...last].slice(0, 8) : chooses ? last : [];
    }
    return type;
  }

  private operand(wanted: Type, key?: string): Type {
    while (this.take("not", "-", "#", "~")) wanted = [];
    this.note(() => ({ wanted, variables: this.variables() }));
    if (this.take("function")) return this.body(wanted, []);
    if (this.peek().text === "{") return this.table(wanted, key);
    if (this.take("true", "false", "nil", "...")) return [];
    const { kind } = this.peek();
    if (kind !== "string" && kind !== "number") return this.suffixed(wanted).type;
    this.next();
    return named(kind);
  }

  private body(wanted: Type, notes: string[]): Type {
    const model = this.known.callable(wanted);
    const takes: Member[] = [];
    this.take("(");
    while (this.peek().kind === "name" || this.peek().text === "...") {
      const name = this.next().text;
      const given = this.tagged(notes, `param ${name}`) ?? model?.takes[takes.length]?.type;
      takes.push({ name, type: given ?? this.guess(name), help: "" });
      this.take(",");
    }
    this.take(")");
    const gives = this.tagged(notes, "return") ?? model?.gives ?? [];
    this.block(gives, takes);
    this.take("end");
    return [{ is: "function", takes, gives }];
  }

  private table(wanted: Type, name?: string): Type {
    const members: Member[] = [];
    const taken = new Set<string>();
    this.next();
    while (!this.take("}") && !STATEMENTS.includes(this.peek().text)) {
      const start = this.place;
      const token = this.peek();
      const notes = this.notes.get(token) ?? [];
      if (token.kind === "name" && !/^[.:({"']/.test(this.peek(1).text))
        this.note(() => ({ keys: this.membersOf({ type: wanted, name }), taken }));
      if (token.kind === "name" && this.peek(1).text === "=") {
        this.place += 2;
        this.addOwnKey(name, token);
        if (token.from !== this.target) taken.add(token.text);
        const type = this.expression(this.known.under(wanted, token.text), token.text);
        members.push(this.describe(token.text, type, notes));
      } else if (this.take("[")) {
        const key = this.peek().text.slice(1, -1);
        this.expression([]);
        this.take("]");
        if (this.take("=")) this.expression(this.known.under(wanted, key));
      } else {
        this.expression(only(this.known.expand(wanted), "list").flatMap((list) => list.of));
      }
      if (!this.take(",", ";") && this.place === start) this.place++;
    }
    return [record(members)];
  }

  /** A name or a bracket, and all the fields and calls that follow it. */
  private suffixed(wanted: Type): Value {
    let value = UNKNOWN;
    if (this.take("(")) {
      value = { type: this.expression(wanted) };
      this.take(")");
    } else if (this.peek().kind === "name") {
      this.note(() => ({ wanted, variables: this.variables() }));
      const name = this.next().text;
      const alone = !/^[.:[({"']/.test(this.peek().text);
      if (alone && wanted.length > 0) this.uses.set(name, wanted);
      value = { name, type: this.variable(name)?.type ?? [] };
    } else {
      return value;
    }
    for (;;) {
      const { text, kind } = this.peek();
      if (text === "." || text === ":") {
        value = this.member(value);
      } else if (this.take("[")) {
        this.expression([]);
        this.take("]");
        value = { type: this.known.under(value.type), owner: [] };
      } else if (text === "(" || text === "{" || kind === "string") {
        value = { type: this.call(value, wanted), owner: [] };
      } else {
        return value;
      }
    }
  }

  private member(owner: Value): Value {
    const sign = this.next().text;
    const token = this.peek();
    const isTarget = this.note(() => ({ sign, members: this.membersOf(owner) }));
    if (token.kind !== "name" && !isTarget) return UNKNOWN;
    this.addOwnKey(owner.name, this.next());
    return { name: token.text, type: this.known.under(owner.type, token.text), owner: owner.type };
  }

  private call(callee: Value, wanted: Type): Type {
    const model = this.known.callable(callee.type);
    const takes = model?.takes.filter(({ name }) => name !== "self") ?? [];
    const given: Type[] = [];
    const want = () => (callee.name === "replace" ? wanted : (takes[given.length]?.type ?? []));
    const bracketed = this.take("(");
    const first = this.peek();
    do given.push(bracketed ? this.expression(want()) : this.nested(() => this.operand(want())));
    while (bracketed && this.take(","));
    if (bracketed) this.take(")");
    if (callee.name === "require") return this.around.module(first.text.slice(1, -1));
    const passes = ["ipairs", "pairs", "assert"].includes(callee.name ?? "");
    return (passes ? given[0] : model?.gives) ?? [];
  }
}

// The workers in which bots think: see cockpit.c. There are never more than a match has had bots.
import { siteFile } from "./engine";

/** One for each briefing; null from a worker that has failed. */
export type Reply = { thought: Uint8Array | null; memory: number } | null;

/** As in page.h. */
enum Hearing {
  Nothing,
  Answer,
  Failure,
}

const GRACE = 200; // milliseconds for a dismissed worker to finish its thought
const LINGER = 30_000; // and for which it then waits to be hired again
const MEMORY_KEPT = 64 << 20; // one that has grown beyond this is not kept

/** A worker, and the count of the replies that it owes. */
class Thinker {
  owed = 0;
  memory = 0;
  ended = false;
  listener: (reply: Reply) => void = () => {};
  private timer: number | undefined;
  private readonly worker = new Worker(siteFile("pilot.worker.js"), { type: "module" });

  constructor(program: WebAssembly.Module) {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data) this.take(data);
      else this.end();
    };
    this.worker.onerror = this.worker.onmessageerror = () => this.end();
    this.worker.postMessage(program);
  }

  brief(briefing: Uint8Array<ArrayBuffer>): void {
    clearTimeout(this.timer);
    this.owed++;
    this.worker.postMessage(briefing, [briefing.buffer]);
  }

  /** Settles once it is idle, or has been ended. */
  retire(): Promise<Thinker> {
    return new Promise((resolve) => {
      const settle = () => {
        if (this.owed > 0 && !this.ended) return;
        this.listener = () => {};
        this.endAfter(this.memory > MEMORY_KEPT ? 0 : LINGER);
        resolve(this);
      };
      this.listener = settle;
      this.endAfter(GRACE);
      settle();
    });
  }

  private take(reply: NonNullable<Reply>): void {
    this.owed--;
    this.memory = reply.memory;
    this.listener(reply);
  }

  private endAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    if (milliseconds > 0) this.timer = setTimeout(() => this.end(), milliseconds);
    else this.end();
  }

  private end(): void {
    this.worker.terminate();
    this.ended = true;
    this.listener(null);
  }
}

interface Cockpit {
  /** Undefined if no worker could be made. */
  thinker: Promise<Thinker | undefined>;
  thought?: Uint8Array | null;
  failed?: boolean;
  awaited?: boolean;
  dismissed?: boolean;
}

export class Pilots {
  /** By their addresses in the program. */
  private readonly cockpits = new Map<number, Cockpit>();
  private readonly spare: Promise<Thinker | undefined>[] = [];

  constructor(
    private readonly program: WebAssembly.Module,
    private readonly catchUp: () => void,
  ) {}

  brief(address: number, briefing: Uint8Array<ArrayBuffer>): void {
    const cockpit = this.cockpits.get(address) ?? this.open();
    this.cockpits.set(address, cockpit);
    cockpit.thought = null;
    void cockpit.thinker.then((thinker) => cockpit.dismissed || thinker?.brief(briefing));
  }

  hear(address: number, room: Uint8Array, waiting: boolean): Hearing {
    const cockpit = this.cockpits.get(address);
    if (!cockpit || cockpit.failed) return Hearing.Failure;
    cockpit.awaited = waiting && !cockpit.thought;
    if (!cockpit.thought) return Hearing.Nothing;
    room.set(cockpit.thought);
    return Hearing.Answer;
  }

  dismiss(address: number): void {
    const cockpit = this.cockpits.get(address);
    if (!cockpit) return;
    cockpit.dismissed = true;
    this.cockpits.delete(address);
    this.spare.push(cockpit.thinker.then((thinker) => thinker?.retire()));
  }

  private open(): Cockpit {
    const listener = (reply: Reply) => {
      cockpit.thought = reply?.thought;
      cockpit.failed = !reply;
      if (cockpit.awaited && (cockpit.thought || cockpit.failed)) this.catchUp();
    };
    const cockpit: Cockpit = {
      thinker: this.hire().then(
        (thinker) => Object.assign(thinker, { listener }),
        () => {
          listener(null);
          return undefined;
        },
      ),
    };
    return cockpit;
  }

  private async hire(): Promise<Thinker> {
    const known = await this.spare.pop();
    return known && !known.ended ? known : new Thinker(this.program);
  }
}

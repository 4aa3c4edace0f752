import { RuleError } from "../base/errors.ts";
import type { Conversation } from "./conversation.ts";
import { type Engine, EngineError, type EngineSettings } from "./engine.ts";
import { HubEngine } from "./hub.ts";
import { UciEngine } from "./uci.ts";

/** An engine that is running. */
export interface Connection {
  readonly conversation: Conversation;
  close(): Promise<void>;
}

interface Member {
  readonly connection: Connection;
  readonly engine: Engine;
  /** "chess", or a draughts rule set. */
  readonly rules: string;
}

/** Lends up to `count` engines. Each is started when it is first needed, and one that fails or has other rules is replaced. */
export class EnginePool {
  readonly count: number;
  readonly #connect: () => Connection | Promise<Connection>;
  readonly #settings: EngineSettings;
  readonly #connections = new Set<Promise<Connection>>();
  readonly #idle: Member[] = [];
  readonly #waiting: (() => void)[] = [];
  #free: number;
  #isClosed = false;

  constructor(
    connect: () => Connection | Promise<Connection>,
    settings: EngineSettings,
    count: number,
  ) {
    this.count = count;
    this.#connect = connect;
    this.#settings = settings;
    this.#free = count;
  }

  async use<Result>(rules: string, work: (engine: Engine) => Promise<Result>): Promise<Result> {
    if (this.#free-- <= 0) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    let member: Member | undefined;
    try {
      if (this.#isClosed) throw new EngineError("the run has ended");
      member = this.#idle.pop();
      if (member?.rules !== rules) {
        await member?.connection.close();
        member = await this.#start(rules);
      }
      return await work(member.engine);
    } catch (error) {
      if (error instanceof RuleError) throw error;
      await member?.connection.close();
      member = undefined;
      throw error;
    } finally {
      if (member) this.#idle.push(member);
      this.#free++;
      this.#waiting.shift()?.();
    }
  }

  /** Ends every engine, even one that is still being started. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled([...this.#connections].map(async (one) => (await one).close()));
  }

  async #start(rules: string): Promise<Member> {
    if (this.#isClosed) throw new EngineError("the run has ended");
    const connecting = Promise.resolve(this.#connect());
    this.#connections.add(connecting);
    const connection = await connecting;
    const engine = rules === "chess"
      ? new UciEngine(connection.conversation, this.#settings)
      : new HubEngine(connection.conversation, this.#settings);
    return { connection, rules, engine };
  }
}

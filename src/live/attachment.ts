// Answers the editors for a game. All of it runs between the game's ticks, from the socket or a timer.

import { isError, messageOf } from "../common/errors.ts";
import { GraphError } from "../compiler/graph/problem.ts";
import { holdsRefs, type Type } from "../compiler/graph/value-types.ts";
import type { Agent } from "../runtime/api.ts";
import { planOf, programOf } from "../runtime/inspect.ts";
import { Connection, type ConnectionOptions, keepAlive } from "./connection.ts";
import { GameGraphs } from "./graphs.ts";
import type { AgentSource, Attachment } from "./options.ts";
import { PauseController } from "./pause.ts";
import { type EditorRequest, type GameReport, type ListedAgent, MOST_LISTED } from "./protocol.ts";
import { type AgentList, AgentRegistry, isAmong } from "./registry.ts";
import { AgentStream } from "./stream.ts";

const SEND_MS = 40;
/** How often it looks for agents that have come or gone. */
const SURVEY_MS = 500;
const NEED_CONTROL: readonly string[] = ["pause", "step", "set", "send", "edit"];

interface Watch {
  id: number;
  name: string;
  /** Absent while the game has no agent of that name. */
  stream?: AgentStream;
}

/** The editor knows game objects only by name, and a name must not take an object's place in the game. */
function checkNoRef(name: string, type: Type | undefined, value: unknown): void {
  const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
  if (type && holdsRefs(type) && !isEmpty) throw new Error(`"${name}" holds game objects, so it can only be emptied.`);
}

export class LiveAttachment implements Attachment {
  private readonly options: ConnectionOptions;
  private readonly registry: AgentRegistry;
  private readonly graphs = new GameGraphs();
  private readonly pause: PauseController;
  private readonly connection: Connection;
  private readonly watches = new Map<number, Watch>();
  private readonly surveying: ReturnType<typeof setInterval>;
  private sending: ReturnType<typeof setInterval> | undefined;
  private lastError: string | undefined;

  constructor(agents: Record<string, AgentSource>, options: ConnectionOptions) {
    const { onPause, nameAgent } = options;
    this.options = options;
    this.registry = new AgentRegistry(agents, nameAgent);
    this.pause = new PauseController(
      () => this.guarded(() => this.registry.lists().flatMap((list) => list.agents)) ?? [],
      onPause &&
        ((paused) => {
          // A Node game may stop its own timer for the pause, and must not exit meanwhile.
          keepAlive(this.surveying, paused);
          this.guarded(() => onPause(paused));
        }),
    );
    this.surveying = setInterval(() => this.guarded(() => this.survey()), SURVEY_MS);
    keepAlive(this.surveying, false);
    this.connection = new Connection(options, {
      onRequest: (request, editor) => this.answer(request, editor),
      onLost: () => this.dropEditors(),
      onError: (error) => this.tell(error),
    });
  }

  get connected(): boolean {
    return this.connection.isOpen;
  }

  close(): void {
    this.connection.close();
    this.dropEditors();
    clearInterval(this.surveying);
  }

  /** What goes wrong on a timer would otherwise be told many times a second. */
  private tell(error: unknown): void {
    const { onError = (each) => console.warn("statewood/live:", each) } = this.options;
    if (String(error) !== this.lastError) onError(error);
    this.lastError = String(error);
  }

  private guarded<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.tell(error);
      return undefined;
    }
  }

  private reply(editor: number, report: GameReport): void {
    if (this.connection.hasRoom) this.connection.send(editor, report);
  }

  private answer(request: EditorRequest, editor: number): void {
    try {
      if (NEED_CONTROL.includes(request.type) && this.options.control !== true)
        throw new Error("The game only allows watching. Give attach() the option control: true.");
      this.perform(request, editor);
    } catch (error) {
      const problems = error instanceof GraphError ? error.problems.filter(isError) : [];
      const message = messageOf(error);
      const graph = request.type === "edit" ? request.graph : undefined;
      this.reply(editor, { type: "refused", request: request.type, graph, message, problems: problems.slice(0, 10) });
      if (request.type === "list") this.tell(error);
    }
  }

  private perform(request: EditorRequest, editor: number): unknown {
    const { registry, graphs, pause } = this;
    switch (request.type) {
      case "list":
        return this.reply(editor, this.list(request.query.toLowerCase(), Math.min(request.limit, MOST_LISTED)));
      case "describe": {
        const source = graphs.sourceOf(request.graph, registry.lists());
        return source && this.reply(editor, { type: "graph", graph: request.graph, source });
      }
      case "watch":
        return this.watch(editor, { id: request.watch, name: request.agent });
      case "unwatch":
      case "left":
        return this.unwatch(editor);
      case "pause":
        this.watchedBy(editor);
        return pause.hold(editor);
      case "resume":
        return pause.release(editor);
      case "step":
        return pause.step(editor, this.watchedBy(editor));
      case "set": {
        const agent = this.watchedBy(editor);
        checkNoRef(request.name, planOf(agent).blackboard.get(request.name)?.type, request.value);
        return Reflect.set(agent.blackboard, request.name, request.value);
      }
      case "send": {
        const agent = this.watchedBy(editor);
        const { fields } = planOf(agent);
        for (const [name, value] of Object.entries(request.payload)) checkNoRef(name, fields.get(name), value);
        return agent.send(request.name, request.payload);
      }
      case "edit":
        return graphs.edit(request.graph, request.source, registry.lists());
    }
  }

  private list(query: string, limit: number): GameReport {
    const lists = this.registry.lists();
    const agents: ListedAgent[] = [];
    for (const [agent, name] of this.registry.named(lists)) {
      if (agents.length >= limit) break;
      if (!name.toLowerCase().includes(query)) continue;
      agents.push({ name, path: agent.path, status: agent.status, graph: this.graphs.idOf(programOf(agent)) });
    }
    const total = lists.reduce((sum, list) => sum + list.agents.length, 0);
    return { type: "agents", total, agents, graphs: this.graphs.running(lists) };
  }

  private watchedBy(editor: number): Agent {
    const agent = this.watches.get(editor)?.stream?.agent;
    if (!agent) throw new Error("No agent is being watched.");
    return agent;
  }

  private watch(editor: number, watch: Watch): void {
    this.watches.get(editor)?.stream?.stop();
    this.watches.set(editor, watch);
    if (!this.sending) {
      this.sending = setInterval(() => this.guarded(() => this.flush()), SEND_MS);
      keepAlive(this.sending, false);
    }
    if (this.look(watch, this.registry.lists())) this.flush();
    else this.lose(editor, watch);
  }

  private look(watch: Watch, lists: readonly AgentList[]): boolean {
    const agent = this.registry.find(watch.name, lists);
    const naming = { nameRef: this.options.nameRef, nameMember: (member: Agent) => this.registry.nameOf(member) };
    if (agent && programOf(agent).source) watch.stream = new AgentStream(watch.id, agent, naming);
    return watch.stream !== undefined;
  }

  private lose(editor: number, watch: Watch): void {
    this.flush();
    watch.stream?.stop();
    watch.stream = undefined;
    this.pause.release(editor);
    this.reply(editor, { type: "missing", watch: watch.id });
  }

  private unwatch(editor: number): void {
    this.watches.get(editor)?.stream?.stop();
    this.watches.delete(editor);
    this.pause.release(editor);
    if (this.watches.size > 0) return;
    clearInterval(this.sending);
    this.sending = undefined;
  }

  private dropEditors(): void {
    for (const editor of this.watches.keys()) this.unwatch(editor);
  }

  private flush(): void {
    for (const [editor, { stream }] of this.watches) {
      if (!stream || !this.connection.hasRoom) continue;
      const graph = this.graphs.idOf(programOf(stream.agent)) ?? 0;
      for (const report of stream.take(graph)) this.connection.send(editor, report);
    }
  }

  private survey(): void {
    if (this.watches.size === 0 && !this.graphs.hasEdits) return;
    const lists = this.registry.lists();
    for (const [editor, watch] of this.watches) {
      const agent = watch.stream?.agent;
      if (!agent) this.look(watch, lists);
      else if (!isAmong(agent, lists)) this.lose(editor, watch);
    }
    this.graphs.spread(lists);
  }
}

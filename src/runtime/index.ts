export { copyNode, insertNode, moveNode, removeNode, renameNode, replaceNode } from "../compiler/editing/edit.ts";
export { findNode, findParent } from "../compiler/graph/nodes.ts";
export { GraphError, type Place, type Problem } from "../compiler/graph/problem.ts";
export type {
  AgentStatus,
  Graph,
  GraphNode,
  Result,
  SharedFile,
  State,
  Transition,
  TreeNode,
  ValueType,
  Vector,
} from "../compiler/graph/types.ts";
export type {
  Agent,
  AgentOptions,
  Binding,
  BoundCode,
  GoToResult,
  Group,
  GroupTickOptions,
  Host,
  HostContext,
  HostFunction,
  LoadedGraph,
  LoadOptions,
  RestoreOptions,
  Snapshot,
  SnapshotOptions,
  SpawnOptions,
  Squad,
  SquadSnapshot,
  StateChange,
  SwapOptions,
  Task,
  TaskContext,
  TaskStatus,
  Variables,
} from "./api.ts";
export { type BuiltGraph, defineGraph, type GraphBuilder } from "./builder/graph.ts";
export type { StateBuilder } from "./builder/state.ts";
export type { TreeBuilder } from "./builder/tree.ts";
export { AgentError } from "./error.ts";
export { load } from "./load.ts";
export { type MountOptions, mount, unmount } from "./mount.ts";
export { type KeepTraceOptions, type KeptTrace, keepTrace } from "./recording/keep-trace.ts";
export { createSquad } from "./squad.ts";
export { swap } from "./swap.ts";
export type { TraceEntry, TraceListener } from "./trace.ts";
export type {
  GraphNames,
  TypedAgent,
  TypedGraph,
  TypedGroup,
  TypedHost,
  TypedLoad,
  TypedModuleLoad,
  TypedModuleOptions,
  VectorLike,
} from "./typed.ts";

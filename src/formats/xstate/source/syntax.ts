// Parses JavaScript or TypeScript. Nothing is ever run.
import { tsPlugin } from "@sveltejs/acorn-typescript";
import { type AnyNode, Parser, type Program } from "acorn";
import { excerpt, type Reporter, type Where } from "../../convert/report.ts";
import type { ALL_MESSAGES } from "../messages.ts";

export type XStateReporter = Reporter<keyof typeof ALL_MESSAGES>;

/** A node of TypeScript's own, which acorn's types do not describe. */
export interface TypeNode {
  type: string;
  [key: string]: unknown;
}

const OPTIONS = {
  ecmaVersion: "latest",
  sourceType: "module",
  locations: true,
  allowReturnOutsideFunction: true,
} as const;
const WRAPPERS =
  /^(?:TS(?:As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|ParenthesizedExpression|ChainExpression)$/;

/** `<T>x` is a cast in a `.ts` file and a tag in a `.tsx` one, so each has a parser. */
const PARSERS = [false, true].map((jsx) => Parser.extend(tsPlugin({ jsx })));

export function parseSource(text: string, report: XStateReporter, whereOf: (offset: number) => Where): Program {
  let furthest = { pos: -1, message: "" };
  for (const parser of PARSERS) {
    try {
      return parser.parse(text, OPTIONS);
    } catch (error) {
      const { pos = 0, message } = error as Error & { pos?: number };
      if (pos > furthest.pos) furthest = { pos, message };
    }
  }
  const at = Math.min(furthest.pos, text.trimEnd().length);
  const found = excerpt(text.slice(text.lastIndexOf("\n", at - 1) + 1).split("\n", 1)[0]!);
  throw report.refusal("xstate-syntax", whereOf(at), { found, reason: furthest.message.replace(/ \(\d+:\d+\)$/, "") });
}

/** The expression without what only TypeScript reads. */
export function bare(node: AnyNode): AnyNode {
  let inner = node;
  while (WRAPPERS.test(inner.type)) inner = (inner as unknown as { expression: AnyNode }).expression;
  return inner;
}

export function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node)
    .flat()
    .filter((each): each is AnyNode => typeof each?.type === "string" && typeof each.start === "number");
}

export function isFunction(node: AnyNode): node is Extract<AnyNode, { params: unknown }> {
  return /^(?:ArrowFunctionExpression|FunctionExpression|FunctionDeclaration)$/.test(node.type);
}

// Each kind of JavaScript expression, in our language.
import type { AnyNode, CallExpression } from "acorn";
import type { ValueType } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { bracketed, literal, not } from "../statechart/code.ts";
import { MATH } from "../statechart/data.ts";
import type { Functions } from "./functions.ts";
import { binary, logical } from "./operators.ts";
import { bare, isFunction } from "./source/syntax.ts";
import { Code, type Scope } from "./source/values.ts";
import { choice, constant, pathTo, type Term, type Typed, Unsayable } from "./terms.ts";

export function translate(functions: Functions, node: AnyNode, scope: Scope, wanted: ValueType | undefined): Typed {
  const term = (inner: AnyNode): Term => ({ node: inner, scope });
  const path = functions.pathOf(term(node));
  const found = path ? functions.read(path, wanted) : undefined;
  if (found) return found;
  switch (node.type) {
    case "UnaryExpression":
      if (node.operator === "!") return { code: not(functions.test(term(node.argument))), type: "boolean" };
      if (node.operator !== "-") throw new Unsayable();
      return { code: `-${bracketed(functions.as(term(node.argument), "number"), /[ -]/)}`, type: "number" };
    case "BinaryExpression":
      return binary(functions, term(node.left), node.operator, term(node.right), wanted);
    case "LogicalExpression":
      return logical(functions, term(node.left), node.operator, term(node.right), wanted);
    case "ConditionalExpression": {
      const yes = functions.value(term(node.consequent), wanted);
      return choice(functions.test(term(node.test)), yes, functions.value(term(node.alternate), yes.type));
    }
    case "CallExpression":
      return called(functions, node, scope, wanted);
    case "ArrayExpression": {
      const [first, ...added] = node.elements;
      if (first?.type !== "SpreadElement") break;
      const list = listOf(functions, term(first.argument));
      const code = added.reduce(
        (sofar, each) => `append(${sofar}, ${functions.as(term(each ?? node), list.type.slice(0, -2))})`,
        list.code,
      );
      return { code, type: list.type };
    }
    case "TemplateLiteral": {
      if (!(functions.evaluator.value(node, scope) instanceof Code)) break;
      const pieces = node.quasis.flatMap(({ value: { cooked } }, at) => [
        ...(cooked ? [literal(cooked)] : []),
        ...node.expressions.slice(at, at + 1).map((each) => bracketed(functions.as(term(each), "string"), /\?/)),
      ]);
      return { code: pieces.join(" + "), type: "string" };
    }
    case "MemberExpression":
      if (node.computed && functions.evaluator.value(node, scope) instanceof Code) {
        const { code, type } = listOf(functions, term(node.object));
        return {
          code: `${bracketed(code, /\?/)}[${functions.as(term(node.property), "number")}]`,
          type: type.slice(0, -2),
        };
      }
      if (!node.computed && node.property.type === "Identifier" && node.property.name === "length" && path) {
        return { code: `length(${listOf(functions, term(node.object)).code})`, type: "number" };
      }
  }
  const value = functions.evaluator.value(node, scope);
  if (!(value instanceof Code)) return constant(value, wanted);
  if (value.text === "Math.PI") return constant(Math.PI);
  // A constant that is worked out from the context stands for its expression.
  if (value.node === node || pathTo(value)) throw new Unsayable();
  return functions.value(value, wanted);
}

function listOf(functions: Functions, term: Term): Typed {
  const found = functions.value(term);
  if (!found.type.endsWith("[]")) throw new Unsayable();
  return found;
}

function called(
  functions: Functions,
  { callee: written, arguments: args }: CallExpression,
  scope: Scope,
  wanted: ValueType | undefined,
): Typed {
  const term = (node: AnyNode): Term => ({ node, scope });
  const callee = functions.evaluator.value(written, scope);
  if (!(callee instanceof Code)) throw new Unsayable();
  if (isFunction(callee.node)) {
    const inner = functions.call(
      callee,
      args.map((each) => functions.evaluator.value(each, scope)),
    );
    return functions.returns(inner, wanted, false);
  }
  if (pathTo(callee) === "check" && functions.check && args[0])
    return { code: functions.check(term(args[0])), type: "boolean" };
  const { name = "", holder } = callee;
  const count = holder?.name === "Math" ? own<number>(MATH, name) : undefined;
  if (count === args.length || (count === -1 && args.length > 1)) {
    return { code: `${name}(${args.map((each) => functions.as(term(each), "number")).join(", ")})`, type: "number" };
  }
  const member = bare(written);
  if (name === "Boolean" && args.length === 1) return { code: functions.test(term(args[0]!)), type: "boolean" };
  if (name !== "includes" || member.type !== "MemberExpression" || args.length !== 1) throw new Unsayable();
  const list = listOf(functions, term(member.object));
  return { code: `contains(${list.code}, ${functions.as(term(args[0]!), list.type.slice(0, -2))})`, type: "boolean" };
}

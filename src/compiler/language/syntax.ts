// Expressions and statements as written, before any name is looked up.

export interface Span {
  start: number;
  end: number;
  /** Where an expression is without the brackets round it, if it has any. */
  bare?: Span;
}

export type Operator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export type NameSyntax = Span & { kind: "name"; name: string };
export type CallSyntax = Span & { kind: "call"; callee: NameSyntax; args: Syntax[] };
export type MemberSyntax = Span & { kind: "member"; object: Syntax; member: NameSyntax };

/** Operators of one precedence, left to right. Kept flat, so that a long sum needs no deep recursion. */
export type ChainSyntax = Span & { kind: "chain"; first: Syntax; rest: { operator: Operator; operand: Syntax }[] };

/** Text that breaks the grammar, with the expressions that are in it. Without `parts`, an expression that is missing. */
export type ErrorSyntax = Span & { kind: "error"; parts: Syntax[] };

/** `e in list`, which opens a `for`, or the brackets of a call such as `any`. */
export type BindingSyntax = Span & { kind: "binding"; item: NameSyntax; list: Syntax };

export type Syntax =
  | ErrorSyntax
  | BindingSyntax
  | NameSyntax
  | CallSyntax
  | MemberSyntax
  | ChainSyntax
  | (Span & { kind: "literal"; value: number | string | boolean | null })
  | (Span & { kind: "list"; items: Syntax[] })
  | (Span & { kind: "index"; list: Syntax; index: Syntax })
  | (Span & { kind: "unary"; operator: "!" | "-" | "+"; operand: Syntax })
  | (Span & { kind: "choice"; test: Syntax; yes: Syntax; no: Syntax });

/** `x = 1` has no operator; `x += 1` and `x++` have "+". */
export type AssignSyntax = Span & { kind: "assign"; target: Syntax; operator: Operator | undefined; value: Syntax };

export type StatementSyntax =
  | ErrorSyntax
  | CallSyntax
  | AssignSyntax
  | (Span & { kind: "let"; name: NameSyntax; value: Syntax })
  | (Span & { kind: "for"; binding: BindingSyntax; body: StatementSyntax[] })
  | (Span & { kind: "if"; branches: { test: Syntax; body: StatementSyntax[] }[]; otherwise: StatementSyntax[] });

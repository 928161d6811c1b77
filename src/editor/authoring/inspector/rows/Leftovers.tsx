import type { ReactNode } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import { useProblemsAt } from "../../../project/document/problems.ts";
import { t } from "../../../text/text.ts";
import { ProblemList } from "../../fields/ProblemList.tsx";
import { useValue } from "../binding.ts";
import { Problems, Row } from "./Row.tsx";

function UnknownKey({ problem }: { problem: Problem }): ReactNode {
  const value = JSON.stringify(useValue(problem.place));
  return (
    <Row at={problem.place} label={String(problem.values.name)} help={t("inspector.unknownKey")}>
      <code className="truncate faint" title={value}>
        {value}
      </code>
    </Row>
  );
}

/** What no field of an object shows: its own problems, its unknown keys, and the problems under the keys in `also`. */
export function Leftovers({ of, also = [] }: { of: Address; also?: readonly unknown[] }): ReactNode {
  const problems = useProblemsAt(of.node, of.path);
  const depth = of.path.length;
  const isUnknown = ({ code, place }: Problem): boolean => code === "unknown-key" && place.path.length === depth + 1;
  return (
    <>
      <Problems at={of} exactly />
      <ProblemList
        placed
        problems={problems.filter((each) => also.includes(each.place.path[depth]) && !isUnknown(each))}
      />
      {problems.filter(isUnknown).map((problem) => (
        <UnknownKey key={problem.message} problem={problem} />
      ))}
    </>
  );
}

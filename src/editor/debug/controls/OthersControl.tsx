import type { ReactNode } from "react";
import type { Declared } from "../../../analysis/names/declared.ts";
import { countsAsWritten, countsFromWritten } from "../../../analysis/scenarios/calls.ts";
import type { ClaimDeclaration, Literal } from "../../../compiler/graph/types.ts";
import { othersName } from "../../../runtime/claim-keys.ts";
import { OthersInput } from "../../authoring/fields/OthersInput.tsx";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { session, useSession } from "../run/current.ts";
import { Name } from "./Section.tsx";

/** Stands in for the members of a squad that hold a claim. */
export function OthersControl({
  claim: { name, declaration, carrier },
}: {
  claim: Declared<ClaimDeclaration>;
}): ReactNode {
  const file = useBehaviour("file");
  const counts = useSession(({ answers }) => answers.get(othersName(name)));
  return (
    <div className="control-row others-row">
      <Name text={name} note={declaration?.note} place={{ file: carrier, path: ["claims", name] }} />
      <OthersInput
        file={file}
        claim={name}
        value={countsAsWritten(counts)}
        onChange={(next) =>
          session.setAnswer(othersName(name), next === 0 ? undefined : (countsFromWritten(next) as Literal))
        }
      />
    </div>
  );
}

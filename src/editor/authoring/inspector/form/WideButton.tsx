import { Maximize2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import { Modal } from "../../../shell/panels/Modal.tsx";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { ExpressionField } from "../../fields/code/ExpressionField.tsx";
import { useTypedCode } from "../../fields/code/use-typed-code.ts";

interface WideProps {
  at: Address;
  label: string;
  code: string;
  apply: (code: string) => void;
}

/** Opens code in a dialog, where long lines have room. Closing it keeps what was typed. */
export function WideButton({ at, label, code, apply }: WideProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const typed = useTypedCode(code, apply);
  const close = (): void => {
    typed.onCommit(typed.value);
    setOpen(false);
  };
  return (
    <>
      <IconButton small icon={Maximize2} label={t("builder.wide", { name: label })} onClick={() => setOpen(true)} />
      {isOpen && (
        <Modal className="wide-code" title={label} description={t("builder.wide.help")} onClose={close}>
          <ExpressionField
            {...{ at, label }}
            {...typed}
            autoFocus
            onCommit={close}
            onLeave={typed.onCommit}
            onCancel={close}
          />
        </Modal>
      )}
    </>
  );
}

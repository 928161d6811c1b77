import "./EncodingDialog.css";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { t } from "../text/text.ts";
import { useEncodingQuestions } from "../workspace/encoding.ts";

/** Shows a file that is not UTF-8 in each encoding that fits it. One click opens it in that one. */
export function EncodingDialog(): ReactNode {
  const question = useEncodingQuestions(({ questions }) => questions[0]);
  if (!question) return null;
  const { name, readings, answer } = question;
  return (
    <Dialog.Root key={name} open onOpenChange={() => answer()}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay-scrim" />
        <Dialog.Content className="encoding-dialog">
          <header>
            <Dialog.Title>{t("encoding.title", { name })}</Dialog.Title>
            <Dialog.Description>{t("encoding.help")}</Dialog.Description>
          </header>
          <ul>
            {readings.map(({ encoding, preview }) => (
              <li key={encoding}>
                <button type="button" onClick={() => answer(encoding)}>
                  <small>{t(`encoding.${encoding}`)}</small>
                  <span className="truncate">{preview}</span>
                </button>
              </li>
            ))}
          </ul>
          <Dialog.Close className="icon-button" aria-label={t("palette.close")}>
            <X size={15} />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

import "./EncodingDialog.css";
import type { ReactNode } from "react";
import { Modal } from "../../shell/panels/Modal.tsx";
import { t } from "../../text/text.ts";
import { useEncodingQuestions } from "../encoding.ts";

/** Shows a file that is not UTF-8 in each encoding that fits it. One click opens it in that one. */
export function EncodingDialog(): ReactNode {
  const question = useEncodingQuestions(({ questions }) => questions[0]);
  if (!question) return null;
  const { name, readings, answer } = question;
  return (
    <Modal
      key={name}
      className="encoding-dialog"
      title={t("encoding.title", { name })}
      description={t("encoding.help")}
      onClose={answer}
    >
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
    </Modal>
  );
}

import "./Modal.css";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { t } from "../../text/text.ts";

interface ModalProps {
  className: string;
  title: string;
  description: string;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog over the whole editor. The close button comes last, so that the focus starts on the content. */
export function Modal({ className, title, description, onClose, children }: ModalProps): ReactNode {
  return (
    <Dialog.Root open onOpenChange={() => onClose()}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay-scrim" />
        <Dialog.Content className={`modal ${className}`}>
          <header>
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description>{description}</Dialog.Description>
          </header>
          {children}
          <Dialog.Close className="icon-button" aria-label={t("palette.close")}>
            <X size={15} />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

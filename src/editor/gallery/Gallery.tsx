import "./Gallery.css";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { t } from "../text/text.ts";
import { EXAMPLES, picturePath } from "../workspace/examples.ts";
import { openExample } from "../workspace/open.ts";
import { useGallery } from "./commands.ts";

export function Gallery(): ReactNode {
  const isOpen = useGallery((gallery) => gallery.isOpen);
  const close = (): void => useGallery.setState({ isOpen: false });
  const theme = document.documentElement.dataset.theme === "dark" ? "dark" : "light";
  return (
    <Dialog.Root open={isOpen} onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay-scrim" />
        <Dialog.Content className="gallery">
          <header>
            <Dialog.Title>{t("example.gallery")}</Dialog.Title>
            <Dialog.Description>{t("example.intro")}</Dialog.Description>
          </header>
          <ul>
            {EXAMPLES.map((example) => (
              <li key={example.name}>
                <button
                  type="button"
                  onClick={() => {
                    close();
                    void openExample(example);
                  }}
                >
                  <img src={picturePath(example, theme)} alt="" />
                  <strong>{t(`example.${example.name}`)}</strong>
                  <span>{t(`example.${example.name}.summary`)}</span>
                  <small>{t(`example.${example.name}.teaches`)}</small>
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

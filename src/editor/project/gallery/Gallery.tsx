import "./Gallery.css";
import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import type { Command } from "../../shell/commands/command.ts";
import { Modal } from "../../shell/panels/Modal.tsx";
import { t } from "../../text/text.ts";
import { GALLERY, picturePath } from "../examples.ts";
import { openExample } from "../open.ts";

export const useGallery = create(() => ({ isOpen: false }));

export const galleryCommand: Command = {
  id: "file.examples",
  label: "menu.examples",
  icon: BookOpen,
  run: () => useGallery.setState({ isOpen: true }),
};

export function Gallery(): ReactNode {
  const isOpen = useGallery((gallery) => gallery.isOpen);
  if (!isOpen) return null;
  const close = (): void => useGallery.setState({ isOpen: false });
  const theme = document.documentElement.dataset.theme === "dark" ? "dark" : "light";
  return (
    <Modal className="gallery" title={t("example.gallery")} description={t("example.intro")} onClose={close}>
      <ul>
        {GALLERY.map((example) => (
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
    </Modal>
  );
}

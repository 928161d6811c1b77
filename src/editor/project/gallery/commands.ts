import { BookOpen } from "lucide-react";
import { create } from "zustand";
import type { Command } from "../../shell/commands/command.ts";

export const useGallery = create(() => ({ isOpen: false }));

export const galleryCommand: Command = {
  id: "file.examples",
  label: "menu.examples",
  icon: BookOpen,
  run: () => useGallery.setState({ isOpen: true }),
};

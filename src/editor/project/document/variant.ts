import { create } from "zustand";

/** The variant that is run and shown; none for the graph as it is drawn. */
export const useVariant = create<{ name: string | undefined }>(() => ({ name: undefined }));

export function chooseVariant(name: string | undefined): void {
  useVariant.setState({ name });
}

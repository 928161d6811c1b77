import { FILE_BYTES_LIMIT } from "../../compiler/graph/limits.ts";

/** Stops one byte past the size limit, which is enough for the reader to refuse the file. */
export async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, FILE_BYTES_LIMIT + 1).arrayBuffer());
}

/** Asks the user for graph files. Resolves with none if they cancel. */
export function pickFiles({ multiple = true, accept = ".json,.jsonc" } = {}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
    input.addEventListener("change", () => resolve([...(input.files ?? [])]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

export function download(fileName: string, content: string | Blob): void {
  const href = URL.createObjectURL(
    typeof content === "string" ? new Blob([content], { type: "application/json" }) : content,
  );
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // The browser reads the blob after this call has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

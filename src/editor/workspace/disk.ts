/** Asks the user for graph files. Resolves with none if they cancel. */
export function pickFiles({ multiple = true } = {}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.jsonc", multiple });
    input.addEventListener("change", () => resolve([...(input.files ?? [])]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

export function download(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // The browser reads the blob after this call has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

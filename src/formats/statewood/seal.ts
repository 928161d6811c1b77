// An export says that it is one, with a checksum. So it can be told from a file that someone has written or edited.

const PREFIX = "urn:statewood:export:";
const SEAL = new RegExp(`${PREFIX}([0-9a-f]{8})`);
/** Stands in a text where its seal will go. */
export const BLANK_SEAL = PREFIX + "0".repeat(8);

/** FNV-1a. It passes over white space, which git and formatters change. */
export function checksum(text: string): string {
  const letters = text.replace(/\s+/g, "");
  let hash = 0x811c9dc5;
  for (let index = 0; index < letters.length; index++) hash = Math.imul(hash ^ letters.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Fills in the `BLANK_SEAL` of a text. */
export function sealed(text: string): string {
  return text.replace(BLANK_SEAL, PREFIX + checksum(text));
}

/** Whether this is an export that nobody has edited. */
export function isSealed(text: string): boolean {
  const seal = SEAL.exec(text);
  return seal !== null && seal[1] === checksum(text.replace(SEAL, BLANK_SEAL));
}

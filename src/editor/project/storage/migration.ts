// Release 1.0 kept Recently deleted in the browser, as one record for each folder.
import { del, get } from "idb-keyval";
import type { DeletedFile } from "../folder/archive.ts";
import type { Project } from "../project.ts";

/** Moves that record's files to the folder's own records. It goes only once they are written. */
export async function migrateDeleted({ state, archive }: Project): Promise<void> {
  const key = `statewood.deleted.${state.storage.id}`;
  try {
    const record = await get<{ version: number; files: DeletedFile[] }>(key);
    if (record?.version !== 1) return;
    for (const { path, bytes } of record.files.toReversed()) archive.keep(path, [{ path, bytes }]);
    await archive.write();
    await del(key);
  } catch {
    // The files are listed for this visit, and the next one tries again.
  }
}

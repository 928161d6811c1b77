import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { IGNORE_EVERYTHING, RECORDS_FOLDER, StorageFailure } from "../../formats/statewood/folder.ts";
import { writeAtomically } from "./atomic-write.ts";

const RECORD_NAME = /^[a-z\d-]{1,100}$/;

/** What the editor keeps for a folder besides its graphs. It lies in the folder, so it is the same on every port. */
export class Records {
  private readonly place: string;

  constructor(root: string) {
    this.place = join(root, RECORDS_FOLDER);
  }

  list(): string[] {
    if (!lstatSync(this.place, { throwIfNoEntry: false })?.isDirectory()) return [];
    const entries = readdirSync(this.place, { withFileTypes: true });
    return entries.filter((entry) => entry.isFile() && RECORD_NAME.test(entry.name)).map(({ name }) => name);
  }

  /** A record that is not there is empty. */
  read(name: string): Uint8Array {
    const path = this.locate(name);
    return existsSync(path) ? readFileSync(path) : new Uint8Array();
  }

  write(name: string, bytes: Uint8Array): void {
    const path = this.locate(name);
    mkdirSync(this.place, { recursive: true });
    const ignore = join(this.place, IGNORE_EVERYTHING.name);
    if (!existsSync(ignore)) writeAtomically(ignore, Buffer.from(IGNORE_EVERYTHING.text));
    writeAtomically(path, bytes);
  }

  remove(name: string): void {
    rmSync(this.locate(name), { force: true });
  }

  /** A cloned repository could hold symbolic links here, which would lead out of the folder. */
  private locate(name: string): string {
    const path = join(this.place, name);
    const isLink = (each: string): boolean => !!lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink();
    if (!RECORD_NAME.test(name) || isLink(this.place) || isLink(path)) throw new StorageFailure("bad-path");
    return path;
  }
}

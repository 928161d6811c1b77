import { type FailureCode, StorageFailure } from "../../../formats/statewood/folder.ts";
import { t } from "../../text/text.ts";

const BROWSER_FAILURES = new Map<string, FailureCode>([
  ["QuotaExceededError", "full"],
  ["NoModificationAllowedError", "read-only"],
  ["NotAllowedError", "read-only"],
  ["NotFoundError", "missing"],
]);

export function asFailure(error: unknown): StorageFailure {
  if (error instanceof StorageFailure) return error;
  const { name = "", message = "" } = (error ?? {}) as Partial<Error>;
  return new StorageFailure(BROWSER_FAILURES.get(name) ?? "other", message);
}

export function describeFailure({ code, message }: StorageFailure): string {
  return t(`storage.${code}`, { detail: message });
}

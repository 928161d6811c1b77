import type { IncomingMessage, ServerResponse } from "node:http";
import { FILE_BYTES_LIMIT } from "../../compiler/graph/limits.ts";
import { type FailureCode, FOLDER_HEADER, REVISION_HEADER, StorageFailure } from "../../formats/statewood/folder.ts";
import { describeError, errorCode } from "../output.ts";
import type { Folder } from "./folder.ts";

const STATUSES: Partial<Record<FailureCode, number>> = {
  "bad-path": 403,
  "read-only": 403,
  missing: 404,
  changed: 409,
  "too-large": 413,
  "other-folder": 410,
  full: 507,
};

const SYSTEM_FAILURES = new Map<string, FailureCode>([
  ["EACCES", "read-only"],
  ["EPERM", "read-only"],
  ["EROFS", "read-only"],
  ["ENOSPC", "full"],
  ["EDQUOT", "full"],
  ["ENOENT", "missing"],
]);

/** A record can hold all the files of a deleted folder. */
const RECORD_BYTES_LIMIT = 10 * FILE_BYTES_LIMIT;

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** Rejects if the sender goes before the end, so half a file is never written. */
async function bodyOf(request: IncomingMessage, limit = FILE_BYTES_LIMIT): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let total = 0;
  for await (const chunk of request) {
    total += chunk.length;
    if (total <= limit) chunks.push(chunk);
  }
  if (total > limit) throw new StorageFailure("too-large");
  return Buffer.concat(chunks);
}

async function answer(folder: Folder, url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.headers[FOLDER_HEADER] !== folder.description.id) throw new StorageFailure("other-folder");
  const path = url.searchParams.get("path") ?? "";
  const name = url.searchParams.get("name") ?? "";
  const expected = url.searchParams.get("revision") || undefined;
  switch (`${request.method} ${url.pathname}`) {
    case "GET /api/files":
      return sendJson(response, 200, await folder.list());
    case "GET /api/file": {
      const { bytes, revision } = folder.read(path);
      response.writeHead(200, { "content-type": "application/octet-stream", [REVISION_HEADER]: revision }).end(bytes);
      return;
    }
    case "GET /api/committed": {
      const bytes = await folder.readCommitted(path);
      response.writeHead(200, { "content-type": "application/octet-stream" }).end(bytes);
      return;
    }
    case "PUT /api/file":
      response.setHeader(REVISION_HEADER, folder.write(path, await bodyOf(request), expected));
      break;
    case "DELETE /api/file":
      folder.remove(path, expected);
      break;
    case "POST /api/move":
      folder.move(path, url.searchParams.get("to") ?? "", expected);
      break;
    case "GET /api/records":
      return sendJson(response, 200, folder.records.list());
    case "GET /api/record": {
      const bytes = folder.records.read(name);
      response.writeHead(200, { "content-type": "application/octet-stream" }).end(bytes);
      return;
    }
    case "PUT /api/record":
      folder.records.write(name, await bodyOf(request, RECORD_BYTES_LIMIT));
      break;
    case "DELETE /api/record":
      folder.records.remove(name);
      break;
    default:
      throw new StorageFailure("missing");
  }
  response.writeHead(204).end();
}

/** Lists, reads, writes, moves and deletes graph files, and keeps the folder's records. A failure is answered as `{code, detail}`. */
export async function serveFiles(
  folder: Folder,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeader("cache-control", "no-store");
  try {
    await answer(folder, url, request, response);
  } catch (error) {
    const code = error instanceof StorageFailure ? error.code : (SYSTEM_FAILURES.get(errorCode(error)) ?? "other");
    sendJson(response, STATUSES[code] ?? 500, { code, detail: describeError(error) });
  }
}

import type { IncomingMessage } from "node:http";

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const LOOPBACK_ORIGIN = /^[a-z][a-z\d+.-]*:\/\/(([\w-]+\.)*localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;

/**
 * Whether a request comes from the editor's own page or from a program on this computer.
 * `Host` stops a site whose name has been pointed at this computer, and the rest stops every other page.
 */
export function isOwnRequest({ headers }: IncomingMessage): boolean {
  const { host = "", origin, "sec-fetch-site": site = "none", "sec-fetch-dest": destination } = headers;
  if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) return false;
  // Any page may link to the editor.
  return site === "none" || site === "same-origin" || destination === "document";
}

/** Whether a socket is opened by the editor's own page, which always says where it is from. */
export function isOwnPage(request: IncomingMessage): boolean {
  return request.headers.origin !== undefined && isOwnRequest(request);
}

/** Whether a socket is opened by a program, or by any page that this computer serves. */
export function isLocalGame({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(host) && (origin === undefined || LOOPBACK_ORIGIN.test(origin));
}

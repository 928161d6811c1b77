export { FILE_BYTES_LIMIT as MAX_BYTES } from "../../runtime/graph/limits.ts";

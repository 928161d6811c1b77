export const MAX_MEGABYTES = 20;
export const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
export const MAX_NODES = 20_000;
export const MAX_DEPTH = 64;

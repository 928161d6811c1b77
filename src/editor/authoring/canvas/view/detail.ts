// What the canvas leaves out as it zooms out, so that the rest can be read.
import type { Box } from "../geometry/scene-types.ts";
import { textWidth } from "../geometry/text-width.ts";

/**
 * From near to far. `labels` leaves out what states do. `icons` also shrinks each label to its result.
 * `names` has only names and arrows, and `sketch` merges small boxes and all arrows into a few paths.
 */
export type Detail = "full" | "labels" | "icons" | "names" | "sketch";

export function detailAt(zoom: number): Detail {
  return zoom >= 0.68 ? "full" : zoom >= 0.52 ? "labels" : zoom >= 0.4 ? "icons" : "names";
}

export const hasCards = (detail: Detail): boolean => detail !== "names" && detail !== "sketch";

/** A name is to be 11 px high on the screen. The zoom that drawing knows may lag by 8%. */
const LEAST_NAME = 12;
/** The word on an Any pill is no name. */
const LEAST_ANY = 9;
const USUAL_NAME = { state: 13, root: 13, tree: 12, any: 11 };
/** What a title's height allows. */
const LARGEST_IN_TITLE = { state: 26, root: 26, tree: 24, any: 17 };
/** These sizes are also in cards.css. */
const [PADDING, TIGHT_PADDING, ICON, CLOCK] = [20, 8, 18, 32];

const widthPerPixel = ({ card }: Box): number => textWidth(card.title, 100, true) / 100;

/** The size of a name that is alone in its box, and no larger than `most`. */
export function nameSize(box: Box, zoom: number, most: number = LARGEST_IN_TITLE[box.kind]): number {
  const usual = USUAL_NAME[box.kind];
  const least = box.kind === "any" ? LEAST_ANY : LEAST_NAME;
  if (usual * zoom >= least) return usual;
  const fitting = Math.min(most, (box.width - TIGHT_PADDING) / widthPerPixel(box));
  return Math.max(usual, Math.floor(2 * Math.min(fitting, least / zoom + 0.5)) / 2);
}

/** What a name of that size leaves room for in its title: everything, the controls alone, or nothing. */
export function roomBeside(box: Box, size: number): "all" | "controls" | "nothing" {
  if (size === USUAL_NAME[box.kind]) return "all";
  const { rank, fold, marks, note } = box.card;
  // A tree node has an icon for its kind and one for its status.
  const controls = ICON * ([rank, fold, box.kind === "any"].filter(Boolean).length + (box.kind === "tree" ? 2 : 0));
  const others = ICON * (marks.length + (note ? 1 : 0)) + (box.kind === "tree" ? 0 : CLOCK);
  const room = box.width - PADDING - size * widthPerPixel(box);
  return room >= controls + others ? "all" : room >= controls ? "controls" : "nothing";
}

import type { Explorer } from "../../explorer/explore.ts";
import type { Model } from "../../model/model.ts";
import type { Reach } from "../../model/reach.ts";
import type { Searches } from "../../model/searches.ts";

/** What reasoning and exploring have found out about one variant. */
export interface Facts {
  model: Model;
  reach: Reach;
  searches: Searches;
  explorer: Explorer;
}

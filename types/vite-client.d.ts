declare module "*.statewood.json" {
  import type { LoadedGraph } from "statewood";
  import type { PrecompiledOptions } from "statewood/precompiled";

  export default function load<Owner>(options?: PrecompiledOptions<Owner>): LoadedGraph<Owner>;
}

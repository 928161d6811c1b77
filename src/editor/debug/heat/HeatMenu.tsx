import { Flame } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { HEAT_MODES, showHeat, useHeat } from "./heat.ts";

export function HeatMenu(): ReactNode {
  const mode = useHeat((heat) => heat.mode);
  const trigger =
    mode === "off" ? (
      <IconButton icon={Flame} label={t("heat.menu")} />
    ) : (
      <Button look="plain" icon={Flame} title={t("heat.menu")} data-heat>
        {t(`heat.${mode}`)}
      </Button>
    );
  return (
    <Menu trigger={trigger}>
      {HEAT_MODES.map((each) => (
        <MenuItem key={each} label={t(`heat.${each}`)} checked={each === mode} onSelect={() => showHeat(each)} />
      ))}
    </Menu>
  );
}

import "./Menu.css";
import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactElement, type ReactNode, useRef } from "react";

interface MenuProps extends Pick<DropdownMenu.DropdownMenuProps, "open" | "onOpenChange"> {
  trigger: ReactElement;
  align?: "start" | "center" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "start", children, ...state }: MenuProps): ReactNode {
  const byPointer = useRef(false);
  // An item may have put the focus in a new field; the menu must not take it back.
  // Nor after a click, or Space would open the menu again instead of playing.
  const keepNewFocus = (event: Event): void => {
    if (byPointer.current || document.activeElement !== document.body) event.preventDefault();
  };
  return (
    <DropdownMenu.Root modal={false} {...state}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onPointerUpCapture={() => {
            byPointer.current = true;
          }}
          onKeyDownCapture={() => {
            byPointer.current = false;
          }}
          onCloseAutoFocus={keepNewFocus}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  label: string;
  help?: string;
  icon?: LucideIcon;
  tint?: string;
  shortcut?: string;
  disabled?: boolean;
  /** Makes the item one of a set of choices. */
  checked?: boolean;
  onSelect: () => void;
}

export function MenuItem({ label, help, icon, tint, shortcut, disabled, checked, onSelect }: MenuItemProps): ReactNode {
  const Icon = checked ? Check : icon;
  const choice = checked === undefined ? {} : { role: "menuitemradio", "aria-checked": checked };
  return (
    <DropdownMenu.Item className="menu-item" disabled={disabled} onSelect={onSelect} {...choice}>
      <span className="menu-icon">{Icon && <Icon size={14} style={{ color: tint, fill: tint }} />}</span>
      <span className="menu-label">
        {label}
        {help && <small>{help}</small>}
      </span>
      {shortcut && <kbd>{shortcut}</kbd>}
    </DropdownMenu.Item>
  );
}

export function Submenu({
  label,
  icon: Icon,
  children,
}: {
  label: string;
  icon: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger className="menu-item">
        <span className="menu-icon">
          <Icon size={14} />
        </span>
        <span className="menu-label">{label}</span>
        <ChevronRight size={14} />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent className="menu" sideOffset={4} alignOffset={-5} collisionPadding={8}>
          {children}
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="menu-separator" />;
}

import "./Button.css";
import type { LucideIcon } from "lucide-react";
import { Tooltip as RadixTooltip } from "radix-ui";
import type { ComponentProps, MouseEvent, ReactElement, ReactNode } from "react";

interface TooltipProps {
  text: string;
  shortcut?: string;
  children: ReactElement;
}

export function Tooltip({ text, shortcut, children }: TooltipProps): ReactNode {
  return (
    <RadixTooltip.Root>
      <RadixTooltip.Trigger asChild>{children}</RadixTooltip.Trigger>
      <RadixTooltip.Portal>
        <RadixTooltip.Content className="tooltip" sideOffset={6} collisionPadding={8}>
          {text}
          {shortcut && <kbd>{shortcut}</kbd>}
        </RadixTooltip.Content>
      </RadixTooltip.Portal>
    </RadixTooltip.Root>
  );
}

/** A clicked button gives up the focus, so that Space still plays and pauses instead of pressing it again. */
export function clickHandler(
  onClick: ComponentProps<"button">["onClick"],
): (event: MouseEvent<HTMLButtonElement>) => void {
  return (event) => {
    if (event.detail > 0) event.currentTarget.blur();
    onClick?.(event);
  };
}

interface ButtonProps extends ComponentProps<"button"> {
  icon?: LucideIcon;
  look?: "outline" | "plain" | "solid";
}

export function Button({ icon: Icon, look = "outline", children, onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className="button" data-look={look} onClick={clickHandler(onClick)} {...rest}>
      {Icon && <Icon size={14} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  small?: boolean;
}

export function IconButton({ icon: Icon, label, shortcut, small, onClick, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip text={label} shortcut={shortcut}>
      <button
        type="button"
        className="icon-button"
        aria-label={label}
        data-small={small}
        onClick={clickHandler(onClick)}
        {...rest}
      >
        <Icon size={small ? 13 : 15} />
      </button>
    </Tooltip>
  );
}

import "./palette.css";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { t } from "../../text/text.ts";
import type { Command } from "../commands/command.ts";
import { shortcutLabels } from "../commands/shortcuts.ts";
import { type Overlay, useOverlay } from "./commands.ts";
import { Palette } from "./Palette.tsx";

/** A command is listed under the first word of its id. The last group takes all that no other does. */
const GROUPS = ["edit", "file", "view", "canvas", "outline", "run"] as const;
const groupOf = ({ id }: Command): string => GROUPS.find((group) => id.startsWith(`${group}.`)) ?? GROUPS.at(-1)!;
const TITLES = { commands: "palette.open", search: "palette.search", shortcuts: "palette.shortcuts" } as const;

interface Listing {
  commands: readonly Command[];
}

function ShortcutSheet({ commands }: Listing): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too.
    <div className="shortcut-sheet" tabIndex={0}>
      <div>
        {GROUPS.map((group) => (
          <section key={group}>
            <h3>{t(`palette.group.${group}`)}</h3>
            <dl>
              {commands
                .filter((command) => command.shortcut && groupOf(command) === group)
                .map((command) => (
                  <div key={command.id}>
                    <dt>{t(command.label)}</dt>
                    <dd>
                      {shortcutLabels(command).map((keys) => (
                        <kbd key={keys}>{keys}</kbd>
                      ))}
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </div>
  );
}

function Shown({ overlay, commands }: Listing & { overlay: Overlay }): ReactNode {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const returnFocus = (): void => {
    if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
  };
  // All in one go, so that the next key typed already goes to whatever the command opens.
  const close = (then?: () => void): void => {
    flushSync(() => useOverlay.setState({ shown: undefined }));
    returnFocus();
    then?.();
  };
  const isSheet = overlay === "shortcuts";
  return (
    <Dialog.Root open onOpenChange={() => close()}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay-scrim" />
        <Dialog.Content
          className="menu palette overlay"
          data-overlay={overlay}
          aria-describedby={undefined}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            returnFocus();
          }}
        >
          <header hidden={!isSheet}>
            <Dialog.Title>{t(TITLES[overlay])}</Dialog.Title>
            {isSheet && (
              <Dialog.Close className="icon-button" aria-label={t("palette.close")}>
                <X size={15} />
              </Dialog.Close>
            )}
          </header>
          {isSheet ? (
            <ShortcutSheet commands={commands} />
          ) : (
            <Palette commands={commands} searchOnly={overlay === "search"} close={close} />
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** The command palette, search, and the shortcut sheet. */
export function Overlays({ commands }: Listing): ReactNode {
  const shown = useOverlay((state) => state.shown);
  return shown && <Shown key={shown} overlay={shown} commands={commands} />;
}

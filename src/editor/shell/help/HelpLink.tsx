import "./HelpLink.css";
import { CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale } from "../../text/language.ts";
import { t } from "../../text/text.ts";
import { addressOfTopic, type Topic } from "./topics.ts";

interface HelpLinkProps {
  topic: Topic;
  /** Shown after the icon. */
  children?: string;
  /** Beside a field, where Tab should go to the next field and F1 does the same job. */
  ofField?: boolean;
}

/** Opens the manual in a tab of its own. */
export function HelpLink({ topic, children, ofField }: HelpLinkProps): ReactNode {
  const locale = useLocale();
  const label = children ? undefined : t("help.about");
  return (
    <a
      className="help-link"
      href={addressOfTopic(topic, locale)}
      target="_blank"
      rel="noopener"
      aria-label={label}
      title={ofField ? `${label} (F1)` : label}
      tabIndex={ofField ? -1 : undefined}
    >
      <CircleHelp size={13} />
      {children}
    </a>
  );
}

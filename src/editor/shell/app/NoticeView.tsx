import "./NoticeView.css";
import { CircleAlert, Info, X } from "lucide-react";
import { Toast } from "radix-ui";
import type { ReactNode } from "react";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { dismissNotice, useNotice } from "../../ui/notices.ts";

const DURATION_MS = 6000;
const DETAILS_SHOWN = 8;

/** Shows the latest notice. An error, or anything with details to read, stays until it is dismissed. */
export function NoticeView(): ReactNode {
  const { notice, serial } = useNotice();
  const lasting = notice?.tone === "error" || Boolean(notice?.details?.length);
  return (
    <Toast.Provider duration={lasting ? Number.POSITIVE_INFINITY : DURATION_MS} label={t("notice.label")}>
      {notice && (
        <Toast.Root key={serial} className="notice" onOpenChange={dismissNotice}>
          {notice.tone === "error" ? <CircleAlert size={16} data-severity="error" /> : <Info size={16} />}
          <div className="notice-text">
            <Toast.Title>{notice.title}</Toast.Title>
            {[...new Set(notice.details)].slice(0, DETAILS_SHOWN).map((detail) => (
              <Toast.Description key={detail}>{detail}</Toast.Description>
            ))}
            {notice.action && <Button onClick={notice.action.run}>{notice.action.label}</Button>}
          </div>
          <IconButton small icon={X} label={t("notice.dismiss")} onClick={dismissNotice} />
        </Toast.Root>
      )}
      <Toast.Viewport className="notices" label={t("notice.label")} />
    </Toast.Provider>
  );
}

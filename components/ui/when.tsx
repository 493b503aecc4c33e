import type { ReactNode } from "react";

const TO_MINUTE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const TO_SECOND = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** An ISO 8601 time, in the reader's language and time zone. */
export function When({ at, seconds }: { at: string; seconds?: boolean }): ReactNode {
  return <time dateTime={at}>{(seconds ? TO_SECOND : TO_MINUTE).format(new Date(at))}</time>;
}
